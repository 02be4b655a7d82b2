//! The harness's one error type.

/// Why a run cannot start or go on. A solver's misbehaviour is never an error, but is stored in its record.
pub(crate) type Error = Box<dyn std::error::Error + Send + Sync>;
