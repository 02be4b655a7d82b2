//! Turns for several strategies on one board, such that each solution is reported once.

use std::collections::HashSet;
use std::ops::ControlFlow;

use crate::board::Board;
use crate::solver::{Halt, Limit, Patience, Resumable, Run, Solver, Stop};

/// How many bytes of solutions are remembered, so that none is reported twice. A strategy that finds more than fit
/// cannot be interrupted any more, and runs to the end.
const MEMORY: usize = 8 << 20;

/// Gives strategies their turns. Each turn returns whether it finished the search.
pub(crate) struct Turns<'a, 'r> {
    pub(crate) board: &'a Board,
    pub(crate) run: &'a mut Run<'r>,
    seen: HashSet<Vec<u8>>,
}

impl<'a, 'r> Turns<'a, 'r> {
    pub(crate) fn new(board: &'a Board, run: &'a mut Run<'r>) -> Self {
        Self { board, run, seen: HashSet::new() }
    }

    /// Runs `solver` from the start, until it has gone `steps` steps without a solution.
    pub(crate) fn restart(&mut self, solver: &dyn Solver, steps: u64) -> Result<bool, Halt> {
        self.run.check_time()?;
        let limit = if solver.abilities().counts() { Limit::ALL } else { Limit::FIRST };
        let task = self.run.task().with_limit(limit).with_kept(1).with_seed(self.run.task().seed() ^ steps);
        let task = task.until(self.run.deadline());
        let (board, mut halted) = (self.board, Ok(()));
        let room_in_memory = (MEMORY / board.shape().cells()).saturating_sub(self.seen.len()) as u64;
        let mut to_remember = room_in_memory;
        let mut pass_on = |grid: &[u8]| {
            halted = self.pass_on(grid, to_remember > 0 || limit == Limit::FIRST);
            to_remember = to_remember.saturating_sub(1);
            if halted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let patience = Patience { steps, solutions: room_in_memory };
        let outcome = Run::new(&task).with_patience(patience).streaming(&mut pass_on).solve(solver, board);
        if let Some(guesses) = outcome.counter("guesses") {
            self.run.add("guesses", guesses);
        }
        halted?;
        match outcome.stop() {
            Stop::Time if !outcome.gave_up => Err(Halt::time()),
            stop => Ok(stop == Stop::Exhausted),
        }
    }

    /// Lets `search` go on from where it paused, for `work` units of its work.
    pub(crate) fn resume(&mut self, search: &mut dyn Resumable, mut work: u64) -> Result<bool, Halt> {
        loop {
            match search.next_solution(&mut work, self.run) {
                Ok(Some(grid)) if self.seen.len() < MEMORY / grid.len() => self.pass_on(&grid, true)?,
                Ok(Some(grid)) => {
                    work = u64::MAX;
                    self.pass_on(&grid, false)?;
                }
                Ok(None) => return Ok(true),
                Err(halt) if halt.is_giving_up() => return self.run.check_time().map(|()| false),
                Err(halt) => return Err(halt),
            }
        }
    }

    /// Reports a solution, unless an earlier turn has reported it.
    pub(super) fn pass_on(&mut self, grid: &[u8], remember: bool) -> Result<(), Halt> {
        let is_new = if remember { self.seen.insert(grid.to_vec()) } else { !self.seen.contains(grid) };
        if is_new { self.run.found(grid) } else { Ok(()) }
    }
}
