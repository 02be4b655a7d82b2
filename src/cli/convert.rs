//! `convert`: rewrites puzzles in another form.

use std::io::{self, Write};

use clap::{Args, ValueEnum};

use super::input::InputArgs;
use super::{Exit, Failure};
use crate::format::{self, Form, Input, Notes};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena convert @famous --to grid
  sudoku-arena convert puzzles.csv --to line --bare > puzzles.txt
  sudoku-arena convert @easy --rules anti-knight --to json";

/// Rewrites puzzles in another form, and refuses where that would lose something
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A file, - for standard input, a typed puzzle, or @name for a built-in set
    input: Input,

    /// The form to write
    #[arg(long, value_enum, default_value = "line")]
    to: Target,

    /// Write the puzzles alone, without the names, solutions and counts that the input states
    #[arg(long)]
    bare: bool,

    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A puzzle a line
    Line,
    /// Framed grids
    Grid,
    /// An object a line, which holds any board
    Json,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    match arguments.to {
        Target::Line => rewrite(&arguments, Form::Line),
        Target::Grid => rewrite(&arguments, Form::Grid),
        Target::Json => rewrite(&arguments, Form::Json),
    }
}

/// Stops at the first puzzle that cannot be read or written, so that the output never has a hole in it.
fn rewrite(arguments: &Arguments, form: Form) -> Result<Exit, Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut text = Vec::new();
    for (index, entry) in arguments.input.open(&arguments.reading.options())?.enumerate() {
        let mut puzzle = entry?;
        if arguments.bare {
            puzzle.notes = Notes::new(puzzle.notes.line, puzzle.notes.alphabet);
        }
        text.clear();
        if form == Form::Grid && index > 0 {
            text.push(b'\n');
        }
        format::rewrite(&mut text, &puzzle, form)
            .map_err(|cause| format!("{}:{}: {cause}; use `--to json`", arguments.input.name(), puzzle.notes.line))?;
        out.write_all(&text)?;
    }
    out.flush()?;
    Ok(Exit::Done)
}
