//! The tests that a rule's check makes on a finished grid, and the ways in which a grid can fail them.

use super::{Cell, Digits, Setting, Shape};

/// A grid with a digit of the board in every cell, and the tests that rules make of it.
pub(crate) struct FinishedGrid<'a> {
    pub(super) grid: &'a [u8],
    pub(super) setting: Setting<'a>,
}

/// How a grid breaks a clue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breach {
    /// These two cells hold the same digit.
    Repeat(Cell, Cell),
    /// The digits of these two cells do not go together.
    Pair(Cell, Cell),
    /// The digits have the wrong sum.
    Sum { found: u32, wanted: u32 },
    /// The clue as a whole does not hold.
    Whole,
}

/// Passes if a clue's condition holds.
pub(super) fn require(holds: bool) -> Result<(), Breach> {
    if holds { Ok(()) } else { Err(Breach::Whole) }
}

/// Passes if digits add up to `wanted`.
pub(super) fn require_sum(digits: &[u32], wanted: u32) -> Result<(), Breach> {
    let found = digits.iter().sum();
    if found == wanted { Ok(()) } else { Err(Breach::Sum { found, wanted }) }
}

impl FinishedGrid<'_> {
    pub(super) fn digit(&self, cell: Cell) -> u32 {
        self.grid[cell].into()
    }

    pub(super) fn digits(&self, cells: &[Cell]) -> Vec<u32> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// Passes if no digit is in two of these cells.
    pub(super) fn require_distinct(&self, cells: &[Cell]) -> Result<(), Breach> {
        for (index, &cell) in cells.iter().enumerate() {
            if let Some(&earlier) = cells[..index].iter().find(|&&earlier| self.grid[earlier] == self.grid[cell]) {
                return Err(Breach::Repeat(earlier, cell));
            }
        }
        Ok(())
    }

    /// Passes if the digits of every pair go together.
    pub(super) fn require_of_pairs(
        &self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        go_together: impl Fn(u32, u32) -> bool,
    ) -> Result<(), Breach> {
        match pairs.into_iter().find(|&(a, b)| !go_together(self.digit(a), self.digit(b))) {
            Some((a, b)) => Err(Breach::Pair(a, b)),
            None => Ok(()),
        }
    }

    /// Two cells with the same digit in one house, where `house_of` cuts the board into as many houses as digits.
    pub(super) fn repeat_within(&self, house_of: &dyn Fn(Cell) -> usize) -> Option<(Cell, Cell)> {
        let mut seen = [Digits::NONE; Shape::MAX_SIZE];
        for (cell, &digit) in self.grid.iter().enumerate() {
            let house = house_of(cell);
            if seen[house].contains(digit) {
                let earlier = (0..cell).find(|&other| house_of(other) == house && self.grid[other] == digit)?;
                return Some((earlier, cell));
            }
            seen[house] |= Digits::only(digit);
        }
        None
    }
}
