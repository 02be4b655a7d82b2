//! The regression gate's verdicts.

use super::*;
use crate::support::random::Random;

/// Holds `b` to within 10% of `a`.
fn gate(results: &Results, measure: &str) -> RunVerdict {
    summary_against_first(results, Some(Gate::new(0.1).with_baseline("a").with_measure(measure))).verdict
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
    let mut false_alarms = 0;
    for seed in 0..20 {
        let itself = noisy_race(seed, 1.0);
        assert_ne!(gate(&itself, "time"), RunVerdict::Fail);
        let paired = summary(&itself).all.solvers.iter().find_map(|solver| solver.paired).unwrap();
        false_alarms += usize::from(paired.difference != Difference::Unclear);
        assert_eq!(gate(&noisy_race(seed, 1.3), "time"), RunVerdict::Fail);
    }
    assert!(false_alarms <= 3, "{false_alarms} of 20");
}

#[test]
fn the_gate_passes_only_on_evidence() {
    assert_eq!(gate(&race(&[&[0.1; 8], &[0.105; 8]]), "time"), RunVerdict::Pass);
    let (too_few, too_wide, no_times) = ([0.1; 2], [0.05, 0.2].repeat(4), [1.0; 8]);
    for results in [race(&[&too_few, &too_few]), race(&[&[0.1; 8], &too_wide]), race(&[&no_times, &no_times])] {
        assert_eq!(gate(&results, "time"), RunVerdict::Undecided);
    }
}

#[test]
fn one_lost_puzzle_fails_the_gate() {
    for lost in [1.0, f64::NAN] {
        let mut b = [0.001; 1000];
        b[7] = lost;
        assert_eq!(gate(&race(&[&[0.001; 1000], &b]), "time"), RunVerdict::Fail);
    }
}

#[test]
fn a_slower_tail_does_not_hide_behind_the_typical_puzzle() {
    let times = |hard: f64| (0..1000).map(|number| if number % 50 == 0 { hard } else { 1e-4 }).collect::<Vec<_>>();
    assert_eq!(gate(&race(&[&times(0.1), &times(0.3)]), "time"), RunVerdict::Undecided);
    let mut repeated = Results::new(Header { repeats: 3, ..header(&["a", "b"], 1000) });
    for (solver, hard) in [0.1, 0.3].into_iter().enumerate() {
        for (number, seconds) in times(hard).into_iter().enumerate() {
            for repeat in 0..3 {
                repeated.add(
                    &puzzle(number),
                    Record { repeat, round: Some(3 * (number as u32 % 7) + repeat), ..timed(solver, seconds) },
                );
            }
        }
    }
    assert_eq!(gate(&repeated, "time"), RunVerdict::Fail);
}

#[test]
fn three_puzzles_that_became_far_slower_do_not_pass() {
    let slower: Vec<f64> = (0..200).map(|number| if number < 3 { 0.9 } else { 1e-5 }).collect();
    assert_eq!(gate(&race(&[&[1e-5; 200], &slower]), "time"), RunVerdict::Undecided);
}

#[test]
fn a_far_slower_puzzle_does_not_pass_for_want_of_an_interval() {
    let slower = [1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 1e-5, 0.9];
    assert_eq!(gate(&race(&[&[1e-5; 8], &slower]), "time"), RunVerdict::Undecided);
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
        ((paired.ratio * 100.0).round(), paired.bases, paired.difference, gate(&results, "time"))
    };
    assert_eq!(judged(1), (200.0, 1, Difference::TooFew, RunVerdict::Undecided));
    assert_eq!(judged(5), (200.0, 5, Difference::Slower, RunVerdict::Fail));
}

#[test]
fn a_slower_set_does_not_hide_behind_the_others() {
    let times = |easy: f64| (0..100).map(|number| if number < 10 { easy } else { 0.1 }).collect::<Vec<_>>();
    let mut results = race(&[&times(0.001), &times(0.002)]);
    results.header.sets = [10, 90].map(|puzzles| PuzzleSet { puzzles, ..results.header.sets[0].clone() }).into();
    assert_eq!(gate(&results, "time"), RunVerdict::Fail);
}

#[test]
fn the_gate_on_guesses_is_exact_and_ignores_time() {
    let verdict = |guesses: [Option<u64>; 2]| {
        let mut results = Results::new(header(&["a", "b"], 1));
        for (solver, seconds) in [0.001, 0.9].into_iter().enumerate() {
            let counters = guesses[solver].map(|guesses| ("guesses".to_owned(), guesses)).into_iter().collect();
            results.add(&puzzle(0), Record { counters, ..timed(solver, seconds) });
        }
        gate(&results, "guesses")
    };
    assert_eq!([[100, 110], [0, 0]].map(|guesses| verdict(guesses.map(Some))), [RunVerdict::Pass; 2]);
    assert_eq!([[100, 111], [0, 1]].map(|guesses| verdict(guesses.map(Some))), [RunVerdict::Fail; 2]);
    assert_eq!(verdict([Some(100), None]), RunVerdict::Undecided);
}

