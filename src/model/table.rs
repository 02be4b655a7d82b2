//! A binary table: the pairs of digits that two cells may hold.

use std::sync::Arc;

use super::{Cell, Digits, Supported};

#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub(crate) cells: [Cell; 2],
    /// For each of the two cells and each of its digits from 1, the digits that the other cell may then hold.
    /// The tables along one line share this.
    pub(super) partners: Arc<[Vec<Digits>; 2]>,
}

impl Table {
    /// What the other cell may hold while cell `side`, 0 or 1, holds `digit`.
    pub(crate) fn partners(&self, side: usize, digit: u8) -> Digits {
        self.partners[side][usize::from(digit) - 1]
    }

    /// Every pair of the first cell's candidates and the second's that it allows.
    pub(crate) fn allowed_pairs(&self, candidates: &[Digits]) -> impl Iterator<Item = [u8; 2]> {
        let [first, second] = self.cells.map(|cell| candidates[cell]);
        first.iter().flat_map(move |digit| (self.partners(0, digit) & second).iter().map(move |other| [digit, other]))
    }

    pub(super) fn could_hold(&self, grid: &[u8]) -> bool {
        let [first, second] = self.cells.map(|cell| grid[cell]);
        first == 0 || second == 0 || self.partners(0, first).contains(second)
    }

    /// Arc consistency: a candidate stays if it has a partner among the other cell's candidates.
    pub(super) fn supported(&self, candidates: &[Digits]) -> Supported {
        let [first, second] = self.cells.map(|cell| candidates[cell]);
        let partners_of =
            |side, set: Digits| set.iter().fold(Digits::NONE, |all, digit| all | self.partners(side, digit));
        smallvec::smallvec![first & partners_of(1, second), second & partners_of(0, first)]
    }
}
