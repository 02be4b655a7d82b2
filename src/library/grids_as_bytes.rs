//! The public function that solves many puzzles held as plain bytes, as in an array or a data set.

use super::error::ArenaError;
use crate::board::{Board, Rules, Shape, solves_classic};
use crate::format::plain_line;
use crate::registry;
use crate::solver::{Limit, Outcome, Solver, Status, Task};

/// The puzzles in one batch: enough to keep the SIMD kernel's lanes full, and few enough to stay in a core's cache.
const BATCH: usize = 1024;

/// The checked answers to a run of puzzles, in their order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SolvedGrids {
    statuses: Vec<Status>,
    counts: Vec<u64>,
    solutions: Vec<u8>,
}

/// Solves puzzles under one set of rules with the solver of this name, and checks each grid.
///
/// `givens` has a byte for each cell of each puzzle, with 0 for a blank. On classic 9x9 puzzles this is the quickest
/// call, since it makes no [`Board`] or [`Outcome`] for each.
///
/// ```
/// use sudoku_arena::{Status, Task, read_boards, solve_grids};
///
/// let boards = [read_boards("@hard")?.remove(0), read_boards("@unsolvable")?.remove(0)];
/// let givens = [boards[0].givens(), boards[1].givens()].concat();
/// let solved = solve_grids("auto", boards[0].rules(), &givens, &Task::new())?;
/// assert_eq!(solved.statuses(), [Status::Unique, Status::Unsolvable]);
/// boards[0].check(&solved.solutions()[..81])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_grids(solver: &str, rules: &Rules, givens: &[u8], task: &Task) -> Result<SolvedGrids, ArenaError> {
    let full_solver = registry::solver(solver).map_err(ArenaError::new)?;
    let cells = rules.shape().cells();
    let is_plain = rules.is_classic() && rules.shape() == Shape::CLASSIC && task.limit() <= Limit::UNIQUE;
    // One puzzle fills no lanes, and the solver has a quicker way for it.
    let kernel = (is_plain && givens.len() > cells).then(|| registry::kernel_of(solver)).flatten();
    let board = |givens: &[u8]| Board::new(rules.clone(), givens).map_err(ArenaError::new);
    let mut solved = SolvedGrids { solutions: Vec::with_capacity(givens.len()), ..SolvedGrids::default() };
    for batch in givens.chunks(BATCH * cells) {
        let (puzzles, rest) = batch.as_chunks::<81>();
        // A digit that is too large, or a puzzle that is cut short, takes the slow path, where `Board::new` names it.
        let is_well_formed = || rest.is_empty() && batch.iter().fold(0, |most, &digit| most.max(digit)) <= 9;
        let Some((kernel, patience)) = kernel.filter(|_| is_well_formed()) else {
            solved.add_each(&*full_solver, &batch.chunks(cells).map(board).collect::<Result<Vec<_>, _>>()?, task);
            continue;
        };
        let status_of_one_solution = if task.limit() == Limit::FIRST { Status::Solved } else { Status::Unique };
        for (givens, answer) in puzzles.iter().zip(&kernel.solve_bare(puzzles, task, patience)) {
            match answer.solutions() {
                Some([only]) if solves_classic(givens, only) => solved.push(status_of_one_solution, 1, only),
                _ => match answer.outcome() {
                    outcome if outcome.gave_up => solved.add_each(&*full_solver, &[board(givens)?], task),
                    outcome => solved.add(&board(givens)?, &outcome),
                },
            }
        }
    }
    Ok(solved)
}

/// The givens of a text that is beyond doubt one classic puzzle: 81 digits and dots, and nothing else. It is the quick way
/// from lines to [`solve_grids`]. Any other text needs [`ReadOptions`](crate::ReadOptions).
pub fn plain_givens(line: &str) -> Option<[u8; 81]> {
    plain_line::is_line(line).then(|| plain_line::digits(plain_line::cells_of(line.as_bytes())))
}

impl SolvedGrids {
    /// Each puzzle's status. A solver whose grid breaks a rule has failed on that puzzle.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// How many solutions of each puzzle were found.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The first solution of each puzzle, laid out like the givens. One that is missing is all zeros.
    pub fn solutions(&self) -> &[u8] {
        &self.solutions
    }

    fn add_each(&mut self, solver: &dyn Solver, boards: &[Board], task: &Task) {
        if let [board] = boards {
            return self.add(board, &solver.solve(board, task));
        }
        for (board, outcome) in boards.iter().zip(&solver.solve_batch(boards, task)) {
            self.add(board, outcome);
        }
    }

    fn add(&mut self, board: &Board, outcome: &Outcome) {
        let blank = || vec![0; board.shape().cells()];
        if outcome.solutions().any(|grid| board.check(grid).is_err()) {
            return self.push(Status::Failed, 0, &blank());
        }
        match outcome.solution() {
            Some(grid) => self.push(outcome.status(), outcome.count(), grid),
            None => self.push(outcome.status(), outcome.count(), &blank()),
        }
    }

    fn push(&mut self, status: Status, count: u64, grid: &[u8]) {
        self.statuses.push(status);
        self.counts.push(count);
        self.solutions.extend_from_slice(grid);
    }
}
