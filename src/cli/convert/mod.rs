//! `convert`: rewrites puzzles in another form, and builds benchmark sets.

mod set_flags;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure};
use super::input_flags::{InputArgs, nth_puzzle};
use crate::board::Board;
use crate::encode::{Cnf, Encoding, Linear, MiniZinc, MiniZincData, Scope};
use crate::format::list::{CsvTable, ListWriter, NpyArray, SvgSheet, TextList, WriteError};
use crate::format::{Input, Notes, OutputForm, Puzzle, ReadError};
use crate::support::deadline::Deadline;
use crate::support::suggest;
use set_flags::SetArgs;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena convert @famous --to grid
  sudoku-arena convert puzzles.csv --to line --bare > puzzles.txt
  sudoku-arena convert test.csv --distinct --without train.csv --to csv > sound.csv
  sudoku-arena convert train.csv --isomorphs 8 --seed 1 --to npy > augmented.npy
  sudoku-arena convert @easy --rules anti-knight --to json
  sudoku-arena convert killer.json --to link
  sudoku-arena convert puzzle.txt --to dimacs --encoding extended | cadical";

/// Rewrite puzzles in another form without loss, build a benchmark set, or export one as a model for another solver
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

    /// Write the solutions that the input states in the place of their puzzles, as the labels for an array
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    set: SetArgs,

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
    /// A table, with a column for the solutions and for each extra field
    Csv,
    /// A NumPy array of the givens, with the shape (puzzles, size, size)
    Npy,
    /// A picture
    Svg,
    /// The clauses that `sat` solves, as DIMACS CNF
    Dimacs,
    /// The program that `lp` solves, in CPLEX LP format
    Lp,
    /// A MiniZinc model that needs no data file
    Minizinc,
    /// The data that a MiniZinc model of your own gets under --model
    Dzn,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    if arguments.encoding.is_some() && !matches!(arguments.to, Target::Dimacs | Target::Lp) {
        return Err("--encoding goes with `--to dimacs` or `--to lp`".into());
    }
    if matches!(arguments.to, Target::Npy) && io::stdout().is_terminal() {
        return Err("an array is not text; send it to a file, as in `> puzzles.npy`".into());
    }
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
    match arguments.to {
        Target::Line => rewrite(&arguments, TextList::new(OutputForm::Line), &mut out)?,
        Target::Grid => rewrite(&arguments, TextList::new(OutputForm::Grid), &mut out)?,
        Target::Json => rewrite(&arguments, TextList::new(OutputForm::Json), &mut out)?,
        Target::Fpuzzles => rewrite(&arguments, TextList::new(OutputForm::FPuzzles), &mut out)?,
        Target::Link => rewrite(&arguments, TextList::new(OutputForm::Link), &mut out)?,
        Target::Csv => rewrite(&arguments, CsvTable::new(), &mut out)?,
        Target::Npy => rewrite(&arguments, NpyArray::new(), &mut out)?,
        Target::Svg => rewrite(&arguments, SvgSheet::default(), &mut out)?,
        Target::Dimacs => Cnf::new(arguments.board()?.model()?, arguments.encoding(Encoding::NAMED)?, Deadline::NONE)?
            .write_dimacs(&mut out)?,
        Target::Lp => Linear::new(arguments.board()?.model()?, arguments.encoding(Scope::NAMED)?, Deadline::NONE)?
            .write_lp(&mut out)?,
        Target::Minizinc => MiniZinc::new(arguments.board()?.model()?).write(&mut out)?,
        Target::Dzn => MiniZincData::new(&arguments.board()?)?.write(&mut out)?,
    }
    out.flush()?;
    Ok(Exit::Done)
}

impl Arguments {
    /// The input's puzzles, or the one that `--puzzle` picks.
    fn puzzles(&self) -> Result<Box<dyn Iterator<Item = Result<Puzzle, ReadError>> + Send>, Failure> {
        let mut reader = self.input.open(&self.reading.options())?;
        Ok(match self.puzzle {
            Some(wanted) => Box::new(std::iter::once(Ok(nth_puzzle(&self.input, &mut reader, wanted)?))),
            None => Box::new(reader),
        })
    }

    /// Hands `take` each puzzle that is to be written, in order.
    fn each_puzzle(&self, mut take: impl FnMut(Puzzle) -> Result<(), Failure> + Send) -> Result<(), Failure> {
        let puzzles = self.puzzles()?.map(|entry| entry.map(|puzzle| self.stripped(puzzle)));
        self.set.build(&self.input, puzzles, &self.reading.options(), |puzzle| {
            take(if self.solutions { self.solution_of(&puzzle)? } else { puzzle })
        })
    }

    /// The puzzle without what `--bare` drops. `--solutions` still needs the solution.
    fn stripped(&self, mut puzzle: Puzzle) -> Puzzle {
        if self.bare && !self.solutions {
            puzzle.notes = Notes::new(puzzle.notes.line, puzzle.notes.alphabet);
        }
        puzzle
    }

    /// The stated solution as a full board of its own.
    fn solution_of(&self, Puzzle { board, notes }: &Puzzle) -> Result<Puzzle, Failure> {
        let solution = notes.solution().ok_or_else(|| self.fault(notes, "this puzzle states no solution"))?;
        board.check(solution).map_err(|fault| self.fault(notes, format!("its stated solution is wrong: {fault}")))?;
        Ok(Puzzle {
            board: Board::new(board.rules().clone(), solution)?,
            notes: Notes::new(notes.line, notes.alphabet),
        })
    }

    fn fault(&self, notes: &Notes, cause: impl Display) -> Failure {
        format!("{}:{}: {cause}", self.input.name(), notes.line).into()
    }

    /// The board to make a model of. The input must hold one puzzle, or `--puzzle` must pick one.
    fn board(&self) -> Result<Board, Failure> {
        let name = self.input.name();
        let mut only = None;
        self.each_puzzle(|puzzle| match only.replace(puzzle.board) {
            Some(_) => {
                Err(format!("{name}: it has several puzzles, and a model holds one; pick it with --puzzle N").into())
            }
            None => Ok(()),
        })?;
        Ok(only.ok_or_else(|| format!("{name}: no puzzle is left to make a model of"))?)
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
fn rewrite(arguments: &Arguments, mut writer: impl ListWriter, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    arguments.each_puzzle(|puzzle| match writer.add(&puzzle, out) {
        Ok(()) => Ok(()),
        Err(WriteError::Unfit(cause)) => Err(arguments.fault(&puzzle.notes, cause)),
        Err(WriteError::Io(error)) => Err(error.into()),
    })?;
    Ok(writer.finish(out)?)
}
