//! Grids of labels: the regions of a jigsaw, and the signs by which such a grid is told from a puzzle.

use std::collections::BTreeSet;

use super::Symbol;
use crate::board::{Board, Cell, Digits, Rule, Shape};
use crate::format::doubt::About;

/// The jigsaw whose regions these labels mark. Regions are numbered in the labels' order.
pub(crate) fn jigsaw<T: Ord + Copy>(labels: impl Iterator<Item = T>) -> Rule {
    let labels: Vec<T> = labels.collect();
    let mut distinct = labels.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let region = |label: &T| u8::try_from(distinct.partition_point(|other| other < label)).unwrap_or(u8::MAX);
    Rule::Jigsaw(labels.iter().map(region).collect())
}

/// Whether a cell shares its label with a neighbour, and exactly as many cells have that label as a house has.
fn is_in_a_region<T: PartialEq>(labels: &[T], cell: Cell, shape: Shape) -> bool {
    // In a puzzle, neighbouring cells never hold the same digit, so this first test settles nearly every case.
    shape.neighbours(cell).any(|next| labels[next] == labels[cell])
        && labels.iter().filter(|&label| *label == labels[cell]).count() == shape.size()
}

/// Reads a label for each cell as a jigsaw. It gives `None` unless every cell passes `is_in_a_region`.
pub(crate) fn mapped<T: Ord + Copy>(labels: &[T]) -> Option<Rule> {
    let shape = Shape::new(1, labels.len().isqrt()).ok().filter(|shape| shape.cells() == labels.len())?;
    (0..labels.len()).all(|cell| is_in_a_region(labels, cell, shape)).then(|| jigsaw(labels.iter().copied()))
}

/// A quick first test for labels: neighbouring cells are often equal, or there are only a few digits. No given is
/// as low as the byte `zero`. The loops have no branch, so that they compile to vector instructions.
#[inline]
pub(crate) fn may_be_labels(cells: &[u8], zero: u8) -> bool {
    let pairs = cells.iter().zip(&cells[1..]);
    let equal_neighbours = pairs.fold(0u8, |count, (&a, &b)| count.wrapping_add(u8::from((a == b) & (a > zero))));
    (equal_neighbours >= 3) | (cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= zero + 3)
}

/// The doubt that a board's own givens raise, if they look like something other than a puzzle.
pub(crate) fn doubt_on_sight(board: &Board) -> Option<About> {
    let (givens, size) = (board.givens(), board.size());
    if may_be_labels(givens, 0) && are_mostly_repeats(givens, size) {
        return Some(About::Labels);
    }
    // Such a board may be a smaller one with clues around it.
    let has_low_digits = size > 9 && givens.iter().all(|&digit| digit <= 9) && board.given_count() >= 2 * size;
    has_low_digits.then_some(About::LowDigits)
}

/// Whether at least half of many givens repeat a digit of their row or column. A mistyped puzzle has a few such.
pub(crate) fn are_mostly_repeats(givens: &[u8], size: usize) -> bool {
    let (mut rows, mut columns) = (vec![Digits::default(); size], vec![Digits::default(); size]);
    let (mut filled, mut repeats) = (0, 0);
    for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        let (row, column) = (&mut rows[cell / size], &mut columns[cell % size]);
        (filled, repeats) = (filled + 1, repeats + usize::from(row.contains(digit) || column.contains(digit)));
        (*row, *column) = (*row | Digits::only(digit), *column | Digits::only(digit));
    }
    // People fill every row or column with one digit to see a solver refuse them.
    let are_stripes = |houses: &[Digits]| filled == givens.len() && houses.iter().all(|digits| digits.len() == 1);
    // A mask, or a plane of a one-hot array, has only ones, and has them in several rows and columns.
    let has_spread_ones = |houses: &[Digits]| houses.iter().filter(|digits| digits.contains(1)).count() > 2;
    let is_mask = givens.iter().all(|&digit| digit <= 1)
        && filled >= size / 2
        && size >= 9
        && has_spread_ones(&rows)
        && has_spread_ones(&columns);
    (is_mask || filled > size && repeats * 2 >= filled) && !are_stripes(&rows) && !are_stripes(&columns)
}

/// Whether givens are five 9x9 grids that overlap at their corners, with nothing in the four gaps between them.
pub(crate) fn is_samurai(givens: &[u8]) -> bool {
    let is_gap = |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let filled = || (0..givens.len()).filter(|&cell| givens[cell] != 0);
    let fits = |cell: Cell| givens[cell] <= 9 && !is_gap(cell / 21, cell % 21) && !is_gap(cell % 21, cell / 21);
    givens.len() == 21 * 21 && filled().all(fits) && filled().count() > 2 * 21
}

/// Reads a jigsaw that is written as the cell numbers of each region in turn. It gives `None` if a number repeats.
pub(crate) fn listed(symbols: &[Symbol], size: usize) -> Option<Rule> {
    let mut cells: Vec<(Symbol, usize)> = symbols.iter().enumerate().map(|(at, &cell)| (cell, at / size)).collect();
    cells.sort_unstable();
    cells.is_sorted_by(|a, b| a.0 < b.0).then(|| jigsaw(cells.into_iter().map(|(_, region)| region)))
}

/// Whether a digit comes twice in a box of this shape. A blank is the default value.
pub(crate) fn clash_in_a_box<T: Ord + Default>(digits: &[T], shape: Shape) -> bool {
    let mut seen = BTreeSet::new();
    digits.iter().enumerate().any(|(cell, digit)| *digit != T::default() && !seen.insert((shape.box_of(cell), digit)))
}

/// Whether a jigsaw's regions are the usual boxes of a board with `size` rows, so that it adds no rule.
pub(crate) fn are_usual_boxes(regions: &Rule, size: usize) -> bool {
    Shape::for_size(size).is_ok_and(|shape| are_boxes(regions, shape))
}

/// Whether a jigsaw's regions are the boxes of this shape, in their order.
pub(crate) fn are_boxes(regions: &Rule, shape: Shape) -> bool {
    *regions == jigsaw((0..shape.cells()).map(|cell| shape.box_of(cell)))
}
