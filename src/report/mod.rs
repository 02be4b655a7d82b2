//! Tables, plots and pages. A report never runs a solver.

pub(crate) mod palette;

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use crate::results::{Results, Summary};

/// The forms that a report takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Table,
    Json,
}

/// What the results come to, which decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Clean,
    Finding,
    Open,
}

pub(crate) fn write(results: &Results, format: Format, out: &mut dyn Write) -> io::Result<Verdict> {
    let comparison = Comparison::new(results);
    match format {
        Format::Table => write!(out, "{comparison}")?,
        Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(&comparison.0)?)?,
    }
    Ok(match &comparison.0 {
        summary if !summary.agree => Verdict::Finding,
        summary if summary.missing > 0 => Verdict::Open,
        _ => Verdict::Clean,
    })
}

/// What a comparison found. It prints as the table that `sudoku-arena compare` shows.
#[derive(Debug, Clone)]
pub struct Comparison(Summary);

impl Comparison {
    pub(crate) fn new(results: &Results) -> Self {
        Self(results.summary())
    }

    /// Whether there is no finding: no solver was wrong or crashed, and none disputes another.
    pub fn agree(&self) -> bool {
        self.0.agree
    }

    /// What went wrong.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// Each solver's figures over all the puzzles, in the order in which the solvers were given.
    pub fn solvers(&self) -> &[Standing] {
        &self.0.solvers
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Standing { name, answered, timeouts, total_seconds, .. } in self.solvers() {
            writeln!(f, "{name}: {answered} answered, {timeouts} time-outs, {total_seconds} s")?;
        }
        self.findings().iter().try_for_each(|it| writeln!(f, "{} on {}: {}", it.solver, it.puzzle, it.reason))
    }
}

/// A wrong answer, a crash or a dispute.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The solver's name.
    pub solver: String,
    /// The puzzle's place.
    pub puzzle: String,
    /// What is wrong.
    pub reason: String,
}

/// One solver's figures.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The solver's name.
    pub name: String,
    /// Puzzles answered.
    pub answered: usize,
    /// Puzzles on which time ran out.
    pub timeouts: usize,
    /// Puzzles refused.
    pub unsupported: usize,
    /// Puzzles answered wrongly.
    pub wrong: usize,
    /// Puzzles on which it broke down.
    pub failed: usize,
    /// The time taken.
    pub total_seconds: f64,
}
