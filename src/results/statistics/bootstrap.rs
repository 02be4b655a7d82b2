//! Confidence intervals by the bootstrap: draw the sample again with replacement, and see how far the figure moves.
//!
//! The plain bootstrap can draw only what the sample holds. Solving times have heavy tails, so a sample usually lacks
//! the rare, very hard puzzles that carry much of the mean, and the plain interval is far too narrow. So
//! [`ratio_of_sums_interval`] allows for a puzzle that the sample missed. `benches/intervals.rs` measures how often it
//! holds the truth.

use super::fraction::Fraction;
use super::quantile::quantile;
use crate::support::random::Random;

const RESAMPLES: usize = 2000;
/// More parts than this are pooled, so that the bootstrap's cost does not grow with the run.
const MOST_POOLS: usize = 500;
/// Scales how far the imagined puzzle of [`ratio_of_sums_interval`] lies beyond the sample. It is set by simulation, on
/// log-normal times.
const EXTRAPOLATION: f64 = 3.5;

/// The 95% interval of the parts' sum, where each part holds two solvers' positive costs on one puzzle.
///
/// Each end comes from resampling the puzzles together with one imagined puzzle that pulls towards that end. This is
/// the idea of Gaffke's bound for a mean (2005), which adds the worst possible value. With a time limit a million
/// times the usual time, that would say nothing, so the imagined puzzle is extrapolated from the sample instead.
/// No part can cost more than `ceiling`.
pub(super) fn ratio_of_sums_interval(parts: Vec<Fraction>, ceiling: f64, seed: u64) -> Option<[f64; 2]> {
    let inverses: Vec<Fraction> = parts.iter().map(|part| part.inverse()).collect();
    let imagined = [imagined_part(&inverses, ceiling)?.inverse(), imagined_part(&parts, ceiling)?];
    percentile_interval(parts, imagined, seed)
}

/// A part that would raise the ratio more than any in the sample does.
///
/// It starts from the part that raises it most. Its numerator grows by the spread of the numerators, and its own ratio
/// by the spread of the ratios, so two solvers whose times stay in proportion still get a narrow interval. The more
/// parts there are, the less lies beyond the largest, and the shorter the step.
fn imagined_part(parts: &[Fraction], ceiling: f64) -> Option<Fraction> {
    let ratio = parts.iter().copied().sum::<Fraction>().value()?;
    let excess = |part: &Fraction| part.numerator - ratio * part.denominator;
    let extreme = parts.iter().max_by(|a, b| excess(a).total_cmp(&excess(b)))?;

    let step = EXTRAPOLATION / (parts.len() as f64).ln();
    let growth = |of: fn(&Fraction) -> f64| (step * standard_deviation(parts.iter().map(|part| of(part).ln()))).exp();
    let numerator = (extreme.numerator * growth(|part| part.numerator)).min(ceiling).max(extreme.numerator);
    let own_ratio = extreme.value()? * growth(|part| part.numerator / part.denominator);
    Some(Fraction::new(numerator, numerator / own_ratio))
}

fn standard_deviation(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt()
}

/// The 95% percentile interval of the parts' sum. `imagined` holds one more part for each end.
fn percentile_interval(parts: Vec<Fraction>, imagined: [Fraction; 2], seed: u64) -> Option<[f64; 2]> {
    let mut random = Random::new(seed);
    let parts = pooled(parts, &mut random);
    let choices = parts.len() + 1;
    let [for_low, for_high] = imagined;
    let mut lows = Vec::new();
    let mut highs = Vec::new();
    for _ in 0..RESAMPLES {
        let mut low = Fraction::default();
        let mut high = Fraction::default();
        for _ in 0..choices {
            // An index one past the real parts draws the imagined part.
            let drawn = parts.get(random.below(choices));
            low += *drawn.unwrap_or(&for_low);
            high += *drawn.unwrap_or(&for_high);
        }
        lows.push(low.value()?);
        highs.push(high.value()?);
    }
    Some([quantile(lows, 0.025)?, quantile(highs, 0.975)?])
}

/// Deals many parts at random into pools. The pools are independent as the parts are, and add up to the same sum, so
/// drawing pools estimates the same spread.
fn pooled(mut parts: Vec<Fraction>, random: &mut Random) -> Vec<Fraction> {
    if parts.len() <= MOST_POOLS {
        return parts;
    }
    random.shuffle(&mut parts);
    (0..MOST_POOLS).map(|first| parts[first..].iter().step_by(MOST_POOLS).copied().sum()).collect()
}
