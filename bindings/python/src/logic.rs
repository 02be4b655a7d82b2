//! Ratings and explanations, which go to Python as the JSON of their commands.

use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::task::Task;
use crate::{Cancel, value_error};

/// A list of each puzzle's rating.
#[pyfunction]
pub(crate) fn rate(python: Python<'_>, puzzles: Vec<Py<Puzzle>>, task: &Task, cancel: &Cancel) -> PyResult<String> {
    let rate = |puzzle: &Py<Puzzle>| sudoku_arena::rate(puzzle.get().0.board(), task.timeout);
    let ratings: Vec<_> = cancel.run(python, || puzzles.iter().map(rate).collect());
    serde_json::to_string(&ratings).map_err(value_error)
}

/// A puzzle's rating and steps as JSON, and a diagnosis if it has no solution or several.
#[pyfunction]
pub(crate) fn explain(
    python: Python<'_>,
    puzzle: &Puzzle,
    task: &Task,
    cancel: &Cancel,
) -> PyResult<(String, String, Option<String>)> {
    let explanation = cancel.run(python, || puzzle.0.explain(task.timeout));
    let rating = serde_json::to_string(explanation.rating()).map_err(value_error)?;
    let steps = serde_json::to_string(explanation.steps()).map_err(value_error)?;
    Ok((rating, steps, explanation.diagnosis().map(String::from)))
}
