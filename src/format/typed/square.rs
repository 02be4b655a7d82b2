//! Makes the rows of one grid into a puzzle, without their labels, and with the box shape and doubts that they show.

use super::row::{self, Row, are_labels};
use crate::board::Shape;
use crate::format::block::Found;
use crate::format::cells::{RawCells, Symbol, regions};
use crate::format::doubt::About;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::mentions;

pub(super) fn read(all_rows: &[Row]) -> Vec<Found> {
    let (line, width) = (all_rows[0].line, row::width(all_rows));
    let has_header =
        all_rows.len() > 1 && all_rows[0].may_be_header() && (all_rows.len() > width || has_labels(&all_rows[1..], 0));
    let rows = &all_rows[usize::from(has_header)..];
    let table: Vec<Vec<Symbol>> = rows.iter().map(|row| fit_to_width(row, width, rows)).collect();
    let mut ragged = rows.iter().zip(&table).filter(|(_, cells)| cells.len() != width);
    if let Some((row, _)) = ragged.next() {
        let fault = Fault::RaggedRow { cells: row.width(), width };
        // One slip in a grid that has all its rows has not shifted any other.
        let is_slip = ragged.next().is_none() && rows.len() == width;
        return if is_slip { vec![Found::Damaged(row.line, fault)] } else { Found::stray(row.line, fault) };
    }
    let Some(first) = first_column(rows, &table, has_header) else {
        return Found::stray(line, Fault::RowCount { rows: all_rows.len(), width });
    };
    let symbols = table.iter().flat_map(|row| row[first..first + rows.len()].iter().copied()).collect();
    let cells = RawCells { symbols, separated: rows.iter().any(|row| row.cells.separated) };
    let may_lack_a_row = !has_header && is_like_a_header(rows, &cells);
    let marks = as_line_of_marks(&cells);
    let shape = marks.is_none().then(|| drawn_shape(rows).or_else(|| tall_shape(rows, &cells))).flatten();
    let place = Place::Grid { runs_on: super::starts_like_a_row(rows[rows.len() - 1].rest) };
    let mut draft = Draft { shape, ..Draft::new(line, Cells::Written(marks.unwrap_or(cells)), place) };
    if may_lack_a_row {
        draft.doubt(About::Other("the look of a header, above one row too few,"));
    }
    if has_uneven_bars(rows) {
        draft.doubt(About::Drawing);
    }
    for row in rows.iter().filter(|row| row.written.contains(|sign: char| sign.is_lowercase())) {
        draft.doubts.extend(mentions::in_words(row.written, row.line));
    }
    for row in rows {
        draft.doubts.extend(mentions::in_remark(row.remark.as_deref().unwrap_or_default(), row.line));
    }
    vec![Found::Puzzle(Box::new(draft))]
}

fn has_labels(rows: &[Row], column: usize) -> bool {
    are_labels(rows.iter().map(|row| row.cells.symbols.get(column).copied().unwrap_or(Symbol::Empty)))
}

/// A row's cells. A row without any becomes blanks. A row that is too wide loses its empty fields, unless the other
/// rows use empty fields as blanks.
fn fit_to_width(row: &Row, width: usize, rows: &[Row]) -> Vec<Symbol> {
    let mut symbols = row.cells.symbols.clone();
    if symbols.is_empty() {
        symbols.resize(width, Symbol::Empty);
    }
    let has_empty_blanks = |row: &Row| row.width() == width && row.cells.symbols.contains(&Symbol::Empty);
    if symbols.len() > width && !rows.iter().any(has_empty_blanks) {
        symbols.retain(|&symbol| symbol != Symbol::Empty);
    }
    symbols
}

/// Where the square starts in rows that may be too wide by a column of labels or by empty columns on one side.
fn first_column(rows: &[Row], table: &[Vec<Symbol>], has_header: bool) -> Option<usize> {
    let (size, width) = (table.len(), table[0].len());
    let spare = width.checked_sub(size).filter(|_| size >= Shape::MIN_SIZE)?;
    let is_all = |index: usize, wanted: Symbol| table.iter().all(|row| row[index] == wanted);
    let is_empty = |&index: &usize| is_all(index, Symbol::Empty);
    let (left, right) = ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    match spare {
        0 => Some(0),
        // YAML puts a dash before each row of a list.
        1 if is_all(0, Symbol::Blank('-')) && table.iter().all(|row| !row[1..].contains(&Symbol::Blank('-'))) => {
            Some(1)
        }
        1 if has_header && has_labels(rows, 0) => Some(1),
        // A 9x9 grid that lacks a row must not pass for an 8x8 grid with a margin.
        _ if size.isqrt().pow(2) != size => None,
        1 if has_labels(rows, 0) => Some(1),
        1 if has_labels(rows, size) => Some(0),
        _ if left + right == spare => Some(left),
        _ if left == 0 && right > spare => Some(0),
        _ if right == 0 && left > spare => Some(spare),
        _ => None,
    }
}

