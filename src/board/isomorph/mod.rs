//! Isomorphs: the same puzzle with its lines and digits in another order.
//!
//! An isomorph has as many solutions as its original, yet a solver may find it far easier or harder. The
//! least of a board's isomorphs is its *canonical form*, by which isomorphs are recognised.

mod canonical;
mod clue_order;
mod minlex;
#[cfg(test)]
mod tests;

use super::{Board, Cell, Digits, Grid, Renaming, Rules};
use crate::support::random::Random;

/// A way to move the cells and rename the digits of one board.
#[derive(Debug, Clone)]
pub(crate) struct Isomorphism {
    /// Where each cell goes.
    cells: Vec<Cell>,
    /// What each digit becomes; 0 stays 0.
    digits: Vec<u8>,
}

impl Isomorphism {
    /// Draws a symmetry that `rules` allow.
    ///
    /// Classic rules let bands, and the lines within a band, go in any order. Other rules depend on
    /// which cells are near each other, so the board is at most mirrored and transposed. Each rule
    /// says whether it allows that, and how it lets the digits be renamed.
    pub(crate) fn random(rules: &Rules, random: &mut Random) -> Self {
        let shape = rules.shape();
        let size = shape.size();
        let allowed = rules.symmetries();
        let mut line_order = |per_band: usize| -> Vec<usize> {
            if rules.is_classic() {
                shuffle_bands_and_lines(size, per_band, random)
            } else if random.below(2) == 0 || !allowed.reflections {
                (0..size).collect()
            } else {
                (0..size).rev().collect()
            }
        };
        let rows = line_order(shape.box_rows());
        let columns = line_order(shape.box_columns());
        let transpose = shape.box_rows() == shape.box_columns() && random.below(2) == 1 && allowed.reflections;
        // How far the cell number moves for one row and for one column. Swapping the two transposes the board.
        let (down, across) = if transpose { (1, size) } else { (size, 1) };
        let cells = (0..shape.cells()).map(|cell| rows[cell / size] * down + columns[cell % size] * across).collect();
        let mut digits: Vec<u8> = (0..=size as u8).collect();
        match allowed.renaming {
            Renaming::Any => random.shuffle(&mut digits[1..]),
            Renaming::Reversal if random.below(2) == 1 => digits[1..].reverse(),
            Renaming::Reversal | Renaming::None => {}
        }
        Self { cells, digits }
    }

    /// The symmetry of isomorph `number` under a seed. Each number has a random stream of its own.
    pub(crate) fn numbered(rules: &Rules, seed: u64, number: u64) -> Self {
        // Stream 0 draws the samples of a comparison.
        Self::random(rules, &mut Random::stream(seed, number.wrapping_add(1)))
    }

    /// The image of givens or of a solution.
    pub(crate) fn grid(&self, grid: &[u8]) -> Grid {
        self.moved(grid.iter().map(|&digit| self.digits[usize::from(digit)])).into()
    }

    /// The image of the board for whose rules this symmetry was drawn.
    pub(crate) fn board(&self, board: &Board) -> Board {
        let clues = board.rules().clues().iter().map(|clue| (clue.definition.image)(clue, &self.cells));
        Board {
            rules: Rules::of_clues(board.shape(), clues).expect("a symmetry keeps rules valid"),
            givens: self.grid(board.givens()),
            marks: self.marks(board),
        }
    }

    /// The image of a board's pencil marks.
    fn marks(&self, board: &Board) -> Option<Box<[Digits]>> {
        let rename = |set: &Digits| set.iter().map(|digit| self.digits[usize::from(digit)]).collect();
        Some(self.moved(board.marks()?.iter().map(rename)).into())
    }

    /// Puts the value of each cell where that cell goes.
    fn moved<T: Clone + Default>(&self, values: impl Iterator<Item = T>) -> Vec<T> {
        let mut moved = vec![T::default(); self.cells.len()];
        for (&destination, value) in self.cells.iter().zip(values) {
            moved[destination] = value;
        }
        moved
    }
}

/// A random order of the rows or the columns that keeps the lines of each band together.
fn shuffle_bands_and_lines(size: usize, per_band: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::with_capacity(size);
    for band in random.permutation(size / per_band) {
        for line in random.permutation(per_band) {
            order.push(band * per_band + line);
        }
    }
    order
}

impl Board {
    /// The same puzzle in another orientation, with as many solutions. The seed picks which.
    pub fn isomorph(&self, seed: u64) -> Board {
        Isomorphism::random(self.rules(), &mut Random::new(seed)).board(self)
    }
}
