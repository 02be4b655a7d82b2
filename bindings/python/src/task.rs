//! The limits and the seed, which several calls take.

use std::num::NonZeroUsize;
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_arena::{Limit, Solver};

use crate::value_error;

/// What solvers are asked. Without a solution limit, `for_solvers` chooses one.
#[pyclass(frozen)]
pub(crate) struct Task {
    pub(crate) limit: Option<Limit>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) seed: u64,
    threads: Option<NonZeroUsize>,
}

#[pymethods]
impl Task {
    #[new]
    fn new(
        limit: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        seed: i128,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let limit = if limit.is_none() { None } else { Some(limit.to_string().parse().map_err(value_error)?) };
        let seed =
            u64::try_from(seed).map_err(|_| value_error(format!("a seed is from 0 to 2**64 - 1, not {seed}")))?;
        Ok(Self { limit, timeout: timeout.map(time_limit).transpose()?, seed, threads })
    }
}

impl Task {
    /// The task for these solvers. The default limit is two solutions if they can all count, and otherwise one.
    pub(crate) fn for_solvers(&self, solvers: &[Box<dyn Solver>]) -> sudoku_arena::Task {
        let usual = if solvers.iter().all(|solver| solver.abilities().counts()) { Limit::UNIQUE } else { Limit::FIRST };
        let task = sudoku_arena::Task::new().with_limit(self.limit.unwrap_or(usual)).with_seed(self.seed);
        let task = self.threads.map_or(task, |threads| task.with_threads(threads));
        self.timeout.map_or(task, |timeout| task.with_timeout(timeout))
    }
}

fn time_limit(seconds: f64) -> PyResult<Duration> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|&time| !time.is_zero() && time <= YEAR);
    time.ok_or_else(|| value_error(format!("a timeout is in seconds, above zero and at most a year, not {seconds}")))
}
