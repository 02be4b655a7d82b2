//! The search for solutions by which a rating or an explanation learns how many there are.

use crate::backends::auto::Auto;
use crate::board::Board;
use crate::solver::{Limit, Outcome, Solver, Task};
use crate::support::deadline::Deadline;

/// Looks for solutions with the fastest solver, which does guess. It keeps up to two.
pub(crate) fn search(board: &Board, limit: Limit, deadline: Deadline) -> Outcome {
    Auto.solve(board, &Task::new().with_limit(limit).with_kept(2).until(deadline).on_one_thread())
}
