//! The trait [`Solver`], with the [`Task`] that a solver is given and the [`Outcome`] that it returns.

mod abilities;
mod event;
mod halt;
mod outcome;
mod patience;
mod resumable;
mod run;
mod task;

pub use abilities::Abilities;
pub use event::{Cause, ChainLink, Event, Implication, Literal, Observer, Owner, Reason};
pub use halt::Halt;
pub use outcome::{Outcome, Status, Stop};
pub(crate) use patience::Patience;
pub(crate) use resumable::Resumable;
pub use run::Run;
pub use task::{Limit, LimitError, Task};

use crate::board::Board;

/// A strategy for solving Sudoku.
///
/// A new solver writes [`name`](Self::name) and [`search`](Self::search), and says through
/// [`abilities`](Self::abilities) what it can do. It searches through `&self`, so that nothing learned
/// on one board carries over to the next.
///
/// ```
/// use sudoku_arena::{Board, Halt, Run, Solver, Status, Task};
///
/// /// Tries every digit in every blank, and asks the checker at the end.
/// struct Brute;
///
/// fn fill(board: &Board, grid: &mut [u8], run: &mut Run) -> Result<(), Halt> {
///     let Some(cell) = grid.iter().position(|&digit| digit == 0) else {
///         return if board.check(grid).is_ok() { run.found(grid) } else { Ok(()) };
///     };
///     let mut digits = board.digits();
///     while let Some(digit) = digits.pop() {
///         run.guess(cell, digit, digits.len())?;
///         grid[cell] = digit;
///         fill(board, grid, run)?;
///         run.backtrack();
///     }
///     grid[cell] = 0;
///     Ok(())
/// }
///
/// impl Solver for Brute {
///     fn name(&self) -> &str {
///         "brute"
///     }
///
///     fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
///         fill(board, &mut board.givens().to_vec(), run)
///     }
/// }
///
/// let board: Board = "1.3434.221.34321".parse()?;
/// assert_eq!(Brute.solve(&board, &Task::new()).status(), Status::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Solver: Send + Sync {
    /// The name that tables and findings show.
    fn name(&self) -> &str;

    /// What it can do. Anything else is refused as `unsupported` before [`search`](Self::search) is called.
    fn abilities(&self) -> Abilities {
        Abilities::classic()
    }

    /// Hands each solution to [`Run::found`], and passes on any [`Halt`].
    ///
    /// `Ok` is a claim that there is no other solution. The board's givens do not clash.
    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt>;

    /// Solves one board.
    fn solve(&self, board: &Board, task: &Task) -> Outcome {
        Run::new(task).solve(self, board)
    }

    /// Solves many boards, giving an outcome for each, in order.
    ///
    /// The built-in `simd` and `auto` work on several boards at once, and share the batch's time out among them.
    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        boards.iter().map(|board| self.solve(board, task)).collect()
    }
}

impl<S: Solver + ?Sized> Solver for Box<S> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn abilities(&self) -> Abilities {
        (**self).abilities()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        (**self).search(board, run)
    }

    fn solve(&self, board: &Board, task: &Task) -> Outcome {
        (**self).solve(board, task)
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        (**self).solve_batch(boards, task)
    }
}

/// The limit where none is given: enough to settle uniqueness, if every one of the solvers can count.
pub(crate) fn usual_limit<'a, S: Solver + 'a>(solvers: impl IntoIterator<Item = &'a S>) -> Limit {
    if solvers.into_iter().all(|solver| solver.abilities().counts()) { Limit::UNIQUE } else { Limit::FIRST }
}
