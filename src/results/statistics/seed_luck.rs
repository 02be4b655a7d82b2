//! The luck of seeds: how far a ratio of two solvers would move with other seeds, on the same puzzles.
//!
//! All puzzles of a pass share its seed. A seed may be lucky on all of them at once, as when it fixes an order of
//! variables, and no resampling of puzzles sees that. So the seeds are resampled too, each with all its puzzles.

use super::bootstrap::ratio_of_sums_interval;
use super::fraction::Fraction;
use super::ratio::SolverPair;
use super::scores::Score;

/// The jackknife leaves out a group of seeds at a time, so that its cost does not grow with their square.
const MOST_GROUPS: usize = 12;

/// The 95% interval of the ratio of PAR-2 scores if only the seeds varied, as factors of that ratio.
pub(super) fn par2_factors(pair: &SolverPair) -> Option<[f64; 2]> {
    let header = pair.scores.header();
    if header.seeds.is_one() {
        return None;
    }
    let limit = header.timeout_seconds;
    let mut totals = Vec::<Fraction>::new();
    let mut puzzles = 0.0;
    for (row, ours, theirs) in pair.shared().filter(|(_, ours, theirs)| ours.is_covered && theirs.is_covered) {
        // A crash or a refusal is the puzzle's result, and so costs the penalty with every seed.
        let cost = |whole: Score, run: Score| if whole.time().is_some() { run } else { whole }.cost(limit);
        for (seed, (our_run, their_run)) in runs(pair, row).enumerate() {
            if seed == totals.len() {
                totals.push(Fraction::default());
            }
            totals[seed] += Fraction::new(cost(ours, our_run), cost(theirs, their_run));
        }
        puzzles += 1.0;
    }
    let ratio = totals.iter().copied().sum::<Fraction>().value().filter(|_| totals.len() > 1)?;
    let interval = ratio_of_sums_interval(totals, Score::penalty(limit) * puzzles, header.seed)?;
    Some(interval.map(|end| end / ratio))
}

/// The two solvers' total times on each puzzle, with each group of seeds.
pub(super) struct TimesBySeedGroup {
    rows: Vec<(usize, [Fraction; MOST_GROUPS])>,
    groups: usize,
}

impl TimesBySeedGroup {
    pub(super) fn of(pair: &SolverPair) -> Self {
        let seeds = pair.timed_rows().map(|row| runs(pair, row).count()).max().unwrap_or(1);
        let groups = seeds.min(MOST_GROUPS);
        let totals = |row| {
            let mut totals = [Fraction::default(); MOST_GROUPS];
            for (seed, (ours, theirs)) in runs(pair, row).enumerate() {
                if let Some((our_time, their_time)) = ours.time().zip(theirs.time()) {
                    // Neighbouring seeds go together, since they often share a process, and so its luck.
                    totals[seed * groups / seeds] += Fraction::new(our_time, their_time);
                }
            }
            (row, totals)
        };
        Self { rows: pair.timed_rows().map(totals).collect(), groups }
    }

    /// Each row with the two total times on it, over all the seeds but those of one group.
    pub(super) fn without(&self, left_out: Option<usize>) -> impl Iterator<Item = (usize, Fraction)> {
        let total = move |totals: &[Fraction]| {
            totals.iter().enumerate().filter(|&(group, _)| Some(group) != left_out).map(|(_, &times)| times).sum()
        };
        let totals = self.rows.iter().map(move |(row, totals)| (*row, total(totals)));
        totals.filter(|(_, times): &(usize, Fraction)| times.denominator > 0.0)
    }

    /// The standard error of a figure and its degrees of freedom, by the jackknife (Tukey, 1958): from how far the
    /// figure moves when each group in turn is left out.
    pub(super) fn jackknife(&self, figure_without: impl Fn(usize) -> Option<f64>) -> Option<(f64, f64)> {
        let figures: Vec<f64> = (0..self.groups).map(figure_without).collect::<Option<_>>()?;
        let groups = self.groups as f64;
        let mean = figures.iter().sum::<f64>() / groups;
        let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
        (self.groups > 1).then(|| ((squares * (groups - 1.0) / groups).sqrt(), groups - 1.0))
    }
}

/// The two solvers' scores on a row, with each seed that both have had.
fn runs(pair: &SolverPair, row: usize) -> impl Iterator<Item = (Score, Score)> {
    pair.scores.by_seed(pair.solver, row).into_iter().zip(pair.scores.by_seed(pair.reference, row))
}
