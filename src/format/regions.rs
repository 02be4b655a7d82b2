//! The regions of a jigsaw, from a label for each cell.

use super::keys::{Key, bare};
use super::symbol::Symbol;
use crate::board::{Rule, Shape};

/// The jigsaw whose regions these labels mark. Regions are numbered in the labels' order.
pub(super) fn jigsaw<T: Ord + Copy>(labels: impl Iterator<Item = T>) -> Rule {
    let labels: Vec<T> = labels.collect();
    let mut distinct = labels.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let region = |label: &T| u8::try_from(distinct.partition_point(|other| other < label)).unwrap_or(u8::MAX);
    Rule::Jigsaw(labels.iter().map(region).collect())
}

/// The jigsaw that labels map, if each marks as many cells as a row has, and each cell touches another of its own.
pub(super) fn mapped<T: Ord + Copy>(labels: &[T]) -> Option<Rule> {
    let size = labels.len().isqrt();
    let is_board = size * size == labels.len() && (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size);
    let touches_its_own = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let sides = [
            (row > 0, cell.wrapping_sub(size)),
            (column > 0, cell.wrapping_sub(1)),
            (column + 1 < size, cell + 1),
            (row + 1 < size, cell + size),
        ];
        sides.into_iter().any(|(inside, next)| inside && labels[next] == labels[cell])
    };
    let fills_a_house = |cell: usize| labels.iter().filter(|&&label| label == labels[cell]).count() == size;
    // In a solution no digit touches itself, so the first cell settles nearly every case.
    let is_map = is_board && (0..labels.len()).all(|cell| touches_its_own(cell) && fills_a_house(cell));
    is_map.then(|| jigsaw(labels.iter().copied()))
}

/// Whether a column or field of this name may hold regions.
pub(super) fn may_be_named(name: &str) -> bool {
    ["regions", "regionmap", "jigsaw", "layout", "boxes", "blocks", "groups", "areas", "zones"].contains(&&*bare(name))
}

/// The jigsaw under such a name: a label for each cell, or the numbers of the cells of each region in turn.
///
/// The usual boxes make no rule.
pub(super) fn under(name: &str, symbols: &[Symbol], size: usize) -> Option<Vec<Rule>> {
    if symbols.len() != size * size {
        return None;
    }
    let mut cells: Vec<(Symbol, usize)> = symbols.iter().enumerate().map(|(at, &cell)| (cell, at / size)).collect();
    cells.sort_unstable();
    let regions = if cells.is_sorted_by(|a, b| a.0 < b.0) {
        Some(jigsaw(cells.into_iter().map(|(_, region)| region)))
    } else if Key::of(name) == Key::Rule {
        Some(jigsaw(symbols.iter().copied()))
    } else {
        // `boxes` may as well be the puzzle, box by box.
        mapped(symbols)
    };
    let boxes = Shape::for_size(size).ok().map(|shape| jigsaw((0..shape.cells()).map(|cell| shape.box_of(cell))));
    regions.map(|regions| if Some(&regions) == boxes.as_ref() { Vec::new() } else { vec![regions] })
}
