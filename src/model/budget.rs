//! The limits on time and size while a model is being built, and the error when one is passed.

use crate::support::deadline::{Deadline, OutOfTime};

/// The growth of a model between two readings of the clock.
const WORK_PER_CLOCK_CHECK: usize = 4096;

/// Why there is no model. In a [`Solver`](crate::Solver), `?` turns it into the right [`Halt`](crate::Halt).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The time limit passed, or the work was cancelled.
    #[error("time ran out while the model was being built")]
    OutOfTime,
    /// An encoding of the constraints would pass the limit on its size.
    #[error("the model of this board's rules would be too large")]
    TooLarge,
    /// The constraints themselves pass the limit on their size, at the clue with this title.
    #[error("the board's rules are too many or too large to model: the limit is passed at {0}")]
    TooLargeAt(String),
}

impl From<OutOfTime> for ModelError {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

/// The work that building a model may still take.
#[derive(Debug)]
pub(crate) struct Budget {
    /// Without one, not even a cancellation stops the work.
    deadline: Option<Deadline>,
    spent: usize,
    most: usize,
    next_check: usize,
}

impl Budget {
    pub(crate) fn new(most: usize, deadline: impl Into<Option<Deadline>>) -> Self {
        Self { deadline: deadline.into(), spent: 0, most, next_check: WORK_PER_CLOCK_CHECK }
    }

    pub(crate) fn spent(&self) -> usize {
        self.spent
    }

    /// Checks that this much more work may be done.
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), ModelError> {
        self.allow(self.spent.saturating_add(work))
    }

    /// Checks that a model which has taken this much work in all may go on growing.
    pub(crate) fn allow(&mut self, total: usize) -> Result<(), ModelError> {
        self.spent = total;
        if total > self.most {
            return Err(ModelError::TooLarge);
        } else if total >= self.next_check {
            self.next_check = total + WORK_PER_CLOCK_CHECK;
            self.check_time()?;
        }
        Ok(())
    }

    pub(super) fn check_time(&self) -> Result<(), OutOfTime> {
        self.deadline.map_or(Ok(()), Deadline::check)
    }

    /// A budget of its own for a part of the work, with the same deadline.
    pub(super) fn for_part(&self, most: usize) -> Self {
        Self::new(most, self.deadline)
    }
}
