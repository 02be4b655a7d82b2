//! The outcome of a search: its status, why it stopped, its solutions, its time and its counters.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{self, Grid};

/// Why a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// It looked everywhere, so its count is exact.
    Exhausted,
    /// It reached the solution limit.
    Limit,
    /// It ran out of time, or was told to stop.
    Time,
    /// The board or task is beyond this solver.
    Unsupported,
    /// The solver broke down.
    Failed,
}

/// The answer in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// One solution, and a proof that there is no other.
    Unique,
    /// Two solutions or more.
    Multiple,
    /// One solution; uniqueness was not examined.
    Solved,
    /// A proof that there is no solution.
    Unsolvable,
    /// Time ran out before the task was done.
    Timeout,
    /// The board or task is beyond this solver.
    Unsupported,
    /// The solver broke down.
    Failed,
}

impl Status {
    /// The word that tables, lines and JSON use.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Timeout => "timeout",
            Self::Unsupported => "unsupported",
            Self::Failed => "failed",
        }
    }

    /// Whether the task was done.
    pub const fn is_answer(self) -> bool {
        matches!(self, Self::Unique | Self::Multiple | Self::Solved | Self::Unsolvable)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// What a solver claims about one board. The grids are as it gave them: [`Board::check`](crate::Board::check) tests
/// one.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub(crate) stop: Stop,
    /// Whether the search [gave up](super::Halt::giving_up) for another strategy to take over. The stop is then `Time`.
    pub(crate) gave_up: bool,
    pub(crate) count: u64,
    pub(crate) time: Duration,
    pub(crate) guesses: Option<u64>,
    first: Option<Grid>,
    /// Boxed, so that the millions of outcomes in a batch that need none of it stay small.
    details: Option<Box<Details>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
struct Details {
    /// The kept solutions after the first.
    later: smallvec::SmallVec<[Grid; 1]>,
    counters: Vec<(Cow<'static, str>, u64)>,
    build_time: Option<Duration>,
    /// By the wall clock, and by the processor's.
    encoding_time: Option<(Duration, Duration)>,
    reason: Option<String>,
}

impl Outcome {
    /// An outcome with no solution yet.
    pub(crate) const fn new(stop: Stop) -> Self {
        Self { stop, gave_up: false, count: 0, time: Duration::ZERO, guesses: None, first: None, details: None }
    }

    /// The answer in one word.
    pub fn status(&self) -> Status {
        match (self.stop, self.count) {
            (Stop::Time, _) => Status::Timeout,
            (Stop::Unsupported, _) => Status::Unsupported,
            (Stop::Failed, _) | (Stop::Limit, 0) => Status::Failed,
            (Stop::Exhausted, 0) => Status::Unsolvable,
            (Stop::Exhausted, 1) => Status::Unique,
            (Stop::Limit, 1) => Status::Solved,
            (Stop::Exhausted | Stop::Limit, _) => Status::Multiple,
        }
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// How many solutions it found, also before a time-out.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first solution found.
    pub fn solution(&self) -> Option<&[u8]> {
        self.first.as_deref()
    }

    /// The solutions that the task asked to keep, in the order found.
    pub fn solutions(&self) -> impl Iterator<Item = &[u8]> {
        self.first.iter().chain(self.details.iter().flat_map(|details| &details.later)).map(Grid::as_slice)
    }

    /// The whole time taken, building included.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The part of the time spent building a model, for a solver that builds one.
    pub fn build_time(&self) -> Option<Duration> {
        self.details.as_ref()?.build_time
    }

    /// A counter by name, such as `guesses`. One that the solver does not keep is absent, not zero.
    pub fn counter(&self, name: &str) -> Option<u64> {
        self.counters().find(|&(other, _)| other == name).map(|(_, value)| value)
    }

    /// Every counter that the solver keeps.
    pub fn counters(&self) -> impl Iterator<Item = (&str, u64)> {
        let named = self.details.iter().flat_map(|details| &details.counters);
        self.guesses.map(|guesses| ("guesses", guesses)).into_iter().chain(named.map(|(name, value)| (&**name, *value)))
    }

    /// Why the solver refused or failed.
    pub fn reason(&self) -> Option<&str> {
        self.details.as_ref()?.reason.as_deref()
    }

    /// Counts a solution, and keeps it if it is among the first `keep`.
    #[inline]
    pub(crate) fn add_solution(&mut self, grid: &[u8], keep: usize) {
        if self.first.is_none() {
            self.first = Some(board::grid(grid));
        } else if self.count < keep as u64 {
            self.details().later.push(board::grid(grid));
        }
        self.count += 1;
    }

    /// Adds to a counter, starting it if it is absent.
    pub(crate) fn add_to(&mut self, name: Cow<'static, str>, amount: u64) {
        let value = if name == "guesses" {
            self.guesses.get_or_insert(0)
        } else {
            let counters = &mut self.details().counters;
            let index = counters.iter().position(|(other, _)| *other == name).unwrap_or_else(|| {
                counters.push((name, 0));
                counters.len() - 1
            });
            &mut counters[index].1
        };
        *value = value.saturating_add(amount);
    }

    pub(crate) fn add_build_time(&mut self, time: Duration) {
        *self.details().build_time.get_or_insert_default() += time;
    }

    /// The part of the building time that went into encoding the board, if the task keeps that apart, and the
    /// processor time that it took.
    pub(crate) fn encoding_time(&self) -> Option<(Duration, Duration)> {
        self.details.as_ref()?.encoding_time
    }

    pub(crate) fn add_encoding_time(&mut self, wall: Duration, processor: Duration) {
        let (wall_so_far, processor_so_far) = self.details().encoding_time.get_or_insert_default();
        *wall_so_far += wall;
        *processor_so_far += processor;
    }

    pub(crate) fn set_reason(&mut self, reason: String) {
        self.details().reason = Some(reason);
    }

    fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}
