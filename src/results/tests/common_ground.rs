//! Rankings of solvers that do not all take the same boards.

use super::*;

/// A race over two sets, of which the first has `first` puzzles.
fn on_two_sets(first: usize, times: &[&[f64]]) -> Summary {
    let mut results = race(times);
    let set = results.header.sets[0].clone();
    results.header.sets = [first, set.puzzles - first].map(|puzzles| PuzzleSet { puzzles, ..set.clone() }).into();
    summary(&results)
}

fn ranks(ranking: &Ranking) -> Vec<Option<usize>> {
    ranking.solvers.iter().map(Standing::rank).collect()
}

#[test]
fn a_refused_set_is_left_out_of_everyones_times_and_stays_in_the_counts() {
    let all = on_two_sets(2, &[&[0.01, 0.01, REFUSED, REFUSED], &[0.02, 0.02, 0.5, 1.0]]).all;
    assert_eq!((ranks(&all), all.puzzles, all.common_puzzles), (vec![Some(1), Some(2)], 4, 2));
    assert_eq!((all.solvers[1].relative.unwrap().ratio, all.virtual_best.par2_seconds()), (2.0, Some(0.01)));
    assert_eq!((all.solvers[0].unsupported(), all.solvers[1].answered(), all.solvers[1].timeouts()), (2, 3, 1));
    assert_eq!((all.solvers[1].compared.answered, all.solvers[1].compared.timeouts), (2, 0));
}

#[test]
fn a_refused_kind_of_board_is_left_out_within_one_set() {
    let mut results = Results::new(header(&["a", "b"], 3));
    for (number, (rule, seconds)) in [("cage", 0.01), ("cage", 0.01), ("arrow", REFUSED)].into_iter().enumerate() {
        let puzzle =
            StoredPuzzle { text: format!(r#"{{"rules":[{{"type":"{rule}","sum":{number}}}]}}"#), ..puzzle(number) };
        results.add(&puzzle, timed(0, seconds));
        results.add(&puzzle, timed(1, 0.02));
    }
    let all = summary(&results).all;
    assert_eq!((ranks(&all), all.common_puzzles), (vec![Some(1), Some(2)], 2));
}

#[test]
fn a_specialist_does_not_shrink_the_ground_of_the_others() {
    let summary = on_two_sets(1, &[&[0.01, REFUSED, REFUSED], &[0.02, 0.5, 0.5], &[0.04, 0.1, 0.1]]);
    assert_eq!((ranks(&summary.all), summary.all.common_puzzles), (vec![None, Some(2), Some(1)], 3));
    assert_eq!(summary.all.solvers[0].relative.unwrap().ratio, 0.25);
    assert_eq!(ranks(&summary.sets[0].ranking), [Some(1), Some(2), Some(3)]);
}

#[test]
fn solvers_with_no_puzzle_in_common_are_not_ranked_against_each_other() {
    let all = on_two_sets(1, &[&[0.01, REFUSED, REFUSED], &[REFUSED, 0.5, 0.5]]).all;
    assert_eq!((ranks(&all), all.solvers[0].relative), (vec![None, Some(1)], None));
}

#[test]
fn in_a_class_a_refusal_costs_its_author_alone_unless_nobody_takes_the_board() {
    let mut results = race(&[&[0.01, REFUSED, REFUSED], &[0.02, 1.0, REFUSED], &[0.03, 0.03, REFUSED]]);
    results.header.sets = vec![PuzzleSet { puzzles: 1, ..results.header.sets[0].clone() }; 3];
    results.header.solvers[0].is_homework = true;
    let all = summary(&results).all;
    assert_eq!((ranks(&all), all.common_puzzles), (vec![Some(2), Some(3), Some(1)], 2));
}
