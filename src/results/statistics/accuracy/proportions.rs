//! Intervals for a share of right answers, and for the difference between two shares on the same puzzles.
//!
//! The unit of evidence is a base puzzle, with all its isomorphs and samples. Each comes as a [`Fraction`]: the sum of
//! its puzzles' scores, over their number. With one answer to each, these are the textbook's methods.

use serde::Serialize;

use crate::results::statistics::fraction::Fraction;

/// The normal quantile for 95%.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval, on the number of independent answers that would give the same variance.
pub(super) fn share_interval(bases: &[Fraction]) -> Option<[f64; 2]> {
    let total: Fraction = bases.iter().copied().sum();
    let share = total.value()?;
    let squared_sizes: f64 = bases.iter().map(|base| base.denominator.powi(2)).sum();
    // The scores of samples and isomorphs vary less than right and wrong would. A few bases could understate that by
    // chance, so one more is imagined that varies in full.
    let in_full = share * (1.0 - share);
    let imagined = squared_sizes / bases.len() as f64;
    let variance_ratio =
        (squared_residuals(bases, share) + in_full * imagined) / (in_full * (squared_sizes + imagined));
    let answers = total.denominator.powi(2) / squared_sizes / if in_full > 0.0 { variance_ratio } else { 1.0 };

    let pull = Z * Z / answers;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((in_full + pull / 4.0) / answers).sqrt() / (1.0 + pull);
    Some([(centre - reach).clamp(0.0, share), (centre + reach).clamp(share, 1.0)])
}

/// One file of answers against another, puzzle by puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct PairedAccuracy {
    /// Its accuracy less the other's.
    pub difference: f64,
    /// The 95% interval of that.
    pub interval: [f64; 2],
    /// The base puzzles on which it scores more than the other, and less.
    pub better: usize,
    pub worse: usize,
    /// The chance of so large a difference between equals, in either direction, by McNemar's test.
    pub p_value: f64,
}

impl PairedAccuracy {
    /// Each of `bases` sums up the differences between the two scores.
    pub(super) fn new(bases: &[Fraction]) -> Option<Self> {
        // Shares that are equal may differ by a rounding error once they are summed.
        const NONE: f64 = 1e-9;
        let total: Fraction = bases.iter().copied().sum();
        let difference = total.value()?;
        let better = bases.iter().filter(|base| base.numerator > NONE).count();
        let worse = bases.iter().filter(|base| base.numerator < -NONE).count();

        // Agresti and Min's interval adds two bases: half of one is won, half is lost, and one is drawn.
        let size = total.denominator / bases.len() as f64;
        let weight = total.denominator + 2.0 * size;
        let centre = total.numerator / weight;
        let imagined = size.powi(2) * (1.0 + 2.0 * centre.powi(2));
        let reach = Z * (squared_residuals(bases, centre) + imagined).sqrt() / weight;
        let interval = [(centre - reach).max(-1.0), (centre + reach).min(1.0)];

        // The exact test counts wins and losses, which tests the accuracy only if they all weigh the same.
        let margins = || bases.iter().map(|base| base.numerator.abs()).filter(|&margin| margin > NONE);
        let widest = margins().fold(0.0, f64::max);
        let p_value = if margins().all(|margin| widest - margin < NONE) {
            sign_test(better, worse)
        } else {
            normal_tails(total.numerator.abs() / squared_residuals(bases, 0.0).sqrt())
        };
        Some(Self { difference, interval, better, worse, p_value })
    }
}

fn squared_residuals(bases: &[Fraction], mean: f64) -> f64 {
    bases.iter().map(|base| (base.numerator - mean * base.denominator).powi(2)).sum()
}

/// The chance that a fair coin splits at least this unevenly. The terms are kept as logarithms, which cannot underflow.
fn sign_test(wins: usize, losses: usize) -> f64 {
    let tosses = (wins + losses) as f64;
    let mut logarithm = -tosses * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for heads in (0..=wins.min(losses)).map(|heads| heads as f64) {
        tail += logarithm.exp();
        logarithm += ((tosses - heads) / (heads + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}

/// The chance that a normal variable lies `z` or more from 0, within 3e-5 (Abramowitz and Stegun, 26.2.16).
fn normal_tails(z: f64) -> f64 {
    let t = 1.0 / (1.0 + 0.33267 * z);
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    (2.0 * density * t * (0.436_183_6 + t * (-0.120_167_6 + t * 0.937_298))).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn items(counts: &[(f64, usize)]) -> Vec<Fraction> {
        counts.iter().flat_map(|&(value, times)| vec![Fraction::item(value); times]).collect()
    }

    fn rounded(interval: [f64; 2]) -> [f64; 2] {
        interval.map(|end| (end * 1e4).round() / 1e4)
    }

    #[test]
    fn single_answers_get_wilsons_interval() {
        assert_eq!(share_interval(&items(&[(1.0, 81), (0.0, 182)])).map(rounded), Some([0.2553, 0.3662]));
        assert_eq!(share_interval(&items(&[(0.0, 20)])).map(rounded), Some([0.0, 0.1611]));
    }

    #[test]
    fn copies_of_a_puzzle_are_no_more_evidence_than_the_puzzle() {
        let single = items(&[(1.0, 15), (0.0, 5)]);
        let copied: Vec<Fraction> = single.iter().map(|&base| [base; 50].into_iter().sum()).collect();
        assert_eq!(share_interval(&copied).map(rounded), share_interval(&single).map(rounded));
    }

    #[test]
    fn two_wins_against_ten_have_the_binomial_chance() {
        let paired = PairedAccuracy::new(&items(&[(1.0, 2), (-1.0, 10), (0.0, 88)])).unwrap();
        assert_eq!((paired.difference, paired.better, paired.worse), (-0.08, 2, 10));
        assert!((paired.p_value - 2.0 * (1.0 + 12.0 + 66.0) / 4096.0).abs() < 1e-12);
        let reach = Z * (13.0_f64 - 64.0 / 102.0).sqrt();
        assert_eq!(rounded(paired.interval), rounded([(-8.0 - reach) / 102.0, (-8.0 + reach) / 102.0]));
        assert!((sign_test(5000, 5000) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn many_narrow_wins_that_a_few_wide_losses_cancel_are_no_evidence() {
        let paired = PairedAccuracy::new(&items(&[(0.25, 80), (-1.0, 20)])).unwrap();
        assert!(paired.p_value > 0.999, "{paired:?}");
        assert!((normal_tails(Z) - 0.05).abs() < 3e-5 && (normal_tails(1.0) - 0.317_31).abs() < 3e-5);
    }

    #[test]
    fn the_interval_holds_the_truth_where_samples_of_a_puzzle_are_alike() {
        let random = &mut Random::new(1);
        let mut holds_the_truth = || {
            let mut base = || {
                // A puzzle's own chance is the square of a uniform number, so the mean chance is a third.
                let chance = random.fraction().powi(2);
                Fraction::item((0..8).filter(|_| random.fraction() < chance).count() as f64 / 8.0)
            };
            let [low, high] = share_interval(&Vec::from_iter((0..30).map(|_| base()))).unwrap();
            (low..=high).contains(&(1.0 / 3.0))
        };
        let held = (0..1000).filter(|_| holds_the_truth()).count();
        assert!((930..=975).contains(&held), "{held}");
    }
}
