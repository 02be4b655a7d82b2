//! The native side of `read`: puzzles from text, files and the bytes of arrays.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use sudoku_arena::{Board, ReadError, ReadOptions, Reading, Rules, Shape};

use crate::puzzle::Puzzle;
use crate::{Cancel, exception, value_error};

/// The options that steer reading.
#[pyclass(frozen)]
pub(crate) struct Reader {
    options: ReadOptions,
    /// The size of board that the caller's box makes.
    #[pyo3(get)]
    size: Option<usize>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        shape: Option<&str>,
        rules: &str,
        alphabet: Option<&str>,
        column: Option<&str>,
        strict: bool,
        lenient: bool,
    ) -> PyResult<Self> {
        let shape: Option<Shape> = shape.map(str::parse).transpose().map_err(value_error)?;
        let mut options = ReadOptions::new().with_rules(rules).map_err(exception)?;
        if let Some(shape) = shape {
            options = options.with_shape(shape);
        }
        if let Some(alphabet) = alphabet {
            options = options.with_alphabet(alphabet).map_err(exception)?;
        }
        if let Some(column) = column {
            options = options.with_column(column);
        }
        if strict {
            options = options.strict();
        } else if lenient {
            options = options.lenient();
        }
        Ok(Self { options, size: shape.map(Shape::size) })
    }

    fn read_text(&self, python: Python<'_>, text: &str) -> PyResult<Vec<Puzzle>> {
        puzzles_of(python, python.detach(|| self.options.read_text(text)), None)
    }

    fn read_file(&self, python: Python<'_>, path: PathBuf, cancel: &Cancel) -> PyResult<Vec<Puzzle>> {
        puzzles_of(python, cancel.run(python, || self.options.read_file(&path)), Some(&path))
    }

    /// Reads a text, or the file or built-in set that it names.
    fn read_argument(&self, python: Python<'_>, typed: &str, cancel: Option<&Cancel>) -> PyResult<Vec<Puzzle>> {
        let read = || self.options.read_text_or_file(typed);
        puzzles_of(python, cancel.map_or_else(read, |cancel| cancel.run(python, read)), Some(Path::new(typed)))
    }

    /// Reads puzzles from a byte for each cell. Each puzzle has `cells` cells.
    fn read_cells(&self, givens: &[u8], cells: usize) -> PyResult<Vec<Puzzle>> {
        let rules = self.rules_for(cells)?;
        let board = |givens| Board::new(rules.clone(), givens).map(Puzzle::from).map_err(value_error);
        givens.chunks(cells).map(board).collect()
    }

    /// The same puzzle under these options.
    fn adapt(&self, python: Python<'_>, puzzle: Py<Puzzle>) -> PyResult<Py<Puzzle>> {
        if self.options == ReadOptions::new() {
            return Ok(puzzle);
        }
        let again = self.read_text(python, &puzzle.get().0.to_json())?.pop();
        Py::new(python, again.expect("a reader gives an error where it finds no puzzle"))
    }
}

impl Reader {
    pub(crate) fn rules_for(&self, cells: usize) -> PyResult<Rules> {
        self.options.rules_of_size(cells.isqrt()).map_err(exception)
    }
}

/// The puzzles that were read, after a Python warning for whatever was passed over.
pub(crate) fn puzzles_of(
    python: Python<'_>,
    read: Result<Reading, ReadError>,
    path: Option<&Path>,
) -> PyResult<Vec<Puzzle>> {
    let error = match read {
        Ok(reading) => {
            for warning in reading.warnings {
                python.import("warnings")?.call_method1("warn", (warning,))?;
            }
            return Ok(reading.puzzles.into_iter().map(Puzzle).collect());
        }
        Err(error) => error,
    };
    // A file that cannot be opened is the `OSError` that Python would raise, with our message.
    let file = path.filter(|path| {
        let name = path.to_string_lossy();
        !name.starts_with('@') && error.to_string().starts_with(&format!("{name}: "))
    });
    match file.map(File::open) {
        Some(Err(cause)) => Err(io::Error::new(cause.kind(), error.to_string()).into()),
        _ => Err(value_error(error)),
    }
}
