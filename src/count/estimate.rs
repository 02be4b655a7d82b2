//! An estimate of a count: the mean report of many random probes, with a 95% interval.
//!
//! The reports are skewed: a rare probe can outweigh all the others, and a sample that lacks it looks both smaller and
//! steadier than it is. So the interval is a factor either way, it allows for the large reports that the spread of the
//! logarithms foretells, and it widens when a few probes carry the sum.

use num_bigint::BigUint;
use serde::Serialize;

use super::Magnitude;
use crate::backends::candidates::SearchTree;
use crate::solver::Run;
use crate::support::random::Random;

/// The paths that a probe follows side by side.
const WIDTH: usize = 32;

/// Probing ends once the interval reaches no further than this share to either side.
const PRECISION: f64 = 0.03;

/// The probes before the first look at the interval. Each later look comes after half as many again.
const FIRST_PROBES: usize = 64;

/// With no time limit, probing ends here at the latest.
const MOST_PROBES: usize = 1 << 20;

/// Fewer probes that reach a solution say too little about the spread.
const FEWEST_HITS: usize = 3;

/// A number of solutions that random probing found, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    #[serde(rename = "estimate")]
    value: Magnitude,
    interval: [Magnitude; 2],
    probes: usize,
}

impl Estimate {
    /// The estimate itself.
    pub fn value(&self) -> Magnitude {
        self.value
    }

    /// The least and the greatest count that the probes leave likely.
    pub fn interval(&self) -> [Magnitude; 2] {
        self.interval
    }

    /// How many probes it rests on. A count that was small enough to list took none.
    pub fn probes(&self) -> usize {
        self.probes
    }

    /// The estimate of a count that is known.
    pub(super) fn certain(count: &BigUint) -> Self {
        let value = Magnitude::of(count);
        Self { value, interval: [value; 2], probes: 0 }
    }

    /// Probes until the interval is narrow or the time is up. It is `None` if hardly any probe reached a solution.
    pub(super) fn by_probing(tree: &SearchTree, run: &mut Run) -> Option<Self> {
        let mut random = Random::new(run.task().seed());
        let mut reports = Vec::new();
        let mut next_look = FIRST_PROBES;
        while let Ok(report) = tree.probe(WIDTH, &mut random, run) {
            reports.push(report);
            if reports.len() == next_look {
                if next_look > MOST_PROBES || Self::of(&reports).is_some_and(|estimate| estimate.is_precise()) {
                    break;
                }
                next_look += next_look / 2;
            }
        }
        Self::of(&reports)
    }

    /// The same, given that so many solutions are known to exist.
    pub(super) fn at_least(self, known: &BigUint) -> Self {
        let known = Magnitude::of(known);
        Self { value: self.value.max(known), interval: self.interval.map(|end| end.max(known)), ..self }
    }

    fn is_precise(&self) -> bool {
        self.interval[1].log10() - self.value.log10() <= (1.0 + PRECISION).log10()
    }

    /// The estimate from the natural logarithms of the probes' reports.
    fn of(reports: &[f64]) -> Option<Self> {
        let hits: Vec<f64> = reports.iter().copied().filter(|report| report.is_finite()).collect();
        if hits.len() < FEWEST_HITS {
            return None;
        }
        // Each report is taken as a share of the largest, which a float can hold.
        let largest = reports.iter().copied().fold(f64::MIN, f64::max);
        let shares = reports.iter().map(|report| (report - largest).exp());
        let (sum, sum_of_squares) = (shares.clone().sum::<f64>(), shares.map(|share| share * share).sum::<f64>());
        let probes = reports.len() as f64;
        // So many equal reports would carry the sum as these do. It is near 1 if one outweighs the rest.
        let effective = sum * sum / sum_of_squares;
        // The logarithm of the mean square over the squared mean: as seen, or as it is if the hits are log-normal.
        let spread = (probes / effective).ln().max(variance(&hits) + (probes / hits.len() as f64).ln());
        let relative_variance = spread.min(f64::MAX.ln() - 1.0).exp_m1() / (probes - 1.0);
        let reach = relative_variance.ln_1p().sqrt() * standard_errors(effective);
        let mean = largest + (sum / probes).ln();
        let interval = [mean - reach, mean + reach].map(Magnitude::from_ln);
        Some(Self { value: Magnitude::from_ln(mean), interval, probes: reports.len() })
    }
}

fn variance(sample: &[f64]) -> f64 {
    let mean = sample.iter().sum::<f64>() / sample.len() as f64;
    sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (sample.len() - 1) as f64
}

/// How many standard errors the interval reaches: a little over the usual 2, and more for few effective probes, as with
/// Student's t. The constants were set on boards whose counts are known.
fn standard_errors(effective_probes: f64) -> f64 {
    2.2 + 12.0 / effective_probes
}
