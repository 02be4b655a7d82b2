//! `explain`: one puzzle's steps in sentences, or what is wrong with a draft.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure, say};
use super::input_flags::{InputArgs, one_puzzle};
use crate::board::Board;
use crate::format::{Input, Puzzle, framed};
use crate::logic::{Diagnosis, Explanation};
use crate::solver::Status;
use crate::support::{duration, words};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena explain @easy
  sudoku-arena explain @hard --puzzle 3 --hint
  sudoku-arena explain @multiple
  sudoku-arena explain @unsolvable --format json

A cell is named by its row and column, as in r4c7. Two cells see each other if they must differ.

Exit code: 1 if the puzzle is unsolvable, 2 if it is unreadable, 3 if it is left unfinished.";

/// Explain a puzzle step by step, or say why a draft has no solution or several
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A file, `-`, a typed puzzle, or a built-in set such as @easy
    #[arg(default_value = "-", hide_default_value = true)]
    input: Input,

    /// Which of the input's puzzles, counted from 1 [default: the first]
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,

    /// Give only the next step
    #[arg(long)]
    hint: bool,

    /// The time limit
    #[arg(long, default_value = "60s", value_parser = duration::parse, value_name = "TIME")]
    timeout: Duration,

    /// How to print the explanation
    #[arg(long, default_value = "text")]
    format: ExplainFormat,

    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum ExplainFormat {
    /// Numbered sentences
    Text,
    /// An object for each step, one a line; or one object with the diagnosis
    Json,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let puzzle = one_puzzle(&arguments.input, &arguments.reading, arguments.puzzle)?;
    let timeout = Some(arguments.timeout);
    let explanation = if arguments.hint { puzzle.hint(timeout) } else { puzzle.explain(timeout) };
    let mut out = BufWriter::new(io::stdout().lock());
    match (arguments.format, &explanation.diagnosis) {
        (ExplainFormat::Json, Some(diagnosis)) => writeln!(out, "{}", serde_json::to_string(diagnosis)?)?,
        (ExplainFormat::Json, None) => {
            for step in explanation.steps() {
                writeln!(out, "{}", serde_json::to_string(step)?)?;
            }
        }
        (ExplainFormat::Text, Some(diagnosis)) => write_diagnosis(&mut out, &puzzle, diagnosis)?,
        (ExplainFormat::Text, None) => write_steps(&mut out, &puzzle, &explanation, arguments.hint)?,
    }
    out.flush()?;
    let rating = explanation.rating();
    if rating.status() != Status::Unique && explanation.diagnosis.is_none() {
        let reason = rating.reason().unwrap_or("the explanation is unfinished; --timeout allows more time");
        say(format_args!("{}: {reason}", rating.status()));
    }
    Ok(Exit::for_status(rating.status()))
}

fn write_steps(out: &mut impl Write, puzzle: &Puzzle, explanation: &Explanation, is_hint: bool) -> io::Result<()> {
    let steps = explanation.steps();
    let rating = explanation.rating();
    if steps.is_empty() && rating.status() == Status::Unique {
        return writeln!(out, "The grid is full, and it is right.");
    }
    let mut grid = puzzle.board.givens().to_vec();
    if !is_hint {
        writeln!(out, "{}", in_symbols(puzzle, &grid))?;
    }
    for (number, step) in (1..).zip(steps) {
        let number = if is_hint { String::new() } else { format!("{number}. ") };
        writeln!(out, "{number}{} ({:.1}): {}", step.technique(), step.rating(), step.text())?;
        for &(cell, digit) in step.placements() {
            grid[cell] = digit;
        }
    }
    if !is_hint
        && let Some(value) = rating.value()
        && let Some(hardest) = rating.hardest()
    {
        let grid = in_symbols(puzzle, &grid);
        let steps = words::count(steps.len(), "step");
        match rating.band() {
            Some(band) => {
                writeln!(out, "\n{grid}\nSolved in {steps}. The rating is {value:.1} ({band}), for {hardest}.")?
            }
            None => {
                writeln!(out, "\n{grid}\nStopped after {steps}. The rating is at least {value:.1}, for {hardest}.")?
            }
        }
    }
    Ok(())
}

fn write_diagnosis(out: &mut impl Write, puzzle: &Puzzle, diagnosis: &Diagnosis) -> io::Result<()> {
    let board = &puzzle.board;
    let spell = |&digit: &u8| puzzle.notes.alphabet.spell(digit);
    match diagnosis {
        Diagnosis::Unsolvable(conflict) => {
            writeln!(out, "{}", conflict.text)?;
            if !conflict.givens.is_empty() {
                let mut grid = vec![0; board.givens().len()];
                for &(cell, digit) in &conflict.givens {
                    grid[cell] = digit;
                }
                write!(out, "\nThe givens that take part:\n{}", in_symbols(puzzle, &grid))?;
            }
        }
        Diagnosis::Multiple(ambiguity) => {
            let separator = if board.size() > 9 { "," } else { "" };
            let join = |digits: &Vec<u8>| digits.iter().map(spell).collect::<Vec<_>>().join(separator);
            writeln!(out, "{}\n\nThe digits that each cell can take:", ambiguity.text)?;
            write!(out, "{}", padded(board, ambiguity.candidates.iter().map(join).collect()))?;
            let [first, second] = ambiguity.solutions.each_ref().map(|solution| {
                let mark = |(cell, digit)| {
                    if ambiguity.difference.contains(&cell) { format!("*{}", spell(digit)) } else { spell(digit) }
                };
                padded(board, solution.iter().enumerate().map(mark).collect())
            });
            writeln!(out, "\nTwo solutions, with a * where they differ:")?;
            for (left, right) in first.lines().zip(second.lines()) {
                writeln!(out, "{left}   {right}")?;
            }
        }
    }
    Ok(())
}

/// A framed grid, in the symbols that the sentences use.
fn in_symbols(puzzle: &Puzzle, grid: &[u8]) -> String {
    padded(&puzzle.board, grid.iter().map(|&digit| puzzle.notes.alphabet.spell(digit)).collect())
}

fn padded(board: &Board, texts: Vec<String>) -> String {
    let width = texts.iter().map(String::len).max().unwrap_or(1);
    framed(board, &texts.iter().map(|text| format!("{text:>width$}")).collect::<Vec<_>>(), width)
}
