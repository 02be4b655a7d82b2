//! Assembles a square grid of cells from rows, without the labels and margins around it.
//!
//! It also recognises pencil marks that are drawn as a 27x27 grid, judges whether a first row of `1 2 3 ...` is a
//! header, and infers the box shape from the frame.

use smallvec::SmallVec;

use super::text_row::{TextRow, are_labels};
use crate::board::Shape;
use crate::format::cells::{RawCells, RawPuzzle, Symbol, regions};

/// The commonest width of the rows, or 0 without any. A tie goes to the wider.
pub(super) fn width<'a>(rows: impl Iterator<Item = &'a TextRow>) -> usize {
    let mut widths: SmallVec<[usize; 32]> = rows.map(TextRow::width).filter(|&width| width > 0).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The grid that the rows make, or the line number and error message for a row of the wrong width.
///
/// It gives `None` if there are too few rows for any board, if there are more rows than columns, or if there are
/// surplus columns that cannot be identified as labels or margins.
pub(super) fn puzzle(rows: &[TextRow]) -> Option<Result<RawPuzzle, (u64, String)>> {
    let (line, width) = (rows[0].line, width(rows.iter()));
    let (rows, labelled) = without_header(rows, width);
    if rows.len() < Shape::MIN_SIZE {
        return None;
    }
    let ragged = |row: &TextRow| (row.line, format!("this row has {} cells, and the others have {width}", row.width()));
    let table: Vec<_> = match rows.iter().map(|row| fit_to_width(row, width, rows).ok_or_else(|| ragged(row))).collect()
    {
        Ok(table) => table,
        Err(error) => return Some(Err(error)),
    };
    let first = if labelled { 1 } else { first_column(&table, width)? };
    let symbols = table.iter().flat_map(|row| row[first..first + rows.len()].iter().copied()).collect();
    let cells = RawCells { symbols, separated: rows.iter().any(|row| row.cells.separated) };
    Some(Ok(match as_line_of_marks(&cells) {
        Some(marks) => RawPuzzle::new(line, marks),
        None => {
            RawPuzzle { shape: drawn_shape(rows).or_else(|| tall_shape(rows, &cells)), ..RawPuzzle::new(line, cells) }
        }
    }))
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

/// Leaves out a row of column labels that goes with a column of row labels, and says whether it did.
fn without_header(rows: &[TextRow], width: usize) -> (&[TextRow], bool) {
    let header = &rows[0].cells.symbols;
    let labels = rows[1..].iter().map(|row| row.cells.symbols.first().copied().unwrap_or(Symbol::Empty));
    let labelled = rows.len() == width
        && header.len() + 1 >= width
        && are_labels(header[header.len() + 1 - width..].iter().copied())
        && are_labels(labels);
    (&rows[usize::from(labelled)..], labelled)
}

/// A row's cells, if it has `width` of them. A row without cells becomes blanks. A row that is too wide loses its empty
/// fields, unless the other rows use empty fields as blanks.
fn fit_to_width(row: &TextRow, width: usize, rows: &[TextRow]) -> Option<Vec<Symbol>> {
    let mut symbols = row.cells.symbols.clone();
    if symbols.is_empty() {
        symbols.resize(width, Symbol::Empty);
    }
    let has_empty_blanks = |row: &TextRow| row.width() == width && row.cells.symbols.contains(&Symbol::Empty);
    if symbols.len() > width && !rows.iter().any(has_empty_blanks) {
        symbols.retain(|&symbol| symbol != Symbol::Empty);
    }
    (symbols.len() == width).then_some(symbols)
}

/// Where the square starts in rows that may be too wide by a column of labels or by empty columns on one side.
fn first_column(table: &[Vec<Symbol>], width: usize) -> Option<usize> {
    let size = table.len();
    let spare = width.checked_sub(size)?;
    let column = |index: usize| table.iter().map(move |row| row[index]);
    let is_empty = |&index: &usize| column(index).all(|symbol| symbol == Symbol::Empty);
    let (left, right) = ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    match spare {
        0 => Some(0),
        // YAML puts a dash before each row of a list.
        1 if column(0).all(|symbol| symbol == Symbol::Blank('-')) => Some(1),
        // A 9x9 grid that lacks a row must not pass for an 8x8 grid with a margin.
        _ if size.isqrt().pow(2) != size => None,
        1 if are_labels(column(0)) => Some(1),
        1 if are_labels(column(size)) => Some(0),
        _ if left + right == spare => Some(left),
        _ if left == 0 && right > spare => Some(0),
        _ if right == 0 && left > spare => Some(spare),
        _ => None,
    }
}

/// How to treat a square grid whose first row counts `1 2 3 ...`.
pub(super) enum FirstRow {
    Givens,
    /// It is set apart from the rest, and may be a header.
    Doubtful,
    /// It clashes with the givens below, so it is a header above too few rows.
    Header,
}

pub(super) fn first_row(rows: &[TextRow], cells: &RawCells) -> FirstRow {
    let (size, first) = (rows.len(), &rows[0]);
    let is_framed_alike = first.boxes > 0 && first.boxes == rows[1].boxes && rows[1].gap <= rows[2].gap;
    if !first.cells.separated
        || !are_labels(first.symbols())
        || cells.len() != size * size
        || cells.is_full()
        || is_framed_alike
    {
        return FirstRow::Givens;
    }
    let clashes = |cell: usize| cells.symbols[cell] == cells.symbols[cell % size] && !cells.symbols[cell].is_blank();
    let is_set_apart =
        first.boxes != rows[1].boxes || rows[1].gap > rows[2].gap || cells.symbols[0] == Symbol::Number(0);
    // A nearly empty grid with a clash is not evidence of a header: people type such grids to see a solver refuse them.
    let has_many_givens = cells.symbols[size..].iter().filter(|symbol| !symbol.is_blank()).count() > size;
    match has_many_givens && (size..cells.len()).any(clashes) {
        true => FirstRow::Header,
        false if is_set_apart => FirstRow::Doubtful,
        false => FirstRow::Givens,
    }
}

/// The box shape that the bars of a frame show.
fn drawn_shape(rows: &[TextRow]) -> Option<Shape> {
    let (size, boxes) = (rows.len(), rows[0].boxes);
    let is_drawn =
        (2..size).contains(&boxes) && size.is_multiple_of(boxes) && rows.iter().all(|row| row.boxes == boxes);
    // A band is as many rows high as it has boxes across. The horizontal lines of the frame must therefore agree with
    // the number of boxes that its vertical bars show.
    let dividers_agree = || (1..size).all(|index| rows[index].gap == 0 || index.is_multiple_of(boxes));
    (is_drawn && dividers_agree()).then(|| Shape::new(boxes, size / boxes).ok()).flatten()
}

/// Boxes that are taller than wide, if the gaps between the rows mark bands of that height and the givens fit.
fn tall_shape(rows: &[TextRow], cells: &RawCells) -> Option<Shape> {
    let are_bands =
        |tall: &Shape| (1..rows.len()).all(|index| (rows[index].gap > 0) == index.is_multiple_of(tall.box_rows()));
    Shape::for_size(rows.len())
        .ok()?
        .turned()
        .filter(|tall| are_bands(tall) && !regions::clash_in_a_box(&cells.symbols, *tall))
}
