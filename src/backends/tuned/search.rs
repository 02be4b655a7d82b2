//! The schedule of the search: a few restarts, and then many subtrees in rounds.
//!
//! The first guesses are made before the weights know anything, and a poor one near the root doubles all that follows.
//! So the search starts again a few times, keeping only its weights. A board that outlasts the first try also repays
//! the building of its decision diagrams.
//!
//! After the last restart, the tree is cut into subtrees, which each get a slice of work in each round. The cuts and the
//! order of the solutions depend only on counts of work. So the subtrees may run on any number of threads, and the
//! answer and the counters are the same.

use std::collections::VecDeque;
use std::mem::take;

use super::masks::Mask;
use super::propagation::Propagators;
use super::subtree::{Slice, Subtree};
use super::weights::Weights;
use crate::backends::simd::Masks;
use crate::model::Model;
use crate::solver::{Halt, Resumable, Run};
use crate::support::parallel;

/// How many guesses are made before each restart. After the last restart, the search runs to the end.
const RESTARTS: &[u64] = &[50, 75, 110, 170, 250];

/// The work of one subtree in one round: about a millisecond.
const WORK_PER_SLICE: u64 = 500_000;
/// The most subtrees, and so the most threads that a search can keep busy.
const MOST_SUBTREES: usize = 32;
/// There is one more subtree for each this many slices done, so that the last round wastes little of a short search.
const SLICES_PER_SUBTREE: u64 = 16;
/// The most solutions that one subtree holds at a time.
const MOST_SOLUTIONS_PER_SLICE: u64 = 1024;

/// The search of one board. A unit of its work takes about two nanoseconds.
pub(crate) struct TunedSearch<'a> {
    model: Model<'a>,
    propagators: Propagators<'a>,
    subtrees: Vec<Subtree>,
    /// The restarts still to come, and the guesses since the last.
    restarts: &'static [u64],
    since_restart: u64,
    work_done: u64,
    /// The solutions that are not yet handed over.
    solutions: VecDeque<Masks>,
}

impl<'a> TunedSearch<'a> {
    /// The board must be no larger than [`LARGEST_SIZE`](super::LARGEST_SIZE).
    pub(crate) fn new(model: Model<'a>) -> Self {
        let mut root = Masks([0; _]);
        for (cell, mask) in root.0.iter_mut().enumerate().take(model.cells()) {
            *mask = model.domain(cell).0 as Mask;
        }
        let propagators = Propagators::new(model);
        let subtrees = vec![Subtree::new(root, Weights::new(model, propagators.scopes.cells()))];
        Self {
            model,
            propagators,
            subtrees,
            restarts: RESTARTS,
            since_restart: 0,
            work_done: 0,
            solutions: VecDeque::new(),
        }
    }

    /// Gives each subtree one slice, and says how much work that was.
    fn search_round(&mut self, most_work: u64, run: &mut Run) -> Result<u64, Halt> {
        let slice = Slice {
            work: WORK_PER_SLICE.min(most_work),
            guesses: self.restarts.first().map_or(u64::MAX, |due| due.saturating_sub(self.since_restart)),
            solutions: run.task().limit().get().min(MOST_SOLUTIONS_PER_SLICE) as usize,
        };
        let (propagators, deadline) = (&self.propagators, run.deadline());
        parallel::for_each(&mut self.subtrees, run.task().threads(), |subtree| {
            if !deadline.has_passed() {
                subtree.search(propagators, slice);
            }
        });
        let mut work = 0;
        for subtree in &mut self.subtrees {
            work += take(&mut subtree.work);
            self.since_restart += subtree.guesses;
            run.add("guesses", take(&mut subtree.guesses));
            self.solutions.extend(subtree.solutions.drain(..));
        }
        self.work_done += work;
        self.subtrees.retain(|subtree| !subtree.is_finished());
        run.check_time().map(|()| work)
    }

    fn prepare_next_round(&mut self, run: &mut Run) {
        match (self.restarts, &mut self.subtrees[..]) {
            // After a restart it would find the same solutions again.
            ([_, ..], _) if !self.solutions.is_empty() => self.restarts = &[],
            ([due, later @ ..], [whole_tree]) if self.since_restart >= *due => {
                if let Some(root) = whole_tree.root.filter(|_| self.restarts.len() == RESTARTS.len()) {
                    run.building(|_| self.propagators.let_diagrams_know_peers(&root));
                }
                whole_tree.restart();
                (self.restarts, self.since_restart) = (later, 0);
            }
            ([_, ..], _) => {}
            ([], _) => self.split_subtrees(),
        }
    }

    fn split_subtrees(&mut self) {
        // A power of two keeps the usual numbers of threads evenly busy.
        let due = (self.work_done / (SLICES_PER_SUBTREE * WORK_PER_SLICE)) as usize + 1;
        let wanted = MOST_SUBTREES.min(due.next_power_of_two());
        while self.subtrees.len() < wanted
            && let Some(((_, lane), donor)) = (self.subtrees.iter_mut())
                .filter_map(|subtree| Some((subtree.spare_branch()?, subtree)))
                .min_by_key(|&(spare, _)| spare)
            && let Some(part) = donor.split(lane)
        {
            self.subtrees.push(part);
        }
    }
}

impl Resumable for TunedSearch<'_> {
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        while self.solutions.is_empty() && !self.subtrees.is_empty() {
            if *work == 0 {
                return Err(Halt::giving_up());
            }
            *work = work.saturating_sub(self.search_round(*work, run)?);
            self.prepare_next_round(run);
        }
        let digits = |position: Masks| {
            position.0[..self.model.cells()].iter().map(|mask| mask.trailing_zeros() as u8 + 1).collect()
        };
        Ok(self.solutions.pop_front().map(digits))
    }
}
