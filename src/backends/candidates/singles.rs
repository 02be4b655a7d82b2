//! Naked and hidden singles: the two deductions that every human solver starts with.

use super::state::SearchState;
use crate::model::Digits;
use crate::solver::{Cause, Reason, Run};

/// A cell with one candidate takes it.
pub(super) fn naked(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    while let Some((cell, digit)) = state.next_single() {
        state.deduce(cell, digit, Reason::NakedSingle, run)?;
    }
    Ok(())
}

/// A digit with one place in a house goes there. This is unsound in a cage, which need not hold every digit.
pub(super) fn hidden(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    let all = Digits::up_to(state.model.size());
    let houses = state.model.houses();
    for index in state.take_changed_houses() {
        let house = &houses[index];
        let (mut once, mut twice, mut placed) = (Digits::NONE, Digits::NONE, Digits::NONE);
        for &cell in house.cells() {
            twice |= once & state.candidates(cell);
            once |= state.candidates(cell);
            placed |= Digits::only(state.grid()[cell]);
        }
        if let Some(digit) = (all - once).lowest() {
            return Err(Cause::NoPlace(index, digit));
        }
        for digit in (once - twice - placed).iter() {
            // Two digits may have had the same last cell.
            let cell = house.cells().iter().find(|&&cell| state.candidates(cell).contains(digit));
            state.deduce(*cell.ok_or(Cause::NoPlace(index, digit))?, digit, Reason::HiddenSingle(index), run)?;
        }
        naked(state, run)?;
    }
    Ok(())
}
