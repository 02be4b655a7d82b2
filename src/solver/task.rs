//! The task that a solver is given: how many solutions to look for, the time limit and the seed.

use std::fmt;
use std::num::{NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use crate::support::deadline::Deadline;
use crate::support::parallel;

/// How many solutions to look for. It parses from a number or `all`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Limit(NonZeroU64);

impl Limit {
    /// Find one solution, and do not ask whether it is the only one.
    pub const FIRST: Self = Self::at_most(1);
    /// Look for a second solution too, which settles uniqueness.
    pub const UNIQUE: Self = Self::at_most(2);
    /// Find every solution.
    pub const ALL: Self = Self::at_most(u64::MAX);

    /// Stop at `count` solutions. Zero is taken as one.
    pub const fn at_most(count: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(count.saturating_sub(1)))
    }

    /// The count at which to stop; `u64::MAX` for [`ALL`](Self::ALL).
    pub const fn get(self) -> u64 {
        self.0.get()
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL { f.write_str("all") } else { self.0.fmt(f) }
    }
}

/// Text that is neither a positive number nor `all`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a solution limit; write a number from 1, or `all`")]
pub struct LimitError(String);

impl FromStr for Limit {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<Self, LimitError> {
        if text == "all" { Ok(Self::ALL) } else { text.parse().map(Self).map_err(|_| LimitError(text.into())) }
    }
}

/// The limits and seed of a call. By default it settles uniqueness, with no time limit.
///
/// ```
/// use std::time::Duration;
/// use sudoku_arena::{Limit, Task};
///
/// let count_all = Task::new().with_limit(Limit::ALL).with_timeout(Duration::from_secs(1));
/// assert_eq!(count_all.limit(), Limit::ALL);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Task {
    limit: Limit,
    timeout: Option<Duration>,
    seed: u64,
    keep: usize,
    /// `None` stands for every core.
    threads: Option<NonZeroUsize>,
    /// Set in a worker process, which is killed if it overruns. An engine whose only way to watch the clock slows it
    /// down may then leave the clock alone, so that it is timed at full speed.
    pub(crate) supervised: bool,
    /// Whether the time spent on encoding the board is kept apart, and does not count towards the limit.
    pub(crate) excludes_encoding: bool,
}

impl Task {
    /// The default task.
    pub const fn new() -> Self {
        Self {
            limit: Limit::UNIQUE,
            timeout: None,
            seed: 0,
            keep: 1,
            threads: None,
            supervised: false,
            excludes_encoding: false,
        }
    }

    /// Stops at this many solutions.
    pub const fn with_limit(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// Stops after this long on one board.
    pub const fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops at the deadline.
    pub(crate) fn until(self, deadline: Deadline) -> Self {
        Self { timeout: deadline.left(), ..self }
    }

    /// Seeds a solver that makes random choices.
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps this many solutions in the outcome, at least one. Later ones are only counted.
    pub const fn with_kept(self, keep: usize) -> Self {
        Self { keep: if keep == 0 { 1 } else { keep }, ..self }
    }

    /// Lets the search of one hard board use at most this many threads. The answer is the same for any number.
    pub const fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Keeps the search to the calling thread, for a caller that times it or that spreads its own work over the cores.
    pub(crate) const fn on_one_thread(self) -> Self {
        self.with_threads(NonZeroUsize::MIN)
    }

    /// The solution limit.
    pub const fn limit(&self) -> Limit {
        self.limit
    }

    /// The time limit for one board.
    pub const fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// The seed.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The most threads for one board: one for each core, unless the task says otherwise.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(parallel::cores)
    }

    /// How many solutions the outcome keeps.
    pub const fn kept(&self) -> usize {
        self.keep
    }
}

impl Default for Task {
    fn default() -> Self {
        Self::new()
    }
}
