//! The typical time: how many times as long one solver takes as another on a typical puzzle, and how sure that is.
//!
//! Each pair of measurements of one puzzle in one pass gives a ratio. The typical time is the geometric mean of the middle
//! half of them, since a busy machine's pause makes one puzzle take a hundred times as long.
//!
//! The ratios are not independent. Those of one base puzzle share its luck, and those of one round share the luck of its
//! two processes. So the variance is clustered in both ways, after Cameron, Gelbach and Miller (2011): it is that between
//! puzzles, plus that between rounds, less the noise of single measurements, which both of these hold.
//!
//! With several seeds, a puzzle gives one ratio, of its two means over them, and the seeds take the place of the rounds.

use std::collections::HashMap;

use super::critical_values;
use super::fraction::Fraction;
use super::ratio::{FEWEST_FOR_TYPICAL, Ratio, SolverPair};
use super::scores::Score;
use super::seed_luck::TimesBySeedGroup;
use crate::results::storage::{Record, Timing};

/// With fewer rounds than this, their spread says too little.
pub(super) const FEWEST_ROUNDS: usize = 5;
/// What the luck of processes is taken to be where it could not be measured, as a factor.
pub(super) const ASSUMED_LUCK: f64 = 1.05;

/// What shares the luck of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    /// A base puzzle, with its isomorphs.
    Puzzle(usize),
    /// Puzzles that share one reading of the clock, known by the first.
    Batch(u32),
}

/// The two solvers' measurements of one puzzle in one pass.
struct Pairing {
    set: usize,
    unit: Unit,
    repeat: u32,
    round: Option<u32>,
    times: Fraction,
}

/// All figures are of logarithms.
#[derive(Debug, Clone, Copy)]
pub(super) struct TypicalTime {
    mean: f64,
    /// How many base puzzles and timed batches it rests on.
    pub bases: usize,
    /// Whether more passes would add to the bases, as they do for batches.
    pub has_batches: bool,
    /// The 95% margin if only the puzzles varied.
    between_puzzles: f64,
    /// The part of that margin which no further pass would remove.
    lasting: f64,
    between_rounds: Option<RoundSpread>,
}

#[derive(Debug, Clone, Copy)]
struct RoundSpread {
    standard_error: f64,
    degrees_of_freedom: f64,
}

impl RoundSpread {
    /// It is `None` if there are too few rounds. `deviations` are from the means of this many sets.
    fn of(pairings: &[Pairing], deviations: &[f64], sets: usize) -> Option<Self> {
        let by_round = Clustered::new(pairings, deviations, |pairing| pairing.round);
        let free_rounds = (by_round.clusters + 1).saturating_sub(sets);
        if free_rounds < FEWEST_ROUNDS || pairings.iter().any(|pairing| pairing.round.is_none()) {
            return None;
        }
        // As far as the values of a round move together, the trimming takes whole rounds away, and fewer are left to show
        // their spread. So that share of Yuen's correction applies.
        let if_independent = deviations.iter().map(|value| (value / deviations.len() as f64).powi(2)).sum::<f64>();
        let together = (1.0 - if_independent / by_round.variance).max(0.0);
        let untrimmed = (free_rounds - 1) as f64;
        let degrees_of_freedom = untrimmed - together * (2 * (free_rounds / 4)) as f64;
        let standard_error = (by_round.variance * by_round.clusters as f64 / untrimmed).sqrt();
        Some(Self { standard_error: standard_error * (1.0 + together / degrees_of_freedom), degrees_of_freedom })
    }
}

/// The two parts of an interval's half-width.
#[derive(Debug, Clone, Copy)]
pub(super) struct Margins {
    /// More puzzles would narrow this.
    pub puzzles: f64,
    /// More rounds would narrow this.
    pub rounds: f64,
    pub total: f64,
}

impl TypicalTime {
    pub(super) fn of(pair: &SolverPair) -> Option<Self> {
        if pair.scores.header().seeds.is_one() { Self::from_pairings(&pairings(pair)) } else { Self::over_seeds(pair) }
    }

    fn over_seeds(pair: &SolverPair) -> Option<Self> {
        let times = TimesBySeedGroup::of(pair);
        let without = |group| Self::from_pairings(&pairings_of_means(pair, times.without(group)));
        let whole = without(None)?;
        let spread = times.jackknife(|group| Some(without(Some(group))?.mean));
        let between_rounds =
            spread.map(|(standard_error, degrees_of_freedom)| RoundSpread { standard_error, degrees_of_freedom });
        Some(Self { lasting: whole.between_puzzles, has_batches: false, between_rounds, ..whole })
    }

