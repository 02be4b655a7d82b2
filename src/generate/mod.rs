//! Seeded puzzles: fill a grid, then take givens away for as long as the solution stays unique.
//!
//! Puzzle `index` under a seed depends on nothing else: not on the platform, the threads, or how many
//! are made. The solver only says whether a solution is unique, so its heuristics leave no mark.

mod grid;

use std::ops::Range;

use crate::backends::auto::Auto;
use crate::backends::candidates::{Candidates, Infer, Order};
use crate::board::{Board, Cell, Grid, Rules, Shape};
use crate::random::Random;
use crate::solver::{Solver, Status, Task};

/// How many solutions a puzzle is to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// None, although no givens clash.
    None,
    One,
    /// Two or more.
    Many,
    /// At least one: givens are taken away blindly, down to the target.
    Any,
}

/// What kind of puzzle to make.
#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    pub(crate) shape: Shape,
    pub(crate) solutions: Solutions,
    /// Stop taking givens away at this many. Without it, the puzzle is minimal.
    pub(crate) givens: Option<usize>,
    /// Make this many, and keep the one that costs `candidates` the most guesses.
    pub(crate) hardest_of: usize,
}

impl Recipe {
    /// Minimal puzzles with one solution.
    pub(crate) fn new(shape: Shape) -> Self {
        Self { shape, solutions: Solutions::One, givens: None, hardest_of: 1 }
    }
}

/// Puzzle number `index` under a seed.
pub(crate) fn puzzle(recipe: &Recipe, seed: u64, index: u64) -> Board {
    puzzles(recipe, seed, index..index + 1).remove(0)
}

/// The same puzzles as [`puzzle`] makes, but faster, since the kernel tests many at once.
pub(crate) fn puzzles(recipe: &Recipe, seed: u64, indexes: Range<u64>) -> Vec<Board> {
    if recipe.hardest_of == 1 {
        return make(recipe, indexes.map(|index| Random::stream(seed, index)));
    }
    let judge = Candidates { order: Order::Fewest, infer: Infer::Hidden };
    let hardest = |index| {
        let seed = Random::stream(seed, index).next_u64();
        let rivals = make(recipe, (0..recipe.hardest_of as u64).map(|rival| Random::stream(seed, rival)));
        rivals.into_iter().max_by_key(|board| judge.solve(board, &Task::new()).counter("guesses"))
    };
    indexes.filter_map(hardest).collect()
}

/// A puzzle in the making.
struct Draft {
    solution: Grid,
    givens: Grid,
    /// The cells that it has not yet tried to blank.
    untried: Vec<Cell>,
    kept: usize,
    random: Random,
}

fn make(recipe: &Recipe, randoms: impl Iterator<Item = Random>) -> Vec<Board> {
    let board = |givens: &[u8]| Board::new(Rules::classic(recipe.shape), givens).expect("a draft fits its shape");
    let draft = |mut random: Random| {
        let (solution, untried) = (grid::classic(recipe.shape, &mut random), random.permutation(recipe.shape.cells()));
        Draft { givens: solution.clone(), solution, kept: untried.len(), untried, random }
    };
    let mut drafts: Vec<Draft> = randoms.map(draft).collect();
    loop {
        let unfinished = drafts.iter_mut().filter(|draft| draft.kept > recipe.givens.unwrap_or(0));
        let mut trials: Vec<(Cell, &mut Draft)> = unfinished.filter_map(|d| Some((d.untried.pop()?, d))).collect();
        if trials.is_empty() {
            break;
        }
        for (cell, draft) in &mut trials {
            (draft.givens[*cell], draft.kept) = (0, draft.kept - 1);
        }
        if recipe.solutions != Solutions::Any {
            let boards: Vec<Board> = trials.iter().map(|(_, draft)| board(&draft.givens)).collect();
            for ((cell, draft), outcome) in trials.into_iter().zip(Auto.solve_batch(&boards, &Task::new())) {
                if outcome.status() != Status::Unique {
                    (draft.givens[cell], draft.kept) = (draft.solution[cell], draft.kept + 1);
                }
            }
        }
    }
    let finish = |mut draft: Draft| {
        let cells = draft.random.permutation(recipe.shape.cells());
        match recipe.solutions {
            Solutions::One | Solutions::Any => {}
            Solutions::Many => {
                for cell in cells {
                    if std::mem::take(&mut draft.givens[cell]) != 0
                        && Auto.solve(&board(&draft.givens), &Task::new()).status() == Status::Multiple
                    {
                        break;
                    }
                }
            }
            // The solution is unique, so any other digit in any blank leaves none.
            Solutions::None => {
                let candidates = board(&draft.givens).candidates();
                let wrong = |cell: Cell| Some((cell, candidates[cell].iter().find(|&d| d != draft.solution[cell])?));
                let clashing = (cells[0], draft.solution[cells[0]] % recipe.shape.size() as u8 + 1);
                let (cell, digit) = cells.iter().copied().find_map(wrong).unwrap_or(clashing);
                draft.givens[cell] = digit;
            }
        }
        board(&draft.givens)
    };
    drafts.into_iter().map(finish).collect()
}
