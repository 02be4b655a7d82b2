//! The library's view of a finished comparison.

use std::fmt;

use super::{Report, terminal};
use crate::results::{Finding, Results, Standing, Summary};

/// What a comparison found. It prints as the table that `sudoku-arena compare` shows.
#[derive(Debug, Clone)]
pub struct Comparison(Summary);

impl Comparison {
    pub(crate) fn new(results: &Results) -> Self {
        Self(Report::new(results, None).summary)
    }

    /// Whether there is no finding: no solver was wrong or crashed, and none disputes another.
    pub fn agree(&self) -> bool {
        self.0.agree
    }

    /// What is amiss: up to a thousand findings of each kind for each solver.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// Each solver's figures over all the puzzles, in the order in which the solvers were given.
    pub fn solvers(&self) -> &[Standing] {
        &self.0.all.solvers
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::render(&self.0, false, None))
    }
}
