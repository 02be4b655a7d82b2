//! `generate`: makes seeded puzzles.

use std::io::{self, Write};

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure};
use super::pipeline::Threads;
use crate::board::{Board, Shape};
use crate::format::{Alphabet, BoardJson, boxed_grid, write_board};
use crate::generate::{self, Recipe, Solutions};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena generate --count 1000 --seed 7 > puzzles.txt
  sudoku-arena generate --box 2x3 --format grid";

/// Make puzzles, minimal and with one solution unless told otherwise
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many puzzles to make
    #[arg(long, default_value_t = 1, value_name = "N")]
    count: u64,

    /// The same seed gives the same puzzles on every platform
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    /// The rows and columns of one box
    #[arg(long = "box", default_value = "3x3", value_name = "ROWSxCOLUMNS")]
    shape: Shape,

    /// How many solutions each puzzle has
    #[arg(long, default_value = "one")]
    solutions: SolutionsFlag,

    /// Stop taking givens away at this many
    #[arg(long, value_name = "N")]
    givens: Option<usize>,

    /// For each puzzle make this many, and keep the one that costs `candidates` the most guesses
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    hardest_of: u32,

    #[command(flatten)]
    threads: Threads,

    /// How to print the puzzles
    #[arg(long, default_value = "line")]
    format: Format,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum SolutionsFlag {
    None,
    One,
    Many,
    Any,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Format {
    Grid,
    Line,
    Json,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let solutions = match arguments.solutions {
        SolutionsFlag::None => Solutions::None,
        SolutionsFlag::One => Solutions::One,
        SolutionsFlag::Many => Solutions::Many,
        SolutionsFlag::Any => Solutions::Any,
    };
    let hardest_of = arguments.hardest_of as usize;
    let recipe = Recipe { solutions, givens: arguments.givens, hardest_of, ..Recipe::new(arguments.shape) };
    // Only the 9x9 kernel gains from making many at once.
    let together = if recipe.shape == Shape::CLASSIC && hardest_of == 1 { 256 } else { 1 };
    let jobs = (0..arguments.count).step_by(together).map(|first| first..arguments.count.min(first + together as u64));
    let make = |indexes| {
        let mut text = Vec::new();
        generate::puzzles(&recipe, arguments.seed, indexes)
            .iter()
            .for_each(|board| write(&mut text, board, arguments.format));
        text
    };
    arguments.threads.in_order(jobs, make, |text| io::stdout().write_all(&text))?;
    Ok(Exit::Done)
}

fn write(out: &mut Vec<u8>, board: &Board, format: Format) {
    match format {
        Format::Line => write_board(out, board),
        Format::Grid => {
            out.extend(boxed_grid(board, board.givens(), Alphabet::usual(board.size()), |_, text| text).as_bytes())
        }
        Format::Json => {
            serde_json::to_writer(&mut *out, &BoardJson::from(board)).expect("a board has only string keys")
        }
    }
    out.push(b'\n');
}
