//! Averages a solver's building and search times and its counters, and gives its memory and start-up time.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fraction::Fraction;
use super::quantile::quantile;
use super::scores::Scores;
use crate::results::storage::Record;
use crate::solver::Status;

/// Means are over the measurements that ended in an answer or a time-out.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct WorkDone {
    /// These two add up to the mean wall time.
    pub build_seconds: Option<f64>,
    pub search_seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    /// The time to write its model, where that is kept out of the others.
    pub encoding_seconds: Option<f64>,
    /// The time that an outside solver reports for itself.
    pub self_reported_seconds: Option<f64>,
    /// The mean of each of an outside engine's phases, over the measurements in which it reported its search time.
    #[serde(rename = "phase_seconds")]
    pub phases: BTreeMap<&'static str, f64>,
    /// The mean of each counter, over the measurements that have it.
    pub stats: BTreeMap<String, f64>,
    /// The puzzles that it answered with no guess, if it counts guesses.
    pub without_guessing: Option<usize>,
    /// This and the next two are taken over the whole run, even in the figures of one set.
    pub peak_memory_bytes: Option<u64>,
    pub startup_seconds: Option<f64>,
    pub pipe_seconds: Option<f64>,
}

impl WorkDone {
    pub(super) fn new(scores: &Scores, solver: usize, rows: &[usize]) -> Self {
        let is_timed = |record: &&Record| record.status().is_answer() || record.status() == Status::Timeout;
        let records: Vec<&Record> = rows.iter().flat_map(|&row| scores.repeats(solver, row)).filter(is_timed).collect();
        let mean = |time: fn(&Record) -> Option<f64>| {
            records.iter().filter_map(|record| time(record)).map(Fraction::item).sum::<Fraction>().value()
        };
        let builds = records.iter().any(|record| record.build_seconds.is_some());
        let process = &scores.results.processes[solver];
        Self {
            build_seconds: mean(|record| Some(building(record))).filter(|_| builds),
            search_seconds: mean(|record| Some((record.seconds - building(record)).max(0.0))),
            cpu_seconds: mean(|record| record.cpu_seconds.map(f64::from)),
            encoding_seconds: mean(|record| record.extras.as_ref()?.encoding_seconds.map(f64::from)),
            self_reported_seconds: mean(|record| record.own_seconds.map(f64::from)),
            phases: mean_phases(&records),
            stats: mean_counters(&records),
            without_guessing: without_guessing(scores, solver, rows),
            peak_memory_bytes: process.peak_memory_bytes,
            startup_seconds: quantile(process.startup_seconds.clone(), 0.5),
            pipe_seconds: quantile(process.pipe_seconds.clone(), 0.5),
        }
    }
}

/// A puzzle that needed no model took no time to build one.
fn building(record: &Record) -> f64 {
    record.build_seconds.map_or(0.0, f64::from)
}

/// An engine that is killed at the time limit never says how long it searched, so such a measurement is left out.
fn mean_phases(records: &[&Record]) -> BTreeMap<&'static str, f64> {
    let all = records.iter().filter_map(|record| record.extras.as_ref()?.phases);
    let whole: Vec<_> = all.filter(|phases| phases.search.is_some()).collect();
    let mut means = BTreeMap::new();
    for (name, seconds) in whole.iter().flat_map(|phases| phases.iter()) {
        *means.entry(name).or_default() += seconds / whole.len() as f64;
    }
    means
}

fn mean_counters(records: &[&Record]) -> BTreeMap<String, f64> {
    let mut sums = BTreeMap::<&str, Fraction>::new();
    for (name, value) in records.iter().flat_map(|record| record.counters.iter()) {
        *sums.entry(name).or_default() += Fraction::item(value as f64);
    }
    sums.into_iter().filter_map(|(name, sum)| Some((name.to_owned(), sum.value()?))).collect()
}

fn without_guessing(scores: &Scores, solver: usize, rows: &[usize]) -> Option<usize> {
    let mut puzzles = None;
    for &row in rows {
        let guesses = scores.repeats(solver, row).iter().filter_map(|record| record.counters.get("guesses"));
        if let Some(most) = guesses.max() {
            let is_answered = scores.columns[solver][row].is_some_and(|score| score.answer().is_some());
            *puzzles.get_or_insert(0) += usize::from(is_answered && most == 0);
        }
    }
    puzzles
}
