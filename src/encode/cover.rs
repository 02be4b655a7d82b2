//! A board as an exact cover problem: pick rows so that each column is covered once.
//!
//! A row is a choice, and a column is a group of choices. A cage's sum adds a row for each set of digits
//! that reaches it. That row covers the cage's columns for the digits outside the set, which leaves
//! just the digits inside it for the cage's cells.

use super::{Choices, Kind};

/// Sums with more sets of digits than this are not listed.
const MOST_SETS: usize = 10_000;

/// What a column stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Column {
    /// A group of choices.
    Group(Kind),
    /// This cage takes one set of digits, or each of its digits is either placed or outside the set.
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
}

impl Cover {
    /// The matrix, unless some cage has too many ways to reach its sum.
    pub(crate) fn new(choices: &Choices) -> Option<Self> {
        let mut cover = Self { rows: choices.list().len(), columns: Vec::new(), entries: Vec::new() };
        let mut sets_of_cage = Vec::new();
        for (index, cage) in choices.board.rules().cages().iter().enumerate() {
            let mut sets = Vec::new();
            if let Some(sum) = choices.sum(cage) {
                sum.for_each_set(MOST_SETS, |set| sets.push((cover.rows + sets.len(), set))).then_some(())?;
                cover.rows += sets.len();
                cover.add(Column::Sum(index), sets.iter().map(|&(row, _)| row));
            }
            sets_of_cage.push(sets);
        }
        choices.for_each_group(|kind, group| match kind {
            Kind::Cage(cage, digit) if !sets_of_cage[cage].is_empty() => {
                let without = sets_of_cage[cage].iter().filter(|(_, set)| !set.contains(digit)).map(|&(row, _)| row);
                cover.add(Column::Sum(cage), group.iter().copied().chain(without));
            }
            _ => cover.add(Column::Group(kind), group.iter().copied()),
        });
        Some(cover)
    }

    fn add(&mut self, column: Column, rows: impl Iterator<Item = usize>) {
        let before = self.entries.len();
        self.entries.extend(rows);
        self.columns.push((column, self.entries.len() - before));
    }
}
