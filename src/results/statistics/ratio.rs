//! How much longer one solver takes than another, on the same puzzles.
//!
//! Pairing cancels the puzzles' own difficulty, which varies far more than the solvers do. Isomorphs and repeats of
//! one puzzle are not fresh evidence, so the bootstrap draws base puzzles, each with all that was measured on it.
//!
//! In throughput, a batch's puzzles share one reading of the clock, so there the evidence comes in whole batches.

use serde::Serialize;

use super::bootstrap::ratio_of_sums_interval;
use super::fraction::Fraction;
use super::scores::{Score, Scores};
use super::seed_luck;
use super::typical_time::{ASSUMED_LUCK, TypicalTime};
use crate::results::storage::{JudgedResult, Timing};

/// With fewer base puzzles or batches than this, resampling them says nothing.
pub(crate) const FEWEST_FOR_TYPICAL: usize = 5;
/// With fewer than this, the sample says too little of how heavy the tail is.
pub(crate) const FEWEST_FOR_PAR2: usize = 10;

/// One solver's time over another's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Ratio {
    pub ratio: f64,
    /// The 95% interval, if there are enough bases for one.
    pub interval: Option<[f64; 2]>,
    pub difference: Difference,
    /// How many base puzzles it rests on, or in throughput how many batches.
    pub bases: usize,
}

impl Ratio {
    pub(super) fn new(ratio: f64, interval: Option<[f64; 2]>, bases: usize) -> Self {
        let difference = match interval {
            Some([low, _]) if low > 1.0 => Difference::Slower,
            Some([_, high]) if high < 1.0 => Difference::Faster,
            Some(_) => Difference::Unclear,
            None => Difference::TooFew,
        };
        Self { ratio, interval, difference, bases }
    }
}

/// What a ratio's interval shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difference {
    Faster,
    Slower,
    #[serde(rename = "no clear difference")]
    Unclear,
    /// There is no interval to judge by.
    #[serde(rename = "too few to tell")]
    TooFew,
}

impl Difference {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Unclear => "no clear difference",
            Self::TooFew => "too few to tell",
        }
    }
}

/// A solver beside a reference solver, on some rows of the scores.
#[derive(Clone, Copy)]
pub(super) struct SolverPair<'a> {
    pub scores: &'a Scores<'a>,
    pub solver: usize,
    pub reference: usize,
    pub rows: &'a [usize],
}

impl SolverPair<'_> {
    /// The rows that both have met, with the solver's score and the reference's.
    pub(super) fn shared(&self) -> impl Iterator<Item = (usize, Score, Score)> {
        let [solver_column, reference_column] =
            [self.solver, self.reference].map(|solver| &self.scores.columns[solver]);
        self.rows.iter().filter_map(|&row| Some((row, solver_column[row]?, reference_column[row]?)))
    }

    /// The ratio of PAR-2 scores on the puzzles that both cover. The hardest puzzles weigh most.
    pub(super) fn par2(&self) -> Option<Ratio> {
        let header = self.scores.header();
        let limit = header.timeout_seconds;
        let part = |(row, solver_score, reference_score): (usize, Score, Score)| {
            let measured = self.scores.puzzles[row];
            let base = match header.timing {
                Timing::Latency => measured.base,
                Timing::Throughput => measured.repeats(self.solver)[0].batch.unwrap_or(0) as usize,
            };
            (base, Fraction::new(solver_score.cost(limit), reference_score.cost(limit)))
        };
        let covered = self
            .shared()
            .filter(|(_, solver_score, reference_score)| solver_score.is_covered && reference_score.is_covered);
        let by_puzzle: Vec<(usize, Fraction)> = covered.map(part).collect();
        let puzzles = by_puzzle.len();
        let parts = sum_by_base(by_puzzle);
        let ratio = parts.iter().copied().sum::<Fraction>().value()?;
        let bases = parts.len();
        // The most that a base of average size can cost: the penalty on each of its puzzles.
        let ceiling = Score::penalty(limit) * puzzles.div_ceil(bases) as f64;
        let interval = (bases >= FEWEST_FOR_PAR2).then(|| ratio_of_sums_interval(parts, ceiling, header.seed));
        // The bootstrap draws only puzzles, so each end also gets the luck of processes and seeds.
        let luck = TypicalTime::of(self).map_or(ASSUMED_LUCK.ln(), |typical| typical.margins().rounds);
        let [lowest, highest] = seed_luck::par2_factors(self).unwrap_or([1.0; 2]);
        let reach = |end: f64, by_seeds: f64| (end / ratio).ln().hypot(luck.max(by_seeds.ln().abs())).exp();
        let interval = interval.flatten().map(|[low, high]| [ratio / reach(low, lowest), ratio * reach(high, highest)]);
        // A ratio of zero means that the reference's cost has no bound, for want of a time limit.
        (ratio > 0.0).then(|| Ratio::new(ratio, interval, bases))
    }

    /// The geometric mean of the middle half of the paired ratios.
    pub(super) fn typical(&self) -> Option<Ratio> {
        TypicalTime::of(self).map(|typical| typical.ratio(typical.margins()))
    }

    /// The rows that say something of speed: one solver answered, and the other answered or ran out of time.
    pub(super) fn timed_rows(&self) -> impl Iterator<Item = usize> {
        let is_timed =
            |a: JudgedResult, b: JudgedResult| a.min(b) == JudgedResult::Answered && a.max(b) <= JudgedResult::Timeout;
        self.shared().filter(move |(_, ours, theirs)| is_timed(ours.result, theirs.result)).map(|(row, ..)| row)
    }
}

/// Adds up the parts that have the same base.
fn sum_by_base(mut parts: Vec<(usize, Fraction)>) -> Vec<Fraction> {
    parts.sort_by_key(|&(base, _)| base);
    parts.chunk_by(|a, b| a.0 == b.0).map(|alike| alike.iter().map(|&(_, part)| part).sum()).collect()
}
