//! Runs the propagators of cages and variant rules, each of which strikes the candidates that its rule cannot use.

use super::state::SearchState;
use crate::model::{Cell, Digits};
use crate::solver::{Cause, Reason, Run};

/// Runs every propagator once.
pub(super) fn all(state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
    for (index, cage) in state.model.cages().iter().enumerate() {
        let kept = cage.supported(state.all_candidates());
        keep(state, cage.cells(), &kept, (Reason::CageSum(index), Cause::CageSum(index)), run)?;
    }
    for relation in state.model.relations() {
        let kept = relation.supported(state.all_candidates());
        keep(state, relation.cells(), &kept, (Reason::Rule(relation.rule), Cause::Rule(relation.rule)), run)?;
    }
    Ok(())
}

fn keep(
    state: &mut SearchState,
    cells: &[Cell],
    kept: &[Digits],
    why: (Reason, Cause),
    run: &mut Run,
) -> Result<(), Cause> {
    let (reason, cause) = why;
    if kept.iter().any(|digits| digits.is_empty()) {
        return Err(cause);
    }
    for (&cell, &kept) in cells.iter().zip(kept) {
        state.eliminate(cell, state.candidates(cell) - kept, reason, run)?;
    }
    Ok(())
}
