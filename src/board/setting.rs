//! The setting of a clue: the board's shape, regions and other clues, on which the meaning of the clue may depend.

use std::collections::HashSet;

use super::{Cell, Clue, Definition, Shape};

/// What a rule may ask about the rest of its board.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) shape: Shape,
    /// The region of each cell, on a jigsaw.
    pub(crate) regions: Option<&'a [u8]>,
    /// Every clue of the board, unless it is classic.
    pub(super) clues: Option<&'a HashSet<Clue>>,
}

impl Setting<'_> {
    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    /// The box of a cell, or its region on a jigsaw.
    pub(crate) fn region_of(&self, cell: Cell) -> usize {
        self.regions.map_or_else(|| self.shape.box_of(cell), |regions| regions[cell].into())
    }

    /// Whether the board has this clue.
    pub(super) fn has(&self, clue: &Clue) -> bool {
        self.clues.is_some_and(|clues| clues.contains(clue))
    }

    /// The pairs of cells that share a side and have no clue of these rules between them.
    pub(super) fn unmarked_neighbours(&self, rules: &[&Definition]) -> Vec<(Cell, Cell)> {
        let marks = self.clues.into_iter().flatten().filter(|clue| rules.contains(&clue.definition));
        let marked: HashSet<(Cell, Cell)> = marks.map(|clue| (clue.cells[0], clue.cells[1])).collect();
        let neighbours = self.shape.pairs_apart(&[(0, 1), (1, 0)]);
        neighbours.filter(|&(a, b)| !marked.contains(&(a, b)) && !marked.contains(&(b, a))).collect()
    }
}
