//! The propagator of a decision diagram, which also finds the locked candidates of the digits that it needs.

use super::groups::strike_locked_candidates;
use super::masks::Mask;
use super::position::{CellMasks, DeadEnd, Position};
use super::stage::Propagator;
use crate::model::{Diagram, Digits};

/// Walking this many edges of a diagram is one unit of work. Deep in a search, a call reaches few of them.
const EDGES_PER_UNIT_OF_WORK: usize = 32;

/// A diagram with more cells than this has open cells all along it, so each call walks all its edges.
const MOST_CELLS_OF_A_SHORT_DIAGRAM: usize = 18;

impl Propagator for Diagram {
    fn work(&self) -> u64 {
        let is_short = self.cells().len() <= MOST_CELLS_OF_A_SHORT_DIAGRAM;
        (2 + self.edge_count() / if is_short { EDGES_PER_UNIT_OF_WORK } else { 1 }) as u64
    }

    #[inline(always)]
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let (kept, needed) = self.filter(|cell| Digits(position.mask(cell).into()));
        for (&cell, digits) in self.cells().iter().zip(kept) {
            position.keep(cell, digits.0 as Mask)?;
        }
        strike_locked_candidates(self.cells(), needed.0 as Mask, peers, position);
        Ok(())
    }
}
