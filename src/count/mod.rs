//! How many solutions a board has: exactly where that is within reach, and otherwise as an estimate.

mod estimate;
mod exact;
mod magnitude;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

pub use estimate::Estimate;
pub use magnitude::Magnitude;
pub use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::backends::candidates::SearchTree;
use crate::board::Board;
use crate::solver::{Halt, Limit, Run, Stop, Task};
use exact::Counter;

/// So many solutions are simply listed, which is quick and beats any estimate.
const FEW: Limit = Limit::at_most(100);

/// The least time that probing gets after the time for listing or counting has run out.
const LEAST_PROBING: Duration = Duration::from_millis(200);

/// What is known of the number of a board's solutions.
///
/// It prints as `872`, as `about 6.67e21 (95%: 6.51e21 to 6.83e21)`, or as why there is neither.
#[derive(Debug, Clone, PartialEq)]
pub struct Count {
    is_exact: bool,
    at_least: BigUint,
    estimate: Option<Estimate>,
    reason: Option<String>,
}

/// Counts a board's solutions exactly. If that outlasts three quarters of the task's time limit, the rest goes to an
/// [`estimate`]. The task's limit on solutions plays no part.
///
/// ```
/// use sudoku_arena::{Board, Rules, Shape, Task, count};
///
/// let empty = Board::empty(Rules::classic(Shape::new(2, 3)?));
/// assert_eq!(count(&empty, &Task::new()).exact(), Some(&28_200_960u32.into()));
/// # Ok::<(), sudoku_arena::BoardError>(())
/// ```
pub fn count(board: &Board, task: &Task) -> Count {
    exact_or_estimated(board, task, 0.75, |counter| match counter.list(board, FEW)? {
        few if few.stop() == Stop::Exhausted => Ok(Some(few.count().into())),
        _ => counter.count(board).map(Some),
    })
}

/// Estimates the number of a board's solutions by random probing, which the task's seed steers. It ends when the
/// interval is within 3%, or at the task's time limit. A count below 100 is listed instead, and so is exact.
///
/// ```
/// use sudoku_arena::{Board, Task, estimate};
///
/// let empty: Board = "................".parse()?;
/// let estimate = *estimate(&empty, &Task::new()).estimate().unwrap();
/// assert!((estimate.value().to_f64() / 288.0 - 1.0).abs() < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn estimate(board: &Board, task: &Task) -> Count {
    let mut count = exact_or_estimated(board, task, 0.25, |counter| {
        let few = counter.list(board, FEW)?;
        Ok((few.stop() == Stop::Exhausted).then(|| few.count().into()))
    });
    count.estimate = count.estimate.or_else(|| count.exact().map(Estimate::certain));
    count
}

/// Gives `exactly` its share of the time. If that finds no count, the rest of the time goes to probing.
fn exact_or_estimated(
    board: &Board,
    task: &Task,
    share: f64,
    exactly: impl FnOnce(&mut Counter) -> Result<Option<BigUint>, Halt>,
) -> Count {
    let whole = Run::started(task);
    let mut run = Run::started(&task.timeout().map_or(*task, |timeout| task.with_timeout(timeout.mul_f64(share))));
    let mut counter = Counter { run: &mut run, at_least: BigUint::ZERO };
    let counted = exactly(&mut counter);
    let mut count = Count { is_exact: false, at_least: counter.at_least, estimate: None, reason: None };
    match counted {
        Ok(Some(exact)) => (count.is_exact, count.at_least) = (true, exact),
        Err(halt) if halt.reason().is_some() => count.reason = halt.reason().map(String::from),
        _ => {
            let task = whole.time_left().map_or(*task, |left| task.with_timeout(left.max(LEAST_PROBING)));
            count.estimate = probe(board, &mut Run::started(&task)).map(|estimate| estimate.at_least(&count.at_least));
        }
    }
    count
}

fn probe(board: &Board, run: &mut Run) -> Option<Estimate> {
    let model = run.lower(board).ok()?;
    Estimate::by_probing(&SearchTree::new(model, run)?, run)
}

impl Count {
    /// The number of solutions, if it is known exactly.
    pub fn exact(&self) -> Option<&BigUint> {
        self.is_exact.then_some(&self.at_least)
    }

    /// The estimate, if one was asked for or needed, and enough probes reached a solution.
    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref()
    }

    /// How many solutions are known to exist.
    pub fn at_least(&self) -> &BigUint {
        &self.at_least
    }

    /// `exact`, `estimate`, `timeout` where there is neither, or `unsupported`.
    pub fn status(&self) -> &'static str {
        match self {
            Self { is_exact: true, .. } => "exact",
            Self { estimate: Some(_), .. } => "estimate",
            Self { reason: Some(_), .. } => "unsupported",
            _ => "timeout",
        }
    }

    /// Why the board cannot be counted.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exact(), &self.estimate) {
            (Some(exact), _) => exact.fmt(f),
            (None, Some(estimate)) => {
                let [low, high] = estimate.interval();
                write!(f, "about {} (95%: {low} to {high})", estimate.value())
            }
            (None, None) if self.at_least == BigUint::ZERO => f.write_str(self.status()),
            (None, None) => write!(f, "{} >={}", self.status(), self.at_least),
        }
    }
}

/// The fields of `count --format json`. Exact numbers are strings, since many readers round a long JSON number.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'a str,
            count: Option<String>,
            at_least: String,
            #[serde(flatten)]
            estimate: Option<Estimate>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'a str>,
        }
        let (count, at_least) = (self.exact().map(BigUint::to_string), self.at_least.to_string());
        Fields { status: self.status(), count, at_least, estimate: self.estimate, reason: self.reason() }
            .serialize(serializer)
    }
}
