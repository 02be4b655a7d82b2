//! [`Halt`], the signal that ends a search early, and the reasons for which it can be sent.

use super::Stop;
use crate::model::ModelError;
use crate::support::deadline::OutOfTime;

/// The signal to end a search early. A backend passes it up with `?`.
#[derive(Debug)]
pub struct Halt {
    pub(super) stop: Stop,
    pub(super) reason: Option<Box<str>>,
    /// Set only by [`giving_up`](Self::giving_up), and copied into the outcome.
    pub(super) gave_up: bool,
}

impl Halt {
    /// Time is up. An engine that watches the clock itself reports it with this.
    pub const fn time() -> Self {
        Self::new(Stop::Time)
    }

    /// The search has had the work that it was allowed, and leaves the board to another strategy.
    pub(crate) const fn giving_up() -> Self {
        Self { stop: Stop::Time, reason: None, gave_up: true }
    }

    pub(crate) const fn is_giving_up(&self) -> bool {
        self.gave_up
    }

    /// Why the solver refused or failed.
    pub(crate) fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    pub(super) const fn new(stop: Stop) -> Self {
        Self { stop, reason: None, gave_up: false }
    }

    /// The board is beyond the solver, in a way that [`Abilities`](super::Abilities) cannot say.
    pub fn unsupported(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into().into()), ..Self::new(Stop::Unsupported) }
    }

    /// The solver broke down.
    pub fn failed(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into().into()), ..Self::new(Stop::Failed) }
    }
}

impl From<OutOfTime> for Halt {
    fn from(_: OutOfTime) -> Self {
        Self::time()
    }
}

impl From<ModelError> for Halt {
    fn from(error: ModelError) -> Self {
        if error == ModelError::OutOfTime { Self::time() } else { Self::unsupported(error.to_string()) }
    }
}
