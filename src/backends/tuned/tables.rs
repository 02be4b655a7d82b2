//! The propagator of tables: two cells, and the pairs of digits that they may hold.

use std::sync::Arc;

use super::masks::{Mask, table_of_masks};
use super::position::{CellMasks, DeadEnd, Position};
use super::stage::Propagator;
use crate::model::{Cell, Table};

/// For each of the two cells and each mask that it may have, the digits that this leaves the other cell.
pub(super) type Supports = [Vec<Mask>; 2];

pub(super) fn supports_of(table: &Table, size: usize) -> Supports {
    [0, 1].map(|side| {
        // A table counts digits from 1, and a mask counts them from 0.
        let partners_of = |digit: usize| table.partners(side, digit as u8 + 1).0 as Mask;
        table_of_masks(size, |supported: Mask, digit| supported | partners_of(digit))
    })
}

pub(super) struct TablePropagator {
    pub(super) cells: [Cell; 2],
    pub(super) supports: Arc<Supports>,
}

impl Propagator for TablePropagator {
    #[inline(always)]
    fn propagate(&self, _: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let [first, second] = self.cells;
        position.keep(second, self.supports[0][usize::from(position.mask(first))])?;
        position.keep(first, self.supports[1][usize::from(position.mask(second))])
    }
}
