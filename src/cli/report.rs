//! `report`: merges stored results, and reports on them.

use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure};
use super::report_flags::ReportArgs;
use crate::results::Results;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena report results.jsonl
  sudoku-arena report shard-*.jsonl --format html > report.html
  sudoku-arena report results.jsonl --format latex --plots figures > tables.tex
  sudoku-arena report results.jsonl --by rating --clock processor
  sudoku-arena report results.jsonl --baseline old --max-slowdown 10%

The exit code is 1 for a finding or a failed gate, and 3 if the results are incomplete or the gate cannot tell.";

/// Merge stored results and report on them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files written by `compare --out` or `run --out`, all of one plan; `-` is standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let gate = arguments.report.gate(None)?;
    match Results::read(&arguments.results) {
        Ok(results) => arguments.report.print(&results, gate.as_ref()),
        Err(error) if error.is_other_kind_of_file() => Err(format!("{error}; `compare --out` writes one").into()),
        Err(error) => Err(error.into()),
    }
}
