//! One row of a linear program: an equation or an inequality over weighted variables.

use super::choice_variables::Choices;
use crate::model::Cell;

/// Weighted variables that add up to `bound`, or to no more than it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Row {
    /// Each variable with its weight.
    pub(crate) terms: Vec<(usize, i64)>,
    /// Whether it is an equation.
    pub(crate) exact: bool,
    pub(crate) bound: i64,
}

impl Row {
    /// A row in which each of these choices has the weight 1.
    pub(super) fn of(choices: impl IntoIterator<Item = usize>, exact: bool, bound: i64) -> Self {
        Self { terms: choices.into_iter().map(|choice| (choice, 1)).collect(), exact, bound }
    }

    /// The row that forces a choice on or off.
    pub(crate) fn pin(choice: usize, on: bool) -> Self {
        Self::of([choice], true, on.into())
    }

    /// The row that keeps one variable at or below the sum of others.
    pub(super) fn at_most_sum_of(variable: usize, others: impl Iterator<Item = usize>) -> Self {
        Self {
            terms: [(variable, 1)].into_iter().chain(others.map(|other| (other, -1))).collect(),
            exact: false,
            bound: 0,
        }
    }

    /// The row that makes the digits of these cells, each times its weight, add up to `total`.
    pub(super) fn weighted_sum(choices: &Choices, cells: impl Iterator<Item = (Cell, i64)>, total: i64) -> Self {
        let mut row = Self::of([], true, total);
        for (cell, weight) in cells {
            row.bound -= weight * i64::from(choices.settled(cell));
            row.terms
                .extend(choices.of_cell(cell).map(|choice| (choice, weight * i64::from(choices.list()[choice].1))));
        }
        row
    }

    /// Whether the row has no terms and zero breaks it, so that the program has no solution.
    pub(crate) fn is_infeasible(&self) -> bool {
        self.terms.is_empty() && (self.bound < 0 || self.exact && self.bound != 0)
    }
}
