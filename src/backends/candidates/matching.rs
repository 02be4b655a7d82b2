//! Full all-different filtering (Régin, 1994): keep a candidate only if its house can be completed with it.
//!
//! Completing a house is matching its open cells to its missing digits. Take any one matching. A cell
//! can switch to another digit only if that digit's owner can switch too, and so on round a cycle that
//! ends on the digit that the first cell gave up. This finds every naked and hidden subset, of any size.

use super::state::SearchState;
use crate::model::{Digits, Matching};
use crate::solver::{Cause, Reason, Run};

pub(super) fn houses(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    for (index, house) in state.model.houses().iter().enumerate() {
        let mut matching = Matching::new();
        let mut missing = Digits::NONE;
        for &cell in house.cells().iter().filter(|&&cell| state.is_open(cell)) {
            missing |= state.candidates(cell);
            if !matching.add(cell, state.all_candidates(), Digits::lowest) {
                return Err(Cause::NoMatching(index));
            }
        }
        let matched = missing.iter().filter_map(|digit| Some((digit, matching.owner(digit)?)));
        // reach[d] starts as the digits that d's owner could switch to, and grows to all that a chain of
        // switches leads to (Warshall's closure).
        let mut reach = [Digits::NONE; Digits::LARGEST + 1];
        for (digit, cell) in matched.clone() {
            reach[usize::from(digit)] = state.candidates(cell);
        }
        for via in missing.iter() {
            let onward = reach[usize::from(via)];
            for from in missing.iter().map(usize::from) {
                if reach[from].contains(via) {
                    reach[from] |= onward;
                }
            }
        }
        for (own, cell) in matched {
            let off_cycle = state.candidates(cell).iter().filter(|&other| !reach[usize::from(other)].contains(own));
            state.eliminate(cell, off_cycle.collect(), Reason::Matching(index), run)?;
        }
    }
    Ok(())
}
