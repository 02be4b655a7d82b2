//! `report`, and the flags and output that `compare` and `run` share with it.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure};
use crate::report::{self, Format, Verdict};
use crate::results::{Header, Results};

/// Merges stored results and reports on them
#[derive(Args)]
pub(super) struct Arguments {
    /// Files written by `compare --out` or `run --out`, all of one plan
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

/// The flags that shape a report and set its gate. Flatten them into any subcommand that ends in a report.
#[derive(Args)]
pub(super) struct ReportArgs {
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Give speeds relative to this solver
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
}

impl ReportArgs {
    /// Refuses flags that do not fit the plan. Call it before measuring.
    pub(super) fn check(&self, header: &Header) -> Result<(), Failure> {
        match &self.baseline {
            Some(name) if header.solver_named(name).is_none() => Err(format!("no solver is named `{name}`").into()),
            _ => Ok(()),
        }
    }

    /// Prints the report, also of an unfinished run, and gives the exit code.
    pub(super) fn print(&self, results: &Results) -> Result<Exit, Failure> {
        self.check(results.header())?;
        let mut out = io::stdout().lock();
        let verdict = report::write(results, self.format, &mut out)?;
        out.flush()?;
        Ok(match verdict {
            Verdict::Clean => Exit::Done,
            Verdict::Finding => Exit::Finding,
            Verdict::Open => Exit::NoVerdict,
        })
    }
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    arguments.report.print(&Results::read(&arguments.results)?)
}
