//! Finding the sweeps of a run, and the figure of the best setting on puzzles that did not choose it.

use super::*;
use crate::support::random::Random;

/// The sweeps among these solvers, where `seconds` gives a solver's time on a puzzle.
fn sweeps(names: &[&str], puzzles: usize, mut seconds: impl FnMut(usize, usize) -> f64) -> Vec<Sweep> {
    let mut results = Results::new(header(names, puzzles));
    for number in 0..puzzles {
        for solver in 0..names.len() {
            results.add(&puzzle(number), timed(solver, seconds(solver, number)));
        }
    }
    summary(&results).sweeps
}

#[test]
fn a_sweep_is_the_solvers_that_differ_only_in_the_values_of_their_options() {
    let names = ["a:k=on:x=10", "a:k=on:x=9", "a:k=on:x=9#2", "a:x=3", "a", "b:x=1"];
    let [sweep] = &sweeps(&names, 4, |solver, _| 0.01 * (solver + 1) as f64)[..] else { panic!() };
    assert_eq!((&*sweep.name, &sweep.options[0].values[..]), ("a:k=on", &["9", "10"].map(String::from)[..]));
    assert_eq!((sweep.best.as_deref(), sweep.settings.len()), (Some("a:k=on:x=10"), 2));
    assert_near(sweep.held_out_par2_seconds.unwrap(), 0.01, 1e-9);
}

#[test]
fn among_equal_settings_the_best_is_flattered_and_the_held_out_figure_is_not() {
    let names: Vec<String> = (0..100).map(|value| format!("a:x={value}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut random = Random::new(1);
    let (mut chosen, mut held_out) = (0.0, 0.0);
    for _ in 0..10 {
        // Every setting's times are uniform from 0 to 0.2 s, so its true PAR-2 is 0.1 s.
        let sweep = sweeps(&names, 10, |_, _| 0.2 * random.fraction()).remove(0);
        chosen += sweep.par2_seconds.unwrap() / 10.0;
        held_out += sweep.held_out_par2_seconds.unwrap() / 10.0;
    }
    assert!(chosen < 0.07, "{chosen}");
    assert_near(held_out, 0.1, 0.1);
}
