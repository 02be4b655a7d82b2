//! The depth-first search of a subtree: propagate, then pick the cell with the most conflict weight and branch on its
//! lowest candidate. In one branch the cell holds that digit, and in the other it does not.

use super::masks::{Mask, only};
use super::position::Position;
use super::propagation::Stages;
use super::weights::{Guess, Weights};

/// A position that has yet to be searched.
#[derive(Clone)]
struct Branch {
    position: Position,
    /// The latest guess on the way to this position. The branch assumes either the guess or its opposite. The root has
    /// no guess.
    guess: Option<Guess>,
}

/// A part of the search. It shares nothing that changes with any other part.
pub(super) struct Subtree {
    weights: Weights,
    /// The stack of the depth-first search.
    pending: Vec<Branch>,
    /// What it has found and done since its caller last took these.
    pub(super) solutions: Vec<Position>,
    pub(super) guesses: u64,
    pub(super) work: u64,
}

/// When a search pauses: after any of these.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) work: u64,
    pub(super) guesses: u64,
    pub(super) solutions: usize,
}

impl Subtree {
    pub(super) fn new(root: Position, weights: Weights) -> Self {
        Self::of_branch(Branch { position: root, guess: None }, weights)
    }

    fn of_branch(branch: Branch, weights: Weights) -> Self {
        Self { weights, pending: vec![branch], solutions: Vec::new(), guesses: 0, work: 0 }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// Starts again from `root`, and keeps only the weights.
    pub(super) fn restart(&mut self, root: Position) {
        self.pending = vec![Branch { position: root, guess: None }];
    }

    /// How many cells are open in the branch that [`split`](Self::split) would give away, if it has one to spare.
    pub(super) fn size_of_spare_branch(&self) -> Option<u32> {
        (self.pending.len() > 1).then(|| self.pending[0].position.open.count_ones())
    }

    /// Gives away its oldest branch, which is likely to be the largest.
    pub(super) fn split(&mut self) -> Self {
        Self::of_branch(self.pending.remove(0), self.weights.clone())
    }

    /// Searches on for one slice, with the widest vectors that the processor has. Every step is the same with any.
    pub(super) fn search(&mut self, stages: &Stages, slice: Slice) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn with_avx2(subtree: &mut Subtree, stages: &Stages, slice: Slice) {
                subtree.search_inlined(stages, slice);
            }
            #[allow(unsafe_code, reason = "a vector instruction is unsafe until the processor is known to have it")]
            // SAFETY: the processor has each of the features.
            return unsafe { with_avx2(self, stages, slice) };
        }
        self.search_inlined(stages, slice);
    }

    /// All that this calls is inlined, so that it can be compiled again for AVX2.
    #[inline(always)]
    fn search_inlined(&mut self, stages: &Stages, slice: Slice) {
        // The counts are kept apart from `self`, whose neighbours in memory belong to other threads.
        let (mut work, mut guesses) = (0, 0);
        while work < slice.work
            && guesses < slice.guesses
            && self.solutions.len() < slice.solutions
            && let Some(Branch { position, guess }) = self.pending.last_mut()
        {
            let changed = guess.map_or(position.open, |guess| only(guess.cell));
            if let Err(broken) = stages.propagate(position, changed, &mut work) {
                if let Some(guess) = *guess {
                    self.weights.blame(guess, broken);
                }
                self.pending.pop();
            } else if let Some(cell) = self.weights.heaviest(position) {
                // The current branch becomes "the cell does not hold the digit". A copy in which it does goes on top of
                // the stack.
                let digit: Mask = 1 << position.mask(cell).trailing_zeros();
                *guess = Some(Guess { cell, digit });
                let mut holding = Branch { position: position.clone(), guess: *guess };
                holding.position.masks.0[cell] = digit;
                position.masks.0[cell] &= !digit;
                self.pending.push(holding);
                guesses += 1;
            } else {
                self.solutions.extend(self.pending.pop().map(|branch| branch.position));
            }
        }
        self.work += work;
        self.guesses += guesses;
    }
}
