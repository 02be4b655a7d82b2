//! Reads a one-hot array, as machine learning stores a puzzle: each cell has a 0 or 1 for each digit.

use std::collections::HashSet;

use super::Node;
use crate::board::Shape;
use crate::format::cells::{Cells, Symbol};

/// The cells, if the value is an array of 0 and 1 with the shape of such a puzzle.
///
/// The digits are the last axis or the first. One more class than there are digits stands for the blank.
pub(super) fn cells(node: &Node) -> Option<Result<Cells, String>> {
    let lengths = std::iter::successors(Some(node), |node| node.items().first()).map(|node| node.items().len());
    let lengths: Vec<usize> = lengths.take_while(|&length| length > 0).collect();
    let fits = |classes: usize, size: usize| {
        (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size) && (size..=size + 1).contains(&classes)
    };
    let is_square = |cells: usize| cells.isqrt().pow(2) == cells;
    // Each reading is the board's size, the number of classes, and whether they come last.
    let readings: Vec<(usize, usize, bool)> = match lengths[..] {
        [729] => vec![(9, 9, true)],
        [a, b] => [(a, b, true), (b, a, false)]
            .into_iter()
            .filter(|&(cells, classes, _)| is_square(cells) && fits(classes, cells.isqrt()))
            .map(|(cells, classes, are_last)| (cells.isqrt(), classes, are_last))
            .collect(),
        [a, b, c] => [(a, c, true), (c, a, false)]
            .into_iter()
            .filter(|&(size, classes, _)| size == b && fits(classes, b))
            .collect(),
        _ => return None,
    };
    let (&(size, ..), mut bits) = (readings.first()?, Vec::new());
    flatten(node, &lengths, &mut bits)?;
    bits.contains(&true).then_some(())?;
    let grids: Vec<Vec<u32>> =
        readings.iter().filter_map(|&(size, classes, are_last)| digits(&bits, size, classes, are_last)).collect();
    // A cube can be read along either axis. Along the wrong one, its digits nearly always clash in a box.
    let Some(grid) = grids.iter().find(|grid| !clashes_in_a_box(grid, size)).or(grids.first()) else {
        return Some(Err("this array of 0 and 1 has a cell with several digits, so it is not one-hot".into()));
    };
    Some(Ok(Cells { symbols: grid.iter().map(|&digit| Symbol::Number(digit)).collect(), separated: true }))
}

fn flatten(node: &Node, lengths: &[usize], bits: &mut Vec<bool>) -> Option<()> {
    match (lengths.split_first(), node.scalar()) {
        (Some((&length, inner)), _) if node.items().len() == length => {
            node.items().iter().try_for_each(|item| flatten(item, inner, bits))?;
        }
        (None, Some("0" | "0." | "0.0" | "false" | "False")) => bits.push(false),
        (None, Some("1" | "1." | "1.0" | "true" | "True")) => bits.push(true),
        _ => return None,
    }
    Some(())
}

/// The digit of each cell, unless one has several.
fn digits(bits: &[bool], size: usize, classes: usize, are_last: bool) -> Option<Vec<u32>> {
    let cells = size * size;
    let is_hot = |cell: usize, class: usize| bits[if are_last { cell * classes + class } else { class * cells + cell }];
    // The blank is the first class, unless the last is commoner than any digit can be.
    let blank_is_first = classes > size && (0..cells).filter(|&cell| is_hot(cell, size)).count() <= size;
    let digit = |cell: usize| {
        let mut hot = (0..classes).filter(|&class| is_hot(cell, class));
        let digit = hot.next().map_or(0, |class| if blank_is_first { class } else { (class + 1) % (size + 1) });
        hot.next().is_none().then_some(digit as u32)
    };
    (0..cells).map(digit).collect()
}

fn clashes_in_a_box(grid: &[u32], size: usize) -> bool {
    let Ok(shape) = Shape::for_size(size) else { return false };
    let mut seen = HashSet::new();
    grid.iter().enumerate().any(|(cell, &digit)| digit != 0 && !seen.insert((shape.box_of(cell), digit)))
}
