//! Sets of digits and sets of cells, as the bits of machine words.

use smallvec::SmallVec;

use crate::backends::simd::Lookup;
use crate::model::Cell;
use crate::support::bits::wide_bits;

/// The largest board whose digits and cells fit in these sets.
pub(crate) const LARGEST_SIZE: usize = 9;

/// A set of digits. Bit `d` stands for the digit `d + 1`. Within this backend, digits are mostly counted from 0, so
/// that a digit is the number of its bit.
pub(super) type Mask = u16;

/// A set of cells, a bit each.
pub(super) type CellSet = u128;

/// Some cells, a byte each.
pub(super) type CellList = SmallVec<[u8; 16]>;

pub(super) fn set_of(cells: &[Cell]) -> CellSet {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

pub(super) fn list_of(cells: CellSet) -> CellList {
    wide_bits(cells).map(|cell| cell as u8).collect()
}

/// A byte for each mask, as a small table for each of its three nibbles. The caller combines the three entries.
pub(super) struct NibbleTables {
    low: [u8; 16],
    middle: [u8; 16],
    high: u16,
}

impl NibbleTables {
    /// `of_mask` must give 0 for the empty mask.
    pub(super) fn new(of_mask: impl Fn(Mask) -> u8) -> Self {
        let table = |shift: usize| std::array::from_fn(|nibble| of_mask((nibble as Mask) << shift));
        Self { low: table(0), middle: table(4), high: of_mask(1 << 8).into() }
    }

    #[inline(always)]
    pub(super) fn entries<V: Lookup>(&self, masks: V) -> [V; 3] {
        let nibble = V::splat(0xf);
        let high = masks.shifted_right::<8>().times(V::splat(self.high));
        [(masks & nibble).looked_up(&self.low), (masks.shifted_right::<4>() & nibble).looked_up(&self.middle), high]
    }
}

/// The digits below this one, which is at most 8.
#[inline(always)]
pub(super) fn below<V: Lookup>(digit: V) -> V {
    digit.looked_up(&[0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0])
}
