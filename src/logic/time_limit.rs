//! The time limit of a rating or an explanation, and a search for solutions that keeps within it.

use std::time::Duration;

use web_time::Instant;

use crate::backends::auto::Auto;
use crate::board::Board;
use crate::cancel;
use crate::solver::{Limit, Outcome, Solver, Task};

#[derive(Debug, Clone, Copy)]
pub(super) struct TimeLimit(Option<Instant>);

impl TimeLimit {
    pub(super) fn from_now(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub(super) fn is_over(self) -> bool {
        cancel::is_over(self.0)
    }

    /// A limit at half the time that is left, so that one hard question leaves time for the others.
    pub(super) fn halfway(self) -> Self {
        Self::from_now(self.left().map(|left| left / 2))
    }

    /// Looks for solutions with the fastest solver, which does guess. It keeps up to two.
    pub(super) fn search(self, board: &Board, limit: Limit) -> Outcome {
        let task = Task::new().with_limit(limit).with_kept(2);
        Auto.solve(board, &self.left().map_or(task, |left| task.with_timeout(left)))
    }

    fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }
}
