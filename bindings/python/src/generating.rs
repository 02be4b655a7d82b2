//! The native side of `generate`.

use pyo3::prelude::*;
use sudoku_arena::{ArenaError, Shape};

use crate::puzzle::Puzzle;
use crate::task::Task;
use crate::{Cancel, exception, value_error};

/// What kind of puzzle to make, and under which seed.
#[pyclass(frozen)]
pub(crate) struct Recipe {
    recipe: sudoku_arena::Recipe,
    seed: u64,
}

#[pymethods]
impl Recipe {
    #[new]
    fn new(
        shape: &str,
        rules: &str,
        symmetry: &str,
        solutions: &str,
        givens: Option<usize>,
        task: &Task,
    ) -> PyResult<Self> {
        let shape: Shape = shape.parse().map_err(value_error)?;
        let named = || -> Result<_, ArenaError> {
            sudoku_arena::Recipe::new(shape).with_rules(rules)?.with_symmetry(symmetry)?.with_solutions(solutions)
        };
        let mut recipe = named().map_err(exception)?.with_timeout(task.timeout.unwrap_or(std::time::Duration::MAX));
        if let Some(givens) = givens {
            recipe = recipe.with_givens(givens);
        }
        Ok(Self { recipe, seed: task.seed })
    }

    /// The same recipe, for puzzles with a rating in this range that need these techniques.
    fn demanding(&self, rating: Option<&str>, needs: &str) -> PyResult<Self> {
        let mut recipe = self.recipe.clone();
        if let Some(range) = rating {
            recipe = recipe.with_rating(range).map_err(exception)?;
        }
        for technique in needs.split(',').filter(|name| !name.is_empty()) {
            recipe = recipe.with_need(technique).map_err(exception)?;
        }
        Ok(Self { recipe, seed: self.seed })
    }

    /// The puzzles with the numbers from `start` up to `stop`.
    fn generate(&self, python: Python<'_>, start: u64, stop: u64, cancel: &Cancel) -> PyResult<Vec<Puzzle>> {
        let make = || self.recipe.generate(self.seed, start..stop).map(|made| made.map(Puzzle::from)).collect();
        cancel.run::<Result<_, _>>(python, make).map_err(exception)
    }
}
