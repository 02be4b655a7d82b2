//! [`ArenaError`], the error of the library's calls that have no error type of their own.

use std::fmt::Display;

/// Why a request cannot be met. It prints as the sentence that the command would show.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ArenaError {
    message: String,
    is_out_of_time: bool,
}

impl ArenaError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), is_out_of_time: false }
    }

    pub(super) fn out_of_time(cause: impl Display) -> Self {
        Self { is_out_of_time: true, ..Self::new(cause) }
    }

    /// Whether the request was sound, and was only cut short by its time limit or by a [`Cancel`](crate::Cancel).
    pub fn is_out_of_time(&self) -> bool {
        self.is_out_of_time
    }
}
