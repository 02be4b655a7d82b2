//! The generator's errors: why a recipe gave no puzzle, and why a single attempt at one failed.

use super::difficulty::DifficultyMiss;
use crate::board::BoardError;
use crate::support::deadline::OutOfTime;

/// Why a recipe gave no puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error("{0}")]
    Impossible(String),
    #[error("{0}")]
    OutOfTime(String),
}

/// Why one attempt gave no puzzle. After the first two, another attempt may succeed.
#[derive(Debug, Clone)]
pub(super) enum FailedAttempt {
    /// The puzzle is not what the recipe asks for.
    Unfit {
        /// How many givens it had at the end.
        givens: usize,
    },
    /// The puzzle is what the recipe asks for, except in its difficulty.
    WrongDifficulty(DifficultyMiss),
    /// No attempt can succeed, for this reason.
    Impossible(String),
    OutOfTime,
}

impl From<OutOfTime> for FailedAttempt {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl From<BoardError> for FailedAttempt {
    fn from(error: BoardError) -> Self {
        Self::Impossible(error.to_string())
    }
}
