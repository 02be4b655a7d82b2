//! The flags of the gate: a check that fails the run if a solver is too much slower than the baseline.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::exit::Failure;
use crate::results::{ClockKind, Gate, GateMeasure, Results};

#[derive(Args)]
#[command(next_help_heading = "Gate", group = ArgGroup::new("reference").multiple(true))]
pub(super) struct GateArgs {
    /// Give speeds relative to this solver, in place of the best
    #[arg(long, value_name = "NAME", group = "reference")]
    baseline: Option<String>,
    /// Exit 1 if any other solver is slower than the baseline by more than this, and 3 if that cannot be told
    #[arg(long, value_name = "PERCENT", requires = "reference", value_parser = percentage)]
    max_slowdown: Option<f64>,
    /// What --max-slowdown compares: `time`, or what noise cannot move: `instructions`, or a counter such as `guesses` [default: time]
    #[arg(long, value_name = "MEASURE", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    gate: Option<String>,
    /// Take the baseline's instructions or counters from this stored run of the same puzzles
    #[arg(long, value_name = "RESULTS", group = "reference", requires = "max_slowdown")]
    against: Option<PathBuf>,
}

impl GateArgs {
    /// The gate, if there is one. It reads the stored run that it is held against.
    pub(super) fn gate(&self, clock: ClockKind) -> Result<Option<Gate>, Failure> {
        let Some(max_slowdown) = self.max_slowdown else { return Ok(None) };
        let mut gate = Gate::new(max_slowdown);
        gate.clock = clock;
        if let Some(name) = &self.baseline {
            gate = gate.with_baseline(name);
        }
        if let Some(measure) = &self.gate {
            gate = gate.with_measure(measure);
        }
        if let Some(path) = &self.against {
            gate.against = Some(Arc::new(Results::read(&[path])?));
        }
        Ok(Some(gate))
    }

    /// The baseline that the ranking's ratios are against. One in a stored run has no place in it.
    pub(super) fn baseline(&self) -> Option<&str> {
        self.baseline.as_deref().filter(|_| self.against.is_none())
    }

    pub(super) fn counts_instructions(&self) -> bool {
        self.gate.as_deref().map(GateMeasure::from) == Some(GateMeasure::Instructions)
    }

    /// Refuses a measure that would do nothing, and a run that would be held to itself. `out` is where a run is stored.
    pub(super) fn check(&self, out: Option<&Path>) -> Result<(), Failure> {
        let stores_a_count = self.counts_instructions() && out.is_some();
        if self.gate.is_some() && self.max_slowdown.is_none() && !stores_a_count {
            let advice = "without it, `--gate instructions` with --out stores the counts for a later --against";
            return Err(format!("--gate needs --max-slowdown; {advice}").into());
        }
        let is_out = |against: &&Path| out.is_some_and(|out| same_file::is_same_file(against, out).unwrap_or(false));
        match self.against.as_deref().filter(is_out) {
            Some(path) => {
                Err(format!("{}: a run cannot be held to itself; give --out another file", path.display()).into())
            }
            None => Ok(()),
        }
    }
}

/// Reads `10%` as 0.1. A bare number could mean either, and is refused.
fn percentage(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    match percent {
        Some(percent) if percent.is_finite() && percent >= 0.0 => Ok(percent / 100.0),
        _ => Err("write a percentage from 0% up, with its sign, such as 10%".into()),
    }
}
