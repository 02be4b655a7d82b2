//! The default: whichever strategy suits the board.
//!
//! Search times are heavy-tailed, and a puzzle that stalls one strategy is often easy for another. So the
//! cheapest strategy goes first, and once it has run long without finding a solution, clause learning and
//! the others take turns, each turn longer than the last. Turns are counted in steps and not in seconds,
//! so that the answer is the same on any machine.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::anneal::Anneal;
use super::candidates::{Candidates, Infer, Order};
use super::dlx::Dlx;
use super::sat::{self, Batsat, Engine};
use super::simd::{Path, Simd};
use crate::board::Board;
use crate::encode::{Cnf, Encoding};
use crate::solver::{Abilities, Halt, Limit, Outcome, Patience, Run, Solver, Stop, Task};

/// The guesses without a solution that propagation gets, beyond one for each cell, before the others have a turn.
const PROPAGATION_TURN: u64 = 300;

/// The same for the kernel, whose guesses cost far less: about 12 ms.
const KERNEL_TURN: u64 = 100_000;

const KERNEL: Simd = Simd { path: Path::Fastest };

/// The bytes of solutions to remember. A search that finds more than that is left to finish.
const MEMORY: usize = 8 << 20;

pub(crate) struct Auto;

impl Solver for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let mut turns = Turns { board, run, seen: HashSet::new() };
        let propagation = |infer| Candidates { order: Order::Fewest, infer };
        let has_kernel = KERNEL.abilities().refusal(board, turns.run.task()).is_none();
        let finished = match has_kernel {
            true => turns.search(&KERNEL, KERNEL_TURN)?,
            false => turns.search(&propagation(Infer::Hidden), PROPAGATION_TURN + board.shape().cells() as u64)?,
        };
        if finished {
            return Ok(());
        }
        let cnf = sat::encode(board, Encoding::Reduced, turns.run)?;
        let mut learner = sat::load(&cnf, Batsat::for_long_searches, turns.run)?;
        // The steps of a turn are in inverse proportion to their cost, and favour the kernel and the learner.
        let mut effort: u64 = 1;
        loop {
            if turns.learn(&cnf, &mut learner, effort * 2_000)?
                || has_kernel && turns.search(&KERNEL, effort * 4 * KERNEL_TURN)?
                || turns.search(&propagation(Infer::AllDifferent), effort * 16)?
                || turns.search(&Dlx, effort * 64)?
                || turns.search(&Anneal, effort * 16_000)?
            {
                return Ok(());
            }
            effort = (effort * 2).min(1 << 40);
        }
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        let mut outcomes = KERNEL.solve_batch_within(boards, task, KERNEL_TURN);
        for (board, outcome) in boards.iter().zip(&mut outcomes) {
            if outcome.stop() == Stop::Unsupported {
                // Starting afresh gives the answer that the board gets alone. The lost turn still counts as its time.
                let lost = outcome.time();
                *outcome = self.solve(board, task);
                outcome.time += lost;
            }
        }
        outcomes
    }
}

/// Gives strategies their turns, and passes on each solution once. A turn says whether it finished the search.
struct Turns<'a, 'r> {
    board: &'a Board,
    run: &'a mut Run<'r>,
    seen: HashSet<Vec<u8>>,
}

impl Turns<'_, '_> {
    /// Runs `solver` from the start, until it has gone so many steps without a solution.
    fn search(&mut self, solver: &dyn Solver, steps: u64) -> Result<bool, Halt> {
        self.run.check_time()?;
        let limit = if solver.abilities().counts() { Limit::ALL } else { Limit::FIRST };
        let mut task = self.run.task().with_limit(limit).with_kept(1).with_seed(self.run.task().seed() ^ steps);
        if let Some(left) = self.run.time_left() {
            task = task.with_timeout(left);
        }
        let (board, mut halted) = (self.board, Ok(()));
        let remembered = (MEMORY / board.shape().cells()).saturating_sub(self.seen.len()) as u64;
        let mut to_remember = remembered;
        let mut pass_on = |grid: &[u8]| {
            halted = self.pass_on(grid, to_remember > 0 || limit == Limit::FIRST);
            to_remember = to_remember.saturating_sub(1);
            if halted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let patience = Patience { steps, solutions: remembered };
        let outcome = Run::new(&task).with_patience(patience).streaming(&mut pass_on).solve(solver, board);
        outcome.counter("guesses").into_iter().for_each(|guesses| self.run.add("guesses", guesses));
        halted.map(|()| outcome.stop() == Stop::Exhausted)
    }

    /// Lets clause learning go on from where it paused, for so many decisions.
    fn learn(&mut self, cnf: &Cnf, learner: &mut Batsat, decisions: u64) -> Result<bool, Halt> {
        learner.allow(decisions);
        loop {
            let grid = match learner.solve(self.run) {
                Ok(Some(model)) => cnf.decode(model),
                Ok(None) => return Ok(true),
                Err(_paused) => return self.run.check_time().map(|()| false),
            };
            self.pass_on(&grid, true)?;
            learner.add(&cnf.blocking_clause(&grid));
        }
    }

    fn pass_on(&mut self, grid: &[u8], remember: bool) -> Result<(), Halt> {
        let is_new = if remember { self.seen.insert(grid.to_vec()) } else { !self.seen.contains(grid) };
        if is_new { self.run.found(grid) } else { Ok(()) }
    }
}
