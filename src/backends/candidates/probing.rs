//! Random probing: how many solutions a search would find, judged from a few of its paths.
//!
//! Knuth (1975) walks down from the root, and at each guess takes one of the `k` candidates at random. The path then
//! stands for `k` times as many as before. A probe that reaches a solution reports how many paths it stands for, and one
//! that reaches a dead end reports zero. The mean of all possible reports is exactly the number of solutions.
//!
//! On a large or tight board nearly every single path dies. So a probe here follows many paths side by side, and thins
//! them out at random whenever there are too many (Rubinstein's stochastic enumeration). The mean stays the same.

use super::Candidates;
use super::state::SearchState;
use crate::model::{Cell, Digits, Model};
use crate::solver::{Halt, Run};
use crate::support::random::Random;

/// The root of a search tree: the givens, and all that singles deduce from them.
pub(crate) struct SearchTree<'a> {
    root: SearchState<'a>,
}

impl<'a> SearchTree<'a> {
    /// The tree, unless its root is already a dead end.
    pub(crate) fn new(model: Model<'a>, run: &mut Run) -> Option<Self> {
        Candidates::USUAL.start(model, run).ok().map(|root| Self { root })
    }

    /// Each cell's candidates at the root.
    pub(crate) fn candidates(&self) -> &[Digits] {
        self.root.all_candidates()
    }

    /// Follows at most `width` paths to their ends. It returns the natural logarithm of its report, since the report
    /// itself can be too large for a float. That is minus infinity if every path died.
    pub(crate) fn probe(&self, width: usize, random: &mut Random, run: &mut Run) -> Result<f64, Halt> {
        let mut positions = vec![self.root.fork()];
        // The logarithms of how many positions each of these stands for, and of the solutions so far.
        let (mut weight, mut report) = (0.0, f64::NEG_INFINITY);
        while !positions.is_empty() {
            let mut guesses: Vec<(&SearchState, Cell, u8)> = Vec::new();
            for position in &positions {
                match cell_with_fewest_candidates(position) {
                    Some(cell) => guesses.extend(position.candidates(cell).iter().map(|digit| (position, cell, digit))),
                    None => report = add_logarithms(report, weight),
                }
            }
            if guesses.len() > width {
                weight += (guesses.len() as f64 / width as f64).ln();
                random.shuffle(&mut guesses);
                guesses.truncate(width);
            }
            let mut next = Vec::with_capacity(guesses.len());
            for (position, cell, digit) in guesses {
                run.step()?;
                let mut position = position.fork();
                if position.place(cell, digit).and_then(|()| Candidates::USUAL.propagate(&mut position, run)).is_ok() {
                    next.push(position);
                }
            }
            positions = next;
        }
        Ok(report)
    }
}

fn cell_with_fewest_candidates(position: &SearchState) -> Option<Cell> {
    let open = (0..position.grid().len()).filter(|&cell| position.is_open(cell));
    open.min_by_key(|&cell| position.candidates(cell).len())
}

/// The logarithm of the sum of two numbers, from theirs.
fn add_logarithms(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
