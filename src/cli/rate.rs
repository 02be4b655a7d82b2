//! `rate`: streams puzzles through the rater.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::{Map, Value};

use super::batches::{BatchSizer, Batches, InputBatch};
use super::exit::{Exit, Failure, say};
use super::input_flags::InputArgs;
use super::threads::Threads;
use crate::board::Board;
use crate::duration;
use crate::format::{BoardJson, Input, Notes, ReadError};
use crate::logic::{self, Rating};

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

/// The puzzle is repeated, so that the output can be read again as puzzles that have a rating.
#[derive(Serialize)]
struct RatedPuzzle<'a> {
    #[serde(flatten)]
    rating: &'a Rating,
    givens: &'a [u8],
    #[serde(flatten)]
    setting: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

/// What is to be printed for one batch.
struct Ratings {
    lines: String,
    /// For standard error.
    messages: Vec<String>,
    exit: Exit,
}

pub(super) fn run(mut arguments: Arguments) -> Result<Exit, Failure> {
    if arguments.inputs.is_empty() {
        if io::stdin().is_terminal() {
            say("Type or paste puzzles; Ctrl-D ends.");
        }
        arguments.inputs.push(Input::Stdin);
    }
    let sizer = BatchSizer::default();
    let mut exit = Exit::Done;
    let batches = Batches::new(arguments.inputs, arguments.reading.options(), &sizer);
    let work = |input: InputBatch| {
        let start = Instant::now();
        let ratings = Ratings::of(&input, arguments.format, arguments.timeout);
        sizer.adjust(input.batch.entries.len(), start.elapsed());
        ratings
    };
    arguments.threads.in_order(batches, work, |ratings| {
        exit = exit.worse(ratings.exit);
        for message in &ratings.messages {
            say(message);
        }
        io::stdout().write_all(ratings.lines.as_bytes())
    })?;
    Ok(exit)
}

impl Ratings {
    fn of(input: &InputBatch, format: RateFormat, timeout: Duration) -> Self {
        let mut ratings = Self { lines: String::new(), messages: Vec::new(), exit: Exit::Done };
        let mut boards = input.batch.boards.iter();
        for entry in &input.batch.entries {
            match entry {
                Ok(notes) => {
                    let board = boards.next().expect("each readable entry has a board");
                    ratings.add(&input.source, board, notes, &logic::rate(board, Some(timeout)), format);
                }
                Err(error) => ratings.add_unreadable(error, format),
            }
        }
        ratings
    }

    fn add(&mut self, source: &str, board: &Board, notes: &Notes, rating: &Rating, format: RateFormat) {
        let status = rating.status();
        self.exit = self.exit.worse(Exit::for_status(status));
        if let Some(reason) = rating.reason() {
            self.messages.push(format!("{source}:{}: {status}: {reason}", notes.line));
        }
        let hardest = rating.hardest().unwrap_or("none");
        self.lines += &match (format, rating.value()) {
            (RateFormat::Line, None) => status.to_string(),
            (RateFormat::Line, Some(value)) if rating.is_lower_bound() => format!("{status} >={value:.1} {hardest}"),
            (RateFormat::Line, Some(value)) => format!("{value:.1} {hardest}"),
            (RateFormat::Json, _) => {
                let givens = board.givens();
                let setting = BoardJson::setting(board);
                let puzzle = RatedPuzzle { rating, givens, setting, name: notes.name() };
                serde_json::to_string(&puzzle).expect("a rating has only string keys")
            }
        };
        self.lines.push('\n');
    }

    /// Reports an error. A damaged puzzle also gets a line, so that the output stays aligned with the input. A fatal
    /// error gets none.
    fn add_unreadable(&mut self, error: &ReadError, format: RateFormat) {
        self.exit = Exit::BadInput;
        self.messages.push(format!("error: {error}"));
        if !error.is_fatal() {
            self.lines += &match format {
                RateFormat::Line => "invalid".into(),
                RateFormat::Json => {
                    serde_json::json!({ "status": "invalid", "rating": null, "reason": error.to_string() }).to_string()
                }
            };
            self.lines.push('\n');
        }
    }
}
