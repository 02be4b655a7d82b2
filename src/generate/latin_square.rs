//! Random Latin squares, by the walk of Jacobson and Matthews ("Generating uniformly distributed random Latin squares",
//! 1996).
//!
//! A square is a cube of 0s and 1s, with a 1 where a row and a column hold a digit, so that each line of the cube adds up
//! to 1. A move adds and subtracts 1 in turn at the eight corners of a block, which keeps those sums. It may leave a -1,
//! and the next move then starts there. In the long run the walk visits every Latin square equally often.

use crate::board::{Grid, Shape};
use crate::support::deadline::{Deadline, OutOfTime};
use crate::support::random::Random;

/// A place in the cube: a row, a column and a digit, each from 0.
type Place = [usize; 3];

struct Cube {
    size: usize,
    entries: Vec<i8>,
}

/// A random Latin square with as many rows as the shape.
pub(super) fn random(shape: Shape, random: &mut Random, deadline: Deadline) -> Result<Grid, OutOfTime> {
    let size = shape.size();
    let mut cube = Cube { size, entries: vec![0; size.pow(3)] };
    for cell in 0..shape.cells() {
        cube.entries[cell * size + (cell / size + cell) % size] = 1;
    }
    // It takes about `size` moves to get from one proper square to the next, so this is the usual `size³` moves.
    for _ in 0..shape.cells() {
        deadline.check()?;
        cube.walk_to_next_square(random);
    }
    let digit_in = |cell: &[i8]| cell.iter().position(|&entry| entry == 1).expect("a proper square is full") as u8 + 1;
    Ok(cube.entries.chunks(size).map(digit_in).collect())
}

impl Cube {
    fn walk_to_next_square(&mut self, random: &mut Random) {
        let mut corner = [0; 3].map(|_| random.below(self.size));
        while self.entries[self.index(corner)] != 0 {
            corner = corner.map(|_| random.below(self.size));
        }
        loop {
            let opposite = [0, 1, 2].map(|axis| self.a_one_along(axis, corner, random));
            for far_axes in 0..8_u32 {
                let place = [0, 1, 2].map(|axis| if far_axes >> axis & 1 == 1 { opposite[axis] } else { corner[axis] });
                let index = self.index(place);
                self.entries[index] += if far_axes.count_ones() % 2 == 0 { 1 } else { -1 };
            }
            if self.entries[self.index(opposite)] == 0 {
                return;
            }
            corner = opposite;
        }
    }

    /// Where a 1 stands on the line through `place` along an axis. A line through a -1 has two, and one is drawn.
    fn a_one_along(&self, axis: usize, place: Place, random: &mut Random) -> usize {
        let skipped = if self.entries[self.index(place)] < 0 { random.below(2) } else { 0 };
        let mut ones = (0..self.size).filter(|&position| {
            let mut on_line = place;
            on_line[axis] = position;
            self.entries[self.index(on_line)] == 1
        });
        ones.nth(skipped).expect("each line adds up to 1")
    }

    fn index(&self, [row, column, digit]: Place) -> usize {
        (row * self.size + column) * self.size + digit
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::board::{Board, Rules};

    #[test]
    fn all_576_squares_of_order_4_come_about_equally_often() {
        let shape = Shape::new(1, 4).unwrap();
        let board = Board::empty(Rules::classic(shape));
        let mut counts = HashMap::new();
        let mut source = Random::new(1);
        for _ in 0..576 * 20 {
            *counts.entry(random(shape, &mut source, Deadline::NONE).unwrap()).or_insert(0) += 1;
        }
        assert!(counts.keys().all(|square| board.check(square).is_ok()));
        assert_eq!(counts.len(), 576);
        // With 575 degrees of freedom, chi squared has the mean 575 and a standard deviation of 34.
        let chi_squared: f64 = counts.values().map(|&count| (f64::from(count) - 20.0).powi(2) / 20.0).sum();
        assert!(chi_squared < 720.0, "{chi_squared}");
    }
}
