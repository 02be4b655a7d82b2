//! `run`: measures a benchmark suite, whole or one shard of it, on this machine or through Slurm.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::measure::{MeasuredReportArgs, measure};
use super::report_flags::ReportArgs;
use crate::harness::slurm::JobArray;
use crate::harness::suite::{SHIPPED, Suite};
use crate::harness::{Plan, ProgressListener, Scheduler};
use crate::results::{ResultsFile, Shard};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena run @core
  sudoku-arena run suite.toml --out results.jsonl
  sudoku-arena run suite.toml --shard 2/3 --out part2.jsonl
  sudoku-arena run suite.toml --slurm 40 --out results.jsonl -- --partition=short --time=1:00:00";

/// Run or resume a suite: a TOML file that names solvers, sets and limits
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(value_name = "SUITE.toml", help = suite_help())]
    suite: PathBuf,
    /// Append each measurement to this file of JSON lines; the same command resumes it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Measure only part I of N, from 1; `report` merges the parts
    #[arg(long, value_name = "I/N", conflicts_with = "slurm")]
    shard: Option<Shard>,
    /// Submit N shards as a Slurm job array, wait, and merge them; a second call submits only what is missing
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..))]
    slurm: Option<u16>,
    /// With --slurm, options to pass on to sbatch
    #[arg(last = true, value_name = "SBATCH OPTIONS", requires = "slurm")]
    sbatch: Vec<OsString>,
    #[command(flatten)]
    report: MeasuredReportArgs,
}

fn suite_help() -> String {
    format!("A file, or a shipped suite: {}", SHIPPED.iter().map(|suite| suite.0).collect::<Vec<_>>().join(", "))
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let suite = Suite::open(&arguments.suite)?;
    let plan = suite.plan(arguments.shard, arguments.out.as_deref())?;
    match (arguments.slurm, arguments.out.as_deref()) {
        (Some(shards), Some(out)) => {
            let array = JobArray::new(suite.address()?, shards.into(), out, arguments.sbatch)?;
            submit(plan, &array, out, &arguments.report.report)
        }
        (_, out) => measure(plan, arguments.shard, out, &arguments.report),
    }
}

fn submit(mut plan: Plan, array: &JobArray, out: &Path, report: &ReportArgs) -> Result<Exit, Failure> {
    let gate = report.gate(Some(out))?;
    if report.gate.counts_instructions() {
        return Err("the shards of a run do not count instructions; leave out --slurm".into());
    }
    plan.store_in(out);
    let console = Console::new();
    let mut scheduler = Scheduler::new(&plan, &console)?;
    let header = scheduler.header(&plan, None);
    if console.is_interrupted() {
        return Ok(Exit::NoVerdict);
    }
    report.check(&header, gate.as_ref())?;
    let (mut store, mut results) = ResultsFile::open(out, header)?;
    console.warn_of_changes(&results);
    scheduler.check_stored_programs(&plan, &mut results, Some(&mut store))?;
    scheduler.close()?;
    array.run(&mut store, &mut results, &console)?;
    store.verify()?;
    report.print(&results, gate.as_ref())
}
