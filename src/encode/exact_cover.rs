//! A board as an exact cover problem: pick rows so that each column is covered once.
//!
//! A row is a choice, and a column is a group of choices. A cage's sum adds a row for each set of digits
//! that reaches it. That row covers the cage's columns for the digits outside the set, which leaves
//! just the digits inside it for the cage's cells. A table adds optional columns, each of which holds a digit of one
//! cell and the digits of the other that do not go with it. A regular constraint adds a row for each edge of its graph,
//! and an equation is the graph of its running totals.

use super::choice_variables::{Choices, GroupKind};
use crate::model::{Budget, Digits, Edge, ModelError, Primitive, Regular, Table};
use crate::support::deadline::Deadline;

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
    /// The edges that one cell's digit chooses among, in a graph of the rule with this index. One of them is taken.
    Layer(usize),
}

impl Column {
    /// Whether it must be covered. The others may stay uncovered.
    pub(crate) fn is_required(self) -> bool {
        !matches!(self, Self::Group(kind) if !kind.is_required())
    }
}

/// The matrix, column by column. Row `c` is choice `c`, and the rows for sets of digits and for edges follow.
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
                Primitive::Regular(graph) => cover.add_path(choices, graph, relation.rule)?,
                Primitive::Linear(equation) => {
                    let running_totals = equation.to_regular(choices.digits(), &cover.budget)?;
                    cover.add_path(choices, &running_totals, relation.rule)?;
                }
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

    /// Picks an edge in each layer. Optional columns keep it from any digit that it lacks, and from any edge of the layer
    /// before that ends elsewhere: there are two for each bit in which the numbers of the two nodes could differ.
    fn add_path(&mut self, choices: &Choices, graph: &Regular, rule: usize) -> Result<(), ModelError> {
        const EXCLUSIVE: Column = Column::Group(GroupKind::Pair);
        let mut before = Vec::new();
        let mut leaving = vec![Digits::NONE; graph.nodes];
        for (layer, &cell) in graph.usable_layers(choices.digits()).into_iter().zip(&graph.cells) {
            let edges: Vec<_> = (self.rows..).zip(layer).collect();
            self.rows += edges.len();
            self.add(Column::Layer(rule), rows_where(&edges, |_| true))?;
            for (_, edge) in &edges {
                leaving[edge.from as usize] |= edge.digits;
            }
            for choice in choices.of_cell(cell) {
                let digit = choices.list()[choice].1;
                // This column is redundant. It strikes the digit as soon as the path has no way on with it.
                let dead_ends = rows_where(&before, |edge| !leaving[edge.to as usize].contains(digit));
                self.add(EXCLUSIVE, dead_ends.chain([choice]))?;
                self.add(EXCLUSIVE, rows_where(&edges, |edge| !edge.digits.contains(digit)).chain([choice]))?;
            }
            let differing_bits = edges.windows(2).fold(0, |bits, pair| bits | (pair[0].1.from ^ pair[1].1.from));
            for mask in (0..u32::BITS).map(|bit| 1 << bit).filter(|mask| differing_bits & mask != 0) {
                for value in [0, mask] {
                    let arriving = rows_where(&before, |edge| edge.to & mask == value);
                    self.add(EXCLUSIVE, arriving.chain(rows_where(&edges, |edge| edge.from & mask != value)))?;
                }
            }
            before = edges;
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

/// The rows of those edges that pass a test.
fn rows_where(edges: &[(usize, Edge)], passes: impl Fn(&Edge) -> bool) -> impl Iterator<Item = usize> {
    edges.iter().filter(move |(_, edge)| passes(edge)).map(|&(row, _)| row)
}
