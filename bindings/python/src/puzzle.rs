//! `Puzzle`, the one native class that users hold.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyType;
use sudoku_arena::{Board, ModelFormat, ReadOptions, export_model};

use crate::reading::puzzles_of;
use crate::{exception, value_error};

/// A board with any rules, and what its file says about it. It prints as one line that reads back as the same board.
#[pyclass(frozen, module = "sudoku_arena")]
pub(crate) struct Puzzle(pub(crate) sudoku_arena::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(python: Python<'_>, text: &str) -> PyResult<Self> {
        let puzzles = puzzles_of(python, ReadOptions::new().read_text(text), None)?;
        let several = |puzzles: Vec<_>| value_error(format!("this text has {} puzzles; use `read`", puzzles.len()));
        let [only] = <[_; 1]>::try_from(puzzles).map_err(several)?;
        Ok(only)
    }

    /// The number of rows, of columns and of digits.
    #[getter]
    fn size(&self) -> usize {
        self.0.board().size()
    }

    /// The givens as a new list of rows, with 0 for a blank.
    #[getter]
    fn grid(&self) -> Vec<Vec<u32>> {
        self.rows_of(self.0.board().givens())
    }

    /// Its name or title, if its file gives one.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// The other columns or fields beside it, such as `source` and `rating`, as text by name.
    #[getter]
    fn fields(&self) -> BTreeMap<String, String> {
        self.0.fields().clone()
    }

    /// The solution that its file states, as a list of rows. Nothing has checked it.
    #[getter]
    fn stated_solution(&self) -> Option<Vec<Vec<u32>>> {
        self.0.stated_solution().map(|grid| self.rows_of(grid))
    }

    /// Raises a `ValueError` that says what is wrong, unless these rows of digits solve the puzzle.
    fn check(&self, rows: Vec<Vec<u8>>) -> PyResult<()> {
        if let Some(row) = rows.iter().find(|row| row.len() != self.size()) {
            return Err(value_error(format!("it has a row of {} cells, and not of {}", row.len(), self.size())));
        }
        self.0.board().check(&rows.concat()).map_err(value_error)
    }

    /// Its model for another solver, as "dimacs", "lp" or "minizinc", or as "dzn" the data for a model of your own.
    fn export(&self, python: Python<'_>, format: &str) -> PyResult<String> {
        let format = match format {
            "dimacs" => ModelFormat::Dimacs,
            "lp" => ModelFormat::Lp,
            "minizinc" => ModelFormat::MiniZinc,
            "dzn" => ModelFormat::Dzn,
            _ => return Err(value_error(format!("a model is `dimacs`, `lp`, `minizinc` or `dzn`, not `{format}`"))),
        };
        python.detach(|| export_model(self.0.board(), format)).map_err(exception)
    }

    /// Its puzzle JSON, which holds any board.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A drawing of the puzzle, filled in with a digit for each cell if they are given.
    #[pyo3(signature = (cells = None))]
    fn to_svg(&self, cells: Option<Vec<u8>>) -> String {
        self.0.to_svg(cells.as_deref())
    }

    /// The drawing for a notebook. It gets a fixed size, since it would otherwise fill the notebook's width.
    fn _repr_svg_(&self) -> String {
        self.to_svg(None).replacen("<svg ", "<svg width=\"360\" height=\"360\" style=\"background:white\" ", 1)
    }

    /// A grid as one line, in the symbols that the puzzle is written in.
    fn _spell(&self, cells: &[u8]) -> String {
        self.0.spell(cells)
    }

    fn __str__(&self) -> String {
        self.0.board().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Puzzle('{}')", self.0.board())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.board() == other.0.board()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.board().givens().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, python: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (python.get_type::<Self>(), (self.to_json(),))
    }
}

impl Puzzle {
    /// Splits cells into rows. The digits become `u32`, since Python would get a list of `u8` as `bytes`.
    fn rows_of(&self, cells: &[u8]) -> Vec<Vec<u32>> {
        cells.chunks(self.size()).map(|row| row.iter().copied().map(u32::from).collect()).collect()
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self(board.into())
    }
}