    /// The pairings of each set must stand together.
    fn from_pairings(pairings: &[Pairing]) -> Option<Self> {
        let values = winsorised(pairings.iter().map(|pairing| ratio_of(pairing.times).ln()).collect())?;
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let overall: Vec<f64> = values.iter().map(|value| value - mean).collect();
        // A round holds puzzles of one set, so a difference between sets must not pass for the luck of processes.
        let (within_sets, sets) = deviations_within_sets(pairings, &values);

        let by_unit = Clustered::new(pairings, &overall, |pairing| pairing.unit);
        let by_timing = Clustered::new(pairings, &within_sets, |pairing| (pairing.unit, pairing.repeat));
        let has_batches = pairings.iter().any(|pairing| matches!(pairing.unit, Unit::Batch(_)));
        // A few batches cannot show how batches differ, but each of their timings is evidence about them.
        let bases = if has_batches && by_unit.clusters < FEWEST_FOR_TYPICAL { by_timing } else { by_unit };
        let critical = critical_values::of_trimmed_mean(bases.clusters);

        Some(Self {
            mean,
            bases: bases.clusters,
            has_batches,
            between_puzzles: critical * bases.variance.sqrt(),
            lasting: critical * (bases.variance - by_timing.variance).max(0.0).sqrt(),
            between_rounds: RoundSpread::of(pairings, &within_sets, sets),
        })
    }

    /// Whether there were rounds enough to measure the luck of processes.
    pub(super) fn has_rounds(&self) -> bool {
        self.between_rounds.is_some()
    }

    /// The margins of a 95% interval, for one look at the results.
    pub(super) fn margins(&self) -> Margins {
        self.margins_by(critical_values::student)
    }

    /// Margins that hold at all looks together, however many there are, but for this chance.
    pub(super) fn margins_at_every_look(&self, chance: f64) -> Margins {
        self.margins_by(|degrees_of_freedom| critical_values::at_every_look(degrees_of_freedom, chance))
    }

    fn margins_by(&self, critical_value: impl Fn(f64) -> f64) -> Margins {
        let (puzzles, rounds) = match self.between_rounds {
            Some(spread) => (self.lasting, critical_value(spread.degrees_of_freedom) * spread.standard_error),
            None => (self.between_puzzles, ASSUMED_LUCK.ln()),
        };
        Margins { puzzles, rounds, total: puzzles.hypot(rounds).max(self.between_puzzles) }
    }

    pub(super) fn ratio(&self, margins: Margins) -> Ratio {
        let has_interval = self.bases >= FEWEST_FOR_TYPICAL && margins.total.is_finite();
        let interval = has_interval.then(|| [self.mean - margins.total, self.mean + margins.total].map(f64::exp));
        Ratio::new(self.mean.exp(), interval, self.bases)
    }
}

fn ratio_of(times: Fraction) -> f64 {
    times.numerator / times.denominator
}

/// The pairs that say something of speed, in the order of the puzzles.
fn pairings(pair: &SolverPair) -> Vec<Pairing> {
    let scores = pair.scores;
    let set_ends: Vec<usize> = scores.header().ranges().map(|(_, numbers)| numbers.end).collect();
    let time = |record: &Record| Score::of(record, scores.clock, scores.header().timeout_seconds).time();
    let mut pairings = Vec::new();
    for row in pair.timed_rows() {
        let measured = scores.puzzles[row];
        let set = set_ends.partition_point(|&end| end <= measured.number);
        let references = scores.repeats(pair.reference, row);
        for ours in scores.repeats(pair.solver, row) {
            let Ok(position) = references.binary_search_by_key(&ours.repeat, |record| record.repeat) else { continue };
            let theirs = &references[position];
            let Some((our_time, their_time)) = time(ours).zip(time(theirs)) else { continue };
            pairings.push(Pairing {
                set,
                unit: ours.batch.or(theirs.batch).map_or(Unit::Puzzle(measured.base), Unit::Batch),
                repeat: ours.repeat,
                // A solver that is slow to start keeps its process, and so its luck, for several rounds.
                round: ours.round.min(theirs.round),
                times: Fraction::new(our_time, their_time),
            });
        }
    }
    share_within_batches(&mut pairings);
    pairings
}

/// A pair for each row, with its two total times over some seeds.
fn pairings_of_means(pair: &SolverPair, totals: impl Iterator<Item = (usize, Fraction)>) -> Vec<Pairing> {
    let scores = pair.scores;
    let pairing = |(row, times): (usize, Fraction)| {
        let unit = match scores.header().timing {
            Timing::Latency => Unit::Puzzle(scores.puzzles[row].base),
            Timing::Throughput => Unit::Batch(scores.repeats(pair.solver, row)[0].batch.unwrap_or(0)),
        };
        Pairing { set: 0, unit, repeat: 0, round: None, times }
    };
    let mut pairings: Vec<Pairing> = totals.map(pairing).collect();
    share_within_batches(&mut pairings);
    pairings
}

