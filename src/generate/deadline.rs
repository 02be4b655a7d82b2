//! The deadline for making one puzzle, which the generator passes on to each search that it runs.

use std::time::Duration;

use web_time::Instant;

use super::errors::FailedAttempt;
use crate::cancel;
use crate::solver::Task;

#[derive(Debug, Clone, Copy)]
pub(super) struct Deadline(Instant);

impl Deadline {
    pub(super) fn after(timeout: Duration) -> Self {
        Self(Instant::now() + timeout)
    }

    /// A task that ends at the deadline, unless that has passed.
    pub(super) fn task(self) -> Result<Task, FailedAttempt> {
        match self.0.checked_duration_since(Instant::now()) {
            Some(left) if !cancel::is_requested() => Ok(Task::new().with_timeout(left)),
            _ => Err(FailedAttempt::OutOfTime),
        }
    }
}
