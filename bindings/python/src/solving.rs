//! The native side of `solve`: solves some of the puzzles, and puts every grid through the checker.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudoku_arena::{Board, Outcome, Status, solve_grids};

use crate::puzzle::Puzzle;
use crate::reading::Reader;
use crate::task::Task;
use crate::{Cancel, exception, value_error};

/// The statuses, each of which goes to Python as its index here.
pub(crate) const STATUSES: [Status; 7] = [
    Status::Unique,
    Status::Multiple,
    Status::Solved,
    Status::Unsolvable,
    Status::Timeout,
    Status::Unsupported,
    Status::Failed,
];

type Bytes<'py> = Bound<'py, PyBytes>;

/// A built-in solver with its task.
#[pyclass(frozen)]
pub(crate) struct Solver {
    name: String,
    solver: Box<dyn sudoku_arena::Solver>,
    task: sudoku_arena::Task,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(name: String, task: &Task) -> PyResult<Self> {
        let solver = sudoku_arena::solver(&name).map_err(value_error)?;
        Ok(Self { task: task.for_solvers(std::slice::from_ref(&solver)), solver, name })
    }

    /// Each puzzle's status code, count and first solution.
    fn solve(&self, python: Python<'_>, puzzles: Vec<Py<Puzzle>>, cancel: &Cancel) -> Vec<(u8, u64, Option<Vec<u8>>)> {
        cancel.run(python, || {
            let boards: Vec<Board> = puzzles.iter().map(|puzzle| puzzle.get().0.board().clone()).collect();
            let checked = |(board, outcome): (&Board, &Outcome)| match outcome.solution() {
                Some(grid) if board.check(grid).is_err() => (code_of(Status::Failed), 0, None),
                grid => (code_of(outcome.status()), outcome.count(), grid.map(Vec::from)),
            };
            boards.iter().zip(&self.solver.solve_batch(&boards, &self.task)).map(checked).collect()
        })
    }

    /// Solves puzzles that come as a byte for each cell. It gives the status codes, counts and solutions as the bytes
    /// of three arrays. A missing solution is all zeros.
    fn solve_cells<'py>(
        &self,
        python: Python<'py>,
        reader: &Reader,
        givens: &[u8],
        cells: usize,
        cancel: &Cancel,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let rules = reader.rules_for(cells)?;
        let solved = cancel.run(python, || solve_grids(&self.name, &rules, givens, &self.task)).map_err(exception)?;
        let codes: Vec<u8> = solved.statuses().iter().copied().map(code_of).collect();
        let counts: Vec<[u8; 8]> = solved.counts().iter().map(|count| count.to_ne_bytes()).collect();
        let bytes = |bytes| PyBytes::new(python, bytes);
        Ok((bytes(&codes[..]), bytes(counts.as_flattened()), bytes(solved.solutions())))
    }
}

fn code_of(status: Status) -> u8 {
    STATUSES.iter().position(|&known| known == status).unwrap_or(STATUSES.len() - 1) as u8
}
