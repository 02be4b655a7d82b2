//! The jobs that feed puzzles to the kernel and collect its answers: one board, a batch of boards, or a batch of bare
//! givens (arrays of 81 digits, with no `Board` around them).

use std::time::Duration;

use web_time::Instant;

use super::houses::LARGEST_SIZE;
use super::propagation::Propagation;
use super::search::{Job, LaneProgress, SearchEnd, Start};
use super::triads::Classic;
use crate::board::Board;
use crate::solver::{Halt, Outcome, Patience, Run, Stop, Task};

const MOST_CELLS: usize = LARGEST_SIZE * LARGEST_SIZE;

/// One board, reported through a [`Run`].
pub(super) struct Lone<'a, 'r, P> {
    rules: P,
    board: Option<&'a Board>,
    run: &'a mut Run<'r>,
    pub(super) result: Result<(), Halt>,
}

impl<'a, 'r, P> Lone<'a, 'r, P> {
    pub(super) fn new(rules: P, board: &'a Board, run: &'a mut Run<'r>) -> Self {
        Self { rules, board: Some(board), run, result: Ok(()) }
    }
}

impl<P: Propagation> Job for Lone<'_, '_, P> {
    type Rules = P;

    #[inline(always)]
    fn rules(&self) -> P {
        self.rules
    }

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<Start<'_>> {
        Some(start_of(self.board.take()?, 0))
    }

    #[inline(always)]
    fn found(&mut self, _: usize, write: impl FnOnce(&mut [u8])) -> bool {
        let grid = &mut [0; MOST_CELLS][..self.rules.cells()];
        write(grid);
        self.result = self.run.found(grid);
        self.result.is_ok()
    }

    fn is_patient(&mut self, progress: &LaneProgress) -> bool {
        self.result = self.run.check_patience(progress.guesses_since_solution);
        self.result.is_ok()
    }

    fn timeout(&self) -> Option<Duration> {
        self.run.time_left()
    }

    fn finish(&mut self, progress: &LaneProgress, end: SearchEnd) {
        if end == SearchEnd::Time {
            self.result = Err(Halt::time());
        }
        self.run.add("guesses", progress.guesses);
    }
}

/// Many boards with the same rules. It fills in their outcomes itself, since a [`Run`] for each would cost more than
/// solving an easy one.
pub(super) struct Boards<'a, P> {
    rules: P,
    boards: &'a [Board],
    task: &'a Task,
    patience: Patience,
    /// One for each board taken so far.
    outcomes: Vec<Outcome>,
    /// For each board, the work that it took.
    work: Vec<u64>,
    started: Instant,
}

impl<'a, P> Boards<'a, P> {
    pub(super) fn new(rules: P, boards: &'a [Board], task: &'a Task, patience: Patience) -> Self {
        let (outcomes, work) = (Vec::with_capacity(boards.len()), vec![0; boards.len()]);
        Self { rules, boards, task, patience, outcomes, work, started: Instant::now() }
    }

    /// The outcomes, with the batch's time shared out by the work that each board took.
    pub(super) fn outcomes(mut self) -> Vec<Outcome> {
        let nanos_per_work = self.started.elapsed().as_nanos() as f64 / self.work.iter().sum::<u64>().max(1) as f64;
        for (outcome, &work) in self.outcomes.iter_mut().zip(&self.work) {
            outcome.time = Duration::from_nanos((work as f64 * nanos_per_work) as u64);
        }
        self.outcomes
    }
}

