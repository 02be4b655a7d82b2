//! Branching: which cell to guess in, and which of its digits to try next.

use super::state::SearchState;
use super::weights::Weights;
use super::{Candidates, Infer};
use crate::model::{Cell, Digits};
use crate::support::random::Random;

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

/// How to choose among cells that the [`Order`] likes equally, and among a cell's digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    /// The first cell in reading order, and the lowest digit.
    First,
    /// By the task's seed, so that each seed, and each restart, makes another search.
    Random,
}

pub(super) struct Branching {
    order: Order,
    /// No open cell has fewer candidates than this.
    fewest_possible: usize,
    pub(super) weights: Weights,
    /// Only for random ties.
    random: Option<Random>,
}

impl Branching {
    pub(super) fn new(options: &Candidates, cells: usize, seed: u64) -> Self {
        Self {
            order: options.order,
            fewest_possible: if options.infer == Infer::None { 1 } else { 2 },
            weights: Weights::new(cells),
            random: (options.ties == Ties::Random).then(|| Random::new(seed)),
        }
    }

    /// The cell to guess in, or none when the grid is full.
    pub(super) fn choose_cell(&mut self, state: &SearchState) -> Option<Cell> {
        let first = self.first_best(state)?;
        let Some(random) = &mut self.random else { return Some(first) };
        let is_tied = |&cell: &Cell| match self.order {
            Order::Fewest => state.candidates(cell).len() == state.candidates(first).len(),
            Order::First => cell == first,
            Order::Weighted => self.weights.per_candidate(state, cell) == self.weights.per_candidate(state, first),
        };
        random.pick(&open_cells(state).filter(is_tied).collect::<Vec<_>>())
    }

    /// Takes the digit to try next out of `untried`.
    pub(super) fn take_digit(&mut self, untried: &mut Digits) -> Option<u8> {
        let Some(random) = &mut self.random else { return untried.pop() };
        let digit = untried.iter().nth(random.below(untried.len()))?;
        *untried -= Digits::only(digit);
        Some(digit)
    }

    fn first_best(&self, state: &SearchState) -> Option<Cell> {
        match self.order {
            Order::Fewest => self.first_with_fewest(state),
            Order::First => open_cells(state).next(),
            Order::Weighted => self.weights.heaviest(state),
        }
    }

    fn first_with_fewest(&self, state: &SearchState) -> Option<Cell> {
        let mut best = (usize::MAX, None);
        for cell in open_cells(state) {
            best = best.min((state.candidates(cell).len(), Some(cell)));
            if best.0 <= self.fewest_possible {
                break;
            }
        }
        best.1
    }
}

fn open_cells(state: &SearchState) -> impl Iterator<Item = Cell> {
    (0..state.grid().len()).filter(|&cell| state.is_open(cell))
}
