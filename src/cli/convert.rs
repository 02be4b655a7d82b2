//! `convert`: rewrites puzzles in another form.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure};
use super::input_flags::{InputArgs, nth_puzzle};
use crate::board::Board;
use crate::deadline::Deadline;
use crate::encode::{Cnf, Encoding, Linear, MiniZinc, Scope};
use crate::format::{Input, Notes, OutputForm, Puzzle, PuzzleWriter, ReadError};
use crate::suggest;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena convert @famous --to grid
  sudoku-arena convert puzzles.csv --to line --bare > puzzles.txt
  sudoku-arena convert @easy --rules anti-knight --to json
  sudoku-arena convert killer.json --to link
  sudoku-arena convert puzzle.txt --to dimacs --encoding extended | cadical";

/// Rewrite puzzles in another form without loss, or export one as a model for another solver
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A file, - for standard input, a typed puzzle, or @name for a built-in set
    input: Input,

    /// The form to write
    #[arg(long, value_enum, default_value = "line")]
    to: Target,

    /// For dimacs: reduced, minimal or extended. For lp: reduced or full [default: reduced]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Take only this puzzle of the input, counted from 1; a model holds one puzzle
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,

    /// Write the puzzles alone, without the names, solutions, counts and extra fields that the input states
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
    /// An object a line, as f-puzzles and SudokuPad load it
    Fpuzzles,
    /// A link a line, which opens the puzzle in f-puzzles
    Link,
    /// The clauses that `sat` solves, as DIMACS CNF
    Dimacs,
    /// The program that `lp` solves, in CPLEX LP format
    Lp,
    /// A MiniZinc model that needs no data file
    Minizinc,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    if arguments.encoding.is_some() && !matches!(arguments.to, Target::Dimacs | Target::Lp) {
        return Err("--encoding goes with `--to dimacs` or `--to lp`".into());
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    match arguments.to {
        Target::Line => rewrite(&arguments, OutputForm::Line, &mut out)?,
        Target::Grid => rewrite(&arguments, OutputForm::Grid, &mut out)?,
        Target::Json => rewrite(&arguments, OutputForm::Json, &mut out)?,
        Target::Fpuzzles => rewrite(&arguments, OutputForm::FPuzzles, &mut out)?,
        Target::Link => rewrite(&arguments, OutputForm::Link, &mut out)?,
        Target::Dimacs => Cnf::new(arguments.board()?.model()?, arguments.encoding(Encoding::NAMED)?, Deadline::NONE)?
            .write_dimacs(&mut out)?,
        Target::Lp => Linear::new(arguments.board()?.model()?, arguments.encoding(Scope::NAMED)?, Deadline::NONE)?
            .write_lp(&mut out)?,
        Target::Minizinc => MiniZinc::new(arguments.board()?.model()?).write(&mut out)?,
    }
    out.flush()?;
    Ok(Exit::Done)
}

impl Arguments {
    /// The input's puzzles, or the one that `--puzzle` picks.
    fn puzzles(&self) -> Result<Box<dyn Iterator<Item = Result<Puzzle, ReadError>>>, Failure> {
        let mut reader = self.input.open(&self.reading.options())?;
        Ok(match self.puzzle {
            Some(wanted) => Box::new(std::iter::once(Ok(nth_puzzle(&self.input, &mut reader, wanted)?))),
            None => Box::new(reader),
        })
    }

    /// The board to make a model of. The input must hold one puzzle, or `--puzzle` must pick one.
    fn board(&self) -> Result<Board, Failure> {
        let first_two: Vec<Puzzle> = self.puzzles()?.take(2).collect::<Result<_, _>>()?;
        let several = |_| {
            format!("{}: it has several puzzles, and a model holds one; pick it with --puzzle N", self.input.name())
        };
        let [only] = <[Puzzle; 1]>::try_from(first_two).map_err(several)?;
        Ok(only.board)
    }

    fn encoding<T: Copy>(&self, named: &[(&str, T)]) -> Result<T, Failure> {
        let wanted = self.encoding.as_deref().unwrap_or(named[0].0);
        if let Some(&(_, encoding)) = named.iter().find(|&&(name, _)| name == wanted) {
            return Ok(encoding);
        }
        let hint = suggest::hint(wanted, named.iter().map(|&(name, _)| name));
        Err(format!("this form has no encoding `{}`; {hint}", wanted.escape_debug()).into())
    }
}

/// Stops at the first puzzle that cannot be read or written, so that the output never has a hole in it.
fn rewrite(arguments: &Arguments, form: OutputForm, out: &mut impl Write) -> Result<(), Failure> {
    let mut writer = PuzzleWriter::new(form);
    let mut text = Vec::new();
    for entry in arguments.puzzles()? {
        let mut puzzle = entry?;
        if arguments.bare {
            puzzle.notes = Notes::new(puzzle.notes.line, puzzle.notes.alphabet);
        }
        text.clear();
        writer
            .write(&mut text, &puzzle)
            .map_err(|cause| format!("{}:{}: {cause}; use `--to json`", arguments.input.name(), puzzle.notes.line))?;
        out.write_all(&text)?;
    }
    Ok(())
}