/// Rounds of 20 puzzles, in which the processes of `b` have luck that is spread evenly up to `luck` either way.
fn lucky_race(rounds: u32, slowdown: f64, luck: f64) -> Results {
    let mut results = Results::new(header(&["a", "b"], 20));
    for (round, number) in (0..rounds).flat_map(|round| (0..20).map(move |number| (round, number))) {
        let factor = slowdown * (luck * (2.0 * f64::from(round) / f64::from(rounds - 1) - 1.0)).exp();
        for (solver, seconds) in [1e-3, 1e-3 * factor].into_iter().enumerate() {
            results.add(&puzzle(number), Record { repeat: round, round: Some(round), ..timed(solver, seconds) });
        }
    }
    results
}

fn ruling(results: &Results, max_slowdown: f64) -> (Option<bool>, String) {
    let gate_result = &Gate::new(max_slowdown).with_baseline("a").apply(&Scores::new(results, ClockKind::Wall))[0];
    (gate_result.passes(), gate_result.to_string())
}

#[test]
fn two_per_cent_is_resolved_with_no_floor() {
    assert_eq!(ruling(&lucky_race(12, 1.0, 0.002), 0.01).0, Some(true));
    assert_eq!(ruling(&lucky_race(12, 1.02, 0.002), 0.01).0, Some(false));
}

#[test]
fn a_gate_that_cannot_tell_names_what_would_help() {
    let reason = |rounds, slowdown, luck| ruling(&lucky_race(rounds, slowdown, luck), 0.02).1;
    assert!(reason(3, 1.0, 0.0).contains("5% for the luck of a process"));
    assert!(reason(12, 1.0, 0.03).contains("times as long should tell"));
    assert!(reason(12, 1.02, 0.01).contains("too near the allowance"));
    assert!(reason(12, 1.0, 1.0).contains("a quieter machine"));

    let mut uneven = Results::new(header(&["a", "b"], 12));
    for (number, round) in (0..12).flat_map(|number| (0..12).map(move |round| (number, round))) {
        for (solver, seconds) in [0.01, 0.005 + 0.001 * number as f64].into_iter().enumerate() {
            uneven.add(&puzzle(number), Record { repeat: round, round: Some(round), ..timed(solver, seconds) });
        }
    }
    assert!(ruling(&uneven, 0.02).1.contains("more puzzles would narrow that, and repeats would not"));
    assert!(!Gate::new(0.02).with_baseline("a").wants_more(&uneven));
}

#[test]
fn a_time_of_which_the_pipe_is_a_tenth_gets_no_ratio_and_no_verdict() {
    let with_pipe = |seconds: f64| {
        let mut results = race(&[&[seconds; 24], &[seconds; 24]]);
        results.processes[1].pipe_seconds.push(5e-6);
        (summary_against_first(&results, None), ruling(&results, 0.02))
    };
    let (summary, (passes, reason)) = with_pipe(40e-6);
    assert_eq!((summary.all.solvers[1].paired, summary.all.solvers[1].relative, passes), (None, None, None));
    assert!(reason.contains("the pipe is about 1") && summary.warnings[0].starts_with("There is no ratio for b"));
    let (summary, (passes, _)) = with_pipe(60e-6);
    assert_eq!((summary.all.solvers[1].paired.is_some(), passes), (true, Some(true)));
}

#[test]
fn instructions_decide_only_if_they_are_of_the_same_work_and_steady() {
    let verdict = |totals: [u64; 2], puzzles_hash: &str| {
        let mut results = race(&[&[0.001], &[0.9]]);
        let count = |totals, hash: &str| {
            Some(InstructionCount {
                counter: InstructionCounter::Valgrind,
                totals,
                puzzles: 1,
                puzzles_hash: hash.into(),
            })
        };
        results.header.solvers[0].instructions = count([1000; 2], "all");
        results.header.solvers[1].instructions = count(totals, puzzles_hash);
        gate(&results, "instructions")
    };
    assert_eq!([verdict([1100; 2], "all"), verdict([1101; 2], "all")], [RunVerdict::Pass, RunVerdict::Fail]);
    assert_eq!([verdict([1101, 1121], "all"), verdict([900; 2], "some")], [RunVerdict::Undecided; 2]);
}
