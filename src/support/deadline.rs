//! The deadline by which a search, a model, a rating, a proof or a generated puzzle must end.

use std::time::Duration;

use web_time::Instant;

use crate::support::cancel;

/// The moment at which work must stop, if there is one. A [cancellation](crate::Cancel) makes any deadline pass.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

/// The deadline has passed. Work passes this up with `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OutOfTime;

impl Deadline {
    /// No limit on time.
    pub(crate) const NONE: Self = Self(None);

    /// The deadline that is this far from now.
    pub(crate) fn after(timeout: impl Into<Option<Duration>>) -> Self {
        Self(timeout.into().and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// The deadline of work that began at `start`.
    pub(crate) fn counted_from(start: Instant, timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| start.checked_add(timeout)))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end) || cancel::is_requested()
    }

    pub(crate) fn check(self) -> Result<(), OutOfTime> {
        if self.has_passed() { Err(OutOfTime) } else { Ok(()) }
    }

    /// The time that is left, unless there is no limit.
    pub(crate) fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The deadline at half the time that is left, so that one hard question leaves time for the others.
    pub(crate) fn halfway(self) -> Self {
        Self::after(self.left().map(|left| left / 2))
    }

    pub(crate) fn postponed(self, delay: Duration) -> Self {
        Self(self.0.and_then(|end| end.checked_add(delay)))
    }
}

impl From<Instant> for Deadline {
    fn from(end: Instant) -> Self {
        Self(Some(end))
    }
}
