//! Conflict weights that fade, so that the search guesses where it has been failing lately.

use super::masks::{CellSet, Mask, for_each_cell};
use super::position::{LANES, LARGEST_SIZE, Position};
use crate::model::{Cell, Model, Primitive};

/// Each dead end counts this much more than the one before.
const GROWTH: f32 = 1.005;

/// Before any dead end, a constraint gives each of its cells this weight, divided by the square of its number of cells.
const HEAD_START: f32 = 20.0;

/// A cell's weight is multiplied by this if the cell may hold the digit of the last failed guess.
///
/// The search then stays with one digit until it is placed, which takes a third of the guesses on hard thermometers and
/// renban lines. The idea of weighing digits is from sigh's Interactive Sudoku Solver. On killers and skyscrapers it
/// costs guesses, so it is used only on boards whose relations are all tables.
const SAME_DIGIT_FACTOR: f32 = 6.0;

/// Weights are scaled down before they can overflow.
const LARGEST_GAIN: f32 = 1e20;

/// A cell and one of its candidates.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) cell: Cell,
    pub(super) digit: Mask,
}

#[derive(Clone)]
pub(super) struct Weights {
    of_cell: [f32; LANES],
    /// What the next dead end adds to a weight.
    gain: f32,
    /// For each number of candidates `n`, the factor `n^-1.5` by which the weight of such a cell is multiplied.
    discounts: [f32; LARGEST_SIZE + 1],
    last_failed_digit: Mask,
    same_digit_factor: f32,
}

impl Weights {
    /// The initial weights. `scopes` gives the cells of each constraint.
    pub(super) fn new(model: Model, scopes: impl Iterator<Item = CellSet>) -> Self {
        let mut of_cell = [1.0; _];
        for scope in scopes {
            for_each_cell(scope, |cell| of_cell[cell] += HEAD_START / scope.count_ones().pow(2) as f32);
        }
        Self {
            of_cell,
            gain: 1.0,
            discounts: std::array::from_fn(|count| 1.0 / (count.pow(3) as f32).sqrt()),
            last_failed_digit: 0,
            same_digit_factor: if has_only_tables(model) { SAME_DIGIT_FACTOR } else { 1.0 },
        }
    }

    /// Adds weight to the cell of a guess that failed, and to the cells of the constraint that it broke.
    #[inline(always)]
    pub(super) fn blame(&mut self, guess: Guess, broken: CellSet) {
        self.last_failed_digit = guess.digit;
        self.of_cell[guess.cell] += self.gain;
        for_each_cell(broken, |cell| self.of_cell[cell] += self.gain);
        self.gain *= GROWTH;
        if self.gain > LARGEST_GAIN {
            // The floor keeps weights out of the subnormal range, in which arithmetic on floats is slow.
            self.of_cell = self.of_cell.map(|weight| (weight / self.gain).max(1.0 / LARGEST_GAIN));
            self.gain = 1.0;
        }
    }

    /// The open cell with the most weight for its number of candidates.
    #[inline(always)]
    pub(super) fn heaviest(&self, position: &Position) -> Option<Cell> {
        let (mut heaviest, mut most) = (None, 0.0);
        let factors = [1.0, self.same_digit_factor];
        for_each_cell(position.open, |cell| {
            let mask = position.mask(cell);
            let factor = factors[usize::from(mask & self.last_failed_digit != 0)];
            let score = self.of_cell[cell] * factor * self.discounts[mask.count_ones() as usize];
            if score > most {
                (heaviest, most) = (Some(cell), score);
            }
        });
        heaviest
    }
}

/// Whether no rule says more than that cells differ, or which digits two cells may hold together.
fn has_only_tables(model: Model) -> bool {
    model.cages().iter().all(|cage| cage.sum().is_none())
        && model.relations().iter().all(|relation| matches!(relation.primitive, Primitive::Table(_)))
}
