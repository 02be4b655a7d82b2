//! Runs with several seeds: the mean over them, the luck that they add to an interval, and the best restart cut-off.

use super::*;
use crate::support::random::Random;

/// Solvers `a` and `b`, where `seconds` gives the time of a solver on a puzzle in a pass.
fn seeded(puzzles: usize, seeds: u32, repeats: u32, mut seconds: impl FnMut(usize, usize, u32) -> f64) -> Summary {
    let passes = seeds * repeats;
    let seeds = u64::from(seeds).try_into().unwrap();
    let mut results = Results::new(Header { seeds, repeats: passes, ..header(&["a", "b"], puzzles) });
    for repeat in 0..passes {
        for number in 0..puzzles {
            for solver in 0..2 {
                results.add(&puzzle(number), Record { repeat, ..timed(solver, seconds(solver, number, repeat)) });
            }
        }
    }
    summary_against_first(&results, None)
}

#[test]
fn a_time_is_the_mean_over_seeds_of_the_median_over_repeats() {
    // The passes are seeds 0, 1 and 2, three times over. The pause in the fourth pass is dropped.
    let times = [0.01, 0.01, 0.1, 0.9, 0.01, 0.1, 0.01, 0.01, 0.1];
    let all = seeded(1, 3, 3, |solver, _, pass| if solver == 0 { 0.02 } else { times[pass as usize] }).all;
    assert_near(all.solvers[1].median_seconds().unwrap(), 0.04, 1e-9);
    assert_near(all.solvers[1].paired.unwrap().ratio, 2.0, 1e-9);
}

#[test]
fn a_time_out_with_one_seed_costs_its_share_of_the_penalty() {
    let all =
        seeded(1, 4, 1, |solver, _, pass| if solver == 0 { 0.4 } else { [0.1, 0.1, 0.2, 1.0][pass as usize] }).all;
    let lucky = &all.solvers[1];
    assert_near(lucky.par2_seconds().unwrap(), 0.6, 1e-9);
    assert_eq!((lucky.rank(), lucky.compared.answered_runs, lucky.compared.timed_out_runs), (Some(2), 3, 1));
    assert_eq!(all.virtual_best.par2_seconds(), all.solvers[0].par2_seconds());
}

#[test]
fn intervals_allow_for_a_seed_that_is_lucky_on_every_puzzle() {
    let mut random = Random::new(1);
    let mut held = [0, 0];
    for _ in 0..40 {
        // The luck of a seed is uniform from 0.2 to 1.8, so the true ratio is 1.
        let luck: Vec<f64> = (0..6).map(|_| 0.2 + 1.6 * random.fraction()).collect();
        let seconds =
            |solver, number, pass| 1e-3 * (number + 1) as f64 * if solver == 0 { 1.0 } else { luck[pass as usize] };
        let standing = &seeded(12, 6, 1, seconds).all.solvers[1];
        for (held, ratio) in held.iter_mut().zip([standing.paired, standing.relative]) {
            let [low, high] = ratio.unwrap().interval.unwrap();
            *held += usize::from(low <= 1.0 && 1.0 <= high);
            assert!(high / low < 30.0, "{low} to {high}");
        }
    }
    assert!(held.iter().all(|&held| held >= 35), "{held:?}");
}

#[test]
fn the_best_cut_off_is_that_of_lubys_formula_and_a_steady_solver_has_none() {
    // Half the runs take 10 ms. Cut off there, a try costs 10 ms and two are needed.
    let times = [0.01, 0.5, 0.01, 1.0];
    let summary = seeded(2, 4, 1, |solver, _, pass| if solver == 0 { 0.03 } else { times[pass as usize] });
    let [steady, erratic] = &summary.cut_offs[..] else { panic!() };
    assert_eq!((steady.seconds, erratic.seconds), (None, Some(0.01)));
    assert_near(erratic.par2_seconds.unwrap(), 0.02, 1e-9);
}
