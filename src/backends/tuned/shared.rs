//! The propagator that all strategies share, for a relation that has no tuned one here.

use super::masks::Mask;
use super::position::{CellMasks, DeadEnd, LANES, Position};
use super::stage::Propagator;
use crate::model::{Digits, Primitive, Relation};

impl Propagator for &Relation {
    fn work(&self) -> u64 {
        match &self.primitive {
            Primitive::Regular(regular) => regular.nodes as u64,
            Primitive::Table(_) | Primitive::Linear(_) => self.cells().len() as u64,
        }
    }

    #[inline(never)]
    fn propagate(&self, _: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let mut candidates = [Digits::NONE; LANES];
        for &cell in self.cells() {
            candidates[cell] = Digits(position.mask(cell).into());
        }
        let kept = self.supported(&candidates);
        self.cells().iter().zip(kept).try_for_each(|(&cell, digits)| position.keep(cell, digits.0 as Mask))
    }
}
