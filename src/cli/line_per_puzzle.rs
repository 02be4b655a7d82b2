//! What `rate` and `count` share: they stream puzzles through threads, and print one line for each, in order.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use serde::Serialize;
use serde_json::{Map, Value};

use super::batches::{BatchSizer, Batches, InputBatch};
use super::exit::{Exit, Failure, say};
use super::threads::Threads;
use crate::board::Board;
use crate::format::{BoardJson, Input, Notes, ReadError, ReadOptions};

/// What a subcommand says of one puzzle.
pub(super) struct Verdict {
    pub(super) line: String,
    /// For standard error, after the puzzle's place in its file.
    pub(super) remark: Option<String>,
    pub(super) exit: Exit,
}

/// A subcommand's work on one puzzle.
pub(super) trait Judge: Sync {
    fn judge(&self, board: &Board, notes: &Notes) -> Verdict;

    /// The line for a damaged puzzle, which keeps the output aligned with the input.
    fn invalid(&self, error: &ReadError) -> String;
}

/// What is to be printed for one batch.
struct Printout {
    lines: String,
    messages: Vec<String>,
    exit: Exit,
}

/// Prints a line for each puzzle of the inputs, or else of standard input.
pub(super) fn run(
    mut inputs: Vec<Input>,
    options: ReadOptions,
    threads: Threads,
    judge: &impl Judge,
) -> Result<Exit, Failure> {
    if inputs.is_empty() {
        if io::stdin().is_terminal() {
            say("Type or paste puzzles; Ctrl-D ends.");
        }
        inputs.push(Input::Stdin);
    }
    let sizer = BatchSizer::default();
    let mut exit = Exit::Done;
    let work = |input: InputBatch| {
        let start = Instant::now();
        let printout = Printout::of(&input, judge);
        sizer.adjust(input.batch.entries.len(), start.elapsed());
        printout
    };
    threads.in_order(Batches::new(inputs, options, &sizer), work, |printout| {
        exit = exit.worse(printout.exit);
        for message in &printout.messages {
            say(message);
        }
        io::stdout().write_all(printout.lines.as_bytes())
    })?;
    Ok(exit)
}

/// A result as a JSON object. The puzzle is repeated in it, so that the output can be read again as puzzles.
pub(super) fn json_with_puzzle(result: &impl Serialize, board: &Board, notes: &Notes) -> String {
    #[derive(Serialize)]
    struct Object<'a, T> {
        #[serde(flatten)]
        result: &'a T,
        givens: &'a [u8],
        #[serde(flatten)]
        setting: Map<String, Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
    }
    let object = Object { result, givens: board.givens(), setting: BoardJson::setting(board), name: notes.name() };
    serde_json::to_string(&object).expect("a result has only string keys")
}

impl Printout {
    fn of(input: &InputBatch, judge: &impl Judge) -> Self {
        let mut printout = Self { lines: String::new(), messages: Vec::new(), exit: Exit::Done };
        let mut boards = input.batch.boards.iter();
        for entry in &input.batch.entries {
            match entry {
                Ok(notes) => {
                    let verdict = judge.judge(boards.next().expect("each readable entry has a board"), notes);
                    printout.exit = printout.exit.worse(verdict.exit);
                    printout
                        .messages
                        .extend(verdict.remark.map(|remark| format!("{}:{}: {remark}", input.source, notes.line)));
                    printout.lines += &(verdict.line + "\n");
                }
                Err(error) => {
                    printout.exit = Exit::BadInput;
                    printout.messages.push(format!("error: {error}"));
                    if !error.is_fatal() {
                        printout.lines += &(judge.invalid(error) + "\n");
                    }
                }
            }
        }
        printout
    }
}
