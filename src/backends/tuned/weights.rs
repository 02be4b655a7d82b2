//! Conflict weights that fade, so that the search guesses where it has been failing.

use super::masks::{CellSet, Mask};
use crate::backends::simd::{Masks, PADDED};
use crate::model::{Cell, Model, Primitive};
use crate::support::bits::wide_bits;

/// Before any dead end, a constraint gives each of its cells this weight, divided by the square of its number of cells.
const HEAD_START: f32 = 20.0;

/// A cell's weight is multiplied by this if the cell may hold the digit of the last guess.
///
/// The search then stays with one digit until it is placed, which takes a tenth of the guesses on hard thermometers and
/// renban lines. The idea of weighing digits is from sigh's Interactive Sudoku Solver. On killers and skyscrapers it
/// costs guesses, so it is used only on boards whose relations are all tables.
const SAME_DIGIT_FACTOR: f32 = 100.0;

/// What the lasting weights count for beside the recent ones, which are far smaller.
const SHARE_OF_LASTING: f32 = 0.05;

/// Weights are scaled down before their squares can overflow.
const LARGEST_GAIN: f32 = 1e12;

#[derive(Clone)]
pub(super) struct Weights {
    of_cell: [f32; PADDED],
    /// What the next dead end adds to a weight.
    gain: f32,
    same_digit_factor: f32,
}

impl Weights {
    /// The initial weights. `scopes` gives the cells of each constraint.
    pub(super) fn new(model: Model, scopes: impl Iterator<Item = CellSet>) -> Self {
        let mut of_cell = [1.0; _];
        for scope in scopes.filter(|scope| scope.count_ones() > 1) {
            let share = HEAD_START / scope.count_ones().pow(2) as f32;
            wide_bits(scope).for_each(|cell| of_cell[cell] += share);
        }
        Self { of_cell, gain: 1.0, same_digit_factor: if has_only_tables(model) { SAME_DIGIT_FACTOR } else { 1.0 } }
    }

    /// Adds weight to the cell of a guess that failed, and a share of that to the cells of the constraint that it broke.
    /// The next dead end then counts `growth` times as much.
    #[inline(always)]
    pub(super) fn blame(&mut self, guessed: Cell, (broken, share): (CellSet, f32), growth: f32) {
        self.of_cell[guessed] += self.gain;
        wide_bits(broken).for_each(|cell| self.of_cell[cell] += share * self.gain);
        self.gain *= growth;
        if self.gain > LARGEST_GAIN {
            // The floor keeps weights out of the subnormal range, in which arithmetic on floats is slow.
            self.of_cell = self.of_cell.map(|weight| (weight / self.gain).max(1.0 / LARGEST_GAIN));
            self.gain = 1.0;
        }
    }

    /// The open cell with the most weight, of these and the `lasting` ones, for its number of candidates `n`. That counts
    /// as `n^-1.5`.
    #[inline(always)]
    pub(super) fn heaviest(&self, lasting: &Self, position: &Masks, last_digit: Mask) -> Option<Cell> {
        // Positive floats are ordered as their bits are. The lowest seven give way to the cell, so that the loop needs
        // no branch and becomes vector instructions.
        const CELL_BITS: i32 = 127;
        let scales = [1.0 / self.gain, SHARE_OF_LASTING / lasting.gain];
        let mut best = 0;
        for (cell, &mask) in position.0.iter().enumerate() {
            let weight = (self.of_cell[cell] * scales[0] + lasting.of_cell[cell] * scales[1]).max(1.0 / LARGEST_GAIN);
            let weight = weight * if mask & last_digit == 0 { 1.0 } else { self.same_digit_factor };
            let count = mask.count_ones() as i32 as f32;
            let score = (weight * weight / (count * count * count)).to_bits() as i32;
            best = best.max(if count > 1.0 { (score | CELL_BITS) - cell as i32 } else { 0 });
        }
        (best != 0).then_some((!best & CELL_BITS) as Cell)
    }
}

/// Whether no rule says more than that cells differ, or which digits two cells may hold together.
fn has_only_tables(model: Model) -> bool {
    model.cages().iter().all(|cage| cage.sum().is_none())
        && model.relations().iter().all(|relation| matches!(relation.primitive, Primitive::Table(_)))
}
