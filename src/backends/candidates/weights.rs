//! Conflict weights (Boussemart and others, 2004): guess where the search has been failing.
//!
//! Each dead end adds weight to the cells that were part of it. A cell that keeps causing dead ends is then tried near
//! the root, where a wrong digit in it is refuted once, and not again under every unrelated guess.

use super::state::SearchState;
use crate::model::{Cell, Model};
use crate::solver::Cause;

pub(super) struct Weights(Vec<u64>);

impl Weights {
    /// With no dead end yet, the choice is the cell with the fewest candidates.
    pub(super) fn new(cells: usize) -> Self {
        Self(vec![1; cells])
    }

    /// Blames the cell of the latest guess, and those of the constraint that failed.
    pub(super) fn blame(&mut self, guessed: Cell, cause: Cause, model: Model) {
        let mut add = |cells: &[Cell]| cells.iter().for_each(|&cell| self.0[cell] += 1);
        add(&[guessed]);
        match cause {
            Cause::NoDigit(cell) => add(&[cell]),
            Cause::NoPlace(house, _) | Cause::NoMatching(house) => add(model.houses()[house].cells()),
            Cause::CageSum(cage) => add(model.cages()[cage].cells()),
            Cause::Rule(rule) => add(model.source(rule).map_or(&[], |source| &source.cells)),
            Cause::EmptyClause | Cause::Infeasible => {}
        }
    }

    /// The open cell with the most weight per candidate.
    pub(super) fn heaviest(&self, state: &SearchState) -> Option<Cell> {
        let open = (0..self.0.len()).rev().filter(|&cell| state.is_open(cell));
        open.max_by(|&a, &b| self.per_candidate(state, a).total_cmp(&self.per_candidate(state, b)))
    }

    pub(super) fn per_candidate(&self, state: &SearchState, cell: Cell) -> f64 {
        self.0[cell] as f64 / state.candidates(cell).len() as f64
    }
}
