//! `sudoku_arena._native`: the library's public API, as plainly as Python can take it.
//!
//! The package's own calls are in Python, in `python/sudoku_arena`, and `_native.pyi` there has the types of these.
//! Each call that can take long releases the GIL, and takes a [`Cancel`] by which Ctrl-C stops it.

mod comparing;
mod counting;
mod generating;
mod logic;
mod plain_grids;
mod puzzle;
mod reading;
mod sets;
mod solving;
mod task;
mod tracing;

use std::ffi::OsString;
use std::fmt::Display;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use sudoku_arena::ArenaError;

/// A switch that stops the calls which were given it.
#[pyclass(frozen)]
#[derive(Default)]
struct Cancel(sudoku_arena::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn cancel(&self) {
        self.0.cancel();
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Cancel {
    /// Does `work` without the GIL, until it ends or this switch stops it.
    fn run<T: Send>(&self, python: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
        python.detach(|| self.0.scope(work))
    }
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The exception for a request that cannot be met.
fn exception(error: ArenaError) -> PyErr {
    if error.is_out_of_time() { PyTimeoutError::new_err(error.to_string()) } else { value_error(error) }
}

/// Runs the `sudoku-arena` program with these arguments, and gives its exit code. `program` is the command by which it
/// starts its workers.
#[pyfunction]
fn run_program(python: Python<'_>, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| sudoku_arena::cli::main_within(program, arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("STATUSES", solving::STATUSES.map(sudoku_arena::Status::word))?;
    module.add_class::<Cancel>()?;
    module.add_class::<comparing::Benchmark>()?;
    module.add_class::<comparing::Comparison>()?;
    module.add_class::<generating::Recipe>()?;
    module.add_class::<plain_grids::PlainGrids>()?;
    module.add_class::<puzzle::Puzzle>()?;
    module.add_class::<reading::Reader>()?;
    module.add_class::<sets::Batch>()?;
    module.add_class::<sets::Classes>()?;
    module.add_class::<solving::Solver>()?;
    module.add_class::<task::Task>()?;
    module.add_class::<tracing::Trace>()?;
    module.add_function(wrap_pyfunction!(counting::count, module)?)?;
    module.add_function(wrap_pyfunction!(logic::explain, module)?)?;
    module.add_function(wrap_pyfunction!(logic::rate, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
