//! The fixed restart cut-off that would have been best for a solver, judging by its runs with many seeds.
//!
//! A solver that starts again with a new seed whenever it has run for a time c expects to spend E[min(T, c)] on each
//! try, and to need 1 / P(T <= c) tries. No schedule beats the best such c (Luby, Sinclair and Zuckerman, 1993).

use serde::Serialize;

use super::quantile::quantile;
use super::ranking::Ranking;
use super::scores::{Score, Scores};
use crate::results::storage::Timing;

/// The cut-offs that are tried are times of runs, and at most this many of them.
const MOST_TRIED: usize = 500;
/// The pauses of a machine give even a solver that never varies a small gain, so one below this factor is not reported.
const LEAST_GAIN: f64 = 1.1;
/// The guesses at a cut-off are the median of those of this many runs that took about as long.
const NEAREST_RUNS: usize = 7;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct BestCutOff {
    pub solver: String,
    /// There is none if no cut-off would have helped.
    pub seconds: Option<f64>,
    /// About how many guesses it makes in that time, if it counts them.
    pub guesses: Option<f64>,
    /// Its PAR-2 with that cut-off.
    pub par2_seconds: Option<f64>,
}

impl BestCutOff {
    /// That of each ranked solver on the common ground, if each puzzle was timed alone with several seeds.
    pub(super) fn all(scores: &Scores, ranking: &Ranking) -> Vec<Self> {
        if scores.header().seeds.is_one() || scores.header().timing == Timing::Throughput {
            return Vec::new();
        }
        ranking.order.iter().map(|&solver| Self::new(scores, ranking, solver)).collect()
    }

    fn new(scores: &Scores, ranking: &Ranking, solver: usize) -> Self {
        let rows = &ranking.common_rows;
        let puzzles: Vec<Runs> = rows.iter().map(|&row| Runs::new(scores, solver, row)).collect();
        let penalty = Score::penalty(scores.header().timeout_seconds);
        let par2 = |cut_off: f64| {
            puzzles.iter().map(|runs| runs.expected_time(cut_off).min(penalty)).sum::<f64>() / puzzles.len() as f64
        };
        let mut times: Vec<f64> = puzzles.iter().flat_map(|runs| &runs.answer_times).copied().collect();
        times.sort_unstable_by(f64::total_cmp);
        let tried = times.iter().rev().step_by(times.len().div_ceil(MOST_TRIED).max(1));
        let best = tried.map(|&cut_off| (cut_off, par2(cut_off))).min_by(|a, b| a.1.total_cmp(&b.1));

        let standing = &ranking.solvers[solver];
        let helps = |&(_, with): &(f64, f64)| standing.par2_seconds.is_some_and(|without| without >= LEAST_GAIN * with);
        let (seconds, par2_seconds) = best.filter(helps).unzip();
        let guesses = seconds.and_then(|seconds| guesses_in(scores, solver, rows, seconds));
        Self { solver: standing.name.clone(), seconds, guesses, par2_seconds }
    }
}

/// One solver's runs on one puzzle.
struct Runs {
    count: usize,
    /// In rising order.
    answer_times: Vec<f64>,
    /// The sum of the first so many of them.
    sums: Vec<f64>,
}

impl Runs {
    fn new(scores: &Scores, solver: usize, row: usize) -> Self {
        let is_answered = scores.columns[solver][row].is_some_and(|score| score.answer().is_some());
        let runs = scores.by_seed(solver, row);
        let mut answer_times: Vec<f64> = runs.iter().filter_map(|run| run.answer()).filter(|_| is_answered).collect();
        answer_times.sort_unstable_by(f64::total_cmp);
        let mut sums = vec![0.0];
        for (before, time) in answer_times.iter().enumerate() {
            sums.push(sums[before] + time);
        }
        Self { count: runs.len(), answer_times, sums }
    }

    /// The mean time to an answer under a cut-off. It is infinite if no run was that quick.
    fn expected_time(&self, cut_off: f64) -> f64 {
        let finished = self.answer_times.partition_point(|&time| time <= cut_off);
        (self.sums[finished] + (self.count - finished) as f64 * cut_off) / finished as f64
    }
}

fn guesses_in(scores: &Scores, solver: usize, rows: &[usize], seconds: f64) -> Option<f64> {
    let records = rows.iter().flat_map(|&row| scores.repeats(solver, row));
    let mut by_distance: Vec<(f64, u64)> = records
        .filter_map(|record| Some(((scores.clock.read(record) - seconds).abs(), record.counters.get("guesses")?)))
        .collect();
    by_distance.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    quantile(by_distance.iter().take(NEAREST_RUNS).map(|&(_, guesses)| guesses as f64).collect(), 0.5).map(f64::round)
}
