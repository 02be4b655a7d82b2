//! Propagation and search, tuned for variant rules on boards up to 9x9: the fastest strategy on hard killers.
//!
//! It is the algorithm of `candidates:order=weighted:implied=on`, which is the place to learn it. Here sixteen branches of
//! the search lie side by side in the lanes of a vector (`positions`, `subtree`, `strand`), so that one call of a
//! propagator serves them all (`propagation`). The propagators of cages and sums also strike more candidates (`cages`,
//! `sums`, `diagrams`, `locks`), and a long search is shared among the cores (`search`). An easy puzzle does not repay
//! finding the implied sums, and it learns nothing from a dead end but where to guess.

mod cages;
mod combined_sums;
mod diagrams;
mod digit_sets;
mod houses;
mod locks;
mod masks;
mod positions;
mod propagation;
mod search;
mod shared;
mod strand;
mod subtree;
mod sum_bounds;
mod sums;
mod tables;
mod weights;

pub(crate) use masks::LARGEST_SIZE;
pub(crate) use search::TunedSearch;
pub(crate) use sum_bounds::SumBounds;

use crate::board::Board;
use crate::solver::{Abilities, Halt, Resumable, Run, Solver};

pub(crate) struct Tuned;

impl Solver for Tuned {
    fn name(&self) -> &str {
        "tuned"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule().up_to_size(LARGEST_SIZE)
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let implied = run.building(|_| board.with_implied_sums());
        let model = implied.model()?;
        run.building(|_| TunedSearch::new(model)).search_to_the_end(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::rules::{arrow, renban, thermometer};
    use crate::board::{Clue, Rules, Shape};
    use crate::solver::{Limit, Status, Task};

    #[test]
    fn a_long_sum_that_its_rows_cannot_keep_low_enough_needs_no_guess() {
        // Seven cells of a row add up to at least 28, so four such rows exceed any two-digit pill.
        let shaft: Vec<usize> = (0..36).filter(|cell| cell % 9 < 7).collect();
        let arrow = Clue::new(&arrow::RULE, shaft).with_second_cells([79, 80]);
        let board = Board::empty(Rules::new(Shape::CLASSIC, [arrow.into()]).unwrap());
        let outcome = Tuned.solve(&board, &Task::new());
        assert_eq!((outcome.status(), outcome.counter("guesses")), (Status::Unsolvable, Some(0)));
    }

    #[test]
    fn two_long_arrows_that_differ_by_one_cell_need_no_guess_to_clash() {
        // The pills would have to differ by the digit in r9c9, but they are the same pill.
        let shaft: Vec<usize> = (1..9).flat_map(|row| [9 * row + row / 3, 9 * row + 4 + row / 3]).collect();
        let arrows = [shaft.clone(), [shaft, vec![80]].concat()];
        let arrows = arrows.map(|shaft| Clue::new(&arrow::RULE, shaft).with_second_cells([0, 1]).into());
        let outcome = Tuned.solve(&Board::empty(Rules::new(Shape::CLASSIC, arrows).unwrap()), &Task::new());
        assert_eq!((outcome.status(), outcome.counter("guesses")), (Status::Unsolvable, Some(0)));
    }

    #[test]
    fn the_solutions_and_the_counters_are_the_same_on_any_number_of_threads() {
        // Two given rows leave a 6x6 board thousands of solutions, which is enough work for several subtrees.
        let board: Board = format!("123456456123{}", ".".repeat(24)).parse().unwrap();
        let task = Task::new().with_limit(Limit::ALL).with_kept(usize::MAX);
        let [one, several] = [1, 3].map(|threads| Tuned.solve(&board, &task.with_threads(threads.try_into().unwrap())));
        assert_eq!(one.count(), crate::solver("candidates").unwrap().solve(&board, &task).count());
        assert!(one.solutions().eq(several.solutions()) && one.counter("guesses") == several.counter("guesses"));
    }

    #[test]
    fn sums_that_are_too_high_only_together_need_no_guess() {
        // Each takes three cells of two boxes and could make 48, but six cells of a box make at most 39.
        let sum = |cells: [usize; 6]| Clue::linear(cells.into(), vec![1; 6], 40, 9).unwrap();
        let rules = Rules::of_clues(Shape::CLASSIC, [sum([0, 10, 20, 30, 40, 50]), sum([1, 11, 18, 31, 41, 48])]);
        let outcome = Tuned.solve(&Board::empty(rules.unwrap()), &Task::new());
        assert_eq!((outcome.status(), outcome.counter("guesses")), (Status::Unsolvable, Some(0)));
    }

    #[test]
    fn a_thermometer_on_a_renban_line_keeps_its_order() {
        // Of the 288 grids of 4x4, half start with two consecutive digits, and half of those rise.
        let clues = [Clue::new(&renban::RULE, [0, 1]), Clue::new(&thermometer::RULE, [0, 1])];
        let board = Board::empty(Rules::new(Shape::for_size(4).unwrap(), clues.map(Into::into)).unwrap());
        assert_eq!(Tuned.solve(&board, &Task::new().with_limit(Limit::ALL)).count(), 72);
    }
}
