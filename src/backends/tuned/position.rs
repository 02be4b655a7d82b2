//! The candidates of a board up to 9x9, as one short array. A guess copies it, so nothing is ever undone.
//!
//! The loops over all cells have a fixed length and no branch, so the compiler turns them into vector instructions.

use wide::i8x16;

use super::masks::{CellSet, Mask, is_settled, only};
use crate::model::Cell;

/// The largest board that fits in a position.
pub(crate) const LARGEST_SIZE: usize = 9;

/// The cells of the largest board, rounded up to whole vectors.
pub(super) const LANES: usize = (LARGEST_SIZE * LARGEST_SIZE).next_multiple_of(16);

/// The candidates of some cell or constraint have run out.
pub(super) struct DeadEnd;

/// A mask for each cell.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct CellMasks(pub(super) [Mask; LANES]);

impl CellMasks {
    /// Every digit in these cells, and none in the others.
    pub(super) fn covering(cells: &[Cell]) -> Self {
        let mut masks = Self([0; LANES]);
        for &cell in cells {
            masks.0[cell] = Mask::MAX;
        }
        masks
    }
}

#[derive(Clone)]
pub(super) struct Position {
    /// The lanes beyond the board hold one digit each, so they never look empty.
    pub(super) masks: CellMasks,
    /// The cells that have more than one candidate, or whose one candidate is not yet struck from their peers.
    pub(super) open: CellSet,
}

impl Position {
    pub(super) fn new(masks: impl Iterator<Item = Mask>) -> Self {
        let mut position = Self { masks: CellMasks([1; LANES]), open: 0 };
        for (cell, mask) in masks.enumerate() {
            position.masks.0[cell] = mask;
            position.open |= only(cell);
        }
        position
    }

    #[inline(always)]
    pub(super) fn mask(&self, cell: Cell) -> Mask {
        self.masks.0[cell]
    }

    /// Leaves a cell only those of its candidates that are in `mask`.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: Cell, mask: Mask) -> Result<(), DeadEnd> {
        self.masks.0[cell] &= mask;
        if self.mask(cell) == 0 { Err(DeadEnd) } else { Ok(()) }
    }

    /// Strikes `digits` from every cell, but only those that are also in the cell's entry of `cells`. A cell may be
    /// left with no candidate.
    #[inline(always)]
    pub(super) fn strike(&mut self, digits: Mask, cells: &CellMasks) {
        for cell in 0..LANES {
            self.masks.0[cell] &= !(digits & cells.0[cell]);
        }
    }

    /// The open cells that have at most one candidate.
    #[inline(always)]
    pub(super) fn newly_settled(&self) -> CellSet {
        cells_where(|cell| is_settled(self.mask(cell))) & self.open
    }

    #[inline(always)]
    pub(super) fn without_candidates(&self) -> CellSet {
        cells_where(|cell| self.mask(cell) == 0)
    }

    #[inline(always)]
    pub(super) fn changed_since(&self, earlier: &CellMasks) -> CellSet {
        cells_where(|cell| self.mask(cell) != earlier.0[cell])
    }
}

/// The cells that pass a test. Each result is a byte of all ones or all zeros, so that one vector instruction can pack
/// sixteen of them into bits.
#[inline(always)]
fn cells_where(test: impl Fn(Cell) -> bool) -> CellSet {
    let mut passes = [0; LANES];
    for (cell, passes) in passes.iter_mut().enumerate() {
        *passes = -i8::from(test(cell));
    }
    let mut cells = 0;
    for (index, &sixteen) in passes.as_chunks::<16>().0.iter().enumerate() {
        cells |= CellSet::from(i8x16::from_array(sixteen).to_bitmask()) << (16 * index);
    }
    cells
}
