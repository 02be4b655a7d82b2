//! Reads a one-hot array, as machine learning stores a puzzle: each cell has a 0 or 1 for each digit.

use super::Node;
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol, is_square, regions};
use crate::format::fault::Fault;

/// Which axis of an array runs over the digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DigitAxis {
    Last,
    First,
}

/// The puzzle that an array is, if its digits are on this axis.
struct AxisReading {
    axis: DigitAxis,
    cells: RawCells,
    has_clash: bool,
}

/// The cells, if the value is an array of 0 and 1 with the shape of such a puzzle.
pub(super) fn cells(node: &Node) -> Option<Result<RawCells, Fault>> {
    let best = readings(node)?.into_iter().min_by_key(|reading| reading.has_clash);
    Some(best.map(|reading| reading.cells).ok_or(Fault::NotOneHot))
}

/// The same for a 9x9 puzzle that is written as a line of 729 zeros and ones.
pub(crate) fn cells_of_line(line: &RawCells) -> Option<Result<RawCells, Fault>> {
    let is_bit = |symbol: &Symbol| matches!(symbol, Symbol::Number(0 | 1));
    let is_array = line.len() == 729 && line.symbols.iter().all(is_bit) && line.symbols.contains(&Symbol::Number(1));
    is_array.then(|| {
        let bits: Vec<bool> = line.symbols.iter().map(|&symbol| symbol == Symbol::Number(1)).collect();
        Ok(RawCells { symbols: digits(&bits, 9, 9, true).ok_or(Fault::NotOneHot)?, separated: true })
    })
}

/// For an array of three dimensions, either the axis that runs over its digits or its other reading.
///
/// The axis is known if only the other reading puts a digit twice in a box, which settles it for most puzzles. If
/// neither does, `cells` takes the last axis, and this gives the cells along the first.
pub(crate) fn axes(node: &Node) -> (Option<DigitAxis>, Option<RawCells>) {
    let Some([last, first]) = cube_readings(node) else { return (None, None) };
    match (last.has_clash, first.has_clash) {
        (true, false) => (Some(first.axis), None),
        (false, true) => (Some(last.axis), None),
        (false, false) if last.cells.symbols != first.cells.symbols => (None, Some(first.cells)),
        _ => (None, None),
    }
}

fn cube_readings(node: &Node) -> Option<[AxisReading; 2]> {
    // Most values are ruled out at once, by having no third axis.
    node.items().next()?.items().next()?.items().next()?;
    readings(node)?.try_into().ok()
}

/// Each way to read an array of the right shape that gives no cell two digits. The last axis is tried first.
///
/// A class is one position on the digit axis. If there is one more class than there are digits, it stands for the
/// blank.
fn readings(node: &Node) -> Option<Vec<AxisReading>> {
    let lengths = std::iter::successors(Some(node), |node| node.items().next()).map(|node| node.item_count());
    let lengths: Vec<usize> = lengths.take_while(|&length| length > 0).collect();
    let fits = |classes: usize, size: usize| {
        (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size) && (size..=size + 1).contains(&classes)
    };
    // Each layout is the board's size, the number of classes, and whether they come last.
    let layouts: Vec<(usize, usize, bool)> = match lengths[..] {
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
    if layouts.is_empty() {
        return None;
    }
    let mut bits = Vec::new();
    flatten(node, &lengths, &mut bits)?;
    if !bits.contains(&true) {
        return None;
    }
    let read = |(size, classes, are_last): (usize, usize, bool)| {
        let cells = RawCells { symbols: digits(&bits, size, classes, are_last)?, separated: true };
        Some(AxisReading {
            axis: if are_last { DigitAxis::Last } else { DigitAxis::First },
            has_clash: Shape::for_size(size).is_ok_and(|shape| regions::clash_in_a_box(&cells.givens(), shape)),
            cells,
        })
    };
    Some(layouts.into_iter().filter_map(read).collect())
}

fn flatten(node: &Node, lengths: &[usize], bits: &mut Vec<bool>) -> Option<()> {
    match (lengths.split_first(), node.scalar()) {
        (Some((&length, inner)), _) if node.item_count() == length => {
            node.items().try_for_each(|item| flatten(item, inner, bits))?;
        }
        (None, Some("0" | "0." | "0.0" | "false" | "False")) => bits.push(false),
        (None, Some("1" | "1." | "1.0" | "true" | "True")) => bits.push(true),
        _ => return None,
    }
    Some(())
}

/// The digit of each cell, unless one has several.
fn digits(bits: &[bool], size: usize, classes: usize, are_last: bool) -> Option<Vec<Symbol>> {
    let cells = size * size;
    let is_hot = |cell: usize, class: usize| bits[if are_last { cell * classes + class } else { class * cells + cell }];
    // The blank is the first class, unless the last is commoner than any digit can be.
    let blank_is_first = classes > size && (0..cells).filter(|&cell| is_hot(cell, size)).count() <= size;
    let digit = |cell: usize| {
        let mut hot = (0..classes).filter(|&class| is_hot(cell, class));
        // Unless the blank is the first class, class 0 is the digit 1, and the remainder turns an extra last class into
        // 0.
        let digit = hot.next().map_or(0, |class| if blank_is_first { class } else { (class + 1) % (size + 1) });
        hot.next().is_none().then_some(Symbol::Number(digit as u32))
    };
    (0..cells).map(digit).collect()
}
