//! Each solver's figures, and the warnings on them.

use super::*;

#[test]
fn time_outs_stay_in_every_figure() {
    let a = &summary(&race(&[&[0.1, 0.2, 0.3, 1.4, 1.0]])).all.solvers[0];
    assert_eq!((a.answered(), a.timeouts()), (3, 2));
    assert_eq!([a.median_seconds, a.p95_seconds], [Quantile::Exactly(0.3), Quantile::Above(1.0)]);
    assert_near(a.total_seconds(), 2.6, 1e-12);
    assert_near(a.par2_seconds().unwrap(), (0.6 + 2.0 + 2.0) / 5.0, 1e-12);
}

#[test]
fn refusing_the_hard_puzzles_does_not_flatter_a_solver() {
    let solvers = summary(&race(&[&[0.001, REFUSED, REFUSED], &[0.1, 0.5, 0.9], &[REFUSED; 3]])).all.solvers;
    assert_eq!(solvers.iter().map(Standing::rank).collect::<Vec<_>>(), [Some(2), Some(1), None]);
    assert_eq!((solvers[0].unsupported(), solvers[0].median_seconds()), (2, None));
}

#[test]
fn with_no_time_limit_an_unanswered_puzzle_outweighs_any_time() {
    let mut results = race(&[&[0.001, REFUSED], &[0.9, 0.9]]);
    results.header.timeout_seconds = None;
    let solvers = summary(&results).all.solvers;
    assert_eq!((solvers[0].rank(), solvers[0].par2_seconds()), (Some(2), None));
}

#[test]
fn the_virtual_best_takes_each_puzzles_best_sound_answer() {
    let mut results = race(&[&[0.1, 0.4, 1.0, 1.0], &[0.2, 0.3, 0.5, 1.0], &[0.01; 4]]);
    results.add(&puzzle(0), Record { fault: Some("it left r1c1 blank".into()), ..timed(2, 0.01) });
    let all = summary(&results).all;
    assert_eq!(all.solvers.iter().map(|standing| standing.wins).collect::<Vec<_>>(), [1, 2, 0]);
    assert_near(all.virtual_best.par2_seconds().unwrap(), (0.1 + 0.3 + 0.5 + 2.0) / 4.0, 1e-12);
}

#[test]
fn repeats_count_as_one_puzzle_at_their_median() {
    let mut results = Results::new(Header { repeats: 3, ..header(&["a"], 1) });
    for (repeat, seconds) in (0..).zip([1.0, 0.1, 0.2]) {
        results.add(&puzzle(0), Record { repeat, ..timed(0, seconds) });
    }
    let a = &summary(&results).all.solvers[0];
    assert_eq!((a.answered(), a.total_seconds()), (1, 0.2));
}

#[test]
fn every_figure_of_an_unfinished_run_rests_on_the_puzzles_that_all_have_met() {
    let summary = summary(&race(&[&[0.01, 0.9], &[0.02]]));
    let (a, best) = (&summary.all.solvers[0], &summary.all.virtual_best);
    assert_eq!((a.rank(), summary.verdict), (Some(1), RunVerdict::Undecided));
    assert_eq!(
        (summary.all.puzzles, a.answered(), a.par2_seconds(), best.par2_seconds()),
        (1, 1, Some(0.01), Some(0.01))
    );
    assert_eq!(summary.warnings, ["Incomplete: 1 measurement is missing: b on set.txt:2."]);
}

/// On ten puzzles, `a` takes 0.1 s by both clocks, and `b` takes these times.
fn clocked(wall: f64, processor: Option<f32>, clock: ClockKind) -> Summary {
    let mut results = Results::new(header(&["a", "b"], 10));
    for number in 0..10 {
        results.add(&puzzle(number), Record { cpu_seconds: Some(0.1), ..timed(0, 0.1) });
        results.add(&puzzle(number), Record { cpu_seconds: processor, ..timed(1, wall) });
    }
    Summary::new(&Scores::new(&results, clock), SummaryOptions::default())
}

#[test]
fn either_clock_can_decide_the_ranking() {
    let [wall, processor] = [ClockKind::Wall, ClockKind::Processor].map(|clock| clocked(0.05, Some(0.2), clock).all);
    assert_eq!([wall.order, processor.order], [[1, 0], [0, 1]]);
    assert_near(processor.solvers[1].paired.unwrap().ratio, 2.0, 1e-6);
    assert_near(processor.solvers[1].median_seconds().unwrap(), 0.2, 1e-6);
}

#[test]
fn a_warning_names_the_solver_whose_clocks_part() {
    let warnings = |wall, processor, clock| clocked(wall, processor, clock).warnings.concat();
    assert_eq!(warnings(0.105, Some(0.1), ClockKind::Wall), "");
    assert!(warnings(0.4, Some(0.1), ClockKind::Wall).contains("only part of the wall time for b (25%)"));
    assert!(warnings(0.05, Some(0.2), ClockKind::Wall).contains("exceeds wall time for b (4.00×)"));
    assert!(!warnings(0.05, Some(0.2), ClockKind::Wall).contains("--"), "only a command line has flags");
    assert!(warnings(0.1, None, ClockKind::Processor).contains("Wall time stands in"));
}

#[test]
fn a_baseline_that_is_not_ranked_is_not_replaced_in_silence() {
    let mut results = race(&[&[0.1], &[0.2]]);
    results.add(&puzzle(0), Record { fault: Some("it left r1c1 blank".into()), ..timed(0, 0.1) });
    let summary = summary_against_first(&results, None);
    let expected = "The baseline a is disqualified by a wrong answer, so the ratios are against b instead.";
    assert!(summary.warnings.iter().any(|warning| warning == expected), "{:?}", summary.warnings);
}