/// Reads a 27x27 drawing as the pencil marks of a 9x9 board, and lists them cell by cell.
///
/// The drawing gives each cell a 3x3 block, with digit d at position d of the block. It gives `None` if a digit stands
/// anywhere else.
fn as_line_of_marks(cells: &RawCells) -> Option<RawCells> {
    // The index in the drawing is `row * 27 + column`. Both `cell` and `digit` count from 0.
    let place = |cell: usize, digit: usize| (cell / 9 * 3 + digit / 3) * 27 + cell % 9 * 3 + digit % 3;
    let mark = |at: usize| {
        let symbol = cells.symbols[place(at / 9, at % 9)];
        (symbol.is_blank() || symbol == Symbol::Number(at as u32 % 9 + 1)).then_some(symbol)
    };
    let may_be_marks = cells.len() == 729 && !cells.symbols.iter().all(|symbol| symbol.is_blank());
    Some(RawCells { symbols: may_be_marks.then(|| (0..729).map(mark).collect::<Option<_>>())??, separated: false })
}

/// Whether a first row of `1 2 3 ...` is set apart from the others, or clashes with their givens.
fn is_like_a_header(rows: &[Row], cells: &RawCells) -> bool {
    let (size, first) = (rows.len(), &rows[0]);
    let is_framed_alike = first.boxes > 0 && first.boxes == rows[1].boxes && rows[1].gap <= rows[2].gap;
    if !first.cells.separated || !are_labels(first.symbols()) || cells.is_full() || is_framed_alike {
        return false;
    }
    let clashes = |cell: usize| cells.symbols[cell] == cells.symbols[cell % size] && !cells.symbols[cell].is_blank();
    // People type a nearly empty grid with a clash to see a solver refuse it.
    let has_many_givens = cells.symbols[size..].iter().filter(|symbol| !symbol.is_blank()).count() > size;
    let is_set_apart = first.boxes != rows[1].boxes || rows[1].gap > rows[2].gap || cells.symbols[0].is_blank();
    is_set_apart || has_many_givens && (size..cells.len()).any(clashes)
}

/// Whether the bars differ from row to row, as the walls of regions and cages do.
fn has_uneven_bars(rows: &[Row]) -> bool {
    let mut drawn = rows.iter().filter(|row| row.remark.is_none() && !row.is_vacant());
    let Some(first) = drawn.next() else { return false };
    drawn.any(|row| row.boxes != first.boxes || row.bars().ne(first.bars()))
}

/// The box shape that the bars of a frame show.
fn drawn_shape(rows: &[Row]) -> Option<Shape> {
    let (size, boxes) = (rows.len(), rows[0].boxes);
    let is_drawn =
        (2..size).contains(&boxes) && size.is_multiple_of(boxes) && rows.iter().all(|row| row.boxes == boxes);
    // A band is as many rows high as it has boxes across. The horizontal lines of the frame must therefore agree with
    // the number of boxes that its vertical bars show.
    let dividers_agree = || (1..size).all(|index| rows[index].gap == 0 || index.is_multiple_of(boxes));
    (is_drawn && dividers_agree()).then(|| Shape::new(boxes, size / boxes).ok()).flatten()
}

/// Boxes that are taller than wide, if the gaps between the rows mark bands of that height and the givens fit.
fn tall_shape(rows: &[Row], cells: &RawCells) -> Option<Shape> {
    let are_bands =
        |tall: &Shape| (1..rows.len()).all(|index| (rows[index].gap > 0) == index.is_multiple_of(tall.box_rows()));
    let tall = Shape::for_size(rows.len()).ok()?.turned();
    tall.filter(|tall| are_bands(tall) && !regions::clash_in_a_box(&cells.givens(), *tall))
}
