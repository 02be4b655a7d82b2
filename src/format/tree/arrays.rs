//! Tells what a string or a list holds: the cells of one puzzle, flat or in rows, or several puzzles.

use super::{Content, Node, one_hot};
use crate::board::Shape;
use crate::format::cells::puzzle_word::{SHORTEST_PUZZLE, check_not_rounded, count, looks_like_puzzle};
use crate::format::cells::{Cells, Symbol};
use crate::format::error::quoted;
use crate::format::normalise::normalised;

/// A longer word without quotes is a row or a puzzle, since no cell's number is written so long.
const LONGEST_NUMBER: usize = 32;
/// A longer string is no puzzle, and is not searched for cells.
const LONGEST_TEXT: usize = 64 << 10;

/// Whether a value is 81 digits and dots: a string, a flat list, or nine lists of nine.
///
/// It is the commonest case, and one quick test spares it all the others.
fn is_plain(node: &Node) -> bool {
    match node.items() {
        [] => node.scalar().is_some_and(|text| text.len() == 81 && count(text, is_digit_or_dot) == 81),
        rows if rows.len() == 9 => rows.iter().all(|row| is_plain_list(row.items(), 9)),
        cells => is_plain_list(cells, 81),
    }
}

fn is_plain_list(cells: &[Node], length: usize) -> bool {
    cells.len() == length
        && cells.iter().all(|cell| matches!(cell.scalar().map(str::as_bytes), Some(&[byte]) if is_digit_or_dot(byte)))
}

fn is_digit_or_dot(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Whether an item of a list is surely one or more puzzles, and not a row or a cell.
pub(crate) fn is_whole(node: &Node) -> bool {
    match node.scalar() {
        Some(text) => text.len() > Shape::MAX_SIZE && run(node).len() > Shape::MAX_SIZE,
        None => node.is_object() || node.items().len() > Shape::MAX_SIZE || node.items().iter().any(is_run),
    }
}

/// Whether a value is several cells: a list, or a string longer than any one cell.
fn is_run(node: &Node) -> bool {
    match &node.content {
        Content::List(_) | Content::Object(_) => true,
        Content::Text(text) => {
            text.len() >= Shape::MIN_SIZE && Symbol::of_token(text) != Symbol::Blank('.') || text.starts_with("....")
        }
        Content::Word(text) => text.len() > LONGEST_NUMBER,
    }
}

/// Whether a list holds puzzles rather than the rows or cells of one.
pub(crate) fn is_collection(node: &Node) -> bool {
    let items = node.items();
    if items.is_empty() || is_plain(node) || one_hot::cells(node).is_some() {
        return false;
    } else if items.iter().any(is_whole) {
        return true;
    }
    // Sixteen lists of sixteen are one puzzle, unless they would clash as rows and fit as 4x4 puzzles.
    let runs: Vec<Cells> = items.iter().filter(|item| is_run(item)).map(run).collect();
    let small = || runs.iter().filter(|cells| cells.fit_a_small_board());
    small().count() * 2 > items.len() && (runs[0].len() != items.len() || small().any(Cells::repeat_a_digit))
}

/// Whether a value is one puzzle, perhaps a damaged one, going by its look.
pub(crate) fn resembles_puzzle(node: &Node) -> bool {
    /// Rows with fewer cells than this in all are not even a damaged 4x4 grid.
    const FEWEST_CELLS_IN_ROWS: usize = 14;
    match node.scalar() {
        _ if is_plain(node) => return true,
        Some(text) if text.len() < SHORTEST_PUZZLE => return false,
        Some(text) if text.contains(":k:") || text.len() > Shape::MAX_SIZE && looks_like_puzzle(text) => return true,
        None if node.is_object() || is_collection(node) => return false,
        None if one_hot::cells(node).is_some() => return true,
        _ => {}
    }
    let has_rows = node.items().iter().filter(|item| is_run(item)).count() >= Shape::MIN_SIZE;
    let all = if has_rows { joined(node.items().iter().map(run)) } else { run(node) };
    all.are_clean()
        && (all.len() > Shape::MAX_SIZE || all.fit_a_small_board() || has_rows && all.len() >= FEWEST_CELLS_IN_ROWS)
}

/// Whether a string has more bytes, or more letters and digits, than any puzzle is written with.
fn is_too_long(text: &str) -> bool {
    let most_symbols = 3 * Shape::MAX_SIZE.pow(2);
    text.len() > LONGEST_TEXT
        || text.len() > most_symbols && count(text, |byte| byte.is_ascii_alphanumeric()) > most_symbols
}

#[inline]
fn symbol(node: &Node) -> Symbol {
    match node.scalar() {
        Some(text) if text.len() == 1 => Symbol::of_char(text.as_bytes()[0].into()),
        Some(text) => longer_symbol(text),
        None => Symbol::Stray('['),
    }
}

/// It is kept out of line, so that the loops over single digits stay small.
#[inline(never)]
fn longer_symbol(text: &str) -> Symbol {
    Symbol::of_token(normalised(text).trim())
}

/// The cells of a string or of a flat list.
fn run(node: &Node) -> Cells {
    match node.scalar() {
        Some(text) if is_too_long(text) => Cells { symbols: vec![Symbol::Stray('"')], separated: false },
        Some(text) if text.len() == 9 && text.bytes().all(|b| matches!(b, b'1'..=b'9' | b' ')) => Cells::of_chars(text),
        Some(text) if is_plain(node) => Cells::of_chars(text),
        Some(text) => Cells::of_text(&text.lines().map(normalised).collect::<Vec<_>>().join(" ")),
        None => Cells { symbols: node.children().map(symbol).collect(), separated: true },
    }
}

fn joined(rows: impl Iterator<Item = Cells>) -> Cells {
    rows.fold(Cells::default(), |mut all, row| {
        all.separated |= row.separated;
        all.symbols.extend(row.symbols);
        all
    })
}

/// The cells of one puzzle.
pub(crate) fn cells(node: &Node) -> Result<Cells, String> {
    if let Some(text) = node.scalar() {
        check_not_rounded(text)?;
        let may_be_puzzle = text.len() >= SHORTEST_PUZZLE && !is_too_long(text);
        return if may_be_puzzle { Ok(run(node)) } else { Err(format!("{} is not a puzzle", quoted(text))) };
    }
    let items = node.items();
    if items.len() == 9 && items.iter().all(|row| row.items().len() == 9 && row.items()[0].scalar().is_some()) {
        // Nine flat lists of nine can only be the rows of a 9x9 grid.
        let mut symbols = Vec::with_capacity(81);
        for row in items {
            symbols.extend(row.items().iter().map(symbol));
        }
        return Ok(Cells { symbols, separated: true });
    } else if let Some(cells) = one_hot::cells(node) {
        return cells;
    } else if items.iter().filter(|item| is_run(item)).count() * 2 <= items.len() {
        return Ok(run(node));
    }
    let rows: Vec<Cells> = items.iter().map(run).collect();
    let size = rows.len();
    match rows.iter().position(|row| row.len() != size) {
        Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
            Err(format!("this grid has {size} rows of {0} cells, and needs {0} rows", rows[0].len()))
        }
        Some(row) => {
            Err(format!("row {} of this grid has {} cells, and there are {size} rows", row + 1, rows[row].len()))
        }
        None => Ok(joined(rows.into_iter())),
    }
}
