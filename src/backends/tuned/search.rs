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
use super::position::Position;
use super::propagation::Stages;
use super::subtree::{Slice, Subtree};
use super::weights::Weights;
use crate::model::Model;
use crate::solver::{Halt, Resumable, Run};
use crate::support::parallel;

/// How many guesses are made before each restart. After the last restart, the search runs to the end.
const RESTARTS: &[u64] = &[50, 75, 110, 170, 250];

/// The work of one subtree in one round: about a millisecond.
const WORK_PER_SLICE: u64 = 30_000;
/// The most subtrees, and so the most threads that a search can keep busy.
const MOST_SUBTREES: usize = 32;
/// There is one more subtree for each this many slices done, so that the last round wastes little of a short search.
const SLICES_PER_SUBTREE: u64 = 4;
/// The most solutions that one subtree holds at a time.
const MOST_SOLUTIONS_PER_SLICE: u64 = 1024;

/// The search of one board. A unit of its work is a call of a cheap propagator, which takes some tens of nanoseconds.
pub(crate) struct TunedSearch<'a> {
    model: Model<'a>,
    stages: Stages<'a>,
    root: Position,
    subtrees: Vec<Subtree>,
    /// The restarts still to come, and the guesses since the last.
    restarts: &'static [u64],
    since_restart: u64,
    work_done: u64,
    /// The solutions that are not yet handed over.
    solutions: VecDeque<Position>,
}

impl<'a> TunedSearch<'a> {
    /// The board must be no larger than [`LARGEST_SIZE`](super::LARGEST_SIZE).
    pub(crate) fn new(model: Model<'a>) -> Self {
        let root = Position::new((0..model.cells()).map(|cell| model.domain(cell).0 as Mask));
        let stages = Stages::new(model);
        let subtrees = vec![Subtree::new(root.clone(), Weights::new(model, stages.scopes()))];
        Self {
            model,
            stages,
            root,
            subtrees,
            restarts: RESTARTS,
            since_restart: 0,
            work_done: 0,
            solutions: VecDeque::new(),
        }
    }

    /// Gives each subtree one slice, and says how much work that was.
    fn search_round(&mut self, run: &mut Run) -> Result<u64, Halt> {
        let slice = Slice {
            work: WORK_PER_SLICE,
            guesses: self.restarts.first().map_or(u64::MAX, |due| due - self.since_restart),
            solutions: run.task().limit().get().min(MOST_SOLUTIONS_PER_SLICE) as usize,
        };
        let (stages, deadline) = (&self.stages, run.deadline());
        parallel::for_each(&mut self.subtrees, run.task().threads(), |subtree| {
            if !deadline.has_passed() {
                subtree.search(stages, slice);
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
                if self.restarts.len() == RESTARTS.len() {
                    run.building(|_| self.stages.add_diagrams_with_peers(self.model, &self.root));
                }
                whole_tree.restart(self.root.clone());
                (self.restarts, self.since_restart) = (later, 0);
            }
            ([_, ..], _) => {}
            ([], _) => self.split_subtrees(),
        }
    }

    fn split_subtrees(&mut self) {
        let wanted = MOST_SUBTREES.min((self.work_done / (SLICES_PER_SUBTREE * WORK_PER_SLICE)) as usize + 1);
        while self.subtrees.len() < wanted
            && let Some(donor) = self.subtrees.iter_mut().max_by_key(|subtree| subtree.size_of_spare_branch())
            && donor.size_of_spare_branch().is_some()
        {
            let part = donor.split();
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
            *work = work.saturating_sub(self.search_round(run)?);
            self.prepare_next_round(run);
        }
        let digits = |position: Position| {
            (0..self.model.cells()).map(|cell| position.mask(cell).trailing_zeros() as u8 + 1).collect()
        };
        Ok(self.solutions.pop_front().map(digits))
    }
}
