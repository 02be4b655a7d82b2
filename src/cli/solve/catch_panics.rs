//! Solves a batch in such a way that a panic in an engine costs one puzzle, and not the run.

use std::panic::{self, AssertUnwindSafe};

use crate::board::Board;
use crate::solver::{Outcome, Solver, Stop, Task};

/// An outcome for each board. After a panic, the boards are solved again one at a time.
pub(super) fn solve_batch(solver: &dyn Solver, boards: &[Board], task: &Task) -> Vec<Outcome> {
    match panic::catch_unwind(AssertUnwindSafe(|| solver.solve_batch(boards, task))) {
        Ok(outcomes) => outcomes,
        Err(_) if boards.len() == 1 => vec![Outcome::new(Stop::Failed)],
        Err(_) => boards.chunks(1).flat_map(|board| solve_batch(solver, board, task)).collect(),
    }
}
