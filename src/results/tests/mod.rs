//! Tests of judging, statistics and storage, on made-up runs whose right verdicts and figures are known.

mod agreement;
mod breakdown;
mod common_ground;
mod gate;
mod intervals;
mod seeds;
mod statistics;
mod storage;
mod sweeps;

use super::*;
use crate::solver::{Limit, Stop};

/// As a time in a [`race`], it stands for a refusal.
const REFUSED: f64 = f64::NAN;

fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual / expected - 1.0).abs() <= tolerance, "{actual} is not near {expected}");
}

/// One set, and a time limit of one second.
fn header(solvers: &[&str], puzzles: usize) -> Header {
    Header {
        plan: "plan".into(),
        title: None,
        machine: Machine::default(),
        seed: 1,
        limit: Limit::UNIQUE,
        timeout_seconds: Some(1.0),
        memory_limit_bytes: None,
        timing: Timing::Latency,
        repeats: 1,
        seeds: Seeds::ONE,
        shuffled: false,
        reshuffled: false,
        shard: None,
        folder: None,
        languages: None,
        solvers: solvers.iter().map(|&name| Entrant::new(name, EntrantKind::Builtin, None)).collect(),
        sets: vec![PuzzleSet { name: "set".into(), hash: "hash".into(), puzzles }],
    }
}

fn puzzle(number: usize) -> StoredPuzzle {
    let (place, text) = (format!("set.txt:{}", number + 1), "1.3434.221.34321".into());
    StoredPuzzle { number, base: number, place, size: 4, givens: 13, text, ..StoredPuzzle::default() }
}

/// Valid grids, each known by one number.
fn witnesses(grids: &[u8]) -> Witnesses {
    let prints = grids.iter().take(Witnesses::KEPT).map(|&grid| Fingerprint::of(&[grid]));
    Witnesses { valid: grids.len() as u64, grids: prints.collect() }
}

fn bare_record(solver: usize, stop: Stop, seconds: f64) -> Record {
    Record { solver, ..Record::new(stop, seconds) }
}

fn claim(solver: usize, stop: Stop, count: u64, grids: &[u8]) -> Record {
    Record { count, witnesses: witnesses(grids), ..bare_record(solver, stop, 0.001) }
}

/// A right answer. A time of one second or more is a time-out, and NaN a refusal.
fn timed(solver: usize, seconds: f64) -> Record {
    match seconds {
        ..1.0 => Record { seconds, ..claim(solver, Stop::Exhausted, 1, &[1]) },
        1.0.. => bare_record(solver, Stop::Time, seconds),
        _ => bare_record(solver, Stop::Unsupported, 1e-7),
    }
}

/// Solvers `a`, `b` and so on, with a time for each puzzle. The puzzles are dealt into twelve rounds.
fn race(times: &[&[f64]]) -> Results {
    let mut results = Results::new(header(&["a", "b", "c", "d"][..times.len()], times[0].len()));
    for (solver, times) in times.iter().enumerate() {
        for (number, &seconds) in times.iter().enumerate() {
            results.add(&puzzle(number), Record { round: Some(number as u32 % 12), ..timed(solver, seconds) });
        }
    }
    results
}

fn summary(results: &Results) -> Summary {
    Summary::new(&Scores::new(results, ClockKind::Wall), SummaryOptions::default())
}

/// The summary with the first solver as its baseline.
fn summary_against_first(results: &Results, gate: Option<Gate>) -> Summary {
    let options = SummaryOptions { baseline: Some(0), gate: gate.as_ref(), ..SummaryOptions::default() };
    Summary::new(&Scores::new(results, ClockKind::Wall), options)
}
