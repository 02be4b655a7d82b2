//! `count`: the number of each puzzle's solutions, exact or estimated.

use std::time::Duration;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure};
use super::input_flags::InputArgs;
use super::line_per_puzzle::{self, Judge, Verdict, json_with_puzzle};
use super::threads::Threads;
use crate::board::Board;
use crate::count::{self, BigUint};
use crate::format::{Input, Notes, ReadError};
use crate::solver::Task;
use crate::support::duration;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena count @multiple
  sudoku-arena count .....6....59.....82....8....45........3........6..3.54...325..6..................
  sudoku-arena count .................................... --rules diagonal --estimate --format json

An exact count that outlasts three quarters of the time limit gives way to an estimate, which starts with `about`.

Exit code: 1 if a puzzle has no solution, 2 if one is unreadable, 3 if one lacks the kind of count that was asked for.";

/// Count solutions, exactly or by an estimate
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files, `-` for standard input, typed puzzles, or built-in sets such as @easy [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<Input>,

    /// Estimate by random probing, with a 95% interval
    #[arg(long)]
    estimate: bool,

    /// The time limit for each puzzle [default: 60s; 10s with --estimate]
    #[arg(long, value_parser = duration::parse, value_name = "TIME")]
    timeout: Option<Duration>,

    /// Seeds the random probing
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    #[command(flatten)]
    threads: Threads,

    /// How to print the counts
    #[arg(long, default_value = "line")]
    format: CountFormat,

    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum CountFormat {
    /// A line for each puzzle: the count; or `about`, the estimate and its interval; or else the status
    Line,
    /// An object for each puzzle, one a line
    Json,
}

pub(super) fn run(mut arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = std::mem::take(&mut arguments.inputs);
    line_per_puzzle::run(inputs, arguments.reading.options(), arguments.threads, &arguments)
}

impl Judge for Arguments {
    fn judge(&self, board: &Board, notes: &Notes) -> Verdict {
        let timeout = self.timeout.unwrap_or(Duration::from_secs(if self.estimate { 10 } else { 60 }));
        let task = Task::new().with_timeout(timeout).with_seed(self.seed).with_threads(self.threads.count());
        let count = if self.estimate { count::estimate(board, &task) } else { count::count(board, &task) };
        let (exit, why) = match (count.exact(), count.estimate(), count.reason()) {
            (Some(exact), ..) if *exact == BigUint::ZERO => (Exit::Finding, None),
            (Some(_), ..) => (Exit::Done, None),
            (None, Some(_), _) if self.estimate => (Exit::Done, None),
            (None, Some(_), _) => (Exit::NoVerdict, Some("the exact count ran out of time (--timeout allows more)")),
            (None, None, None) => (Exit::NoVerdict, Some("too few probes reached a solution (--timeout allows more)")),
            (None, None, reason) => (Exit::NoVerdict, reason),
        };
        let line = match self.format {
            CountFormat::Line => count.to_string(),
            CountFormat::Json => json_with_puzzle(&count, board, notes),
        };
        Verdict { line, remark: why.map(|why| format!("{}: {why}", count.status())), exit }
    }

    fn invalid(&self, error: &ReadError) -> String {
        match self.format {
            CountFormat::Line => "invalid".into(),
            CountFormat::Json => {
                serde_json::json!({ "status": "invalid", "count": null, "reason": error.to_string() }).to_string()
            }
        }
    }
}
