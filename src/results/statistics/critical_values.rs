//! Critical values: how many standard errors an interval reaches on either side.

/// That of the normal distribution, for 95%.
const NORMAL: f64 = 1.96;
/// The precision of the normal prior on the effect, in standard deviations of a round. A low one spends the chance of
/// error on the first few rounds, where most runs end.
const PRIOR_PRECISION: f64 = 0.05;

/// Student's, for 95%. It exceeds the normal one, since a small sample understates its own spread.
pub(super) fn student(degrees_of_freedom: f64) -> f64 {
    // These are the first terms of Fisher's expansion, which is within 4% from two degrees up.
    let inverse = 1.0 / degrees_of_freedom.max(1.0);
    NORMAL * (1.0 + inverse * (1.210 + inverse * (1.440 + inverse * 1.304)))
}

/// That of the interquartile mean of this many values, for 95%.
pub(super) fn of_trimmed_mean(values: usize) -> f64 {
    // As in Yuen's test, only the middle half counts towards the degrees of freedom. Yuen widens by the square root
    // of the second factor, which in simulation holds the truth only 92% of the time on fewer than 20 values.
    let kept = (values - 2 * (values / 4)).max(2) as f64;
    student(kept - 1.0) * kept / (kept - 1.0)
}

/// That of a confidence sequence: intervals that all hold the mean, at every sample size at once, but for `chance`.
///
/// So one may look after each round, and stop as soon as one likes what one sees. This is the sequence for a normal mean
/// of unknown variance in Wang and Ramdas, "Anytime-valid t-tests and confidence sequences" (2023). It is infinite for
/// the first few values.
pub(super) fn at_every_look(degrees_of_freedom: f64, chance: f64) -> f64 {
    let values = degrees_of_freedom + 1.0;
    let weight = values + PRIOR_PRECISION;
    let level = (chance * chance * PRIOR_PRECISION / weight).powf(1.0 / values);
    let room = (level * weight - PRIOR_PRECISION).max(0.0);
    (degrees_of_freedom * weight * (1.0 - level) / room).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    #[test]
    fn small_samples_widen_as_students_table_says() {
        for (degrees, t) in [(2.0, 4.303), (5.0, 2.571), (30.0, 2.042)] {
            assert!((student(degrees) / t - 1.0).abs() < 0.035);
        }
    }

    #[test]
    fn looking_after_every_value_breaks_students_interval_and_not_the_sequence() {
        let mut random = Random::new(0);
        let mut misses = |critical_value: fn(f64) -> f64| {
            let is_ever_missed = |_: &usize| {
                let (mut sum, mut squares) = (0.0, 0.0);
                (1..=300).any(|count| {
                    let value = (0..4).map(|_| random.fraction()).sum::<f64>() - 2.0;
                    (sum, squares) = (sum + value, squares + value * value);
                    let size = count as f64;
                    let error = ((squares - sum * sum / size) / (size - 1.0) / size).sqrt();
                    count >= 5 && (sum / size).abs() > critical_value(size - 1.0) * error
                })
            };
            (0..1000).filter(is_ever_missed).count()
        };
        assert!(misses(student) > 250);
        assert!((5..=50).contains(&misses(|degrees| at_every_look(degrees, 0.05))));
    }
}
