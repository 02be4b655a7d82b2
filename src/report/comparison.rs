//! [`Comparison`]: the findings, figures and reports of a finished comparison, for a user of the library.

use std::fmt;
use std::sync::Arc;

use super::formats::{LayoutOptions, Report, ReportFormat};
use crate::results::{
    ClockKind, Finding, Gate, GateResult, Measurement, Results, Scores, Standing, Summary, SummaryOptions,
};

/// What a comparison found. It prints as the table that `sudoku-arena compare` shows.
#[derive(Debug, Clone)]
pub struct Comparison {
    results: Arc<Results>,
    summary: Summary,
}

impl Comparison {
    pub(crate) fn new(results: Results) -> Self {
        Self::under(None, results)
    }

    /// The comparison with the verdicts of a gate that fits these results.
    pub(crate) fn under(gate: Option<&Gate>, results: Results) -> Self {
        let baseline = gate.and_then(|gate| gate.baseline_in(results.header()));
        let options = SummaryOptions { baseline, gate, ..SummaryOptions::default() };
        Self { summary: Summary::new(&Scores::new(&results, ClockKind::Wall), options), results: Arc::new(results) }
    }

    /// The gate's verdict on each solver that it holds to the baseline. It is empty if there was no gate.
    pub fn gate(&self) -> &[GateResult] {
        &self.summary.gate
    }

    /// Whether there is no finding: no solver was wrong or crashed, and none disputes another.
    pub fn agree(&self) -> bool {
        self.summary.agree
    }

    /// What is amiss: up to a thousand findings of each kind for each solver.
    pub fn findings(&self) -> &[Finding] {
        &self.summary.findings
    }

    /// Each solver's figures over all the puzzles, in the order in which the solvers were given.
    pub fn solvers(&self) -> &[Standing] {
        &self.summary.all.solvers
    }

    /// Every measurement, by puzzle and then by solver.
    pub fn measurements(&self) -> impl Iterator<Item = Measurement<'_>> {
        self.results.measurements()
    }

    /// The report, as the command writes it.
    pub fn report(&self, format: ReportFormat) -> String {
        let report = Report { scores: Scores::new(&self.results, ClockKind::Wall), summary: self.summary.clone() };
        let mut text = Vec::new();
        let written = report.write(format, LayoutOptions::default(), &mut text);
        written.expect("a vector takes any bytes, and the page's template is valid");
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl Gate {
    /// Takes the baseline's instructions or counters from an earlier comparison of the same puzzles. Unless a baseline is
    /// named, it is that comparison's only solver, or else each solver's namesake there.
    #[must_use]
    pub fn against(mut self, stored: &Comparison) -> Self {
        self.against = Some(Arc::clone(&stored.results));
        self
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(ReportFormat::Table))
    }
}
