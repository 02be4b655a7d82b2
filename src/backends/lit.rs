//! The literals of the two clause learners, numbered so that they can index a table.

use std::ops::Not;

/// A variable or its negation. Variable `v`, counted from 0, has the literals `2v` and `2v + 1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    pub(super) fn new(variable: usize, is_positive: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!is_positive))
    }

    pub(super) fn positive(variable: usize) -> Self {
        Self::new(variable, true)
    }

    pub(super) fn from_dimacs(literal: i32) -> Self {
        Self::new(literal.unsigned_abs() as usize - 1, literal > 0)
    }

    pub(crate) fn to_dimacs(self) -> i32 {
        let number = self.variable() as i32 + 1;
        if self.is_positive() { number } else { -number }
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table that has an entry for each literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
