//! Locked candidates of a cage or a line: a digit that it needs is struck from each cell that sees all its places there.

use smallvec::SmallVec;

use super::masks::{CellList, CellSet, list_of};
use super::positions::PerCell;
use crate::backends::simd::Lookup;
use crate::support::bits::wide_bits;

/// The cells outside a group that see the same part of it.
pub(super) struct Lock {
    onlookers: CellList,
    /// The cells of the group that they do not see.
    unseen: CellList,
}

impl Lock {
    /// A part of one cell is left out, since a digit that is locked there is a hidden single.
    pub(super) fn all_of(group: CellSet, peers: &[CellSet]) -> Vec<Self> {
        let (mut see_one, mut see_two) = (0, 0);
        for cell in wide_bits(group) {
            (see_one, see_two) = (see_one | peers[cell], see_two | see_one & peers[cell]);
        }
        let mut parts = SmallVec::<[(CellSet, CellSet); 16]>::new();
        for cell in wide_bits(see_two & !group) {
            let unseen = group & !peers[cell];
            match parts.iter_mut().find(|part| part.0 == unseen) {
                Some((_, onlookers)) => *onlookers |= 1 << cell,
                None => parts.push((unseen, 1 << cell)),
            }
        }
        parts
            .iter()
            .map(|&(unseen, onlookers)| Self { onlookers: list_of(onlookers), unseen: list_of(unseen) })
            .collect()
    }

    #[inline(always)]
    pub(super) fn strike<V: Lookup>(&self, needed: V, cells: &mut PerCell<V>) {
        let locked = needed.without(cells.union(&self.unseen));
        for &cell in &self.onlookers {
            cells[cell] = cells[cell].without(locked);
        }
    }
}
