//! Names cells, houses and digits for the sentences of an explanation.

use std::collections::BTreeMap;

use super::geometry::{Candidate, Geometry, Slots};
use crate::board::{Cell, Digits};
use crate::support::words;

impl Geometry {
    /// The name of a cell, such as `r4c7`.
    pub(super) fn name_cell(&self, cell: Cell) -> String {
        self.rules.shape().cell_name(cell)
    }

    /// A list of cells, such as `r1c1, r1c2 and r1c5`.
    pub(super) fn name_cells(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        words::list(cells.into_iter().map(|cell| self.name_cell(cell)))
    }

    /// A list of alternative cells, such as `r1c1, r1c2 or r1c5`.
    pub(super) fn name_one_of(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        with_or(&self.name_cells(cells))
    }

    /// The cells in some slots of a house, joined by `and`.
    pub(super) fn name_slots(&self, house: usize, slots: Slots) -> String {
        self.name_cells(self.cells(house, slots))
    }

    /// The name of a house, such as `box 6`.
    pub(super) fn name_house(&self, house: usize) -> &str {
        self.houses[house].name()
    }

    /// A list of candidates to strike, such as `3 and 5 from r1c1; 7 from r2c1 and r2c2`. Digits that are struck from
    /// the same cells are named together.
    pub(super) fn name_candidates(&self, candidates: &[Candidate]) -> String {
        let mut cells_of: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        for &(cell, digit) in candidates {
            cells_of.entry(digit).or_default().push(cell);
        }
        let mut digits_of: BTreeMap<Vec<Cell>, Digits> = BTreeMap::new();
        for (digit, cells) in cells_of {
            *digits_of.entry(cells).or_default() |= Digits::only(digit);
        }
        let part = |(cells, digits)| format!("{} from {}", self.name_digits(digits), self.name_cells(cells));
        digits_of.into_iter().map(part).collect::<Vec<_>>().join("; ")
    }

    /// A digit as the puzzle writes it.
    pub(super) fn name_digit(&self, digit: u8) -> &str {
        &self.symbols[usize::from(digit) - 1]
    }

    /// A list of digits, such as `3, 5 and 7`.
    pub(super) fn name_digits(&self, digits: Digits) -> String {
        words::list(digits.iter().map(|digit| self.name_digit(digit)))
    }

    /// A list of alternative digits, such as `3, 5 or 7`.
    pub(super) fn name_one_of_digits(&self, digits: Digits) -> String {
        with_or(&self.name_digits(digits))
    }
}

fn with_or(list: &str) -> String {
    list.replace(" and ", " or ")
}
