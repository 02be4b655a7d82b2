//! Tells what a string or a list holds: the cells of one puzzle, flat or in rows, or several puzzles.

use super::{Content, Node, one_hot};
use crate::board::Shape;
use crate::format::cells::puzzle_word::{SHORTEST_PUZZLE, check_not_rounded, count, looks_like_puzzle};
use crate::format::cells::{RawCells, Symbol};
use crate::format::error::quoted;
use crate::format::normalise::normalised;
use crate::words;

/// A longer word without quotes is a row or a puzzle, since no cell's number is written so long.
const LONGEST_NUMBER: usize = 32;
/// A longer string is no puzzle, and is not searched for cells.
const LONGEST_TEXT: usize = 64 << 10;

/// Whether a value is 81 digits and dots: a string, a flat list, or nine lists of nine.
///
/// It is the commonest case, and one quick test spares it all the others.
fn is_plain(node: &Node) -> bool {
    match node.item_count() {
        0 => node.scalar().is_some_and(is_plain_text),
        9 => node.items().all(|row| is_plain_list(row, 9)),
        _ => is_plain_list(node, 81),
    }
}

fn is_plain_text(text: &str) -> bool {
    text.len() == 81 && count(text, is_digit_or_dot) == 81
}

fn is_plain_list(list: &Node, length: usize) -> bool {
    let is_cell = |cell: &Node| matches!(cell.scalar().map(str::as_bytes), Some(&[byte]) if is_digit_or_dot(byte));
    list.item_count() == length && (list.digits().is_some() || list.items().all(is_cell))
}

fn is_digit_or_dot(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Whether an item of a list is surely one or more puzzles, and not a row or a cell.
pub(crate) fn is_whole(node: &Node) -> bool {
    match node.scalar() {
        Some(text) => text.len() > Shape::MAX_SIZE && flat_cells(node).len() > Shape::MAX_SIZE,
        None => node.is_object() || node.item_count() > Shape::MAX_SIZE || node.items().any(holds_several_cells),
    }
}

/// Whether a value is several cells: a list, or a string longer than any one cell.
fn holds_several_cells(node: &Node) -> bool {
    match &node.content {
        Content::List(_) | Content::Digits(_) | Content::Object(_) => true,
        Content::Text(text) => {
            text.len() >= Shape::MIN_SIZE && Symbol::of_token(text) != Symbol::Blank('.') || text.starts_with("....")
        }
        Content::Word(text) => text.len() > LONGEST_NUMBER,
    }
}

/// Whether a list holds puzzles rather than the rows or cells of one.
pub(crate) fn is_collection(node: &Node) -> bool {
    let length = node.item_count();
    if length == 0 || is_plain(node) || one_hot::cells(node).is_some() {
        return false;
    } else if node.items().any(is_whole) {
        return true;
    }
    // Sixteen lists of sixteen cells are one 16x16 puzzle, unless most of them fit a 4x4 board and one of those repeats
    // a digit, which a row may not.
    let runs: Vec<RawCells> = node.items().filter(|item| holds_several_cells(item)).map(flat_cells).collect();
    let small = || runs.iter().filter(|cells| cells.fit_a_small_board());
    small().count() * 2 > length && (runs[0].len() != length || small().any(RawCells::repeat_a_digit))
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
    let has_rows = node.items().filter(|item| holds_several_cells(item)).count() >= Shape::MIN_SIZE;
    let all = if has_rows { joined(node.items(), Shape::CLASSIC.cells()) } else { flat_cells(node) };
    all.are_clean()
        && (all.len() > Shape::MAX_SIZE || all.fit_a_small_board() || has_rows && all.len() >= FEWEST_CELLS_IN_ROWS)
}

/// Whether a string has more bytes, or more letters and digits, than any puzzle is written with.
fn is_too_long(text: &str) -> bool {
    // This allows three characters for each cell of the largest board.
    let most_symbols = 3 * Shape::MAX_SIZE.pow(2);
    text.len() > LONGEST_TEXT
        || text.len() > most_symbols && count(text, |byte| byte.is_ascii_alphanumeric()) > most_symbols
}

fn symbol(node: &Node) -> Symbol {
    match node.scalar() {
        Some(text) if text.len() == 1 => Symbol::of_char(text.as_bytes()[0].into()),
        Some(text) => Symbol::of_token(normalised(text).trim()),
        None => Symbol::Stray('['),
    }
}

fn cells_in_text(text: &str) -> RawCells {
    let has_spaces_for_blanks = text.len() == 9 && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '));
    if is_too_long(text) {
        RawCells { symbols: vec![Symbol::Stray('"')], separated: false }
    } else if has_spaces_for_blanks || is_plain_text(text) {
        RawCells::of_chars(text)
    } else {
        RawCells::of_text(&text.lines().map(normalised).collect::<Vec<_>>().join(" "))
    }
}

/// The cells of a string or of a flat list.
fn flat_cells(node: &Node) -> RawCells {
    node.scalar().map_or_else(|| joined([node], node.item_count()), cells_in_text)
}

/// The cells of several strings or flat lists, one after another.
fn joined<'a>(rows: impl IntoIterator<Item = &'a Node>, capacity: usize) -> RawCells {
    let mut all = RawCells { symbols: Vec::with_capacity(capacity), separated: false };
    for row in rows {
        all.separated |= row.scalar().is_none();
        if let Some(digits) = row.digits() {
            all.symbols.extend(digits.iter().map(|&digit| Symbol::Number(digit.into())));
        } else if let Some(cells) = row.scalar().map(cells_in_text) {
            all.separated |= cells.separated;
            all.symbols.extend(cells.symbols);
        } else {
            all.symbols.extend(row.children().map(symbol));
        }
    }
    all
}

/// The cells of a list of rows whose cells are objects, if they make a square.
pub(crate) fn square(grid: &Node) -> Result<Vec<&Node>, String> {
    let size = grid.item_count();
    match (1..).zip(grid.items().map(Node::item_count)).find(|&(_, cells)| cells != size) {
        Some((row, cells)) => Err(format!("row {row} of the grid has {cells} cells, and there are {size} rows")),
        None => Ok(grid.items().flat_map(Node::items).collect()),
    }
}

/// The cells of one puzzle.
pub(crate) fn cells(node: &Node) -> Result<RawCells, String> {
    if let Some(text) = node.scalar() {
        check_not_rounded(text)?;
        let may_be_puzzle = text.len() >= SHORTEST_PUZZLE && !is_too_long(text);
        return if may_be_puzzle { Ok(flat_cells(node)) } else { Err(format!("{} is not a puzzle", quoted(text))) };
    }
    let size = node.item_count();
    if size == 9 && is_plain(node) {
        return Ok(joined(node.items(), Shape::CLASSIC.cells()));
    } else if let Some(cells) = one_hot::cells(node) {
        return cells;
    } else if node.items().filter(|item| holds_several_cells(item)).count() * 2 <= size {
        return Ok(flat_cells(node));
    }
    let rows: Vec<RawCells> = node.items().map(flat_cells).collect();
    match rows.iter().position(|row| row.len() != size) {
        Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
            Err(format!("this grid has {} of {1} cells, and needs {1} rows", words::count(size, "row"), rows[0].len()))
        }
        Some(row) => {
            Err(format!("row {} of this grid has {} cells, and there are {size} rows", row + 1, rows[row].len()))
        }
        None => Ok(joined(node.items(), Shape::CLASSIC.cells())),
    }
}
