//! The puzzle that solvers warm up on. It is not one of the run's, so practice teaches them no answer.
//!
//! It has exactly one solution by construction, so any answer to it can be judged without a referee.

use crate::board::{Board, Cell, Digits, Rules, Shape};
use crate::results::EntrantKind;
use crate::support::random::Random;

/// This is half of a 9x9 board, which is easy for any strategy. On a larger board, so few blanks are easier still.
const MOST_BLANKS: usize = 40;

/// The practice puzzle for a solver of this kind that is about to meet a board of this shape.
pub(super) fn board_for(kind: EntrantKind, shape: Shape) -> Board {
    board(match kind {
        // Built-in solvers take every size, and a large practice puzzle would only slow each restart.
        EntrantKind::Builtin if shape.size() > Shape::CLASSIC.size() => Shape::CLASSIC,
        EntrantKind::Builtin | EntrantKind::Library => shape,
        EntrantKind::SharedLibrary => Shape::CLASSIC,
        // The line protocol can say only the usual boxes.
        _ => Shape::for_size(shape.size()).unwrap_or(shape),
    })
}

/// A classic board that naked singles solve: a cell is blanked only if its peers still show every other digit.
pub(super) fn board(shape: Shape) -> Board {
    let rules = Rules::classic(shape);
    let mut givens = shape.pattern();
    let is_forced = |cell: Cell, givens: &[u8]| {
        let seen: Digits = rules.peers(cell).iter().map(|&peer| givens[peer]).filter(|&digit| digit != 0).collect();
        seen.len() == shape.size() - 1
    };
    let mut blanks_left = MOST_BLANKS.min(shape.cells() / 2);
    for cell in Random::new(0).permutation(shape.cells()) {
        if blanks_left > 0 && is_forced(cell, &givens) {
            givens[cell] = 0;
            blanks_left -= 1;
        }
    }
    Board::new(rules, &givens).expect("the digits fit the shape").isomorph(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Status, Task};

    #[test]
    fn the_practice_puzzle_has_blanks_and_one_solution_at_every_size() {
        let naive = crate::solver("naive").unwrap();
        for size in [4, 6, 9, 12, 16, 25, 36] {
            let board = board(Shape::for_size(size).unwrap());
            assert_eq!((board.size(), naive.solve(&board, &Task::new()).status()), (size, Status::Unique));
            assert!(board.given_count() + 8 <= size * size);
        }
    }
}
