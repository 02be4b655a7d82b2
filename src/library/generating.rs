//! The public methods of [`Recipe`], by which a program generates puzzles.

use std::ops::Range;
use std::time::Duration;

use super::error::ArenaError;
use crate::board::Board;
use crate::generate::{self, GenerateError, Recipe, Solutions, Symmetry};
use crate::support::suggest;

impl Recipe {
    /// Adds rules by names with commas between, such as `killer,diagonal`. Cages and lines are drawn at random.
    pub fn with_rules(mut self, names: &str) -> Result<Self, ArenaError> {
        for name in names.split(',').filter(|name| !name.is_empty()) {
            self.rules.push(name.parse().map_err(ArenaError::new)?);
        }
        Ok(self)
    }

    /// Gives the pattern of givens a symmetry, such as `rotate-180` or `mirror`.
    pub fn with_symmetry(self, name: &str) -> Result<Self, ArenaError> {
        Ok(Self { symmetry: suggest::choose(name, Symmetry::NAMED).map_err(ArenaError::new)?, ..self })
    }

    /// Says how many solutions each puzzle has: `one`, `many`, `none`, or `any` for at least one.
    pub fn with_solutions(self, name: &str) -> Result<Self, ArenaError> {
        Ok(Self { solutions: suggest::choose(name, Solutions::NAMED).map_err(ArenaError::new)?, ..self })
    }

    /// Asks for exactly this many givens. Otherwise givens are taken away until no more can go.
    pub fn with_givens(self, givens: usize) -> Self {
        Self { givens: Some(givens), ..self }
    }

    /// Asks for a [rating](crate::rate): a range such as `4.0-5.0`, or `easy`, `medium`, `hard` or `diabolical`.
    pub fn with_rating(mut self, range: &str) -> Result<Self, ArenaError> {
        self.difficulty.rating = Some(range.parse().map_err(ArenaError::new)?);
        Ok(self)
    }

    /// Asks that each puzzle need a technique, such as `x-wing`. Without a rating, it needs nothing harder.
    pub fn with_need(mut self, technique: &str) -> Result<Self, ArenaError> {
        self.difficulty.needs.push(crate::logic::technique_named(technique).map_err(ArenaError::new)?);
        Ok(self)
    }

    /// Sets the time allowed for each puzzle, which is otherwise a minute.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(crate::support::duration::LONGEST), ..self }
    }

    /// The puzzles with these numbers under a seed. They are the ones that the command makes, on every platform.
    ///
    /// ```
    /// use sudoku_arena::{Recipe, Shape};
    ///
    /// let recipe = Recipe::new(Shape::new(2, 3)?).with_rules("killer")?;
    /// for board in recipe.generate(7, 0..2) {
    ///     assert!(!board?.rules().cages().is_empty());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&self, seed: u64, numbers: Range<u64>) -> impl Iterator<Item = Result<Board, ArenaError>> {
        generate::puzzles(self, seed, numbers).map(|made| {
            made.map_err(|error| match error {
                GenerateError::OutOfTime(_) => ArenaError::out_of_time(error),
                GenerateError::Impossible(_) => ArenaError::new(error),
            })
        })
    }
}
