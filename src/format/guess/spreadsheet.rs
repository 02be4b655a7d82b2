//! Finds a grid in a spreadsheet that has empty rows and columns around it, or between its boxes.
//!
//! An empty field is also a blank, so the sheet's width does not give the board's size. Its digits do.

use std::collections::BTreeSet;

use super::text_row::TextRow;
use super::{assemble, spacer_rows};
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol};

/// The most empty rows or columns that are looked for between two boxes.
const WIDEST_SPACER: usize = 2;
/// The sizes that a count of distinct givens may stand for.
const COMMON_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// Which rows and columns of a sheet are the board's.
pub(super) struct Crop {
    size: usize,
    rows: Vec<bool>,
    columns: Vec<bool>,
}

impl Crop {
    /// `None` unless the rows hold a board narrower than they are, and an error if it may lie in several places.
    pub(super) fn find(rows: &[TextRow], stated: Option<Shape>) -> Option<Result<Self, String>> {
        let written = || rows.iter().filter(|row| !row.is_vacant());
        if !written().all(|row| row.cells.symbols.contains(&Symbol::Empty)) {
            return None;
        }
        let width = assemble::width(written());
        let shape = stated.or_else(|| shape_by_digits(rows).filter(|_| width != 9))?;
        let size = shape.size();
        if size >= width || written().any(|row| row.width() != width) {
            return None;
        }
        let is_used = |column: usize| written().any(|row| row.cells.symbols[column] != Symbol::Empty);
        let mut across = placements(&(0..width).map(is_used).collect::<Vec<_>>(), size, size / shape.box_rows());
        let mut down = placements(&rows.iter().map(|row| !row.is_vacant()).collect::<Vec<_>>(), size, shape.box_rows());
        if down.is_empty() && rows.len() != width {
            // There may be several grids, one below another.
            down.extend(spacer_rows::rows_among(rows, size));
        }
        let crop = Self { size, rows: down.pop()?, columns: across.pop()? };
        Some(if down.is_empty() && across.is_empty() { Ok(crop) } else { Err(ambiguous(size)) })
    }

    /// The rows of each grid, without margins and spacers.
    pub(super) fn grids(&self, rows: Vec<TextRow>) -> Vec<Vec<TextRow>> {
        let narrowed = |mut row: TextRow| {
            row.cells.symbols = kept(row.symbols(), &self.columns).collect();
            row
        };
        let mut rows = kept(rows, &self.rows).map(narrowed).peekable();
        std::iter::from_fn(|| rows.peek().is_some().then(|| rows.by_ref().take(self.size).collect())).collect()
    }
}

fn kept<T>(items: impl IntoIterator<Item = T>, is_kept: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(item, _)| item)
}

/// Infers the board's shape from the number of distinct givens. A real puzzle has all its digits or all but one, and
/// has givens in most of its rows.
fn shape_by_digits(rows: &[TextRow]) -> Option<Shape> {
    let givens: BTreeSet<Symbol> = rows.iter().flat_map(TextRow::symbols).filter(|symbol| !symbol.is_blank()).collect();
    let size = COMMON_SIZES.into_iter().find(|&size| (size - 1..=size).contains(&givens.len()))?;
    let is_too_high = |symbol: &Symbol| matches!(*symbol, Symbol::Number(number) if number as usize > size);
    let are_most_rows_used = rows.iter().filter(|row| !row.is_vacant()).count() * 2 > size;
    let fits = !givens.iter().any(is_too_high)
        && RawCells { symbols: givens.into_iter().collect(), separated: true }.strays(size) == 0
        && are_most_rows_used;
    Shape::for_size(size).ok().filter(|_| fits)
}

/// Every way to place the board's `size` rows, or columns, so that they cover all the used ones. They lie in bands of
/// `band`, with equal spacers between the bands. Each result says which of the sheet's rows or columns are the board's.
fn placements(is_used: &[bool], size: usize, band: usize) -> Vec<Vec<bool>> {
    let mut found = Vec::new();
    for spacer in 0..=if band < size { WIDEST_SPACER } else { 0 } {
        let span = size + spacer * (size / band - 1);
        for start in 0..(is_used.len() + 1).saturating_sub(span) {
            let is_inside = |at: usize| (start..start + span).contains(&at) && (at - start) % (band + spacer) < band;
            if is_used.iter().enumerate().all(|(at, &is_used)| !is_used || is_inside(at)) {
                found.push((0..is_used.len()).map(is_inside).collect());
            }
        }
    }
    found
}

fn ambiguous(size: usize) -> String {
    format!(
        "the empty rows and columns at the edge of this {size}x{size} grid may be margins or blanks; \
         write 0 in the blank cells"
    )
}
