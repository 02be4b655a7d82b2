//! Measures a plan, stores the results and prints the report, for `compare` and `run`.

use std::path::Path;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::report_flags::ReportArgs;
use crate::harness::{Plan, ProgressListener, Scheduler};
use crate::results::{Gate, Results, ResultsFile, Shard};
use crate::support::duration;
use crate::support::words::{count, grouped};

/// The flags of a report, for a command that also measures.
#[derive(Args)]
pub(super) struct MeasuredReportArgs {
    #[command(flatten)]
    pub(super) report: ReportArgs,
    /// A gate on time that cannot tell yet measures further, until the run has lasted this long
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = Gate::DEFAULT_BUDGET, requires = "max_slowdown", help_heading = "Gate")]
    budget: Duration,
}

/// Measures what `out` does not hold yet, and reports on all of it.
pub(super) fn measure(
    mut plan: Plan,
    shard: Option<Shard>,
    out: Option<&Path>,
    MeasuredReportArgs { report, budget }: &MeasuredReportArgs,
) -> Result<Exit, Failure> {
    plan.gate = report.gate(out)?.map(|gate| gate.with_budget(*budget));
    plan.counts_instructions = report.gate.counts_instructions();
    report.check_fields(plan.field_names())?;
    if let Some(out) = out {
        plan.store_in(out);
    }
    let console = Console::new();
    let mut scheduler = Scheduler::new(&plan, &console)?;
    if console.is_interrupted() {
        // The interruption may have come before the solution limit was settled, so no results file is started.
        return Ok(Exit::NoVerdict);
    }
    let header = scheduler.header(&plan, shard);
    report.check(&header, plan.gate.as_ref())?;
    let planned = Results::new(header.clone()).missing_in(shard);
    let (mut store, mut results) = match out {
        Some(path) => ResultsFile::open(path, header).map(|(store, results)| (Some(store), results))?,
        None => (None, Results::new(header)),
    };
    let missing = results.missing_in(shard);
    if let Some(path) = out.filter(|_| missing < planned) {
        let planned_words = count(planned, "measurement");
        console.note(&format!(
            "{} already holds {} of the {planned_words}",
            path.display(),
            grouped(planned - missing)
        ));
    }
    console.warn_of_changes(&results);

    console.expect(missing);
    scheduler.run(&plan, &mut results, store.as_mut())?;
    scheduler.close()?;
    if console.is_interrupted() {
        console.note(if out.is_some() { "interrupted; the same command resumes" } else { "interrupted" });
    }
    drop(console);
    report.print(&results, plan.gate.as_ref())
}
