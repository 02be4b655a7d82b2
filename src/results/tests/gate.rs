//! The regression gate's verdicts.

use super::*;
use crate::random::Random;

/// Holds `b` to within 10% of `a`.
fn gate(results: &Results, measure: GateMeasure) -> RunVerdict {
    summary_against_first(results, Some(Gate { measure, max_slowdown: 0.1 })).verdict
}

/// Two hundred puzzles of widely differing hardness, on a machine that jitters and stalls on one puzzle in ten.
fn noisy_race(seed: u64, slowdown: f64) -> Results {
    let mut random = Random::new(seed);
    let hardness: Vec<f64> = (0..200).map(|_| 1e-5 * 100f64.powf(random.fraction())).collect();
    let mut times = |factor: f64| {
        let noisy = |seconds| {
            seconds * factor * (0.8 + 0.4 * random.fraction()) + if random.below(10) == 0 { 0.004 } else { 0.0 }
        };
        hardness.iter().map(noisy).collect::<Vec<f64>>()
    };
    race(&[&times(1.0), &times(slowdown)])
}

#[test]
fn through_noise_a_solver_is_not_slower_than_itself_and_30_per_cent_is_caught() {
    for seed in 0..20 {
        let itself = noisy_race(seed, 1.0);
        assert_ne!(gate(&itself, GateMeasure::Time), RunVerdict::Fail);
        assert_eq!(
            summary(&itself).all.solvers.iter().find_map(|solver| solver.paired).unwrap().difference,
            Difference::Unclear
        );
        assert_eq!(gate(&noisy_race(seed, 1.3), GateMeasure::Time), RunVerdict::Fail);
    }
}

#[test]
fn the_gate_passes_only_on_evidence() {
    assert_eq!(gate(&race(&[&[0.1; 8], &[0.105; 8]]), GateMeasure::Time), RunVerdict::Pass);
    let (too_few, too_wide, no_times) = ([0.1; 2], [0.05, 0.2].repeat(4), [1.0; 8]);
    for results in [race(&[&too_few, &too_few]), race(&[&[0.1; 8], &too_wide]), race(&[&no_times, &no_times])] {
        assert_eq!(gate(&results, GateMeasure::Time), RunVerdict::Undecided);
    }
}

#[test]
fn one_lost_puzzle_fails_the_gate() {
    for lost in [1.0, f64::NAN] {
        let mut b = [0.001; 1000];
        b[7] = lost;
        assert_eq!(gate(&race(&[&[0.001; 1000], &b]), GateMeasure::Time), RunVerdict::Fail);
    }
}

#[test]
fn a_slower_tail_does_not_hide_behind_the_typical_puzzle() {
    let times = |hard: f64| (0..1000).map(|number| if number % 50 == 0 { hard } else { 1e-4 }).collect::<Vec<_>>();
    assert_eq!(gate(&race(&[&times(0.1), &times(0.3)]), GateMeasure::Time), RunVerdict::Undecided);
    let mut repeated = Results::new(Header { repeats: 3, ..header(&["a", "b"], 1000) });
    for (solver, hard) in [0.1, 0.3].into_iter().enumerate() {
        for (number, seconds) in times(hard).into_iter().enumerate() {
            for repeat in 0..3 {
                repeated.add(&puzzle(number), Record { repeat, ..timed(solver, seconds) });
            }
        }
    }
    assert_eq!(gate(&repeated, GateMeasure::Time), RunVerdict::Fail);
}

#[test]
fn three_puzzles_that_became_far_slower_do_not_pass() {
    let slower: Vec<f64> = (0..200).map(|number| if number < 3 { 0.9 } else { 1e-5 }).collect();
    assert_eq!(gate(&race(&[&[1e-5; 200], &slower]), GateMeasure::Time), RunVerdict::Undecided);
}

#[test]
fn a_far_slower_puzzle_does_not_pass_for_want_of_an_interval() {
    let slower = [1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 0.9];
    assert_eq!(gate(&race(&[&[1e-5; 8], &slower]), GateMeasure::Time), RunVerdict::Undecided);
}

#[test]
fn the_shares_of_one_batch_are_one_timing() {
    let judged = |repeats| {
        let mut results = Results::new(Header { timing: Timing::Throughput, repeats, ..header(&["a", "b"], 50) });
        for (number, repeat) in (0..50).flat_map(|number| (0..repeats).map(move |repeat| (number, repeat))) {
            for (solver, seconds) in [0.001, 0.002].into_iter().enumerate() {
                results.add(&puzzle(number), Record { repeat, batch: Some(0), ..timed(solver, seconds) });
            }
        }
        let paired = summary(&results).all.solvers[1].paired.unwrap();
        ((paired.ratio * 100.0).round(), paired.bases, paired.difference, gate(&results, GateMeasure::Time))
    };
    assert_eq!(judged(1), (200.0, 1, Difference::TooFew, RunVerdict::Undecided));
    assert_eq!(judged(5), (200.0, 5, Difference::Slower, RunVerdict::Fail));
}

#[test]
fn a_slower_set_does_not_hide_behind_the_others() {
    let times = |easy: f64| (0..100).map(|number| if number < 10 { easy } else { 0.1 }).collect::<Vec<_>>();
    let mut results = race(&[&times(0.001), &times(0.002)]);
    results.header.sets = [10, 90].map(|puzzles| PuzzleSet { puzzles, ..results.header.sets[0].clone() }).into();
    assert_eq!(gate(&results, GateMeasure::Time), RunVerdict::Fail);
}

#[test]
fn the_gate_on_guesses_is_exact_and_ignores_time() {
    let verdict = |guesses: [Option<u64>; 2]| {
        let mut results = Results::new(header(&["a", "b"], 1));
        for (solver, seconds) in [0.001, 0.9].into_iter().enumerate() {
            let counters = guesses[solver].map(|guesses| ("guesses".to_owned(), guesses)).into_iter().collect();
            results.add(&puzzle(0), Record { counters, ..timed(solver, seconds) });
        }
        gate(&results, GateMeasure::Guesses)
    };
    assert_eq!([[100, 110], [0, 0]].map(|guesses| verdict(guesses.map(Some))), [RunVerdict::Pass; 2]);
    assert_eq!([[100, 111], [0, 1]].map(|guesses| verdict(guesses.map(Some))), [RunVerdict::Fail; 2]);
    assert_eq!(verdict([Some(100), None]), RunVerdict::Undecided);
}
