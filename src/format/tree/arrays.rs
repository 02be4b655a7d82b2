//! Tells what a string or a list holds: the cells of one puzzle, flat or in rows, or several puzzles.

use super::{Content, Node, one_hot};
use crate::board::Shape;
use crate::format::cells::puzzle_word::{SHORTEST_PUZZLE, check_not_rounded, count, looks_like_puzzle};
use crate::format::cells::{RawCells, Symbol, plain_line};
use crate::format::fault::Fault;
use crate::format::forms::link;
use crate::format::normalise::normalised;

/// A longer word without quotes is a row or a puzzle, since no cell's number is written so long.
const LONGEST_NUMBER: usize = 32;
/// A longer string is no puzzle, and is not searched for cells.
pub(crate) const LONGEST_TEXT: usize = 64 << 10;

/// The digits of a value that is 81 digits and dots: a string, a flat list, or nine lists of nine.
///
/// It is the commonest case, and one quick test spares it all the others.
pub(crate) fn plain_digits(node: &Node) -> Option<[u8; 81]> {
    if let Some(text) = node.scalar() {
        return plain_line::digits_of(text).filter(|_| plain_line::is_line(text) || check_not_rounded(text).is_ok());
    }
    let mut digits = [0; 81];
    match node.item_count() {
        81 => copy_digits(node, &mut digits)?,
        9 => node.items().zip(digits.chunks_mut(9)).try_for_each(|(row, digits)| copy_digits(row, digits))?,
        _ => return None,
    }
    Some(digits)
}

fn copy_digits(list: &Node, digits: &mut [u8]) -> Option<()> {
    if list.item_count() != digits.len() {
        return None;
    } else if let Some(own) = list.digits() {
        digits.copy_from_slice(own);
        return Some(());
    }
    for (cell, digit) in list.items().zip(digits) {
        let &[byte @ b'0'..=b'9'] = cell.scalar()?.as_bytes() else { return None };
        *digit = byte - b'0';
    }
    Some(())
}

fn is_plain(node: &Node) -> bool {
    plain_digits(node).is_some()
}

/// Whether a string is in a form of its own: a killer string, a line of HoDoKu, a saved game or a long link.
pub(crate) fn has_own_reader(text: &str) -> bool {
    let is_hodoku = text.starts_with(':') && text.len() > 81;
    memchr::memchr2(b':', b'N', text.as_bytes()).is_some()
        && (text.contains(":k:")
            || is_hodoku
            || text.starts_with("version:") && text.contains('|')
            || link::is_packed(text))
}

/// The first item of a list of puzzles, and any other value itself.
pub(crate) fn first_of_several<'a>(node: &'a Node<'a>) -> &'a Node<'a> {
    node.items().next().filter(|_| is_collection(node)).unwrap_or(node)
}

/// The cells of a list of two grids, if the second is the first with its blanks filled in.
pub(crate) fn puzzle_and_solution(list: &Node) -> Option<(RawCells, RawCells)> {
    let (first, second) = list.pair().filter(|&(first, _)| resembles_puzzle(first))?;
    Some((cells(first).ok()?, cells(second).ok()?)).filter(|(puzzle, full)| full.completes(puzzle))
}

/// Whether an item of a list is surely one or more puzzles, and not a row or a cell.
pub(crate) fn is_whole(node: &Node) -> bool {
    match node.scalar() {
        Some(text) => {
            text.len() > Shape::MAX_SIZE && (has_own_reader(text) || flat_cells(node).len() > Shape::MAX_SIZE)
        }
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
    } else if has_spaces_for_blanks || plain_line::digits_of(text).is_some() {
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
fn joined<'a>(rows: impl IntoIterator<Item = &'a Node<'a>>, capacity: usize) -> RawCells {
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
pub(crate) fn square<'a>(grid: &'a Node) -> Result<Vec<&'a Node<'a>>, Fault> {
    let size = grid.item_count();
    match (1..).zip(grid.items().map(Node::item_count)).find(|&(_, cells)| cells != size) {
        Some((row, cells)) => Err(Fault::RaggedList { row, cells, rows: size }),
        None => Ok(grid.items().flat_map(Node::items).collect()),
    }
}

/// The cells of one puzzle.
pub(crate) fn cells(node: &Node) -> Result<RawCells, Fault> {
    if let Some(text) = node.scalar() {
        check_not_rounded(text)?;
        let may_be_puzzle = text.len() >= SHORTEST_PUZZLE && !is_too_long(text);
        return if may_be_puzzle { Ok(flat_cells(node)) } else { Err(Fault::expected(text, "a puzzle")) };
    }
    let size = node.item_count();
    if let Some(cells) = one_hot::cells(node) {
        return cells;
    } else if node.items().filter(|item| holds_several_cells(item)).count() * 2 <= size {
        return Ok(flat_cells(node));
    }
    let rows: Vec<RawCells> = node.items().map(flat_cells).collect();
    match rows.iter().position(|row| row.len() != size) {
        Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
            Err(Fault::RowCount { rows: size, width: rows[0].len() })
        }
        Some(row) => Err(Fault::RaggedList { row: row + 1, cells: rows[row].len(), rows: size }),
        None => Ok(joined(node.items(), Shape::CLASSIC.cells())),
    }
}
