//! Full all-different filtering (Régin, 1994): keep a candidate only if its house can be completed with it.
//!
//! Completing a house is matching its open cells to its missing digits. Take any one matching. A cell
//! can switch to another digit only if that digit's owner can switch too, and so on round a cycle that
//! ends on the digit that the first cell gave up. This finds every naked and hidden subset, of any size.

use super::state::SearchState;
use crate::model::{Cell, Digits};
use crate::solver::{Cause, Reason, Run};

/// Something for each digit, indexed by the digit.
type PerDigit<T> = [T; Digits::LARGEST + 1];

pub(super) fn houses(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    for (index, house) in state.model.houses().iter().enumerate() {
        let mut owner: PerDigit<Option<Cell>> = [None; _];
        let mut missing = Digits::NONE;
        for &cell in house.cells().iter().filter(|&&cell| state.is_open(cell)) {
            missing |= state.candidates(cell);
            if !augment(state, cell, &mut owner, &mut Digits::default()) {
                return Err(Cause::NoMatching(index));
            }
        }
        let matched = missing.iter().filter_map(|digit| Some((digit, owner[usize::from(digit)]?)));
        // reach[d] starts as the digits that d's owner could switch to, and grows to all that a chain of
        // switches leads to (Warshall's closure).
        let mut reach: PerDigit<Digits> = [Digits::NONE; _];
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

/// Matches `cell` to one of its candidates. If another cell owns that digit, that cell is moved to another digit in the
/// same way (an augmenting path).
fn augment(state: &SearchState, cell: Cell, owner: &mut PerDigit<Option<Cell>>, tried: &mut Digits) -> bool {
    while let Some(digit) = (state.candidates(cell) - *tried).lowest() {
        *tried |= Digits::only(digit);
        if owner[usize::from(digit)].is_none_or(|other| augment(state, other, owner, tried)) {
            owner[usize::from(digit)] = Some(cell);
            return true;
        }
    }
    false
}
