//! The propagator that all strategies share, for an equation whose numbers do not fit in a lane.

use super::masks::{Mask, set_of};
use super::positions::{Culprit, Scopes};
use crate::backends::simd::{Masks, PADDED};
use crate::model::{Digits, Relation};

pub(super) struct SharedPropagator<'a> {
    relation: &'a Relation,
    pub(super) culprit: Culprit,
}

impl<'a> SharedPropagator<'a> {
    pub(super) fn new(relation: &'a Relation, scopes: &mut Scopes) -> Self {
        Self { relation, culprit: scopes.add(set_of(relation.cells())) }
    }

    /// Narrows one position, and says whether that leaves each cell a candidate.
    pub(super) fn propagate(&self, position: &mut Masks) -> bool {
        let candidates: [Digits; PADDED] = position.0.map(|mask| Digits(mask.into()));
        let kept = self.relation.supported(&candidates);
        for (&cell, digits) in self.relation.cells().iter().zip(&kept) {
            position.0[cell] &= digits.0 as Mask;
        }
        kept.iter().all(|digits| !digits.is_empty())
    }
}
