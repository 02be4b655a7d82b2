//! The ways in which an engine's search of one board can end early.

use std::io;

use crate::model::ModelError;

/// Why a search ended before the solution limit, and without a proof that there is no further solution.
pub(super) enum SearchError {
    OutOfTime,
    Unsupported(String),
    GaveUp(String),
    Failed(String),
}

impl From<io::Error> for SearchError {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("its files cannot be kept in {}: {error}", std::env::temp_dir().display()))
    }
}

impl From<ModelError> for SearchError {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::OutOfTime => Self::OutOfTime,
            ModelError::TooLarge | ModelError::TooLargeAt(_) => Self::Unsupported(ModelError::TooLarge.to_string()),
        }
    }
}
