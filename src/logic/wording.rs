//! Names cells, houses and digits for the sentences of an explanation.

use std::collections::BTreeMap;

use super::geometry::{Candidate, Geometry, Slots};
use crate::board::{Cell, Digits};
use crate::words;

impl Geometry {
    /// `r4c7`.
    pub(super) fn name(&self, cell: Cell) -> String {
        self.rules.shape().cell_name(cell)
    }

    /// `r1c1, r1c2 and r1c5`.
    pub(super) fn name_cells(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        words::list(cells.into_iter().map(|cell| self.name(cell)))
    }

    /// `r1c1, r1c2 or r1c5`.
    pub(super) fn name_one_of(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        with_or(&self.name_cells(cells))
    }

    /// The cells in some slots of a house, joined by `and`.
    pub(super) fn name_slots(&self, house: usize, slots: Slots) -> String {
        self.name_cells(self.cells(house, slots))
    }

    /// `box 6`.
    pub(super) fn name_house(&self, house: usize) -> &str {
        self.houses[house].name()
    }

    /// `3 and 5 from r1c1; 7 from r2c1 and r2c2`. Digits that leave the same cells are named together.
    pub(super) fn name_candidates(&self, candidates: &[Candidate]) -> String {
        let mut cells_of: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        for &(cell, digit) in candidates {
            cells_of.entry(digit).or_default().push(cell);
        }
        let mut digits_of: BTreeMap<Vec<Cell>, Digits> = BTreeMap::new();
        for (digit, cells) in cells_of {
            *digits_of.entry(cells).or_default() |= Digits::only(digit);
        }
        let part = |(cells, digits)| format!("{} from {}", all_of(digits), self.name_cells(cells));
        digits_of.into_iter().map(part).collect::<Vec<_>>().join("; ")
    }
}

/// `3, 5 and 7`.
pub(super) fn all_of(digits: Digits) -> String {
    words::list(digits.iter().map(|digit| digit.to_string()))
}

/// `3, 5 or 7`.
pub(super) fn one_of(digits: Digits) -> String {
    with_or(&all_of(digits))
}

fn with_or(list: &str) -> String {
    list.replace(" and ", " or ")
}
