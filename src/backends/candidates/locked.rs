//! Locked candidates: when a house can hold a digit only where it meets another house, the rest of
//! that other house cannot have the digit.

use super::state::SearchState;
use crate::solver::{Cause, Reason, Run};

pub(super) fn overlaps(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    for overlap in state.model.overlaps() {
        let locked = state.union(&overlap.shared) - state.union(&overlap.only_first);
        for &cell in &overlap.only_second {
            state.eliminate(cell, locked, Reason::Locked(overlap.first, overlap.second), run)?;
        }
    }
    Ok(())
}
