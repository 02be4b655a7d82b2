//! A clue: one use of a rule on a board, such as one thermometer, with its cells and its numbers.

use std::collections::HashSet;
use std::sync::Arc;

use super::data::Data;
use super::{Cell, Definition, Shape};

/// One use of a rule on a board, such as one thermometer. Puzzle files make these.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Clue {
    pub(crate) definition: &'static Definition,
    /// Its cells, in the order that the rule's [`Form`](super::Form) gives.
    pub(crate) cells: Vec<Cell>,
    /// The second list of a form that has two: an arrow's circle, or a clone's copy.
    pub(crate) second_cells: Vec<Cell>,
    /// Its numbers, as the rule's [`Number`](super::Number) describes them.
    pub(crate) values: Vec<u32>,
    /// What it says, if it is a rule as data.
    pub(super) data: Option<Arc<Data>>,
}

impl Clue {
    /// A clue with these cells and no number.
    pub(crate) fn new(definition: &'static Definition, cells: impl Into<Vec<Cell>>) -> Self {
        Self { definition, cells: cells.into(), second_cells: Vec::new(), values: Vec::new(), data: None }
    }

    pub(crate) fn with_values(self, values: impl IntoIterator<Item = u32>) -> Self {
        Self { values: values.into_iter().collect(), ..self }
    }

    pub(crate) fn with_second_cells(self, cells: impl Into<Vec<Cell>>) -> Self {
        Self { second_cells: cells.into(), ..self }
    }

    /// The name of its rule, as puzzle JSON spells it.
    pub fn name(&self) -> &str {
        self.definition.name
    }

    /// The name that its author gave a rule as data.
    pub(super) fn given_name(&self) -> Option<&str> {
        self.data.as_ref()?.name.as_deref()
    }

    /// The number of a valid clue whose rule always has one.
    pub(crate) fn value(&self) -> u32 {
        self.values[0]
    }

    /// Both lists of cells.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        self.second_cells.iter().chain(&self.cells).copied()
    }

    /// Each cell of a line or a pair, together with the cell after it.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells.windows(2).map(|step| (step[0], step[1]))
    }

    /// The pairs of cells that lie equally far from the middle of a line.
    pub(super) fn opposites(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells.iter().copied().zip(self.cells.iter().copied().rev()).take(self.cells.len() / 2)
    }

    /// The cells of a line, each once.
    pub(super) fn distinct_cells(&self) -> Vec<Cell> {
        each_once(&self.cells)
    }

    /// What a sentence calls it, such as `the thermometer at r1c2`.
    pub(crate) fn title(&self, shape: Shape) -> String {
        match (self.all_cells().next(), self.given_name()) {
            (Some(cell), Some(name)) => format!("the rule \"{name}\" at {}", shape.cell_name(cell)),
            (Some(cell), None) => format!("the {} at {}", self.definition.noun, shape.cell_name(cell)),
            (None, _) => format!("the {}", self.definition.noun),
        }
    }

    /// The same clue on other cells, given where each cell goes.
    pub(super) fn moved(&self, destination: &[Cell]) -> Self {
        let moved = |cells: &[Cell]| cells.iter().map(|&cell| destination[cell]).collect();
        Self { cells: moved(&self.cells), second_cells: moved(&self.second_cells), ..self.clone() }
    }
}

/// These cells in order, without any that has come before.
pub(crate) fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// Every unordered pair of these cells.
pub(crate) fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    (0..cells.len()).flat_map(move |second| cells[..second].iter().map(move |&first| (first, cells[second])))
}
