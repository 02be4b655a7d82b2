//! Gathers all the figures, findings and warnings of a report. Serialised, this is the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::by_field::{FieldBreakdown, PuzzleGroup};
use super::caveats::{unconfirmed_answers, unconfirmed_rows};
use super::completeness::Completeness;
use super::cut_off::BestCutOff;
use super::gate::{Gate, GateResult, RunVerdict};
use super::ranking::Ranking;
use super::scores::{ClockKind, Score, Scores};
use super::sweep::Sweep;
use super::warnings::warnings;
use crate::results::judging::{Finding, FindingKind};
use crate::results::storage::{Header, Machine, Note, PuzzleSet};

/// The version of the JSON below. Adding a field does not change it.
const VERSION: u32 = 1;

/// What a summary is asked for, beyond the ranking.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SummaryOptions<'a> {
    /// The position in the run of the solver that the others are measured against.
    pub baseline: Option<usize>,
    pub gate: Option<&'a Gate>,
    /// Each of these fields of the puzzles gets a breakdown.
    pub fields: &'a [String],
    /// How the caller asks for processor times, if it can. A warning may recommend that.
    pub processor_clock_option: Option<&'a str>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Summary {
    version: u32,
    pub verdict: RunVerdict,
    /// Whether there is no finding.
    pub agree: bool,
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    /// How many findings there are of each kind and solver, kept or not.
    #[serde(skip)]
    pub tallies: BTreeMap<(FindingKind, String), usize>,
    /// The puzzles that two or more solvers answered.
    pub cross_checked: usize,
    pub clock: ClockKind,
    /// The baseline that was asked for. Where it is not ranked, a ranking has another reference.
    pub baseline: Option<String>,
    /// The ranking on all the sets together.
    #[serde(flatten)]
    pub all: Ranking,
    pub sets: Vec<PuzzleGroup>,
    pub breakdowns: Vec<FieldBreakdown>,
    pub sweeps: Vec<Sweep>,
    pub cut_offs: Vec<BestCutOff>,
    pub gate: Vec<GateResult>,
    #[serde(flatten)]
    pub completeness: Completeness,
    /// The puzzles with an unconfirmed answer.
    pub untested: usize,
    /// The warnings that say what the ranks leave out, with which a report opens.
    #[serde(skip)]
    pub caveats: Vec<String>,
    pub warnings: Vec<String>,
    pub header: Header,
    pub machines: Vec<Machine>,
}

impl Summary {
    pub(crate) fn new(scores: &Scores, options: SummaryOptions) -> Self {
        let SummaryOptions { baseline: reference, gate, fields, processor_clock_option } = options;
        let header = scores.header();
        let all = Ranking::new(scores, &scores.rows, reference);
        let group = |(set, numbers): (&PuzzleSet, _)| {
            let rows = scores.rows_of(numbers);
            let ranking = if rows == scores.rows { all.clone() } else { Ranking::new(scores, rows, reference) };
            PuzzleGroup { name: set.name.clone(), value: None, ranking, rows: rows.to_vec() }
        };
        let gate = gate.map(|gate| gate.apply(scores)).unwrap_or_default();
        let agree = scores.findings.is_empty();
        let completeness = Completeness::new(scores);
        let unconfirmed = unconfirmed_rows(scores);
        let on_answers = if !agree {
            RunVerdict::Fail
        } else if completeness.missing > 0 || !unconfirmed.is_empty() {
            RunVerdict::Undecided
        } else {
            RunVerdict::Pass
        };
        let caveats: Vec<String> =
            unconfirmed_answers(scores, &unconfirmed).into_iter().chain(all.hidden_failures.clone()).collect();
        let mut all_warnings = completeness.warnings(scores.results);
        all_warnings.extend(caveats.clone());
        all_warnings.extend(warnings(scores, &all, reference, processor_clock_option));
        Self {
            version: VERSION,
            verdict: gate.iter().map(|gate_result| gate_result.ruling.verdict).fold(on_answers, RunVerdict::max),
            agree,
            findings: scores.findings.clone(),
            notes: scores.notes.clone(),
            tallies: scores.tallies.clone(),
            cross_checked: scores.rows.iter().filter(|&&row| answers_to(scores, row) > 1).count(),
            clock: scores.clock,
            baseline: reference.map(|solver| header.solvers[solver].name.clone()),
            sets: header.ranges().map(group).collect(),
            breakdowns: fields.iter().map(|field| FieldBreakdown::new(scores, field, reference)).collect(),
            sweeps: Sweep::all(scores, &all),
            cut_offs: BestCutOff::all(scores, &all),
            gate,
            untested: unconfirmed.len(),
            caveats,
            warnings: all_warnings,
            completeness,
            all,
            header: header.clone(),
            machines: scores.results.machines.clone(),
        }
    }
}

/// How many solvers answered a puzzle. Stored answers are scored and not held to agree, so they do not count.
fn answers_to(scores: &Scores, row: usize) -> usize {
    let solvers = (0..scores.columns.len()).filter(|&solver| scores.is_timed(solver));
    solvers.filter_map(|solver| scores.columns[solver][row].and_then(Score::answer)).count()
}
