//! What the gate says of one solver.

use std::fmt;

use serde::Serialize;

/// What the results come to, from best to worst. It decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunVerdict {
    Pass,
    /// The results are incomplete, an answer is unconfirmed, or the gate cannot tell.
    Undecided,
    /// There is a finding, or a solver is slower than allowed.
    Fail,
}

/// The gate's verdict on one solver. It prints as a sentence, and serialises as in the JSON report.
#[derive(Debug, Clone, Serialize)]
pub struct GateResult {
    pub(crate) solver: String,
    pub(crate) baseline: String,
    /// Whether the baseline is from a stored run.
    #[serde(rename = "stored_baseline")]
    pub(crate) is_stored: bool,
    pub(crate) measure: String,
    pub(crate) max_slowdown: f64,
    #[serde(flatten)]
    pub(crate) ruling: Ruling,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Ruling {
    pub verdict: RunVerdict,
    pub reason: String,
    /// The solver's time or count over the baseline's.
    pub ratio: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// Whether further passes could change the verdict.
    #[serde(skip)]
    pub wants_more: bool,
}

impl Ruling {
    pub(super) fn new(verdict: RunVerdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), ratio: None, interval: None, wants_more: false }
    }
}

impl GateResult {
    /// The name of the solver that is held to the baseline.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// Whether it is within the allowance, or `None` if the gate cannot tell.
    pub fn passes(&self) -> Option<bool> {
        (self.ruling.verdict != RunVerdict::Undecided).then_some(self.ruling.verdict == RunVerdict::Pass)
    }

    /// Its typical time, or its count, over the baseline's.
    pub fn ratio(&self) -> Option<f64> {
        self.ruling.ratio
    }

    pub(crate) fn baseline_words(&self) -> String {
        if self.is_stored { format!("{} as stored", self.baseline) } else { self.baseline.clone() }
    }

    /// The allowance as a percentage with at most four decimals.
    pub(crate) fn allowance(&self) -> String {
        format!("{}%", (self.max_slowdown * 1e6).round() / 1e4)
    }
}

impl fmt::Display for GateResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, measure, ruling: Ruling { verdict, reason, .. }, .. } = self;
        let gate = format!("the gate ({measure} within {} of {})", self.allowance(), self.baseline_words());
        match verdict {
            RunVerdict::Pass => write!(f, "{solver} passes {gate}: {reason}."),
            RunVerdict::Undecided => write!(f, "Cannot tell if {solver} passes {gate}: {reason}."),
            RunVerdict::Fail => write!(f, "{solver} fails {gate}: {reason}."),
        }
    }
}

/// A ratio as a signed percentage: `+3.81%`, `-12.5%`, `+250%`.
pub(crate) fn change(ratio: f64) -> String {
    let percent = 100.0 * (ratio - 1.0);
    let decimals = [99.95, 9.995].iter().filter(|&&bound| percent.abs() < bound).count();
    format!("{percent:+.decimals$}%")
}
