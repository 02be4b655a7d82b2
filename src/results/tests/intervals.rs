//! Ratios and their confidence intervals.

use std::f64::consts::TAU;

use super::*;
use crate::support::random::Random;

/// Sixty uneven times for each of two solvers. The expected figures for them are from NumPy and SciPy.
fn uneven() -> [Vec<f64>; 2] {
    let a: Vec<f64> = (0..60).map(|i| f64::from(i * 37 % 101 + 20) * 1e-4).collect();
    let b = (0..60).zip(&a).map(|(i, a)| a * (0.8 + f64::from(i * 53 % 17) / 10.0)).collect();
    [a, b]
}

#[test]
fn quantiles_and_ratios_match_numpy_and_scipy() {
    let [a, b] = uneven();
    let solvers = summary(&race(&[&a, &b])).all.solvers;
    assert_near(solvers[0].median_seconds().unwrap(), 0.00695, 1e-9);
    assert_near(solvers[0].p95_seconds.seconds().unwrap(), 0.01141, 1e-9);
    // These are `scipy.stats.trim_mean` and `mstats.trimmed_mean_ci` of the logarithms.
    let paired = solvers[1].paired.unwrap();
    assert_near(paired.ratio, 1.580_086_663, 1e-9);
    assert_near(paired.interval.unwrap()[0], 1.4106, 0.012);
    assert_near(paired.interval.unwrap()[1], 1.7699, 0.012);
    // SciPy's plain bootstrap of the ratio of sums gives 1.4798 to 1.7441. These tails are light, so ours is near it.
    let relative = solvers[1].relative.unwrap();
    let [low, high] = relative.interval.unwrap();
    assert_near(relative.ratio, 1.612_491_009, 1e-9);
    assert!((1.38..1.4798).contains(&low) && (1.7441..1.87).contains(&high), "{low} to {high}");
    assert_eq!([paired.difference, relative.difference], [Difference::Slower; 2]);
}

/// Log-normal times whose logarithms have this standard deviation. Their mean is `exp(spread² / 2)` microseconds.
fn log_normal(spread: f64, puzzles: usize, random: &mut Random) -> Vec<f64> {
    let mut normal = || (-2.0 * (1.0 - random.fraction()).ln()).sqrt() * (TAU * random.fraction()).cos();
    (0..puzzles).map(|_| 1e-6 * (spread * normal()).exp()).collect()
}

/// `benches/intervals.rs` does this at full size.
#[test]
fn the_interval_of_par2_holds_the_true_ratio_under_a_heavy_tail() {
    let (mut random, truth) = (Random::new(0), f64::exp((2.0 * 2.0 - 0.5 * 0.5) / 2.0));
    let holds = |_: &usize| {
        let results = race(&[&log_normal(0.5, 20, &mut random), &log_normal(2.0, 20, &mut random)]);
        let summary = summary_against_first(&results, None);
        let [low, high] = summary.all.solvers[1].relative.unwrap().interval.unwrap();
        (low..=high).contains(&truth)
    };
    let held = (0..100).filter(holds).count();
    assert!(held >= 90, "{held} of 100");
}

#[test]
fn the_interval_of_the_typical_time_holds_the_true_ratio_on_eight_puzzles() {
    let mut random = Random::new(0);
    let holds = |_: &usize| {
        let all = summary(&race(&[&log_normal(1.0, 8, &mut random), &log_normal(1.0, 8, &mut random)])).all;
        let [low, high] = all.place(1).unwrap().paired.unwrap().interval.unwrap();
        (low..=high).contains(&1.0)
    };
    let held = (0..400).filter(holds).count();
    assert!(held >= 360, "{held} of 400");
}

#[test]
fn solvers_that_keep_in_step_get_a_narrow_interval_however_heavy_the_tail() {
    let a = log_normal(2.5, 20, &mut Random::new(0));
    let b: Vec<f64> = a.iter().enumerate().map(|(index, a)| a * [1.98, 2.02][index % 2]).collect();
    let [low, high] = summary(&race(&[&a, &b])).all.solvers[1].relative.unwrap().interval.unwrap();
    assert!(1.9 < low && high < 2.1, "{low} to {high}");
}

#[test]
fn par2_has_no_interval_on_fewer_than_ten_puzzles() {
    let [a, b] = uneven();
    let relative = |puzzles| summary(&race(&[&a[..puzzles], &b[..puzzles]])).all.solvers[1].relative.unwrap();
    assert_eq!((relative(9).interval, relative(9).difference), (None, Difference::TooFew));
    assert!(relative(10).interval.is_some());
}

#[test]
fn the_interval_on_many_puzzles_matches_scipys() {
    // For logarithms spread evenly from -1 to 1, `scipy.stats.mstats.trimmed_mean_ci` gives ±0.0160.
    let b: Vec<f64> = (0..10_000).map(|i| 0.01 * (f64::from(i) / 9999.0 * 2.0 - 1.0).exp()).collect();
    let [low, high] = summary(&race(&[&[0.01; 10_000], &b])).all.solvers[1].paired.unwrap().interval.unwrap();
    assert_near((high / low).ln(), 2.0 * 0.0160, 0.12);
}

#[test]
fn isomorphs_of_a_puzzle_are_not_fresh_evidence() {
    let ([a, b], mut results) = (uneven(), Results::new(header(&["a", "b"], 600)));
    for number in 0..600 {
        let round = Some(number as u32 / 60);
        let isomorph = StoredPuzzle { base: number % 60, ..puzzle(number) };
        results.add(&isomorph, Record { round, ..timed(0, a[number % 60]) });
        results.add(&isomorph, Record { round, ..timed(1, b[number % 60]) });
    }
    let paired = summary(&results).all.solvers[1].paired.unwrap();
    assert_eq!(paired.bases, 60);
    assert_near(paired.interval.unwrap()[0], 1.4106, 0.012);
}

#[test]
fn a_lucky_repeat_does_not_stand_for_the_puzzle() {
    let mut results = Results::new(Header { repeats: 4, ..header(&["a", "b"], 1) });
    for (repeat, seconds) in (0..).zip([0.4, 0.05, 0.4, 0.4]) {
        results.add(&puzzle(0), Record { repeat, ..timed(0, 0.1) });
        results.add(&puzzle(0), Record { repeat, ..timed(1, seconds) });
    }
    assert_near(summary(&results).all.solvers[1].paired.unwrap().ratio, 4.0, 1e-9);
}

#[test]
fn times_from_one_process_are_allowed_five_per_cent_of_luck() {
    let mut results = Results::new(header(&["a", "b"], 20));
    for number in 0..20 {
        results.add(&puzzle(number), timed(0, 0.1));
        results.add(&puzzle(number), timed(1, 0.103));
    }
    let paired = summary(&results).all.solvers[1].paired.unwrap();
    assert_near(paired.interval.unwrap()[1], 1.03 * 1.05, 1e-9);
    assert_eq!(paired.difference, Difference::Unclear);
}
