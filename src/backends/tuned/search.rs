//! The search: propagate, then pick the cell with the most conflict weight and branch on its lowest candidate. In one
//! branch the cell holds that digit, and in the other it does not.
//!
//! The first guesses are made before the weights know anything, and a poor one near the root doubles all that follows.
//! So the search starts again a few times, keeping only its weights.

use super::bits::{Mask, only};
use super::position::Position;
use super::propagation::Stages;
use super::weights::{Guess, Weights};
use crate::model::Model;
use crate::solver::{Halt, Resumable, Run};

/// How many positions are searched before each restart. After the last restart, the search runs to the end.
const RESTARTS: &[u64] = &[100, 150, 225, 340, 500];

/// A position that has yet to be searched.
#[derive(Clone)]
struct Branch {
    position: Position,
    /// The latest guess on the way to this position. The branch assumes either the guess or its opposite. The root has
    /// no guess.
    guess: Option<Guess>,
}

/// The search of one board. A unit of its work is a call of a propagator, which takes some tens of nanoseconds.
pub(crate) struct TunedSearch<'a> {
    stages: Stages<'a>,
    weights: Weights,
    cells: usize,
    root: Branch,
    /// The stack of the depth-first search.
    pending: Vec<Branch>,
    /// The restarts still to come, and the positions searched since the last.
    restarts: &'static [u64],
    since_restart: u64,
    /// The guesses that are not yet in the run's counter.
    guesses: u64,
}

impl<'a> TunedSearch<'a> {
    /// The board must be no larger than [`LARGEST_SIZE`](super::LARGEST_SIZE).
    pub(crate) fn new(model: Model<'a>) -> Self {
        let cells = model.cells();
        let position = Position::new((0..cells).map(|cell| model.domain(cell).0 as Mask));
        let root = Branch { position, guess: None };
        let stages = Stages::new(model);
        let weights = Weights::new(model, stages.scopes());
        let pending = vec![root.clone()];
        Self { stages, weights, cells, root, pending, restarts: RESTARTS, since_restart: 0, guesses: 0 }
    }

    /// Searches on to the next solution. All that it calls is inlined, so that it can be compiled again for AVX2.
    #[inline(always)]
    fn search(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        while let Some(Branch { position, guess }) = self.pending.last_mut() {
            if *work == 0 {
                return Err(Halt::giving_up());
            }
            let changed = guess.map_or(position.open, |guess| only(guess.cell));
            if let Err(broken) = self.stages.propagate(position, changed, work) {
                if let Some(guess) = *guess {
                    self.weights.blame(guess, broken);
                }
                self.pending.pop();
            } else if let Some(cell) = self.weights.heaviest(position) {
                // The current branch becomes "the cell does not hold the digit". A copy in which it does goes on top of
                // the stack.
                let digit = 1 << position.mask(cell).trailing_zeros();
                *guess = Some(Guess { cell, digit });
                let mut holding = Branch { position: position.clone(), guess: *guess };
                holding.position.masks.0[cell] = digit;
                position.masks.0[cell] &= !digit;
                self.pending.push(holding);
                self.guesses += 1;
                run.step()?;
            } else {
                let grid = (0..self.cells).map(|cell| position.mask(cell).trailing_zeros() as u8 + 1).collect();
                self.pending.pop();
                // After a restart it would find this solution again.
                self.restarts = &[];
                return Ok(Some(grid));
            }
            self.restart_if_due();
        }
        Ok(None)
    }

    /// The same search with the widest vectors that the processor has. Every step is the same with any of them.
    fn search_with_widest_vectors(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn with_avx2(search: &mut TunedSearch, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
                search.search(work, run)
            }
            #[allow(unsafe_code, reason = "a vector instruction is unsafe until the processor is known to have it")]
            // SAFETY: the processor has each of the features.
            return unsafe { with_avx2(self, work, run) };
        }
        self.search(work, run)
    }

    fn restart_if_due(&mut self) {
        self.since_restart += 1;
        if let [due, later @ ..] = self.restarts
            && self.since_restart > *due
            && !self.pending.is_empty()
        {
            self.pending = vec![self.root.clone()];
            self.restarts = later;
            self.since_restart = 0;
        }
    }
}

impl Resumable for TunedSearch<'_> {
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        let found = self.search_with_widest_vectors(work, run);
        run.add("guesses", std::mem::take(&mut self.guesses));
        found
    }
}
