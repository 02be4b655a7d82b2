//! Houses: the rows, columns, boxes and other groups of cells that hold every digit once.

use super::Cell;

/// A group of cells that holds every digit once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct House {
    pub(super) kind: HouseKind,
    pub(super) name: String,
    pub(super) cells: Vec<Cell>,
}

/// The kind of a house. To a strategy, the first three are just partitions: every cell lies in one house of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Row,
    Column,
    /// A box, or the jigsaw region that replaces it.
    Box,
    /// One that a variant rule adds, such as a diagonal.
    Extra,
}

impl House {
    /// What people call it, such as `box 6`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as many as there are digits.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn kind(&self) -> HouseKind {
        self.kind
    }
}
