//! Cage sums: keep a candidate only if some set of distinct digits with the right sum uses it.

use smallvec::SmallVec;

use super::state::State;
use crate::board::{Cell, Digits};
use crate::encode::Sum;
use crate::solver::{Cause, Reason, Run};

/// Listing more sets than this costs more than it saves. A 9x9 cage never has more than 12.
const MOST_SETS: usize = 200;

pub(super) fn sums(state: &mut State, run: &mut Run) -> Result<(), Cause> {
    for (index, cage) in state.rules.cages().iter().enumerate() {
        let Some(total) = cage.sum() else { continue };
        let open: SmallVec<[Cell; 16]> = cage.cells().iter().copied().filter(|&cell| state.is_open(cell)).collect();
        let sum = Sum::left_of(cage.cells(), total, state.grid(), state.union(&open));
        let (mut usable, mut reachable) = (Digits::NONE, false);
        let listed_all = sum.for_each_set(MOST_SETS, |set| {
            if open.iter().all(|&cell| !(state.candidates(cell) & set).is_empty()) {
                (usable, reachable) = (usable | set, true);
            }
        });
        if listed_all && !reachable {
            return Err(Cause::CageSum(index));
        } else if listed_all {
            for &cell in &open {
                state.eliminate(cell, state.candidates(cell) - usable, Reason::CageSum(index), run)?;
            }
        }
        keep_within_bounds(state, &open, sum.total, index, run)?;
    }
    Ok(())
}

/// A cell takes what the others leave: no more than after their smallest candidates, no less than after their largest.
fn keep_within_bounds(state: &mut State, open: &[Cell], total: i64, cage: usize, run: &mut Run) -> Result<(), Cause> {
    let ends = |set: Digits| (i64::from(set.lowest().unwrap_or(0)), i64::from(set.highest().unwrap_or(0)));
    let (least, most) =
        open.iter().map(|&cell| ends(state.candidates(cell))).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    for &cell in open {
        let (low, high) = ends(state.candidates(cell));
        let room = total - (most - high)..=total - (least - low);
        let outside = state.candidates(cell).iter().filter(|&digit| !room.contains(&i64::from(digit)));
        state.eliminate(cell, outside.collect(), Reason::CageSum(cage), run)?;
    }
    Ok(())
}
