//! Cages: groups of cells whose digits all differ and may have to add up to a sum, and the propagator of that sum.

use super::cage_sum::CageSum;
use super::{Cell, Digits, Equation, Supported};

/// A group of cells with distinct digits and perhaps a sum. Unlike a house, it need not hold every digit.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cage {
    cells: Vec<Cell>,
    sum: Option<u32>,
}

/// Listing more sets of digits than this costs more than it saves. A 9x9 cage never has more than 12.
const MOST_SETS: usize = 200;

impl Cage {
    /// A cage over `cells`. A sum that no digits can reach makes the puzzle unsolvable, not invalid.
    pub fn new(cells: Vec<Cell>, sum: Option<u32>) -> Self {
        Self { cells, sum }
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What its digits add up to, if that is given.
    pub fn sum(&self) -> Option<u32> {
        self.sum
    }

    /// The propagator of its sum. A candidate stays if some set of distinct digits with that sum uses it, and if
    /// the other cells can make up the rest.
    pub(crate) fn supported(&self, candidates: &[Digits]) -> Supported {
        let mut kept: Supported = self.cells.iter().map(|&cell| candidates[cell]).collect();
        let Some(sum) = self.sum else { return kept };
        // The sum that the open cells must make, after the digits of the settled cells are taken off.
        let mut remaining = CageSum { count: 0, total: sum.into(), digits: Digits::NONE };
        let mut settled = Digits::NONE;
        for &set in &kept {
            if let Some(digit) = set.single() {
                remaining.total -= i64::from(digit);
                settled |= set;
            } else {
                remaining.count += 1;
                remaining.digits |= set;
            }
        }
        remaining.digits -= settled;
        let is_open = |set: &Digits| set.single().is_none();
        let mut usable = Digits::NONE;
        let listed_all = remaining.for_each_set(MOST_SETS, |digits| {
            if kept.iter().filter(|set| is_open(set)).all(|&set| !(set & digits).is_empty()) {
                usable |= digits;
            }
        });
        if listed_all {
            for set in kept.iter_mut().filter(|set| is_open(set)) {
                *set &= usable;
            }
        }
        Equation::keep_within_bounds(&mut kept, std::iter::repeat(1), sum.into());
        kept
    }
}
