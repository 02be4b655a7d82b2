//! The regression gate: is any solver slower than the baseline by more than is allowed?

mod contest;
mod on_counts;
mod on_time;
mod ruling;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::scores::{ClockKind, Scores};
use crate::results::storage::{EntrantKind, Header, Results};
use crate::support::suggest;
use crate::support::words::plain;
use contest::{Contest, Side};
pub use ruling::GateResult;
pub(crate) use ruling::{RunVerdict, change};

/// A limit on how much slower than a baseline each other solver may be.
///
/// ```no_run
/// use sudoku_arena::{Benchmark, Gate, ReadOptions};
///
/// let mut benchmark = Benchmark::new(["sudoku-arena"]);
/// benchmark.add_library("old", "old/libmine.so:solve")?;
/// benchmark.add_library("new", "new/libmine.so:solve")?;
/// benchmark.add_puzzles("minimal", ReadOptions::new().read_file("@minimal")?.puzzles);
/// benchmark.set_gate(Gate::new(0.02).with_baseline("old"));
/// assert_eq!(benchmark.run()?.gate()[0].passes(), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Gate {
    max_slowdown: f64,
    pub(crate) measure: GateMeasure,
    baseline: Option<String>,
    /// The stored run that holds the baseline, if this run does not.
    pub(crate) against: Option<Arc<Results>>,
    pub(crate) budget: Duration,
    pub(crate) clock: ClockKind,
}

/// What a gate compares.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GateMeasure {
    Time,
    Instructions,
    Counter(String),
}

impl From<&str> for GateMeasure {
    fn from(name: &str) -> Self {
        match name {
            "time" => Self::Time,
            "instructions" => Self::Instructions,
            counter => Self::Counter(counter.into()),
        }
    }
}

impl fmt::Display for GateMeasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time",
            Self::Instructions => "instructions",
            Self::Counter(name) => name,
        })
    }
}

impl Gate {
    pub(crate) const DEFAULT_BUDGET: &str = "15s";

    /// A gate on time. `max_slowdown` is a fraction: 0.02 allows 2% more than the baseline takes.
    pub fn new(max_slowdown: f64) -> Self {
        let budget = crate::support::duration::parse(Self::DEFAULT_BUDGET).expect("the default is a time");
        Self { max_slowdown, measure: GateMeasure::Time, baseline: None, against: None, budget, clock: ClockKind::Wall }
    }

    /// Names the solver that the others are held to.
    #[must_use]
    pub fn with_baseline(self, name: &str) -> Self {
        Self { baseline: Some(name.into()), ..self }
    }

    /// Sets what is compared: `time`, `instructions`, or the name of a counter, such as `guesses`.
    #[must_use]
    pub fn with_measure(self, measure: &str) -> Self {
        Self { measure: measure.into(), ..self }
    }

    /// Sets how long a run may last while a gate on time measures more than was planned. The default is 15 seconds.
    #[must_use]
    pub fn with_budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Refuses a gate that does not fit a run. Call it before measuring.
    pub(crate) fn check(&self, header: &Header) -> Result<(), String> {
        if !(self.max_slowdown.is_finite() && self.max_slowdown >= 0.0) {
            return Err(format!("a gate allows a slowdown from 0 up, and not {}", self.max_slowdown));
        }
        if let Some(stored) = &self.against {
            self.check_stored(stored, header)?;
        }
        let pairs = self.pairs(header)?;
        if pairs.is_empty() {
            return Err("the baseline is the only solver in this run, so the gate has none to hold to it".into());
        }
        let lacks_count = |stored: &Results| {
            pairs.iter().any(|&(_, baseline)| stored.header().solvers[baseline].instructions.is_none())
        };
        if self.measure == GateMeasure::Instructions && self.against.as_deref().is_some_and(lacks_count) {
            return Err(
                "the stored run holds no count of the baseline's instructions; make it with that gate too".into()
            );
        }
        Ok(())
    }

