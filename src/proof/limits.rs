//! The limits on making a proof, and the errors that say why there is none.

use std::time::Duration;

use super::checker::Rejection;
use crate::model::ModelError;
use crate::support::deadline::OutOfTime;

/// How far to go for a certificate.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ProofLimits {
    /// The most solutions that the claim may list.
    pub(crate) solutions: u64,
    /// The time for encoding, searching and checking together.
    pub(crate) time: Duration,
    pub(crate) proof_bytes: usize,
}

/// Why there is no certificate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ProofError {
    TooManySolutions,
    OutOfTime,
    /// The rules need more clauses than an encoding will make.
    FormulaTooLarge,
    /// The proof, or a stored file, passes the limit on its size.
    TooLarge,
    /// A solution or the proof failed its check, for this reason.
    Rejected(String),
}

impl From<OutOfTime> for ProofError {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl From<Rejection> for ProofError {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection.to_string())
    }
}

impl From<ModelError> for ProofError {
    fn from(error: ModelError) -> Self {
        if error == ModelError::OutOfTime { Self::OutOfTime } else { Self::FormulaTooLarge }
    }
}
