//! How much of an outside program's time is the pipe.
//!
//! The pipe adds the same to a slow build and a quick one, and so pulls their ratio towards 1. The harness times a quick
//! program in blocks to avoid that. Where the pipe is still a tenth of the time, no ratio is given.

use super::quantile::quantile;
use super::scores::Scores;
use crate::results::storage::Timing;

const LARGEST_SHARE: f64 = 0.1;

/// The pipe's share of a solver's times on some puzzles, as far as it is too large.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PipeShare {
    /// Of the time of its median puzzle.
    pub of_typical: Option<f64>,
    /// Of all its time.
    pub of_total: Option<f64>,
}

impl PipeShare {
    pub(super) fn of(scores: &Scores, solver: usize, rows: &[usize]) -> Self {
        let process = &scores.results.processes[solver];
        let is_latency = scores.header().timing == Timing::Latency;
        let Some(alone) = quantile(process.pipe_seconds.clone(), 0.5).filter(|_| is_latency) else {
            return Self::default();
        };
        let in_block = quantile(process.block_pipe_seconds.clone(), 0.5).unwrap_or(alone);
        let records = rows.iter().flat_map(|&row| scores.repeats(solver, row));
        let answers = records.filter(|record| record.status().is_answer());
        let (pipes, times): (Vec<f64>, Vec<f64>) = answers
            .map(|record| (if record.batch.is_some() { in_block } else { alone }, scores.clock.read(record)))
            .unzip();
        let shares = pipes.iter().zip(&times).map(|(pipe, time)| pipe / time).collect();
        let if_too_large = |share: f64| (share >= LARGEST_SHARE).then_some(share.min(1.0));
        Self {
            of_typical: quantile(shares, 0.5).and_then(if_too_large),
            of_total: if_too_large(pipes.iter().sum::<f64>() / times.iter().sum::<f64>()),
        }
    }
}

/// Why a solver of which the pipe has this share gets no ratio, and what to do.
pub(super) fn explanation(name: &str, share: f64) -> String {
    format!(
        "the pipe is about {:.0}% of {name}'s time on a typical puzzle, which would hide part of any difference; \
        enter it as a shared library, or use harder puzzles",
        100.0 * share
    )
}
