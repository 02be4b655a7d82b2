//! How much of its plan a run has measured, and which measurements are missing or doubled.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::scores::Scores;
use crate::results::storage::{MeasuredPuzzle, Record, Results, Shard};
use crate::support::words::{count, grouped, list};

/// How many measurements of each kind are named.
const NAMED: usize = 3;
const SHARDS_NAMED: usize = 8;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Completeness {
    /// The puzzles in the plan, or in its shard.
    pub planned_puzzles: usize,
    /// The sets of which no puzzle is in the figures.
    pub sets_not_run: Vec<String>,
    /// Measurements that are planned and not made.
    pub missing: usize,
    /// Second copies of a measurement.
    pub doubled: usize,
    /// The fewest and the most repeats that any figure rests on.
    #[serde(skip)]
    pub repeats: RangeInclusive<usize>,
}

impl Completeness {
    pub(super) fn new(scores: &Scores) -> Self {
        let results = scores.results;
        let header = scores.header();
        let planned_before = |end: usize| header.shard.map_or(end, |shard| shard.share_of(end));
        let not_run = header.ranges().filter(|(_, numbers)| {
            planned_before(numbers.start) < planned_before(numbers.end) && scores.rows_of(numbers.clone()).is_empty()
        });
        Self {
            planned_puzzles: planned_before(header.puzzles()),
            sets_not_run: not_run.map(|(set, _)| set.name.clone()).collect(),
            missing: results.missing_in(header.shard),
            doubled: doubles(results).count(),
            repeats: scores.repeats_made(),
        }
    }

    /// A sentence that names the missing measurements, and one for the doubled, if there are any.
    pub(super) fn warnings(&self, results: &Results) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.missing > 0 {
            let shards = unfinished_shards(results).map(|shards| format!(" Still to finish: {shards}."));
            let missing = some_of(self.missing, "missing", missing(results));
            warnings.push(format!("Incomplete: {missing}{}", shards.unwrap_or_default()));
        }
        if self.doubled > 0 {
            let names =
                doubles(results).map(|(measured, record)| name(results, measured.number, record.solver, record.repeat));
            warnings.push(format!("{} Only the first time of each counts.", some_of(self.doubled, "doubled", names)));
        }
        warnings
    }
}

fn doubles(results: &Results) -> impl Iterator<Item = (&MeasuredPuzzle, &Record)> {
    results.puzzles.values().flat_map(|measured| measured.doubles().iter().map(move |record| (&**measured, record)))
}

/// Names the missing measurements, lazily: a plan may be far larger than what there is of it.
fn missing(results: &Results) -> impl Iterator<Item = String> {
    let header = &results.header;
    (0..header.puzzles())
        .filter(|&puzzle| header.shard.is_none_or(|shard| shard.holds(puzzle)))
        .flat_map(|puzzle| (0..header.solvers.len()).map(move |solver| (puzzle, solver)))
        .flat_map(|(puzzle, solver)| (0..header.repeats).map(move |repeat| (puzzle, solver, repeat)))
        .filter(|&(puzzle, solver, repeat)| !results.has(puzzle, solver, repeat))
        .map(|(puzzle, solver, repeat)| name(results, puzzle, solver, repeat))
}

/// In a merge of shards, those that lack something.
fn unfinished_shards(results: &Results) -> Option<String> {
    let split = results.split.filter(|_| results.header.shard.is_none())?;
    let planned = results.header.solvers.len().saturating_mul(results.header.repeats as usize);
    let is_unfinished =
        |puzzle: &usize| results.puzzles.get(puzzle).is_none_or(|measured| measured.records.len() < planned);
    let mut shards = BTreeSet::new();
    for puzzle in (0..results.header.puzzles()).filter(is_unfinished) {
        shards.insert(split.sibling_with(puzzle));
        if shards.len() > SHARDS_NAMED || shards.len() == split.count() {
            break;
        }
    }
    let more = (shards.len() > SHARDS_NAMED).then(|| "more".to_owned());
    let unfinished: Vec<String> = shards.iter().take(SHARDS_NAMED).map(Shard::to_string).chain(more).collect();
    Some(format!("{} {}", if unfinished.len() == 1 { "shard" } else { "shards" }, list(unfinished)))
}

fn name(results: &Results, puzzle: usize, solver: usize, repeat: u32) -> String {
    let in_set = || {
        let (set, numbers) = results.header.ranges().find(|(_, numbers)| numbers.contains(&puzzle))?;
        Some(format!("puzzle {} of {}", grouped(puzzle - numbers.start + 1), set.name))
    };
    let place =
        results.puzzles.get(&puzzle).map(|measured| measured.place.to_string()).or_else(in_set).unwrap_or_default();
    let repeat = if results.header.repeats > 1 { format!(" (repeat {})", repeat + 1) } else { String::new() };
    format!("{} on {place}{repeat}", results.header.solvers[solver].name)
}

/// `5 measurements are missing: a, b, c and 2 more.`
fn some_of(total: usize, state: &str, names: impl Iterator<Item = String>) -> String {
    let rest = (total > NAMED).then(|| format!("{} more", grouped(total - NAMED)));
    let verb = if total == 1 { "is" } else { "are" };
    format!("{} {verb} {state}: {}.", count(total, "measurement"), list(names.take(NAMED).chain(rest)))
}
