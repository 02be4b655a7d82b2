//! The seeded puzzles on which `stress` tries a solver.

use crate::board::{Board, Shape};
use crate::generate::{self, Recipe, Solutions};
use crate::harness::error::Error;
use crate::support::random::Random;

const KINDS: [Solutions; 3] = [Solutions::One, Solutions::Many, Solutions::None];
/// One puzzle in this many is full or nearly full.
const NEARLY_FULL_PERIOD: usize = 7;
/// A nearly full puzzle has 0, 1 or 2 blanks, in turn.
const BLANK_COUNTS: usize = 3;
/// One nearly full puzzle in this many is left without a clash.
const NO_CLASH_PERIOD: usize = 4;

/// Puzzles with one, many and no solutions in turn. Every seventh is full or nearly so, and mostly has a clash,
/// which a search that looks only at blanks never sees.
pub(super) fn puzzle(shape: Shape, seed: u64, index: usize) -> Result<Board, Error> {
    let make =
        |solutions, givens| generate::puzzle(&Recipe { solutions, givens, ..Recipe::new(shape) }, seed, index as u64);
    if !(index + 1).is_multiple_of(NEARLY_FULL_PERIOD) {
        return Ok(make(KINDS[index % KINDS.len()], given_count(shape, index))?);
    }
    let mut random = Random::stream(seed, index as u64);
    let nearly_full_index = index / NEARLY_FULL_PERIOD;
    let blanks = nearly_full_index % BLANK_COUNTS;
    let board = make(Solutions::One, Some(shape.cells() - blanks))?;
    let mut givens = board.givens().to_vec();
    let cell = random.below(shape.cells());
    if !(nearly_full_index + 1).is_multiple_of(NO_CLASH_PERIOD) {
        // Copying a peer's digit into the cell makes a clash, unless that peer is blank.
        let peers = board.rules().peers(cell);
        givens[cell] = givens[peers[random.below(peers.len())]];
    }
    Ok(board.with_givens(&givens)?)
}

/// How many givens puzzle `index` has, or `None` for a minimal puzzle. Up to 9x9, every other puzzle is minimal. On a
/// larger board that takes too long to generate. All the rest have two thirds of their cells given.
fn given_count(shape: Shape, index: usize) -> Option<usize> {
    (index % 2 == 1 || shape.size() > 9).then_some(shape.cells() * 2 / 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_hundred_puzzles_include_full_grids_with_and_without_a_clash() {
        let boards = (0..100).map(|index| puzzle(Shape::CLASSIC, 0, index).unwrap());
        let clashes: Vec<bool> =
            boards.filter(|board| board.given_count() == 81).map(|b| b.clash().is_some()).collect();
        assert!(clashes.contains(&true) && clashes.contains(&false));
    }
}
