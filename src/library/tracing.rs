//! The public function that records searches as a trace.

use super::error::ArenaError;
use crate::format::Puzzle;
use crate::replay::Trace;
use crate::solver::{Solver, Task};

/// Records up to four solvers on a puzzle, and keeps the first `most_steps` steps of each search.
///
/// ```
/// use sudoku_arena::{Board, Task, record_trace, solvers};
///
/// let board: Board = "1.3434.221.34321".parse()?;
/// let trace = record_trace(&board.into(), &solvers("naive,dlx")?, &Task::new(), 1000)?;
/// assert!(trace.to_json().contains(r#""solver":"dlx""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn record_trace(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    task: &Task,
    most_steps: u32,
) -> Result<Trace, ArenaError> {
    Trace::record(puzzle, "", solvers, task, most_steps).map_err(ArenaError::new)
}
