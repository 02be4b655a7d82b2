//! A board as an exact cover problem: pick rows so that each column is covered once.
//!
//! A row is a choice, and a column is a group of choices. A cage's sum adds a row for each set of digits
//! that reaches it. That row covers the cage's columns for the digits outside the set, which leaves
//! just the digits inside it for the cage's cells. A table adds optional columns, each of which holds a digit of one
//! cell and the digits of the other that do not go with it.

use super::choice_variables::{Choices, GroupKind};
use crate::deadline::Deadline;
use crate::model::{Budget, Digits, ModelError, Primitive, Table};

/// Sums with more sets of digits than this are not listed.
const MOST_SETS: usize = 10_000;

/// An entry of the matrix becomes a node with six links, which counts as this many entries against the budget.
const COST_OF_AN_ENTRY: usize = 4;

/// What a column stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Column {
    /// A group of choices.
    Group(GroupKind),
    /// A column of this cage's sum. One such column picks the cage's set of digits. The others, one for each digit, say
    /// that the digit is either placed in the cage or not in the set.
    Sum(usize),
}

impl Column {
    /// Whether it must be covered. The others may stay uncovered.
    pub(crate) fn is_required(self) -> bool {
        !matches!(self, Self::Group(kind) if !kind.is_required())
    }
}

/// The matrix, column by column. Row `c` is choice `c`, and the rows for sets of digits follow.
#[derive(Debug)]
pub(crate) struct Cover {
    pub(crate) rows: usize,
    /// Each column, with the number of rows that cover it.
    pub(crate) columns: Vec<(Column, usize)>,
    /// Those rows, one column after another.
    pub(crate) entries: Vec<usize>,
    budget: Budget,
}

impl Cover {
    /// The matrix of a board whose relations are all tables. Exact cover cannot say the others.
    pub(crate) fn new(choices: &Choices, deadline: Deadline) -> Result<Self, ModelError> {
        let model = choices.model;
        let budget = super::budget(model, deadline);
        let mut cover = Self { rows: choices.list().len(), columns: Vec::new(), entries: Vec::new(), budget };
        let mut sets_of_cage = Vec::new();
        for (index, cage) in model.cages().iter().enumerate() {
            let mut sets = Vec::new();
            if let Some(sum) = choices.sum(cage) {
                if !sum.for_each_set(MOST_SETS, |set| sets.push((cover.rows + sets.len(), set))) {
                    return Err(ModelError::TooLarge);
                }
                cover.rows += sets.len();
                cover.add(Column::Sum(index), sets.iter().map(|&(row, _)| row))?;
            }
            sets_of_cage.push(sets);
        }
        choices.try_for_each_group(|kind, group| match kind {
            GroupKind::Cage(cage, digit) if !sets_of_cage[cage].is_empty() => {
                let without = sets_of_cage[cage].iter().filter(|(_, set)| !set.contains(digit)).map(|&(row, _)| row);
                cover.add(Column::Sum(cage), group.iter().copied().chain(without))
            }
            _ => cover.add(Column::Group(kind), group.iter().copied()),
        })?;
        for relation in model.relations() {
            match &relation.primitive {
                Primitive::Table(table) => cover.add_table(choices, table)?,
                Primitive::Linear(_) | Primitive::Regular(_) => unreachable!("the solver's abilities refuse these"),
            }
        }
        Ok(cover)
    }

    fn add_table(&mut self, choices: &Choices, table: &Table) -> Result<(), ModelError> {
        let [first, second] = table.cells;
        for choice in choices.of_cell(first) {
            let rivals: Digits = choices.digits()[second] - table.partners(0, choices.list()[choice].1);
            self.add(Column::Group(GroupKind::Pair), choices.among(second, rivals).chain([choice]))?;
        }
        Ok(())
    }

    fn add(&mut self, column: Column, rows: impl Iterator<Item = usize>) -> Result<(), ModelError> {
        let before = self.entries.len();
        self.entries.extend(rows);
        self.columns.push((column, self.entries.len() - before));
        self.budget.allow(COST_OF_AN_ENTRY * (self.entries.len() + self.columns.len()))
    }
}
