//! Grades the answers to one puzzle.
//!
//! An answer is right if it passes the checker. A wrong one still gets credit for each blank cell that holds the digit
//! of the puzzle's solution.

use std::time::Duration;

use super::values::Sample;
use crate::board::{Board, Grid};
use crate::format::Puzzle;
use crate::results::{Record, SampleCounts, UNREADABLE, Witnesses};
use crate::solver::{Limit, Solver, Stop, Task};

/// How long the search for a solution may take, where a puzzle's file states none.
const TIME_TO_SOLVE: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub(super) struct Grade {
    pub counts: SampleCounts,
    /// Why the commonest answer is wrong, if it is.
    fault: Option<Box<str>>,
    /// How many answers are grids for some other puzzle, to judge by the givens.
    pub changing_givens: u64,
}

impl Grade {
    /// `solution` is asked for only if an answer is wrong.
    pub(super) fn new(board: &Board, mut samples: Vec<Sample>, mut solution: impl FnMut() -> Option<Grid>) -> Self {
        let mut grade = Self::default();
        let mut poll = Poll::default();
        let mut right_blanks = Some(0);
        samples.sort_unstable();
        for alike in samples.chunk_by(|a, b| a == b) {
            let times = alike.len() as u64;
            let answer = alike[0].as_deref();
            let fault = match answer {
                Some(grid) => board.check(grid).err().map(|fault| fault.to_string()),
                None => Some(UNREADABLE.into()),
            };
            let grid = answer.unwrap_or_default();
            // A right answer is its own solution, which matters for a puzzle that has several.
            let truth = if fault.is_none() { Some(Grid::from(grid)) } else { solution() };
            right_blanks = right_blanks.zip(truth).map(|(sum, truth)| sum + times * blanks_alike(board, grid, &truth));
            grade.changing_givens += times * u64::from(changes_givens(board, grid));
            grade.counts.right += times * u64::from(fault.is_none());
            grade.counts.unreadable += times * u64::from(answer.is_none());
            let is_full = answer.is_some() && !grid.contains(&0);
            poll.add(if is_full { times } else { 0 }, fault);
        }
        let blanks = board.givens().len() - board.given_count();
        grade.counts.samples = samples.len() as u64;
        grade.counts.blanks = right_blanks.map(|right| (right, (samples.len() * blanks) as u64));
        grade.counts.commonest = (poll.right_leaders, poll.leaders);
        Self { fault: poll.fault.map(Box::from), ..grade }
    }

    pub(super) fn record(&self, solver: usize, repeat: u32) -> Record {
        Record {
            solver,
            repeat,
            count: 1,
            // The grid gets no fingerprint, since the solvers may see an isomorph of the board that it solves.
            witnesses: Witnesses { valid: self.fault.is_none().into(), ..Witnesses::default() },
            fault: self.fault.clone(),
            counters: self.counts.counters().collect(),
            ..Record::new(Stop::Limit, 0.0)
        }
    }
}

/// On how many of a board's blank cells two grids agree.
fn blanks_alike(board: &Board, grid: &[u8], other: &[u8]) -> u64 {
    let cells = board.givens().iter().zip(grid.iter().zip(other));
    cells.filter(|&(&given, (digit, other_digit))| given == 0 && digit == other_digit).count() as u64
}

fn changes_givens(board: &Board, grid: &[u8]) -> bool {
    board.givens().iter().zip(grid).any(|(&given, &digit)| given != 0 && given != digit)
}

/// The majority vote: the grids that have the most votes so far. Only a full grid gets any.
#[derive(Default)]
struct Poll {
    most_votes: u64,
    leaders: u64,
    right_leaders: u64,
    /// What is wrong with a leader.
    fault: Option<String>,
}

impl Poll {
    fn add(&mut self, votes: u64, fault: Option<String>) {
        if votes > self.most_votes {
            *self = Self { most_votes: votes, ..Self::default() };
        }
        if votes == self.most_votes {
            self.leaders += 1;
            self.right_leaders += u64::from(fault.is_none());
            self.fault = fault.or(self.fault.take());
        }
    }
}

/// The solution that a puzzle's file states, if that is right, or else one that `solver` finds in time.
pub(super) fn solution_of(Puzzle { board, notes }: &Puzzle, solver: &dyn Solver) -> Option<Grid> {
    let task = Task::new().with_limit(Limit::FIRST).with_timeout(TIME_TO_SOLVE);
    let stated = notes.solution().filter(|grid| board.check(grid).is_ok());
    stated.map(Grid::from).or_else(|| solver.solve(board, &task).solution().map(Grid::from))
}
