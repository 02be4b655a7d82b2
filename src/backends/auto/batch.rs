//! `auto` on many boards with the same rules: all take the kernel's first turn together, and few need more.

use super::many_solutions::first_listing;
use super::{Auto, KERNEL_PATIENCE, Turns, search_after_kernel};
use crate::backends::simd::Kernel;
use crate::board::Board;
use crate::solver::{Abilities, Halt, Outcome, Patience, Run, Solver, Stop, Task};

/// The outcomes that the boards would get one by one.
pub(super) fn solve_together(kernel: &dyn Kernel, turn: u64, boards: &[Board], task: &Task) -> Vec<Outcome> {
    let listing = first_listing(task);
    let patience = Patience { steps: turn, ..KERNEL_PATIENCE };
    let mut outcomes = kernel.solve_alike(boards, listing.as_ref().unwrap_or(task), patience);
    for (board, outcome) in boards.iter().zip(&mut outcomes) {
        let has_more_solutions = listing.is_some() && outcome.stop() == Stop::Limit;
        if outcome.gave_up || has_more_solutions {
            let can_go_on = outcome.gave_up && listing.is_none() && outcome.count() <= task.kept() as u64;
            let mut finished =
                if can_go_on { AfterKernel(outcome).solve(board, task) } else { Auto.solve(board, task) };
            finished.time += outcome.time();
            *outcome = finished;
        }
    }
    outcomes
}

/// The rest of `auto`, for a board whose first turn had this outcome, which holds every solution that it found.
struct AfterKernel<'a>(&'a Outcome);

impl Solver for AfterKernel<'_> {
    fn name(&self) -> &str {
        Auto.name()
    }

    fn abilities(&self) -> Abilities {
        Auto.abilities()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        run.add("guesses", self.0.counter("guesses").unwrap_or(0));
        let mut turns = Turns::new(board, run);
        self.0.solutions().try_for_each(|grid| turns.pass_on(grid, true))?;
        search_after_kernel(&mut turns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Limit, Status};

    #[test]
    fn a_solution_that_the_kernel_found_is_not_counted_again_by_the_learner() {
        let board = &crate::read_boards("@hard").unwrap()[0];
        let found = Auto.solve(board, &Task::new().with_limit(Limit::FIRST));
        let outcome = AfterKernel(&found).solve(board, &Task::new());
        assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, found.solution()));
        assert!(outcome.counter("conflicts").is_some());
    }
}
