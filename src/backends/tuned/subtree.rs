//! Sixteen strands that share out a subtree, one in each lane of a vector.
//!
//! All take a round of propagation together, and then each takes its own next step. A strand that has run out of
//! branches takes the oldest branch of another, which is likely to be the largest.

use super::propagation::{Propagators, Round};
use super::strand::Strand;
use super::weights::Weights;
use crate::backends::simd::{self, Lookup, MOST_LANES, Masks, SixteenLanes};

const LANES: usize = 16;

/// A strand guesses once a round changes no more cells than this, since the rest follows along with the guess.
const FEW_CHANGES: u16 = 10;

/// A part of the search. It shares nothing that changes with any other part.
pub(super) struct Subtree {
    strands: Vec<Strand>,
    /// The position that each strand is working on.
    positions: [Masks; LANES],
    /// The weights that all its strands add to.
    lasting: Weights,
    /// Its position when propagation had ended, before its first guess.
    pub(super) root: Option<Masks>,
    /// What it has found and done since its caller last took these.
    pub(super) solutions: Vec<Masks>,
    pub(super) guesses: u64,
    pub(super) work: u64,
}

/// When a search pauses: after the round that reaches any of these.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) work: u64,
    pub(super) guesses: u64,
    pub(super) solutions: usize,
}

impl Subtree {
    pub(super) fn new(root: Masks, weights: Weights) -> Self {
        Self::of_strand((Strand::at_root(weights.clone()), root), weights)
    }

    fn of_strand((first, position): (Strand, Masks), lasting: Weights) -> Self {
        let mut strands = vec![Strand::idle(lasting.clone()); LANES];
        strands[0] = first;
        Self { strands, positions: [position; _], lasting, root: None, solutions: Vec::new(), guesses: 0, work: 0 }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.strands.iter().all(Strand::is_idle)
    }

    /// Starts again from its root, and keeps only the lasting weights.
    pub(super) fn restart(&mut self) {
        if let Some(root) = self.root {
            *self = Self::new(root, self.lasting.clone());
        }
    }

    /// The depth of the oldest branch that no strand has reached, if there is one, and the lane that has it.
    pub(super) fn spare_branch(&self) -> Option<(u32, usize)> {
        self.strands.iter().zip(0..).filter_map(|(strand, lane)| Some((strand.depth_of_spare_branch()?, lane))).min()
    }

    /// Gives away the oldest branch of a lane.
    pub(super) fn split(&mut self, lane: usize) -> Option<Self> {
        Some(Self::of_strand(self.strands[lane].split()?, self.lasting.clone()))
    }

    /// Searches on for one slice. Every step is the same on any processor.
    pub(super) fn search(&mut self, propagators: &Propagators, slice: Slice) {
        simd::run_on_sixteen_lanes(Turn { subtree: self, propagators, slice });
    }

    /// Has each strand take its next step after a round, and says how many of those were guesses.
    #[inline(always)]
    fn step<V: Lookup>(&mut self, round: &Round<V>, propagators: &Propagators) -> u64 {
        let (alive, full) = (round.dead_ends.alive.true_lanes(), round.is_full.true_lanes());
        let (culprits, changed_cells) = (round.dead_ends.culprits.lanes(), round.changed_cells.lanes());
        let few_changes = if self.root.is_some() { FEW_CHANGES } else { 0 };
        let mut guesses = 0;
        for (lane, (strand, position)) in self.strands.iter_mut().zip(&mut self.positions).enumerate() {
            if strand.is_idle() {
                continue;
            }
            let finished = if alive >> lane & 1 == 0 { Err(culprits[lane]) } else { propagators.finish(position) };
            if let Err(culprit) = finished {
                strand.blame(propagators.scopes.of(culprit), &mut self.lasting);
                strand.backtrack(position);
            } else if changed_cells[lane] == 0 && full >> lane & 1 != 0 {
                self.solutions.push(*position);
                strand.backtrack(position);
            } else if changed_cells[lane] <= few_changes {
                self.root.get_or_insert(*position);
                guesses += u64::from(strand.guess(position, &self.lasting));
            }
        }
        guesses
    }

    fn employ_idle_strands(&mut self) {
        while let Some(idle) = self.strands.iter().position(Strand::is_idle)
            && let Some((_, donor)) = self.spare_branch()
            && let Some(part) = self.strands[donor].split()
        {
            (self.strands[idle], self.positions[idle]) = part;
        }
    }
}

struct Turn<'a> {
    subtree: &'a mut Subtree,
    propagators: &'a Propagators<'a>,
    slice: Slice,
}

impl SixteenLanes for Turn<'_> {
    #[inline(always)]
    fn run<V: Lookup>(self) {
        let Self { subtree, propagators, slice } = self;
        let mut workspace = propagators.workspace::<V>();
        // The counts are kept apart from the subtree, whose neighbours in memory belong to other threads.
        let (mut work, mut guesses) = (0, 0);
        while work < slice.work
            && guesses < slice.guesses
            && subtree.solutions.len() < slice.solutions
            && let Some(busy) = subtree.strands.iter().position(|strand| !strand.is_idle())
        {
            // An idle lane repeats the work of a busy one, so that it opens no further paths of a diagram.
            let mut places = [busy; MOST_LANES];
            for (lane, strand) in subtree.strands.iter().enumerate() {
                places[lane] = if strand.is_idle() { busy } else { lane };
            }
            V::gather(workspace.cells.board(), &subtree.positions, &places);
            let round = propagators.round(&mut workspace);
            V::scatter(workspace.cells.board(), &mut subtree.positions, &places);
            guesses += subtree.step(&round, propagators);
            subtree.employ_idle_strands();
            work += round.work;
        }
        subtree.work += work;
        subtree.guesses += guesses;
    }
}
