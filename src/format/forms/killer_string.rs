//! The `3x3::k:` strings in which killer Sudoku programs and forums pass puzzles around.
//!
//! After the box shape and the flags come numbers, one for each cell: `sum * 256 + cage`.

use std::collections::BTreeMap;

use crate::board::{Board, Cage, Cell, Rule, Shape};
use crate::format::error::quoted;
use crate::format::{Puzzle, ReadOptions};

/// The puzzle, if the line holds such a string. Words may stand before and after it.
pub(crate) fn read(number: u64, line: &str, options: &ReadOptions) -> Option<Result<Puzzle, String>> {
    if is_game_of_solo(line) {
        return Some(Err(format!("a killer's game ID from Solo is not read; {}", super::cages::LAYOUT)));
    }
    let marker = memchr::memchr_iter(b':', line.as_bytes()).find(|&at| line[at..].starts_with(":k:"))?;
    let is_delimiter = |c: char| c.is_whitespace() || "\"',;".contains(c);
    let (shape, flags) = line[..marker].rsplit(is_delimiter).next()?.split_once(':')?;
    let shape = shape.parse().ok()?;
    let numbers = line[marker + 3..].split(is_delimiter).next()?;
    Some(board(shape, flags, numbers, options).map(|board| Puzzle::bare(board, number)))
}

/// Whether the line starts as `3x3k:` does, which is how Simon Tatham's Solo names a killer.
fn is_game_of_solo(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'2'..=b'9', b'x', b'2'..=b'9', b'k', b':', ..] | [b'2'..=b'9', b'x', b'2'..=b'9', b'x', b'k', b':', ..]
    )
}

fn board(shape: Shape, flags: &str, numbers: &str, options: &ReadOptions) -> Result<Board, String> {
    let mut rules = match flags {
        "" => Vec::new(),
        "d" => vec![Rule::FallingDiagonal, Rule::RisingDiagonal],
        _ => return Err(format!("the killer flag {} is not supported", quoted(flags))),
    };
    let numbers: Vec<&str> = numbers.split_terminator(':').collect();
    if numbers.len() != shape.cells() {
        return Err(format!("this killer has {} cells, and {shape} boxes make {}", numbers.len(), shape.cells()));
    }
    let mut cages: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
    for (cell, text) in numbers.iter().enumerate() {
        let code =
            text.parse().map_err(|_| format!("{} holds {}, not a number", shape.cell_name(cell), quoted(text)))?;
        cages.entry(code).or_default().push(cell);
    }
    let with_sums = cages.into_iter().filter(|&(code, _)| code >= 256);
    rules.extend(with_sums.map(|(code, cells)| Rule::Cage(Cage::new(cells, Some(code / 256)))));
    options.rules_for(shape.size(), Some(shape), rules).map(Board::empty)
}
