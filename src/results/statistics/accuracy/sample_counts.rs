//! How the stored answers to one puzzle were graded, and how a record's counters hold that.

use crate::results::storage::Record;

/// The fault of an answer in which no grid was found.
pub(crate) const UNREADABLE: &str = "it cannot be read";

const BLANKS: &str = "blanks";
const RIGHT_BLANKS: &str = "right_blanks";

/// A record has these only for several samples. Its fault says all of that for a single answer.
const OF_SEVERAL: [&str; 5] = ["samples", "right_samples", "unreadable_samples", "right_commonest", "commonest"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SampleCounts {
    pub samples: u64,
    pub right: u64,
    pub unreadable: u64,
    /// How many of the grids with the most votes are right, and of how many.
    pub commonest: (u64, u64),
    /// How many blank cells the samples have right, and of how many. That needs a solution to compare with.
    pub blanks: Option<(u64, u64)>,
}

impl SampleCounts {
    pub(crate) fn counters(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let blanks = self.blanks.into_iter().flat_map(|(right, all)| [(RIGHT_BLANKS, right), (BLANKS, all)]);
        let of_several = [self.samples, self.right, self.unreadable, self.commonest.0, self.commonest.1];
        blanks.chain(OF_SEVERAL.into_iter().zip(of_several).filter(|_| self.samples > 1))
    }

    pub(super) fn of(record: &Record) -> Self {
        let blanks = record.counters.get(RIGHT_BLANKS).zip(record.counters.get(BLANKS));
        match OF_SEVERAL.map(|name| record.counters.get(name).unwrap_or(0)) {
            [samples, right, unreadable, right_commonest, commonest] if samples > 1 => {
                Self { samples, right: right.min(samples), unreadable, commonest: (right_commonest, commonest), blanks }
            }
            _ => {
                let right = u64::from(record.fault.is_none());
                let unreadable = u64::from(record.fault.as_deref() == Some(UNREADABLE));
                Self { samples: 1, right, unreadable, commonest: (right, 1), blanks }
            }
        }
    }

    /// The share of the samples that are right.
    pub(super) fn share_right(&self) -> f64 {
        self.right as f64 / self.samples as f64
    }

    /// The chance that the majority vote is right, if a tie is settled by lot.
    pub(super) fn share_of_majority(&self) -> f64 {
        self.commonest.0 as f64 / self.commonest.1.max(1) as f64
    }

    /// For each k from 1, the chance that k of the samples, drawn without replacement, hold a right one.
    ///
    /// This is the unbiased estimate of pass@k, from Chen and others, "Evaluating Large Language Models Trained on Code".
    pub(super) fn pass_rates(&self) -> impl Iterator<Item = f64> + use<> {
        let Self { samples, right, .. } = *self;
        (0..samples).scan(0.0, move |passed: &mut f64, drawn| {
            let next_is_right = (right as f64 / (samples - drawn) as f64).min(1.0);
            *passed += (1.0 - *passed) * next_is_right;
            Some(*passed)
        })
    }
}
