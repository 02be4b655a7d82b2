//! The regions of a jigsaw, from a label for each cell.

use std::collections::BTreeSet;

use super::Symbol;
use crate::board::{Board, Cell, Rule, Shape};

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

/// Whether a board's givens look like the labels of jigsaw regions or extra regions, rather than like a puzzle.
pub(crate) fn look_like_a_map(board: &Board) -> bool {
    let (labels, shape, size) = (board.givens(), board.shape(), board.size());
    let labelled = || (0..labels.len()).filter(|&cell| labels[cell] != 0);
    // People fill whole rows or columns with one digit to see a solver refuse them.
    let are_stripes = |start: &dyn Fn(Cell) -> Cell| labelled().all(|cell| labels[cell] == labels[start(cell)]);
    labelled().all(|cell| is_in_a_region(labels, cell, shape))
        && labelled().count() > size
        && !are_stripes(&|cell| cell - cell % size)
        && !are_stripes(&|cell| cell % size)
}

/// Reads a jigsaw that is written as the cell numbers of each region in turn. It gives `None` if a number repeats.
pub(crate) fn listed(symbols: &[Symbol], size: usize) -> Option<Rule> {
    let mut cells: Vec<(Symbol, usize)> = symbols.iter().enumerate().map(|(at, &cell)| (cell, at / size)).collect();
    cells.sort_unstable();
    cells.is_sorted_by(|a, b| a.0 < b.0).then(|| jigsaw(cells.into_iter().map(|(_, region)| region)))
}

/// Whether labels are a map with a mistake or two. At least a quarter of them must equal the next label, and no label
/// may be on many more cells than a region has.
pub(crate) fn are_nearly_a_map(labels: &[Symbol], size: usize) -> bool {
    const MOST_MISTAKES: usize = 2;
    let count = |label: &Symbol| labels.iter().filter(|&other| other == label).count();
    labels.len().abs_diff(size * size) <= MOST_MISTAKES
        && labels.windows(2).filter(|pair| pair[0] == pair[1]).count() * 4 >= labels.len()
        && labels.iter().all(|label| count(label) <= size + MOST_MISTAKES)
}

/// Whether a digit comes twice in a box of this shape.
pub(crate) fn clash_in_a_box(symbols: &[Symbol], shape: Shape) -> bool {
    let mut seen = BTreeSet::new();
    symbols.iter().enumerate().any(|(cell, symbol)| !symbol.is_blank() && !seen.insert((shape.box_of(cell), symbol)))
}

/// Whether a jigsaw's regions are the usual boxes of a board with `size` rows, so that it adds no rule.
pub(crate) fn are_usual_boxes(regions: &Rule, size: usize) -> bool {
    Shape::for_size(size).is_ok_and(|shape| are_boxes(regions, shape))
}

/// Whether a jigsaw's regions are the boxes of this shape, in their order.
pub(crate) fn are_boxes(regions: &Rule, shape: Shape) -> bool {
    *regions == jigsaw((0..shape.cells()).map(|cell| shape.box_of(cell)))
}