/// Gives each puzzle of a batch the times of the whole batch, since a share is no time of its own.
fn share_within_batches(pairings: &mut [Pairing]) {
    let batch_of = |pairing: &Pairing| match pairing.unit {
        Unit::Batch(first) => Some((first, pairing.repeat)),
        Unit::Puzzle(_) => None,
    };
    let mut totals = HashMap::<_, Fraction>::new();
    for pairing in pairings.iter() {
        if let Some(batch) = batch_of(pairing) {
            *totals.entry(batch).or_default() += pairing.times;
        }
    }
    for pairing in pairings {
        if let Some(batch) = batch_of(pairing) {
            pairing.times = totals[&batch];
        }
    }
}

/// Winsorised pseudo-values: their mean is the interquartile mean, and they can be added up in any groups.
///
/// Each value is pulled in to the quartiles, and its distance from their centre is divided by the share that is kept.
/// That gives them the variance of the interquartile mean too (Tukey and McLaughlin, 1963).
fn winsorised(values: Vec<f64>) -> Option<Vec<f64>> {
    let mut sorted = values.clone();
    sorted.sort_unstable_by(f64::total_cmp);
    let middle = &sorted[values.len() / 4..values.len() - values.len() / 4];
    let &low = middle.first()?;
    let &high = middle.last()?;
    let share_kept = middle.len() as f64 / values.len() as f64;
    let pulled_in: Vec<f64> = values.into_iter().map(|value| value.clamp(low, high)).collect();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let trimmed_mean = mean(middle);
    let centre = mean(&pulled_in);
    Some(pulled_in.into_iter().map(|value| trimmed_mean + (value - centre) / share_kept).collect())
}

/// Each value less the mean of its set, and the number of sets.
fn deviations_within_sets(pairings: &[Pairing], values: &[f64]) -> (Vec<f64>, usize) {
    let mut deviations = Vec::with_capacity(values.len());
    let mut sets = 0;
    for set in pairings.chunk_by(|a, b| a.set == b.set) {
        let values = &values[deviations.len()..][..set.len()];
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        deviations.extend(values.iter().map(|value| value - mean));
        sets += 1;
    }
    (deviations, sets)
}

/// The variance of a mean whose values are independent only from one cluster to another.
#[derive(Clone, Copy)]
struct Clustered {
    variance: f64,
    clusters: usize,
}

impl Clustered {
    fn new<Key: Ord>(pairings: &[Pairing], deviations: &[f64], key: impl Fn(&Pairing) -> Key) -> Self {
        let mut keyed: Vec<(Key, f64)> = pairings.iter().map(key).zip(deviations.iter().copied()).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        let sums = keyed.chunk_by(|a, b| a.0 == b.0).map(|cluster| cluster.iter().map(|item| item.1).sum::<f64>());
        let squares: Vec<f64> = sums.map(|sum| (sum / deviations.len() as f64).powi(2)).collect();
        Self { variance: squares.iter().sum(), clusters: squares.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    const PUZZLES: usize = 8;

    /// Rounds of twins, whose processes have this much luck beside the noise of single puzzles.
    fn twins(rounds: u32, luck: f64, random: &mut Random) -> Vec<Pairing> {
        let mut noise = || 0.01 * ((0..4).map(|_| random.fraction()).sum::<f64>() - 2.0);
        let mut pairings = Vec::new();
        for round in 0..rounds {
            let of_round = luck * noise();
            for puzzle in 0..PUZZLES {
                let times = Fraction::item((of_round + noise()).exp());
                pairings.push(Pairing { set: 0, unit: Unit::Puzzle(puzzle), repeat: round, round: Some(round), times });
            }
        }
        pairings
    }

    fn misses(pairings: &[Pairing], margins: impl Fn(&TypicalTime) -> Margins) -> bool {
        let typical = TypicalTime::from_pairings(pairings).unwrap();
        typical.mean.abs() > margins(&typical).total
    }

    #[test]
    fn the_interval_holds_the_truth_however_large_the_luck_of_processes() {
        let mut random = Random::new(0);
        for (rounds, luck) in [(5, 30.0), (8, 30.0), (8, 1.0), (12, 0.0)] {
            let missed = (0..300).filter(|_| misses(&twins(rounds, luck, &mut random), TypicalTime::margins)).count();
            assert!(missed <= 24, "{missed} of 300, in {rounds} rounds with luck {luck}");
        }
    }

    #[test]
    fn a_look_after_every_round_errs_no_more_than_one_look() {
        let mut random = Random::new(0);
        let is_ever_missed = |_: &usize| {
            let all = twins(20, 10.0, &mut random);
            (FEWEST_ROUNDS..=20).any(|rounds| misses(&all[..rounds * PUZZLES], |it| it.margins_at_every_look(0.05)))
        };
        assert!((0..100).filter(is_ever_missed).count() <= 5);
    }

    #[test]
    fn a_difference_between_sets_is_not_taken_for_the_luck_of_processes() {
        let mut pairings = twins(12, 0.0, &mut Random::new(0));
        for pairing in &mut pairings[6 * PUZZLES..] {
            pairing.set = 1;
            pairing.times.numerator *= 2.0;
        }
        assert!(TypicalTime::from_pairings(&pairings).unwrap().margins().rounds < 0.01);
    }
}
