//! Quantiles, such as the median, that keep time-outs in.

use serde::{Serialize, Serializer};

use super::scores::Score;
use crate::results::storage::JudgedResult;

/// A quantile of a solver's times. In JSON it is a number, or null if it is unknown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Quantile {
    Exactly(f64),
    /// It falls on a time-out, so the truth is larger.
    Above(f64),
    /// It falls on a refusal, a crash or a wrong answer, which have no time.
    Unknown,
}

impl Quantile {
    /// The quantile `share` of scores in [`Score::order`].
    pub(crate) fn of(sorted: &[Score], share: f64) -> Self {
        let Some((low, high, weight)) = neighbours(sorted, share) else { return Self::Unknown };
        let seconds = low.seconds + (high.seconds - low.seconds) * weight;
        match high.result {
            JudgedResult::Answered => Self::Exactly(seconds),
            JudgedResult::Timeout => Self::Above(seconds),
            _ => Self::Unknown,
        }
    }

    pub(crate) fn seconds(self) -> Option<f64> {
        match self {
            Self::Exactly(seconds) | Self::Above(seconds) => Some(seconds),
            Self::Unknown => None,
        }
    }
}

impl Serialize for Quantile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.seconds().serialize(serializer)
    }
}

/// The quantile `share` of plain numbers, in any order.
pub(crate) fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    neighbours(&values, share).map(|(low, high, weight)| low + (high - low) * weight)
}

/// The two items that a quantile lies between, and how far along. This is the default of R, NumPy and pandas.
fn neighbours<T: Copy>(sorted: &[T], share: f64) -> Option<(T, T, f64)> {
    let position = sorted.len().checked_sub(1)? as f64 * share;
    Some((sorted[position.floor() as usize], sorted[position.ceil() as usize], position.fract()))
}
