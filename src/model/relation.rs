//! Relations: the primitives that say more than that digits differ.
//!
//! Each has a test of partial grids for backtracking, a propagator, and a cost for local search. Its clauses and linear
//! rows are in `encode`.

use super::{Cell, Digits, Equation, Regular, Table};

/// A propagator's answer: for each of its cells in order, the candidates that it leaves. An empty set is a dead end.
pub(crate) type Supported = smallvec::SmallVec<[Digits; 12]>;

/// A primitive, and the rule that it came from.
#[derive(Debug, Clone)]
pub(crate) struct Relation {
    /// The index of its [`Source`](super::Source) among the board's clues. An implied sum has an index past the last.
    pub(crate) rule: usize,
    pub(crate) primitive: Primitive,
}

#[derive(Debug, Clone)]
pub(crate) enum Primitive {
    Table(Table),
    Linear(Equation),
    Regular(Regular),
}

impl Relation {
    /// The cells that it constrains. Only a regular relation may name one twice.
    pub(crate) fn cells(&self) -> &[Cell] {
        match &self.primitive {
            Primitive::Table(table) => &table.cells,
            Primitive::Linear(linear) => &linear.cells,
            Primitive::Regular(regular) => &regular.cells,
        }
    }

    /// For a table, its other cell, and what that may hold while `cell` holds `digit`.
    pub(crate) fn partners_beside(&self, cell: Cell, digit: u8) -> Option<(Cell, Digits)> {
        let Primitive::Table(table) = &self.primitive else { return None };
        let side = usize::from(table.cells[1] == cell);
        Some((table.cells[1 - side], table.partners(side, digit)))
    }

    /// Whether a grid with blanks shows no breach yet. On a full grid this is exact.
    pub(crate) fn could_hold(&self, grid: &[u8], size: usize) -> bool {
        match &self.primitive {
            Primitive::Table(table) => table.could_hold(grid),
            Primitive::Linear(linear) => linear.could_hold(grid, size),
            Primitive::Regular(regular) => regular.changes_needed(grid) == 0,
        }
    }

    /// The propagator, given the candidates of every cell of the board. With one candidate in each cell it is exact.
    pub(crate) fn supported(&self, candidates: &[Digits]) -> Supported {
        match &self.primitive {
            Primitive::Table(table) => table.supported(candidates),
            Primitive::Linear(linear) => linear.supported(candidates),
            Primitive::Regular(regular) => regular.supported(candidates),
        }
    }

    /// How badly a full grid breaks it: 0 if it holds, and otherwise about the number of cells that must change.
    pub(crate) fn cost(&self, grid: &[u8], size: usize) -> u32 {
        match &self.primitive {
            Primitive::Table(table) => u32::from(!table.could_hold(grid)),
            Primitive::Linear(linear) => linear.cost(grid, size),
            Primitive::Regular(regular) => regular.changes_needed(grid),
        }
    }
}
