//! The limits on time and size while a model is being built, and the error when one is passed.

use web_time::Instant;

use crate::board::Board;
use crate::cancel;
use crate::solver::Halt;

/// The entries, such as literals, that the variant rules of one board may add to a model.
const MOST_FOR_RULES: usize = 12_000_000;

/// The growth of a model between two readings of the clock.
const ENTRIES_PER_CHECK: usize = 4096;

/// Why there is no model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EncodeError {
    #[error("time ran out while the model was being built")]
    OutOfTime,
    #[error("the model of this board's rules would be too large")]
    TooLarge,
}

impl From<EncodeError> for Halt {
    fn from(error: EncodeError) -> Self {
        match error {
            EncodeError::OutOfTime => Self::time(),
            EncodeError::TooLarge => Self::unsupported(error.to_string()),
        }
    }
}

/// What a model that is being built may still use.
#[derive(Debug)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    most_entries: usize,
    next_check: usize,
}

impl Budget {
    pub(super) fn new(board: &Board, deadline: Option<Instant>) -> Result<Self, EncodeError> {
        if board.rules().layout().is_oversized {
            return Err(EncodeError::TooLarge);
        }
        // The longest encoding of rows, columns and boxes has about six entries for every two cells.
        let most_entries = MOST_FOR_RULES + 6 * board.shape().cells().pow(2);
        Ok(Self { deadline, most_entries, next_check: ENTRIES_PER_CHECK })
    }

    /// Checks that a model of this size may go on growing.
    pub(super) fn allow(&mut self, entries: usize) -> Result<(), EncodeError> {
        if entries < self.next_check {
            return Ok(());
        }
        self.next_check = entries + ENTRIES_PER_CHECK;
        if entries > self.most_entries {
            Err(EncodeError::TooLarge)
        } else if cancel::is_over(self.deadline) {
            Err(EncodeError::OutOfTime)
        } else {
            Ok(())
        }
    }
}
