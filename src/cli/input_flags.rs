//! The flags that steer reading, shared by every subcommand that takes puzzles.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::Args;

use super::exit::{Failure, say};
use crate::board::{Alphabet, DEFINITIONS, Form, Shape};
use crate::format::{Input, NamedRules, OnDoubt, Puzzle, PuzzleStream, ReadError, ReadOptions, Spelling};

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Reading puzzles")]
pub(super) struct InputArgs {
    /// The rows and columns of one box, such as 2x3 [default: the squarest, wider than tall]
    #[arg(long = "box", value_name = "ROWSxCOLUMNS")]
    shape: Option<Shape>,

    #[arg(long, value_name = "RULE,...", value_delimiter = ',', help = rules_help())]
    rules: Vec<NamedRules>,

    /// How the digits are written: 1-G, 0-F, A-P, numbers or numbers-from-0 [default: told from each puzzle]
    #[arg(long)]
    alphabet: Option<Alphabet>,

    /// The column or field that holds the puzzle [default: told from the names and the content]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Refuse a puzzle beside which something is not understood, even if it has one solution as it was read
    #[arg(long)]
    strict: bool,

    /// Judge such a puzzle as it was read, even if it has several solutions or none
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,
}

impl InputArgs {
    pub(super) fn options(&self) -> ReadOptions {
        let rules = self.rules.iter().flat_map(|named| named.0.clone()).collect();
        let spelling = Spelling { before_name: "--", before_value: " ", after_value: "" };
        ReadOptions {
            shape: self.shape,
            rules,
            alphabet: self.alphabet,
            column: self.column.clone(),
            on_doubt: OnDoubt::of_flags(self.strict, self.lenient),
            spelling,
            ..ReadOptions::default()
        }
    }
}

fn rules_help() -> String {
    format!("Rules to add to every puzzle: {}, or jigsaw= and a symbol for each cell's region", whole_board_rules())
}

/// The names of the rules that need no cells, as a list for the help. `diagonal` stands for both diagonals.
pub(super) fn whole_board_rules() -> String {
    let switches = DEFINITIONS.iter().filter(|definition| definition.form == Form::Switch);
    let names: Vec<&str> = switches.map(|definition| definition.name).collect();
    format!("diagonal, {}", names.join(", "))
}

/// The puzzle for a subcommand that works on one: the `wanted` one, or else the first, with a remark if more follow.
pub(super) fn one_puzzle(input: &Input, reading: &InputArgs, wanted: Option<NonZeroUsize>) -> Result<Puzzle, Failure> {
    let mut reader = input.open(&reading.options())?;
    let puzzle = nth_puzzle(input, &mut reader, wanted.unwrap_or(NonZeroUsize::MIN))?;
    // On standard input, looking for a second puzzle could block.
    if wanted.is_none() && *input != Input::Stdin && reader.next().is_some() {
        say(format_args!("taking the first puzzle of {}; --puzzle N picks another", input.name()));
    }
    Ok(puzzle)
}

/// The puzzle that `--puzzle` picks. A damaged puzzle before it counts in the numbering, and causes no error.
pub(super) fn nth_puzzle(input: &Input, reader: &mut PuzzleStream, wanted: NonZeroUsize) -> Result<Puzzle, Failure> {
    let mut seen = 0;
    for entry in reader {
        seen += 1;
        if seen == wanted.get() || entry.as_ref().is_err_and(ReadError::is_fatal) {
            return Ok(entry?);
        }
    }
    Err(format!("{}: there is no puzzle {wanted}; the last is number {seen}", input.name()).into())
}

/// Lets clap read an INPUT argument: declare it as `inputs: Vec<Input>`.
impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        Self::new(argument)
    }
}
