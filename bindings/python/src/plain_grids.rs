//! The everyday input of `solve`: classic 9x9 puzzles as lines of digits, or as lists of rows.
//!
//! Reading one in full, and making a `Puzzle` of it, costs many times what solving it does. So these go straight to
//! bytes and back. Anything else, and anything damaged, is left to the ordinary reader.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};
use sudoku_arena::plain_givens;

pub(crate) const CELLS: usize = 81;

/// Puzzles with a byte for each cell, and the form that their solutions are to take.
#[pyclass(frozen)]
pub(crate) struct PlainGrids {
    pub(crate) givens: Vec<[u8; CELLS]>,
    as_rows: bool,
}

#[pymethods]
impl PlainGrids {
    /// The puzzles of a line, a grid, a list of lines or a list of grids, if it is one of those.
    #[staticmethod]
    fn of(source: &Bound<'_, PyAny>) -> Option<Self> {
        if let Some(givens) = line(source) {
            return Some(Self { givens: vec![givens], as_rows: false });
        } else if let Some(givens) = grid(source) {
            return Some(Self { givens: vec![givens], as_rows: true });
        }
        let items = source.cast::<PyList>().ok()?;
        let as_rows = !items.iter().next()?.is_instance_of::<PyString>();
        let givens = items.iter().map(|item| if as_rows { grid(&item) } else { line(&item) }).collect::<Option<_>>()?;
        Some(Self { givens, as_rows })
    }

    fn __len__(&self) -> usize {
        self.givens.len()
    }
}

impl PlainGrids {
    /// A solution in the form of the puzzles. One that is all zeros is missing, and becomes `None`.
    pub(crate) fn spell<'py>(&self, python: Python<'py>, solution: &[u8; CELLS]) -> PyResult<Bound<'py, PyAny>> {
        if solution[0] == 0 {
            Ok(python.None().into_bound(python))
        } else if self.as_rows {
            let rows = solution.chunks(9).map(|row| PyList::new(python, row.iter().map(|&digit| i32::from(digit))));
            Ok(PyList::new(python, rows.collect::<PyResult<Vec<_>>>()?)?.into_any())
        } else {
            let text = solution.map(|digit| digit | b'0');
            Ok(PyString::new(python, str::from_utf8(&text).expect("digits are ASCII")).into_any())
        }
    }
}

fn line(source: &Bound<'_, PyAny>) -> Option<[u8; CELLS]> {
    plain_givens(source.cast::<PyString>().ok()?.to_str().ok()?)
}

fn grid(source: &Bound<'_, PyAny>) -> Option<[u8; CELLS]> {
    let mut givens = [0; CELLS];
    for (digits, row) in givens.chunks_mut(9).zip(nine_items(source)?) {
        for (digit, cell) in digits.iter_mut().zip(nine_items(&row)?) {
            *digit = cell.cast_exact::<PyInt>().ok()?.extract::<u8>().ok().filter(|&digit| digit <= 9)?;
        }
    }
    Some(givens)
}

fn nine_items<'a, 'py>(source: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyList>> {
    source.cast::<PyList>().ok().filter(|list| list.len() == 9)
}
