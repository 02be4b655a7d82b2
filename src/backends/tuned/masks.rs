//! Sets of digits and sets of cells, as the bits of machine words.

use crate::model::Cell;
use crate::support::bits::bits;

/// A set of digits. Bit `d` stands for the digit `d + 1`. Within this backend, digits are mostly counted from 0, so
/// that a digit is the number of its bit.
pub(super) type Mask = u16;

/// A set of cells, a bit each.
pub(super) type CellSet = u128;

#[inline(always)]
pub(super) fn only(cell: Cell) -> CellSet {
    1 << cell
}

pub(super) fn set_of(cells: &[Cell]) -> CellSet {
    cells.iter().fold(0, |set, &cell| set | only(cell))
}

#[inline(always)]
pub(super) fn for_each_cell(cells: CellSet, mut visit: impl FnMut(Cell)) {
    for (first, word) in [(0, cells as u64), (64, (cells >> 64) as u64)] {
        for bit in bits(word) {
            visit(first + bit);
        }
    }
}

#[inline(always)]
pub(super) fn digits_in(mask: Mask) -> impl Iterator<Item = usize> {
    bits(mask.into())
}

/// Whether a mask has at most one digit.
#[inline(always)]
pub(super) fn is_settled(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// Builds a table with an entry for every mask. The empty mask has the default value. Any other entry is `with_digit`
/// applied to the mask's highest digit and to the entry for the mask without that digit.
pub(super) fn table_of_masks<T: Copy + Default>(size: usize, with_digit: impl Fn(T, usize) -> T) -> Vec<T> {
    let mut table = vec![T::default()];
    for digit in 0..size {
        table.extend_from_within(..);
        for entry in &mut table[1 << digit..] {
            *entry = with_digit(*entry, digit);
        }
    }
    table
}
