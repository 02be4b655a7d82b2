//! `rate`: streams puzzles through the rater.

use std::time::Duration;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure};
use super::input_flags::InputArgs;
use super::line_per_puzzle::{self, Judge, Verdict, json_with_puzzle};
use super::threads::Threads;
use crate::board::Board;
use crate::format::{Input, Notes, ReadError};
use crate::logic;
use crate::support::duration;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena rate @famous
  sudoku-arena rate puzzles.txt --format json > rated.jsonl

The scale is Sudoku Explainer's: 1.2 for the easiest newspaper puzzle, and nearly 12 for the hardest known.
Off classic 9x9, the rating is our own.

Exit code: 1 if a puzzle is unsolvable, 2 if one is unreadable, 3 if one is left unfinished.";

/// Rate how hard puzzles are for a person
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files, `-` for standard input, typed puzzles, or built-in sets such as @easy [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<Input>,

    /// The time limit for each puzzle
    #[arg(long, default_value = "60s", value_parser = duration::parse, value_name = "TIME")]
    timeout: Duration,

    #[command(flatten)]
    threads: Threads,

    /// How to print the ratings
    #[arg(long, default_value = "line")]
    format: RateFormat,

    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum RateFormat {
    /// A line for each puzzle: the rating and the hardest technique; or else the status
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
        let rating = logic::rate(board, Some(self.timeout));
        let (status, hardest) = (rating.status(), rating.hardest().unwrap_or("none"));
        let line = match (self.format, rating.value()) {
            (RateFormat::Line, None) => status.to_string(),
            (RateFormat::Line, Some(value)) if rating.is_lower_bound() => format!("{status} >={value:.1} {hardest}"),
            (RateFormat::Line, Some(value)) => format!("{value:.1} {hardest}"),
            (RateFormat::Json, _) => json_with_puzzle(&rating, board, notes),
        };
        Verdict {
            line,
            remark: rating.reason().map(|reason| format!("{status}: {reason}")),
            exit: Exit::for_status(status),
        }
    }

    fn invalid(&self, error: &ReadError) -> String {
        match self.format {
            RateFormat::Line => "invalid".into(),
            RateFormat::Json => {
                serde_json::json!({ "status": "invalid", "rating": null, "reason": error.to_string() }).to_string()
            }
        }
    }
}
