//! The `3x3::k:` strings in which killer Sudoku programs and forums pass puzzles around.
//!
//! After the box shape and the flags come numbers, one for each cell: `sum * 256 + cage`.

use std::collections::BTreeMap;

use crate::board::{Cage, Cell, Rule, Shape};
use crate::format::block::{Ahead, Block};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::mentions;

/// Words may stand before and after the string.
pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let line = ahead.before_comment();
    let marker = memchr::memchr_iter(b':', line.as_bytes()).find(|&at| line[at..].starts_with(":k:"))?;
    let is_delimiter = |c: char| c.is_whitespace() || "\"',;".contains(c);
    let (shape, flags) = line[..marker].rsplit(is_delimiter).next()?.split_once(':')?;
    let numbers = line[marker + 3..].split(is_delimiter).next()?;
    let draft = draft(ahead.text.line, shape.parse().ok()?, flags, numbers);
    let doubts = mentions::in_remark(&ahead.normal().replacen(numbers, "", 1), ahead.text.line);
    Some(ahead.line_with(draft.map(|draft| Draft { doubts, ..draft })))
}

fn draft(line: u64, shape: Shape, flags: &str, numbers: &str) -> Result<Draft, Fault> {
    let mut rules = match flags {
        "" => Vec::new(),
        "d" => vec![Rule::FallingDiagonal, Rule::RisingDiagonal],
        _ => return Err(Fault::expected(flags, "a flag of a killer that is read; only `d` is")),
    };
    let numbers: Vec<&str> = numbers.split_terminator(':').collect();
    if numbers.len() != shape.cells() {
        return Err(Fault::CellCount { cells: numbers.len(), size: shape.size(), may_lack_zeros: false });
    }
    let mut cages: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
    for (cell, text) in numbers.iter().enumerate() {
        cages.entry(text.parse().map_err(|_| Fault::expected(text, "the number of a cage"))?).or_default().push(cell);
    }
    let with_sums = cages.into_iter().filter(|&(code, _)| code >= 256);
    rules.extend(with_sums.map(|(code, cells)| Rule::Cage(Cage::new(cells, Some(code / 256)))));
    Ok(Draft { shape: Some(shape), rules, ..Draft::of_digits(line, &vec![0; shape.cells()]) })
}