    fn check_stored(&self, stored: &Results, header: &Header) -> Result<(), String> {
        if self.measure == GateMeasure::Time {
            let advice = "gate on instructions or a counter, or enter both builds in one run";
            Err(format!("times from two runs differ by more than their solvers do; {advice}"))
        } else if let Some(difference) = stored.header().difference_in_task(header) {
            Err(format!("the stored run has {difference}, so its counts do not compare with this run's"))
        } else if stored.missing_in(None) > 0 {
            Err("the stored run is unfinished; the command that made it resumes it".into())
        } else {
            Ok(())
        }
    }

    /// The baseline's position in this run, unless it is in a stored one.
    pub(crate) fn baseline_in(&self, header: &Header) -> Option<usize> {
        header.solver_named(self.baseline.as_deref().filter(|_| self.against.is_none())?)
    }

    /// Each solver that is held to a baseline, and that baseline, by their positions in their runs.
    fn pairs(&self, header: &Header) -> Result<Vec<(usize, usize)>, String> {
        let own_baseline = self.baseline_in(header);
        let held = timed_solvers(header).filter(|&solver| Some(solver) != own_baseline);
        let baseline_of = |solver: usize| match (&self.against, &self.baseline) {
            (None, None) => Err("a gate needs a baseline, or a stored run".into()),
            (None, Some(name)) => find_baseline(header, name, "this run"),
            (Some(stored), Some(name)) => find_baseline(stored.header(), name, "the stored run"),
            (Some(stored), None) => match timed_solvers(stored.header()).collect::<Vec<_>>()[..] {
                [only] => Ok(only),
                _ => find_baseline(stored.header(), &header.solvers[solver].name, "the stored run"),
            },
        };
        held.map(|solver| Ok((solver, baseline_of(solver)?))).collect()
    }

    /// The result for each timed solver but the baseline, in a run that [`check`](Self::check) accepts.
    pub(crate) fn apply(&self, scores: &Scores) -> Vec<GateResult> {
        let stored = self.against.as_ref().map(|results| Scores::new(results, self.clock));
        let gate_result = |(solver, baseline)| {
            let contest = Contest {
                solver: Side { scores, solver },
                baseline: Side { scores: stored.as_ref().unwrap_or(scores), solver: baseline },
                allowed: 1.0 + self.max_slowdown,
            };
            let ruling = contest.on_answers(self.measure == GateMeasure::Time).unwrap_or_else(|| match &self.measure {
                GateMeasure::Time => on_time::judge(&contest),
                GateMeasure::Instructions => on_counts::judge_instructions(&contest),
                GateMeasure::Counter(name) => on_counts::judge_counter(&contest, name),
            });
            GateResult {
                solver: contest.solver.entrant().name.clone(),
                baseline: contest.baseline.entrant().name.clone(),
                is_stored: stored.is_some(),
                measure: self.measure.to_string(),
                max_slowdown: self.max_slowdown,
                ruling,
            }
        };
        self.pairs(scores.header()).unwrap_or_default().into_iter().map(gate_result).collect()
    }

    /// Whether further passes could still change the verdict of the run.
    pub(crate) fn wants_more(&self, results: &Results) -> bool {
        let scores = Scores::new(results, self.clock);
        let rulings: Vec<_> = self.apply(&scores).into_iter().map(|gate_result| gate_result.ruling).collect();
        let has_failed = rulings.iter().any(|ruling| ruling.verdict == RunVerdict::Fail && !ruling.wants_more);
        scores.findings.is_empty() && !has_failed && rulings.iter().any(|ruling| ruling.wants_more)
    }
}

fn timed_solvers(header: &Header) -> impl Iterator<Item = usize> {
    (0..header.solvers.len()).filter(|&solver| header.solvers[solver].kind != EntrantKind::Answers)
}

/// The position of the solver that is named as the baseline. `run` is how a message calls the header's run.
pub(crate) fn find_baseline(header: &Header, name: &str, run: &str) -> Result<usize, String> {
    let solver = header.solver_named(name).ok_or_else(|| {
        let hint = suggest::hint(name, header.solvers.iter().map(|solver| solver.name.as_str()));
        plain(&format!("the baseline `{name}` is not a solver in {run}; {hint}"))
    })?;
    if header.solvers[solver].kind == EntrantKind::Answers {
        return Err(plain(&format!("`{name}` is stored answers, which have no time, so it cannot be the baseline")));
    }
    Ok(solver)
}
