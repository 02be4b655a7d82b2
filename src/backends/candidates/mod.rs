//! Backtracking over candidate sets: deduce all that follows, and guess only when stuck.
//!
//! Each cell keeps the digits that it may still take, so a mistake shows as soon as any cell runs out.
//! The options are a ladder: each rung of [`Infer`] does more work per guess to need fewer guesses. It
//! learns nothing from a dead end, so on large boards it can fail the same way a million times.

mod locked;
mod matching;
mod propagators;
mod singles;
mod state;
mod weights;

use crate::board::Board;
use crate::model::{Cell, Model};
use crate::solver::{Abilities, Cause, Halt, Run, Solver};
use state::SearchState;
use weights::Weights;

/// Which cell to guess in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// One with the fewest candidates, where a guess is likeliest to be right.
    Fewest,
    /// The first open one in reading order.
    First,
    /// One that has been part of many dead ends, for its number of candidates.
    Weighted,
}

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
            Ok(mut state) => self.explore(&mut state, &mut Weights::new(model.cells()), run),
            Err(cause) => {
                run.fail(cause);
                Ok(())
            }
        }
    }
}

impl Candidates {
    /// Places the givens, and deduces all that follows from them.
    fn start<'a>(&self, model: Model<'a>, run: &mut Run) -> Result<SearchState<'a>, Cause> {
        let mut state = SearchState::new(model)?;
        self.propagate(&mut state, run)?;
        Ok(state)
    }

    /// Finds every solution that extends a position in which nothing more follows.
    fn explore(&self, state: &mut SearchState, weights: &mut Weights, run: &mut Run) -> Result<(), Halt> {
        let Some(cell) = self.choose(state, weights) else { return run.found(state.grid()) };
        let mut digits = state.candidates(cell);
        let before = state.checkpoint();
        while let Some(digit) = digits.pop() {
            run.guess(cell, digit, digits.len())?;
            match state.place(cell, digit).and_then(|()| self.propagate(state, run)) {
                Ok(()) => self.explore(state, weights, run)?,
                Err(cause) => {
                    run.fail(cause);
                    weights.blame(cell, cause, state.model);
                }
            }
            state.undo(before);
            run.backtrack();
        }
        Ok(())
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

    /// The cell to guess in, or none when the grid is full.
    fn choose(&self, state: &SearchState, weights: &Weights) -> Option<Cell> {
        let mut open = (0..state.grid().len()).filter(|&cell| state.is_open(cell));
        match self.order {
            Order::First => return open.next(),
            Order::Weighted => return weights.heaviest(state),
            Order::Fewest => {}
        }
        // No open cell has fewer candidates than this, so the first such cell ends the scan.
        let floor = if self.infer == Infer::None { 1 } else { 2 };
        let mut best = (usize::MAX, None);
        for cell in open {
            best = best.min((state.candidates(cell).len(), Some(cell)));
            if best.0 <= floor {
                break;
            }
        }
        best.1
    }
}
