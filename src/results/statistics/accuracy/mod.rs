//! The accuracy of stored answers, such as a learned solver's predictions.

mod proportions;
mod sample_counts;

use std::collections::BTreeMap;

use serde::Serialize;

use super::fraction::Fraction;
use super::scores::Scores;
use super::solver_figures::Standing;
use crate::results::storage::AnswerSource;
use proportions::{PairedAccuracy, share_interval};
pub(crate) use sample_counts::{SampleCounts, UNREADABLE};

/// The figures of one file of answers. Every share runs from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Accuracy {
    /// The mean over the puzzles of the share of their answers that pass the checker.
    #[serde(rename = "accuracy")]
    pub by_puzzle: Option<f64>,
    #[serde(rename = "accuracy_interval")]
    pub interval: Option<[f64; 2]>,
    /// The share of the blank cells that hold the solution's digit.
    #[serde(rename = "cell_accuracy")]
    pub by_cell: Option<f64>,
    /// For each k up to the fewest samples that a puzzle has, the chance that one of k is right.
    pub pass_at_k: BTreeMap<u64, f64>,
    /// The share of the puzzles whose commonest grid is right.
    #[serde(rename = "majority_accuracy")]
    pub by_majority: Option<f64>,
    pub samples: u64,
    pub right_samples: u64,
    pub unreadable: u64,
    /// The puzzles, with isomorphs counted as one.
    pub base_puzzles: usize,
    /// It against each other file of answers, by name.
    #[serde(rename = "accuracy_against")]
    pub against: BTreeMap<String, PairedAccuracy>,
    /// The first release did not store this.
    pub scored: Option<AnswerSource>,
}

impl Accuracy {
    pub(super) fn new(scores: &Scores, solver: usize, rows: &[usize]) -> Self {
        let counts_of = |solver: usize, row: usize| scores.puzzles[row].repeats(solver).first().map(SampleCounts::of);
        let base_of = |&row: &usize| scores.puzzles[row].base;
        let mut rows = rows.to_vec();
        rows.sort_by_key(base_of);
        let sums_by_base = |score: &dyn Fn(usize) -> Option<f64>| -> Vec<Fraction> {
            let sum =
                |alike: &[usize]| alike.iter().filter_map(|&row| score(row)).map(Fraction::item).sum::<Fraction>();
            rows.chunk_by(|a, b| base_of(a) == base_of(b)).map(sum).filter(|sum| sum.denominator > 0.0).collect()
        };
        let share_right = |solver, row| Some(counts_of(solver, row)?.share_right());
        let bases = sums_by_base(&|row| share_right(solver, row));
        let paired = |other: usize| {
            let differences = sums_by_base(&|row| Some(share_right(solver, row)? - share_right(other, row)?));
            Some((scores.header().solvers[other].name.clone(), PairedAccuracy::new(&differences)?))
        };
        let others = (0..scores.columns.len()).filter(|&other| other != solver && !scores.is_timed(other));

        let counts: Vec<SampleCounts> = rows.iter().filter_map(|&row| counts_of(solver, row)).collect();
        let mean =
            |score: fn(&SampleCounts) -> f64| counts.iter().map(score).map(Fraction::item).sum::<Fraction>().value();
        let total = |part: fn(&SampleCounts) -> u64| counts.iter().map(part).sum();
        let cells = counts.iter().filter_map(|counts| counts.blanks);
        Self {
            by_puzzle: mean(SampleCounts::share_right),
            interval: share_interval(&bases),
            by_cell: cells.map(|(right, all)| Fraction::new(right as f64, all as f64)).sum::<Fraction>().value(),
            pass_at_k: pass_at_k(&counts),
            by_majority: mean(SampleCounts::share_of_majority),
            samples: total(|counts| counts.samples),
            right_samples: total(|counts| counts.right),
            unreadable: total(|counts| counts.unreadable),
            base_puzzles: bases.len(),
            against: others.filter_map(paired).collect(),
            scored: scores.header().solvers[solver].answers.clone(),
        }
    }
}

fn pass_at_k(counts: &[SampleCounts]) -> BTreeMap<u64, f64> {
    /// The report lists every k, so their number needs a bound.
    const LARGEST_K: u64 = 1 << 16;
    let fewest = counts.iter().map(|counts| counts.samples).min().unwrap_or(0);
    let mut sums = vec![0.0; fewest.min(LARGEST_K) as usize];
    for puzzle in counts {
        for (sum, rate) in sums.iter_mut().zip(puzzle.pass_rates()) {
            *sum += rate;
        }
    }
    (1..).zip(sums).map(|(k, sum)| (k, sum / counts.len() as f64)).collect()
}

/// The figures of stored answers. A solver that was run has none of these.
impl Standing {
    /// The share of its answers that pass the checker, with each puzzle weighing the same.
    pub fn accuracy(&self) -> Option<f64> {
        self.accuracy.as_ref()?.by_puzzle
    }

    /// The 95% interval of its accuracy, in which isomorphs count as one puzzle.
    pub fn accuracy_interval(&self) -> Option<[f64; 2]> {
        self.accuracy.as_ref()?.interval
    }

    /// The chance that one of `k` samples is right, if every puzzle has that many.
    pub fn pass_at(&self, k: u64) -> Option<f64> {
        self.accuracy.as_ref()?.pass_at_k.get(&k).copied()
    }

    /// The share of the puzzles whose commonest grid is right.
    pub fn majority_accuracy(&self) -> Option<f64> {
        self.accuracy.as_ref()?.by_majority
    }
}
