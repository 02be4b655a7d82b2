//! The setting of a clue: the board's shape, regions and other clues, on which the meaning of the clue may depend.

use std::collections::HashSet;

use super::{Cell, Clue, Definition, Shape};

/// What a rule may ask about the rest of its board.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) shape: Shape,
    /// The region of each cell, on a jigsaw.
    pub(crate) regions: Option<&'a [u8]>,
    pub(super) clues: &'a [Clue],
    /// The rule and the cell of each clue that marks one cell, unless the board is classic.
    pub(super) marked_cells: Option<&'a HashSet<(&'static Definition, Cell)>>,
}

impl Setting<'_> {
    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    /// The box of a cell, or its region on a jigsaw.
    pub(crate) fn region_of(&self, cell: Cell) -> usize {
        self.regions.map_or_else(|| self.shape.box_of(cell), |regions| regions[cell].into())
    }

    /// Whether a clue of this rule marks the cell.
    pub(super) fn is_marked(&self, cell: Cell, rule: &'static Definition) -> bool {
        self.marked_cells.is_some_and(|marked| marked.contains(&(rule, cell)))
    }

    /// The pairs of cells that share a side and have no clue of these rules between them.
    pub(super) fn unmarked_neighbours(&self, rules: &[&Definition]) -> Vec<(Cell, Cell)> {
        let marks = self.clues.iter().filter(|clue| rules.contains(&clue.definition));
        let marked: HashSet<(Cell, Cell)> = marks.map(|clue| (clue.cells[0], clue.cells[1])).collect();
        let neighbours = self.shape.pairs_apart(&[(0, 1), (1, 0)]);
        neighbours.filter(|&(a, b)| !marked.contains(&(a, b)) && !marked.contains(&(b, a))).collect()
    }
}
