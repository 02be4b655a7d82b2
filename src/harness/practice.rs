//! The puzzle that solvers warm up on. It is not one of the run's, so practice teaches them no answer.

use crate::board::{Board, Rules, Shape};
use crate::random::Random;

/// Half of a 9x9 board, which is easy for any strategy. On a larger board it is easier still.
const MOST_BLANKS: usize = 40;

/// An easy classic board, as large as `shape`, with the usual boxes.
pub(super) fn board(shape: Shape) -> Board {
    let shape = Shape::for_size(shape.size()).unwrap_or(Shape::CLASSIC);
    let mut givens = shape.pattern();
    for cell in Random::new(0).permutation(shape.cells()).into_iter().take(MOST_BLANKS.min(shape.cells() / 2)) {
        givens[cell] = 0;
    }
    Board::new(Rules::classic(shape), &givens).expect("the digits fit the shape").isomorph(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limit, Status, Task};

    #[test]
    fn the_practice_puzzle_has_a_solution_at_every_size() {
        let (naive, task) = (crate::solver("naive").unwrap(), Task::new().with_limit(Limit::FIRST));
        for size in [4, 6, 9, 12, 16, 25] {
            let board = board(Shape::for_size(size).unwrap());
            assert_eq!((board.size(), naive.solve(&board, &task).status()), (size, Status::Solved));
        }
    }
}
