//! The size of a board and of its boxes.

use std::fmt;
use std::str::FromStr;

use super::{BoardError, Cell, Digits, Grid};
use crate::model;

/// The rows and columns of one box, which fix the size of the board: `2x3` boxes make a 6x6 board.
///
/// Boxes one row high add nothing to the rows. They serve jigsaws of sizes such as 7, which have no boxes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The 9x9 board.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };
    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = Digits::LARGEST;

    /// The shape with boxes of these sides, if it makes a board from 4x4 to 64x64.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, BoardError> {
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&box_rows.saturating_mul(box_columns)) {
            return Err(BoardError::new(format!(
                "{box_rows}x{box_columns} boxes do not make a board from 4x4 to 64x64; give the sides of one box, such as 3x3"
            )));
        }
        Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The usual shape of a board with `size` rows: the squarest boxes, wider than tall.
    pub fn for_size(size: usize) -> Result<Self, BoardError> {
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size) {
            return Err(BoardError::new(format!("a {size}x{size} board is outside the range of 4x4 to 64x64")));
        }
        match (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)) {
            Some(rows) => Self::new(rows, size / rows),
            None => Err(BoardError::new(format!("a {size}x{size} board cannot be cut into boxes"))),
        }
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// The box that holds a cell, counted from 0 in reading order.
    pub const fn box_of(self, cell: Cell) -> usize {
        let (row, column) = (cell / self.size(), cell % self.size());
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }

    /// The shape with the height and width of its boxes swapped, unless they are square.
    pub(crate) fn turned(self) -> Option<Self> {
        (self.box_rows != self.box_columns).then_some(Self { box_rows: self.box_columns, box_columns: self.box_rows })
    }

    /// The shape of a Latin square of the same size, whose boxes are its rows.
    pub(crate) const fn without_boxes(self) -> Self {
        Self { box_rows: 1, box_columns: self.size() as u8 }
    }

    /// A valid full grid. Each row is the one above, shifted by the width of a box. Each band is shifted by one cell
    /// more.
    pub(crate) fn pattern(self) -> Grid {
        let shift = |row: usize| row % self.box_rows() * self.box_columns() + row / self.box_rows();
        (0..self.cells()).map(|cell| ((shift(cell / self.size()) + cell) % self.size() + 1) as u8).collect()
    }

    /// The cell that lies `down` rows below and `right` columns to the right of `cell`, if that is on the board.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let size = self.size();
        let (row, column) = ((cell / size).checked_add_signed(down)?, (cell % size).checked_add_signed(right)?);
        (row < size && column < size).then_some(row * size + column)
    }

    /// The cells that share a side with this one: above, left, right, below.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The pairs of cells that lie one of these steps apart.
    pub(super) fn pairs_apart(self, steps: &'static [(isize, isize)]) -> impl Iterator<Item = (Cell, Cell)> {
        let from = move |cell| steps.iter().filter_map(move |&step| Some((cell, self.step(cell, step)?)));
        (0..self.cells()).flat_map(from)
    }

    /// A cell as people write it, such as `r4c7`.
    pub fn cell_name(self, cell: Cell) -> String {
        model::cell_name(cell, self.size())
    }
}

/// The two numbers of a name such as `r4c7` or `R0C1`, which may lie off the board.
pub(crate) fn row_and_column(name: &str) -> Option<(isize, isize)> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    // Narrow numbers leave room to step along a ray from here.
    Some((row.parse::<i16>().ok()?.into(), column.parse::<i16>().ok()?.into()))
}

/// The cell that a name such as `r4c7` stands for, on a board with `size` rows.
pub(crate) fn named_cell(name: &str, size: usize) -> Option<Cell> {
    let index = |number: isize| usize::try_from(number - 1).ok().filter(|&index| index < size);
    let (row, column) = row_and_column(name)?;
    Some(index(row)? * size + index(column)?)
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let sides = text.split_once(['x', 'X', '×']).map(|(rows, columns)| (rows.parse(), columns.parse()));
        match sides {
            Some((Ok(rows), Ok(columns))) => Self::new(rows, columns),
            _ => Err(BoardError::new(format!("`{text}` is not a box shape; write ROWSxCOLUMNS, such as 2x3"))),
        }
    }
}
