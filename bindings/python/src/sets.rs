//! The native side of `canonical`, `distinct`, `without` and `isomorphs`.

use std::collections::HashSet;
use std::fmt::Display;

use pyo3::prelude::*;
use sudoku_arena::Board;

use crate::puzzle::Puzzle;
use crate::reading::Reader;
use crate::value_error;

/// A canonical hash, as it passes through Python.
type Hash = [u8; size_of::<u128>()];

/// Consecutive puzzles of a set, which are a few milliseconds of work.
#[pyclass(frozen)]
pub(crate) struct Batch {
    puzzles: Vec<sudoku_arena::Puzzle>,
    /// The index of the first in the whole set.
    first: u64,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(puzzles: Vec<Py<Puzzle>>, first: u64) -> Self {
        Self { puzzles: puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect(), first }
    }

    /// Puzzles from a byte for each cell. Each puzzle has `cells` cells.
    #[staticmethod]
    fn of_cells(python: Python<'_>, reader: &Reader, givens: &[u8], cells: usize, first: u64) -> PyResult<Self> {
        let rules = reader.rules_for(cells)?;
        let puzzle = |givens| Board::new(rules.clone(), givens).map(Into::into).map_err(value_error);
        Ok(Self { puzzles: python.detach(|| givens.chunks(cells).map(puzzle).collect::<PyResult<_>>())?, first })
    }

    /// The canonical hashes, one after the other.
    fn hashes(&self, python: Python<'_>) -> PyResult<Vec<u8>> {
        let hashes = self.each(python, |puzzle, _| puzzle.board().canonical_hash().map(u128::to_le_bytes))?;
        Ok(hashes.into_flattened())
    }

    fn canonical(&self, python: Python<'_>) -> PyResult<Self> {
        Ok(Self { puzzles: self.each(python, |puzzle, _| puzzle.canonical())?, first: self.first })
    }

    /// The same isomorphs as the command makes under this seed.
    fn isomorphs(&self, python: Python<'_>, count: u64, seed: u64) -> PyResult<Self> {
        let of_each = self.each(python, |puzzle, index| {
            (0..count).map(|copy| puzzle.isomorph(seed, index * count + copy)).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(Self { puzzles: of_each.into_iter().flatten().collect(), first: self.first * count })
    }

    fn puzzles(&self) -> Vec<Puzzle> {
        self.puzzles.iter().cloned().map(Puzzle).collect()
    }

    /// A byte for each cell of each puzzle.
    fn cells(&self) -> Vec<u8> {
        self.puzzles.iter().map(|puzzle| puzzle.board().givens()).collect::<Vec<_>>().concat()
    }
}

impl Batch {
    /// Does `work` on each puzzle and its index, without the GIL. An error names that index.
    fn each<T: Send, E: Display>(
        &self,
        python: Python<'_>,
        work: impl Fn(&sudoku_arena::Puzzle, u64) -> Result<T, E> + Sync,
    ) -> PyResult<Vec<T>> {
        let named = |(puzzle, index)| {
            work(puzzle, index).map_err(|cause| value_error(format!("the puzzle at index {index}: {cause}")))
        };
        python.detach(|| self.puzzles.iter().zip(self.first..).map(named).collect())
    }
}

/// A set of classes of isomorphs. Its methods take the hashes of a batch, and give a byte of 0 or 1 for each.
#[pyclass]
#[derive(Default)]
pub(crate) struct Classes(HashSet<Hash>);

#[pymethods]
impl Classes {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Adds the classes, and says which were new.
    fn add(&mut self, hashes: &[u8]) -> Vec<u8> {
        hashes.as_chunks().0.iter().map(|&hash| u8::from(self.0.insert(hash))).collect()
    }

    /// Says which of the classes are not in the set.
    fn lack(&self, hashes: &[u8]) -> Vec<u8> {
        hashes.as_chunks().0.iter().map(|hash: &Hash| u8::from(!self.0.contains(hash))).collect()
    }
}
