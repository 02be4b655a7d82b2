//! A strand: the depth-first search of one lane.
//!
//! It guesses in the cell with the most conflict weight. In one branch that cell holds its lowest candidate, and in the
//! other it does not.

use std::collections::VecDeque;

use super::masks::{CellSet, Mask};
use super::weights::Weights;
use crate::backends::simd::Masks;
use crate::model::Cell;

/// By how much each dead end outweighs the one before, in a strand's own weights and in those that all strands share.
const RECENT_GROWTH: f32 = 1.05;
const LASTING_GROWTH: f32 = 1.001;

#[derive(Clone)]
pub(super) struct Strand {
    weights: Weights,
    /// The digit that it last guessed or failed on.
    last_digit: Mask,
    /// The branch that it is in, unless it is idle.
    current: Option<Branch>,
    /// The branches that it has yet to search, oldest first.
    pending: VecDeque<(Branch, Masks)>,
}

#[derive(Clone, Copy)]
struct Branch {
    /// The cell and the digit of the latest guess on the way to it. It assumes either that guess or its opposite.
    guess: Option<(Cell, Mask)>,
    depth: u32,
}

impl Strand {
    pub(super) fn at_root(weights: Weights) -> Self {
        Self { weights, last_digit: 0, current: Some(Branch { guess: None, depth: 0 }), pending: VecDeque::new() }
    }

    pub(super) fn idle(weights: Weights) -> Self {
        Self { current: None, ..Self::at_root(weights) }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.current.is_none()
    }

    /// The depth of its oldest pending branch, if it has any.
    pub(super) fn depth_of_spare_branch(&self) -> Option<u32> {
        self.pending.front().map(|(branch, _)| branch.depth)
    }

    /// Gives that branch away, as a strand of its own and its position.
    pub(super) fn split(&mut self) -> Option<(Self, Masks)> {
        let (branch, position) = self.pending.pop_front()?;
        Some((
            Self { current: Some(branch), last_digit: self.last_digit, ..Self::idle(self.weights.clone()) },
            position,
        ))
    }

    /// Goes on with a guess, and leaves its opposite for later. It says whether any cell was open.
    #[inline(always)]
    pub(super) fn guess(&mut self, position: &mut Masks, lasting: &Weights) -> bool {
        let Some(cell) = self.weights.heaviest(lasting, position, self.last_digit) else { return false };
        let digit: Mask = 1 << position.0[cell].trailing_zeros();
        let branch = Branch { guess: Some((cell, digit)), depth: self.current.map_or(0, |branch| branch.depth + 1) };
        position.0[cell] &= !digit;
        self.pending.push_back((branch, *position));
        position.0[cell] = digit;
        (self.current, self.last_digit) = (Some(branch), digit);
        true
    }

    /// Learns from a dead end at which these cells broke a constraint.
    #[inline(always)]
    pub(super) fn blame(&mut self, broken: (CellSet, f32), lasting: &mut Weights) {
        if let Some((cell, digit)) = self.current.and_then(|branch| branch.guess) {
            self.weights.blame(cell, broken, RECENT_GROWTH);
            lasting.blame(cell, broken, LASTING_GROWTH);
            self.last_digit = digit;
        }
    }

    /// Goes on with its newest pending branch, or becomes idle.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, position: &mut Masks) {
        self.current = None;
        if let Some((branch, later)) = self.pending.pop_back() {
            (self.current, *position) = (Some(branch), later);
        }
    }
}
