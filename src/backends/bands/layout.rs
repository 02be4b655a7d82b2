//! A board as boxes, seen upright or turned on its side. A *band* is a row of boxes, and a *stack* is a column of them.

use super::partition::Partition;
use crate::board::Shape;
use crate::model::{Cell, Digits, Model};

pub(super) struct Layout {
    /// The rows of a box, which is also the number of stacks.
    pub(super) height: usize,
    /// The columns of a box, which is also the number of bands.
    pub(super) width: usize,
    pub(super) digits: Digits,
    /// The digits that can be renamed among themselves, such as those that no given uses.
    pub(super) free: Digits,
    /// Whether the rows here are the board's columns.
    is_turned: bool,
    candidates: Vec<Digits>,
}

/// A box, by its band and its stack.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub(super) band: usize,
    pub(super) stack: usize,
}

impl Layout {
    /// Turns the board if that gives it fewer bands.
    pub(super) fn new(shape: Shape, model: Model) -> Self {
        let (rows, columns) = (shape.box_rows(), shape.box_columns());
        Self {
            height: rows.max(columns),
            width: rows.min(columns),
            digits: model.digits(),
            free: model.interchangeable_digits(),
            is_turned: columns > rows,
            candidates: model.candidates(),
        }
    }

    /// The board's cell at a row and a column of a box.
    pub(super) fn cell(&self, place: Place, row: usize, column: usize) -> Cell {
        let (row, column) = (place.band * self.height + row, place.stack * self.width + column);
        let size = self.height * self.width;
        if self.is_turned { column * size + row } else { row * size + column }
    }

    /// The partitions into rows that a box's candidates allow.
    pub(super) fn row_partitions(&self, place: Place) -> Vec<Partition> {
        let in_row = |row| self.union((0..self.width).map(|column| self.cell(place, row, column)));
        Partition::all(self.digits, &(0..self.height).map(in_row).collect::<Vec<_>>())
    }

    /// The partitions into columns that a box's candidates allow.
    pub(super) fn column_partitions(&self, place: Place) -> Vec<Partition> {
        let in_column = |column| self.union((0..self.height).map(|row| self.cell(place, row, column)));
        Partition::all(self.digits, &(0..self.width).map(in_column).collect::<Vec<_>>())
    }

    /// Those of the partitions into `rows` that make a filling of the box together with this one into `columns`.
    ///
    /// Each cell needs a candidate that its row and its column share. There are as many cells as digits, so no cell can
    /// then have two.
    pub(super) fn crossing(&self, place: Place, columns: Partition, rows: &[Partition]) -> Vec<Partition> {
        let mut crossing = rows.to_vec();
        for column in 0..self.width {
            let possible = |row| self.candidates[self.cell(place, row, column)] & columns.line(column);
            let possible = Partition::of_lines((0..self.height).map(possible));
            crossing.retain(|rows| rows.lines_shared_with(possible) == self.height);
        }
        crossing.shrink_to_fit();
        crossing
    }

    /// Every digit in each of so many lines.
    pub(super) fn full(&self, lines: usize) -> Partition {
        Partition::of_lines(std::iter::repeat_n(self.digits, lines))
    }

    fn union(&self, cells: impl Iterator<Item = Cell>) -> Digits {
        cells.fold(Digits::NONE, |union, cell| union | self.candidates[cell])
    }
}