impl<P: Propagation> Job for Boards<'_, P> {
    type Rules = P;

    #[inline(always)]
    fn rules(&self) -> P {
        self.rules
    }

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<Start<'_>> {
        let (puzzle, board) = (self.outcomes.len(), self.boards.get(self.outcomes.len())?);
        self.outcomes.push(Outcome::new(Stop::Time));
        Some(start_of(board, puzzle))
    }

    #[inline(always)]
    fn found(&mut self, puzzle: usize, write: impl FnOnce(&mut [u8])) -> bool {
        let (outcome, grid) = (&mut self.outcomes[puzzle], &mut [0; MOST_CELLS][..self.rules.cells()]);
        write(grid);
        outcome.add_solution(grid, self.task.kept());
        outcome.count < self.task.limit().get()
    }

    #[inline(always)]
    fn is_patient(&mut self, progress: &LaneProgress) -> bool {
        !self.patience.is_spent(progress.guesses_since_solution, self.outcomes[progress.puzzle].count)
    }

    fn timeout(&self) -> Option<Duration> {
        self.task.timeout()
    }

    #[inline(always)]
    fn finish(&mut self, progress: &LaneProgress, end: SearchEnd) {
        let outcome = &mut self.outcomes[progress.puzzle];
        record(end, outcome);
        outcome.guesses = Some(progress.guesses);
        self.work[progress.puzzle] = progress.work;
    }
}

/// The kernel's answer for bare givens: the number of solutions, why the search ended, and the first two grids.
#[derive(Clone)]
pub(crate) struct BareAnswer {
    grids: [[u8; 81]; 2],
    count: u64,
    end: SearchEnd,
}

impl BareAnswer {
    pub(super) const NONE: Self = Self { grids: [[0; 81]; 2], count: 0, end: SearchEnd::Time };

    /// The first two solutions, or as many as there are, unless the search gave up or ran out of time.
    #[inline]
    pub(crate) fn solutions(&self) -> Option<&[[u8; 81]]> {
        matches!(self.end, SearchEnd::Exhausted | SearchEnd::Limit).then(|| &self.grids[..self.count.min(2) as usize])
    }

    /// The answer as an [`Outcome`], without a time or counters.
    pub(crate) fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::new(Stop::Time);
        for grid in &self.grids[..self.count.min(2) as usize] {
            outcome.add_solution(grid, 2);
        }
        outcome.count = self.count;
        record(self.end, &mut outcome);
        outcome
    }
}

/// Many classic puzzles as bare givens. A board and an outcome for each would cost as much as solving an easy one.
pub(super) struct BareGivens<'a> {
    pub(super) givens: &'a [[u8; 81]],
    pub(super) answers: &'a mut [BareAnswer],
    pub(super) task: &'a Task,
    pub(super) patience: Patience,
    pub(super) taken: usize,
}

impl Job for BareGivens<'_> {
    type Rules = Classic;

    #[inline(always)]
    fn rules(&self) -> Classic {
        Classic
    }

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<Start<'_>> {
        let (puzzle, givens) = (self.taken, self.givens.get(self.taken)?);
        self.taken += 1;
        Some(Start { givens, marks: &[], puzzle })
    }

    #[inline(always)]
    fn found(&mut self, puzzle: usize, write: impl FnOnce(&mut [u8])) -> bool {
        let answer = &mut self.answers[puzzle];
        if answer.count < 2 {
            write(&mut answer.grids[answer.count as usize]);
        }
        answer.count += 1;
        answer.count < self.task.limit().get()
    }

    #[inline(always)]
    fn is_patient(&mut self, progress: &LaneProgress) -> bool {
        !self.patience.is_spent(progress.guesses_since_solution, self.answers[progress.puzzle].count)
    }

    fn timeout(&self) -> Option<Duration> {
        self.task.timeout()
    }

    #[inline(always)]
    fn finish(&mut self, progress: &LaneProgress, end: SearchEnd) {
        self.answers[progress.puzzle].end = end;
    }
}

#[inline(always)]
fn start_of(board: &Board, puzzle: usize) -> Start<'_> {
    Start { givens: board.givens(), marks: board.marks().unwrap_or_default(), puzzle }
}

#[inline(always)]
fn record(end: SearchEnd, outcome: &mut Outcome) {
    outcome.gave_up = end == SearchEnd::GaveUp;
    outcome.stop = match end {
        SearchEnd::Exhausted => Stop::Exhausted,
        SearchEnd::Limit => Stop::Limit,
        SearchEnd::GaveUp | SearchEnd::Time => Stop::Time,
    };
}
