//! Backtracking over candidate sets: deduce all that follows, and guess only when stuck.
//!
//! Each cell keeps the digits that it may still take, so a mistake shows as soon as any cell runs out.
//! The options are a ladder: each rung of [`Infer`] does more work per guess to need fewer guesses. It
//! learns nothing from a dead end, so on large boards it can fail the same way a million times. Random ties and
//! [restarts](super::restarts) get it out of such a trap.

mod branching;
mod locked;
mod matching;
mod probing;
mod propagators;
mod singles;
mod state;
mod weights;

use super::restarts::Restarts;
use crate::board::Board;
use crate::model::Model;
use crate::solver::{Abilities, Cause, Event, Halt, Run, Solver};
use branching::Branching;
pub(crate) use branching::{Order, Ties};
pub(crate) use probing::SearchTree;
use state::SearchState;

/// How much to deduce between guesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Infer {
    /// Only strike a placed digit from its peers (forward checking), and propagate cages and variant rules.
    None,
    /// Also place the last candidate of a cell.
    Naked,
    /// Also place a digit in its last cell of a house.
    Hidden,
    /// Singles, and what follows where two houses overlap.
    Locked,
    /// Singles, and all that follows from any one house.
    AllDifferent,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidates {
    pub(crate) order: Order,
    pub(crate) infer: Infer,
    pub(crate) ties: Ties,
    /// Its cut-offs count guesses.
    pub(crate) restarts: Restarts,
}

/// How the search below a position ended.
#[derive(PartialEq)]
enum Subtree {
    Exhausted,
    /// The guesses ran out, so the search is to start again.
    CutOff,
}

impl Solver for Candidates {
    fn name(&self) -> &str {
        "candidates"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        run.add("guesses", 0);
        match self.start(model, run) {
            Ok(mut state) => self.explore_with_restarts(&mut state, run),
            Err(cause) => {
                run.fail(cause);
                Ok(())
            }
        }
    }
}

impl Candidates {
    pub(crate) const USUAL: Self =
        Self { order: Order::Fewest, infer: Infer::Hidden, ties: Ties::First, restarts: Restarts::Never };

    /// Places the givens, and deduces all that follows from them.
    fn start<'a>(&self, model: Model<'a>, run: &mut Run) -> Result<SearchState<'a>, Cause> {
        let mut state = SearchState::new(model)?;
        self.propagate(&mut state, run)?;
        Ok(state)
    }

    /// Searches from the root again and again, until one search ends within its cut-off.
    fn explore_with_restarts(&self, state: &mut SearchState, run: &mut Run) -> Result<(), Halt> {
        let mut branching = Branching::new(self, state.model.cells(), run.task().seed());
        let root = state.checkpoint();
        let mut restarts = 0;
        if self.restarts != Restarts::Never {
            run.add("restarts", 0);
        }
        while self.explore(state, &mut branching, &mut self.restarts.cut_off(restarts), run)? == Subtree::CutOff {
            state.undo(root);
            run.emit(|| Event::Restart);
            run.add("restarts", 1);
            restarts += 1;
        }
        Ok(())
    }

    /// Finds every solution that extends a position in which nothing more follows.
    fn explore(
        &self,
        state: &mut SearchState,
        branching: &mut Branching,
        guesses_left: &mut u64,
        run: &mut Run,
    ) -> Result<Subtree, Halt> {
        let Some(cell) = branching.choose_cell(state) else {
            // A later search would find this solution again, so this one goes on to the end.
            *guesses_left = u64::MAX;
            run.found(state.grid())?;
            return Ok(Subtree::Exhausted);
        };
        let mut untried = state.candidates(cell);
        let before = state.checkpoint();
        while let Some(digit) = branching.take_digit(&mut untried) {
            if !untried.is_empty() {
                let Some(left) = guesses_left.checked_sub(1) else { return Ok(Subtree::CutOff) };
                *guesses_left = left;
            }
            run.guess(cell, digit, untried.len())?;
            if let Err(cause) = state.place(cell, digit).and_then(|()| self.propagate(state, run)) {
                run.fail(cause);
                branching.weights.blame(cell, cause, state.model);
            } else if self.explore(state, branching, guesses_left, run)? == Subtree::CutOff {
                return Ok(Subtree::CutOff);
            }
            state.undo(before);
            run.backtrack();
        }
        Ok(Subtree::Exhausted)
    }

    /// Applies the cheapest rule that changes anything, until none does.
    fn propagate(&self, state: &mut SearchState, run: &mut Run) -> Result<(), Cause> {
        loop {
            if self.infer >= Infer::Naked {
                singles::naked(state, run)?;
            }
            let before = state.checkpoint();
            if self.infer >= Infer::Hidden {
                singles::hidden(state, run)?;
            }
            if state.checkpoint() == before {
                propagators::all(state, run)?;
            }
            match self.infer {
                _ if state.checkpoint() != before => continue,
                Infer::Locked => locked::overlaps(state, run)?,
                Infer::AllDifferent => matching::houses(state, run)?,
                _ => {}
            }
            if state.checkpoint() == before {
                return Ok(());
            }
        }
    }
}
