//! Counts and estimates, which go to Python as the JSON of their command.

use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::task::Task;
use crate::{Cancel, value_error};

/// A list of each puzzle's count.
#[pyfunction]
pub(crate) fn count(
    python: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    estimate: bool,
    task: &Task,
    cancel: &Cancel,
) -> PyResult<String> {
    let task = task.for_solvers(&[]);
    let count = if estimate { sudoku_arena::estimate } else { sudoku_arena::count };
    let counts: Vec<_> =
        cancel.run(python, || puzzles.iter().map(|puzzle| count(puzzle.get().0.board(), &task)).collect());
    serde_json::to_string(&counts).map_err(value_error)
}
