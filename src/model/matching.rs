//! A matching of cells to digits, in which each cell has one of its candidates and no two have the same.

use super::{Cell, Digits};

pub(crate) struct Matching {
    /// For each digit, the cell that is matched to it.
    owners: [Option<Cell>; Digits::LARGEST + 1],
}

impl Matching {
    pub(crate) fn new() -> Self {
        Self { owners: [None; _] }
    }

    pub(crate) fn owner(&self, digit: u8) -> Option<Cell> {
        self.owners[usize::from(digit)]
    }

    /// Matches one more cell, and says whether that was possible. `pick` chooses which of some digits to try next.
    pub(crate) fn add(
        &mut self,
        cell: Cell,
        candidates: &[Digits],
        mut pick: impl FnMut(Digits) -> Option<u8>,
    ) -> bool {
        self.augment(cell, candidates, &mut { Digits::NONE }, &mut pick)
    }

    /// If another cell owns the digit, that cell is moved to another digit in the same way (an augmenting path).
    fn augment(
        &mut self,
        cell: Cell,
        candidates: &[Digits],
        tried: &mut Digits,
        pick: &mut impl FnMut(Digits) -> Option<u8>,
    ) -> bool {
        while let Some(digit) = pick(candidates[cell] - *tried) {
            *tried |= Digits::only(digit);
            if self.owner(digit).is_none_or(|owner| self.augment(owner, candidates, tried, pick)) {
                self.owners[usize::from(digit)] = Some(cell);
                return true;
            }
        }
        false
    }
}
