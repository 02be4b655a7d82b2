//! Rays: the row, column or diagonal along which a clue outside the grid looks, as a sandwich sum does.

use super::Cell;

/// The position of a clue outside the grid, and the direction in which it looks.
///
/// Rows and columns count from 1 as in a cell's name, so such a clue is in row or column 0 or `size + 1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ray {
    pub(crate) row: isize,
    pub(crate) column: isize,
    /// The step down and the step right, each -1, 0 or 1.
    pub(crate) step: (isize, isize),
}

impl Ray {
    /// The ray along the row or column beside this place, if it is beside one.
    pub(crate) fn from_edge(row: isize, column: isize, size: usize) -> Option<Self> {
        let rays = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| Self { row, column, step });
        rays.into_iter().find(|ray| ray.cells(size).len() == size)
    }

    /// The ray that crosses exactly these cells.
    pub(crate) fn along(cells: &[Cell], size: usize) -> Option<Self> {
        let first = *cells.first()?;
        let (row, column) = ((first / size + 1) as isize, (first % size + 1) as isize);
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let rays = steps.map(|step| Self { row: row - step.0, column: column - step.1, step });
        rays.into_iter().find(|ray| ray.cells(size) == cells)
    }

    /// The cells that it crosses. There are none unless it stands just outside the grid and looks in.
    pub(crate) fn cells(self, size: usize) -> Vec<Cell> {
        let cell_at = |distance: isize| {
            let row = usize::try_from(self.row.checked_add(distance * self.step.0 - 1)?).ok()?;
            let column = usize::try_from(self.column.checked_add(distance * self.step.1 - 1)?).ok()?;
            (row < size && column < size).then(|| row * size + column)
        };
        if cell_at(0).is_some() { Vec::new() } else { (1..).map_while(cell_at).collect() }
    }

    pub(crate) fn is_diagonal(self) -> bool {
        self.step.0 != 0 && self.step.1 != 0
    }
}
