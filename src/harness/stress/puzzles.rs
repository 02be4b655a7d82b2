//! The seeded puzzles on which `stress` tries a solver.

use crate::board::{Board, Shape};
use crate::generate::{self, Recipe, Solutions};
use crate::harness::error::Error;
use crate::random::Random;

const KINDS: [Solutions; 3] = [Solutions::One, Solutions::Many, Solutions::None];

/// Puzzles with one, many and no solutions in turn. Every seventh is full or nearly so, and mostly has a clash,
/// which a search that looks only at blanks never sees.
pub(super) fn puzzle(shape: Shape, seed: u64, index: usize) -> Result<Board, Error> {
    let make =
        |solutions, givens| generate::puzzle(&Recipe { solutions, givens, ..Recipe::new(shape) }, seed, index as u64);
    if index % 7 != 6 {
        return Ok(make(KINDS[index % KINDS.len()], givens(shape, index))?);
    }
    let mut random = Random::stream(seed, index as u64);
    let board = make(Solutions::One, Some(shape.cells() - index / 7 % 3))?;
    let mut givens = board.givens().to_vec();
    let cell = random.below(shape.cells());
    if index / 7 % 4 != 3 {
        let peers = board.rules().peers(cell);
        givens[cell] = givens[peers[random.below(peers.len())]];
    }
    Ok(board.with_givens(&givens)?)
}

/// Every other puzzle is minimal, where proving that takes no long search. The rest have two thirds given.
fn givens(shape: Shape, index: usize) -> Option<usize> {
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
