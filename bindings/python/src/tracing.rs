//! The native side of `trace`.

use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::task::Task;
use crate::{Cancel, exception, value_error};

#[pyclass(frozen)]
pub(crate) struct Trace(sudoku_arena::Trace);

#[pymethods]
impl Trace {
    #[new]
    fn new(
        python: Python<'_>,
        puzzle: &Puzzle,
        solvers: &str,
        task: &Task,
        most_steps: u32,
        cancel: &Cancel,
    ) -> PyResult<Self> {
        let solvers = sudoku_arena::solvers(solvers).map_err(value_error)?;
        let record = || sudoku_arena::record_trace(&puzzle.0, &solvers, &task.for_solvers(&solvers), most_steps);
        cancel.run(python, record).map(Self).map_err(exception)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn to_html(&self) -> String {
        self.0.to_html()
    }
}
