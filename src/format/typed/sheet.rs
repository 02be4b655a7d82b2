//! Tells the empty rows and columns around a grid, and between its boxes, from rows and columns of blanks.
//!
//! They look alike, so only counting can tell. An empty field is also a blank, so a sheet's width does not give the
//! board's size. Its digits do.

use std::collections::BTreeSet;

use super::row::{self, Row};
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol};
use crate::format::fault::Fault;

/// The most empty rows or columns that are looked for between two boxes.
const WIDEST_SPACER: usize = 2;
/// The sizes that a count of distinct givens may stand for.
const COMMON_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// The rows of each grid, without margins and spacers.
pub(super) fn grids(mut rows: Vec<Row>, stated: Option<Shape>) -> Result<Vec<Vec<Row>>, Fault> {
    let narrower = crop_columns(&mut rows, stated)?;
    let size = row::width(&rows);
    if !rows.iter().any(Row::is_vacant) || rows.len() <= size {
        return Ok(vec![rows]);
    }
    // Markdown sets a header apart from the rows, even if it is empty.
    let is_set_apart = rows[0].is_vacant() && rows[1].gap > 0;
    if rows.len() == size + 1 && (rows[0].may_be_header() || is_set_apart) {
        return Ok(vec![rows.split_off(1)]);
    }
    let band = narrower.or(Shape::for_size(size).ok()).map_or(size, Shape::box_rows);
    let is_written: Vec<bool> = rows.iter().map(|row| !row.is_vacant()).collect();
    let is_row = rows_among(&is_written, size, band).ok_or(match narrower {
        Some(_) => Fault::UnclearMargins(size),
        None => Fault::UnclearRows,
    })?;
    Ok(kept(rows, &is_row).chunks(size).map(Vec::from).collect())
}

/// Drops the columns that are not the board's. It gives the board's shape if there were any.
fn crop_columns(rows: &mut [Row], stated: Option<Shape>) -> Result<Option<Shape>, Fault> {
    let (width, written) = (row::width(rows), || rows.iter().filter(|row| !row.is_vacant()));
    if !written().all(|row| row.width() == width && row.cells.symbols.contains(&Symbol::Empty)) {
        return Ok(None);
    }
    let shape = stated.or_else(|| shape_by_digits(rows).filter(|_| width != 9));
    let is_square = rows.len() == width && !rows.iter().any(Row::is_vacant);
    let Some(shape) = shape.filter(|shape| shape.size() < width && !is_square) else { return Ok(None) };
    let is_used = |column: usize| written().any(|row| row.cells.symbols[column] != Symbol::Empty);
    match &placements(&(0..width).map(is_used).collect::<Vec<_>>(), shape.size(), shape.box_columns())[..] {
        [] => Ok(None),
        [is_column] => {
            rows.iter_mut().for_each(|row| row.cells.symbols = kept(row.symbols(), is_column));
            Ok(Some(shape))
        }
        _ => Err(Fault::UnclearMargins(shape.size())),
    }
}

fn kept<T>(items: impl IntoIterator<Item = T>, is_kept: &[bool]) -> Vec<T> {
    items.into_iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(item, _)| item).collect()
}

/// Infers the board's shape from the number of distinct givens. A real puzzle has all its digits or all but one, and
/// has givens in most of its rows.
fn shape_by_digits(rows: &[Row]) -> Option<Shape> {
    let givens: BTreeSet<Symbol> = rows.iter().flat_map(Row::symbols).filter(|symbol| !symbol.is_blank()).collect();
    let size = COMMON_SIZES.into_iter().find(|&size| (size - 1..=size).contains(&givens.len()))?;
    let is_too_high = |symbol: &Symbol| matches!(*symbol, Symbol::Number(number) if number as usize > size);
    let are_most_rows_used = rows.iter().filter(|row| !row.is_vacant()).count() * 2 > size;
    let fits = !givens.iter().any(is_too_high)
        && RawCells { symbols: givens.into_iter().collect(), separated: true }.strays(size) == 0
        && are_most_rows_used;
    Shape::for_size(size).ok().filter(|_| fits)
}

/// For each line, whether it is a row of a grid with `size` rows; or `None` if the counts do not tell.
fn rows_among(is_written: &[bool], size: usize, band: usize) -> Option<Vec<bool>> {
    let (total, written) = (is_written.len(), is_written.iter().filter(|&&is_written| is_written).count());
    let mut above = 0usize;
    let stand_between_bands = is_written.iter().all(|&is_written| {
        above += usize::from(is_written);
        is_written || above.is_multiple_of(band)
    });
    if written == size || written.is_multiple_of(size) && stand_between_bands {
        return Some(is_written.into());
    }
    let mut places = if written < size { placements(is_written, size, band) } else { Vec::new() };
    // A place that needs no margin is the one that is meant. So is the top of a sheet that has its margin below.
    let has_no_margin = |place: &Vec<bool>| place[0] && (place[total - 1] || is_written[0]);
    let has_one_between_grids = total > size + 1
        && [0, size].contains(&(total % (size + 1)))
        && (size..total).step_by(size + 1).all(|index| !is_written[index]);
    match places.iter().position(has_no_margin) {
        Some(index) => Some(places.swap_remove(index)),
        None if !places.is_empty() => places.pop().filter(|_| places.is_empty()),
        None if has_one_between_grids => Some((0..total).map(|index| index % (size + 1) < size).collect()),
        None => total.is_multiple_of(size).then(|| vec![true; total]),
    }
}

/// Every way to place the board's `size` rows, or columns, so that they cover all the used ones. They lie in bands of
/// `band`, with equal spacers between the bands. Each result says which of the sheet's rows or columns are the board's.
fn placements(is_used: &[bool], size: usize, band: usize) -> Vec<Vec<bool>> {
    let mut found = Vec::new();
    let first_used = is_used.iter().position(|&is_used| is_used).unwrap_or(0);
    for spacer in 0..=if band < size { WIDEST_SPACER } else { 0 } {
        let span = size + spacer * (size / band - 1);
        for start in 0..(is_used.len() + 1).saturating_sub(span).min(first_used + 1) {
            let is_inside = |at: usize| (start..start + span).contains(&at) && (at - start) % (band + spacer) < band;
            if is_used.iter().enumerate().all(|(at, &is_used)| !is_used || is_inside(at)) {
                found.push((0..is_used.len()).map(is_inside).collect());
            }
        }
    }
    found
}
