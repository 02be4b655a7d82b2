//! The native side of `solve`: solves some of the puzzles, and puts every grid through the checker.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudoku_arena::{Board, Outcome, Rules, Shape, SolvedGrids, Status, solve_grids};

use crate::plain_grids::{CELLS, PlainGrids};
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

/// The most puzzles that are tried on the caller's thread, and the time that each gets there. Ctrl-C waits for both.
const MOST_TRIED_BRIEFLY: usize = 512;
const BRIEF_TIME: Duration = Duration::from_micros(250);

/// The puzzles that are kept with the answers, for a notebook to draw.
const MOST_SHOWN: usize = 64;

type Bytes<'py> = Bound<'py, PyBytes>;

/// The solutions, counts and status codes, and then the cells of the first few puzzles and of their solutions.
type PlainAnswers<'py> = (Vec<Bound<'py, PyAny>>, Vec<u64>, Bytes<'py>, Bytes<'py>, Bytes<'py>);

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

    /// Solves some of the plain puzzles.
    fn solve_plain<'py>(
        &self,
        python: Python<'py>,
        grids: &PlainGrids,
        start: usize,
        stop: usize,
        cancel: &Cancel,
    ) -> PyResult<PlainAnswers<'py>> {
        let givens = grids.givens[start..stop].as_flattened();
        let solved = cancel.run(python, || self.solve_classic(givens, &self.task))?;
        without_collecting(python, || plain_answers(python, grids, givens, &solved))
    }

    /// Solves a few plain puzzles with no thread to wait on, unless that would keep Ctrl-C waiting. Only the vector
    /// kernel reads the clock often enough for this.
    fn solve_briefly<'py>(&self, python: Python<'py>, grids: &PlainGrids) -> PyResult<Option<PlainAnswers<'py>>> {
        if grids.givens.len() > MOST_TRIED_BRIEFLY || !["auto", "simd"].contains(&self.name.as_str()) {
            return Ok(None);
        }
        let task = self.task.with_timeout(self.task.timeout().unwrap_or(BRIEF_TIME).min(BRIEF_TIME));
        let givens = grids.givens.as_flattened();
        let solved = python.detach(|| self.solve_classic(givens, &task))?;
        let is_done = !solved.statuses().contains(&Status::Timeout);
        is_done.then(|| plain_answers(python, grids, givens, &solved)).transpose()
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

impl Solver {
    fn solve_classic(&self, givens: &[u8], task: &sudoku_arena::Task) -> PyResult<SolvedGrids> {
        solve_grids(&self.name, &Rules::classic(Shape::CLASSIC), givens, task).map_err(exception)
    }
}

fn plain_answers<'py>(
    python: Python<'py>,
    grids: &PlainGrids,
    givens: &[u8],
    solved: &SolvedGrids,
) -> PyResult<PlainAnswers<'py>> {
    let solutions = solved.solutions().as_chunks().0.iter().map(|solution| grids.spell(python, solution));
    let codes: Vec<u8> = solved.statuses().iter().copied().map(code_of).collect();
    let first_few = |cells: &[u8]| PyBytes::new(python, &cells[..cells.len().min(MOST_SHOWN * CELLS)]);
    let (solutions, counts) = (solutions.collect::<PyResult<_>>()?, solved.counts().to_vec());
    Ok((solutions, counts, PyBytes::new(python, &codes), first_few(givens), first_few(solved.solutions())))
}

/// Pauses Python's garbage collector, whose scans of many new lists would take longer than making them.
fn without_collecting<T>(python: Python<'_>, make: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let collector = python.import("gc")?;
    if !collector.call_method0("isenabled")?.is_truthy()? {
        return make();
    }
    collector.call_method0("disable")?;
    let made = make();
    collector.call_method0("enable")?;
    made
}

fn code_of(status: Status) -> u8 {
    STATUSES.iter().position(|&known| known == status).unwrap_or(STATUSES.len() - 1) as u8
}
