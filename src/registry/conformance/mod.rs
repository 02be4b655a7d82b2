//! The conformance suite: the same tests for every backend in the registry, under every combination of its options.
//! Options that depend on another, and `implied`, `ties` and `restarts`, are varied one at a time.

mod any_rules;
mod common;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::solver;
use crate::generate::{self, Recipe, Solutions};
use crate::{Board, Cage, Event, Limit, Rule, Rules, Run, Shape, Solver, Status, Stop, Task, read_boards};
use common::{able, assert_lists, by_brute_force, every_solver, list_all};

const NEWSPAPER: &str = "008004710040600090000010000251030069800000003430050871000020000010005030093800100";

fn empty(side: usize) -> Board {
    Board::empty(Rules::classic(Shape::new(side, side).unwrap()))
}

#[test]
fn each_solves_the_newspaper_puzzle() {
    let board: Board = NEWSPAPER.parse().unwrap();
    for solver in every_solver() {
        let outcome = solver.solve(&board, &Task::new().with_limit(Limit::FIRST));
        assert_eq!(outcome.status(), Status::Solved, "{}", solver.name());
        assert_eq!(outcome.solution().unwrap()[..9], [3, 2, 8, 5, 9, 4, 7, 1, 6]);
        assert_eq!(board.check(outcome.solution().unwrap()), Ok(()));
        let proof = if solver.abilities().counts() { Status::Unique } else { Status::Unsupported };
        assert_eq!(solver.solve(&board, &Task::new()).status(), proof, "{}", solver.name());
    }
}

#[test]
fn each_lists_the_288_grids_of_the_empty_4x4_board() {
    let (board, expected) = (empty(2), by_brute_force(&empty(2)));
    assert_eq!(expected.len(), 288);
    for solver in able(&board, &list_all()) {
        assert_lists(&solver.solve(&board, &list_all()), &expected, solver.name());
    }
}

#[test]
fn each_stops_at_the_solution_limit() {
    let (board, task) = (&read_boards("@multiple").unwrap()[0], Task::new());
    for solver in able(board, &task) {
        let outcome = solver.solve(board, &task);
        assert_eq!((outcome.status(), outcome.stop(), outcome.count()), (Status::Multiple, Stop::Limit, 2));
    }
}

#[test]
fn clashing_givens_are_unsolvable_to_each_that_can_say_so() {
    // One digit twice in a row, twice in a column, and from twice to nine times in a box.
    let in_box = [0, 10, 20, 1, 11, 18, 2, 9, 19];
    let placings = [&[0, 8][..], &[0, 72]].into_iter().chain((2..=9).map(|count| &in_box[..count]));
    let with =
        |cells: &[usize], digit| (0..81).map(|cell| if cells.contains(&cell) { digit } else { 0 }).collect::<Vec<u8>>();
    let boards: Vec<Board> =
        placings.flat_map(|cells| (1..=9).map(|digit| empty(3).with_givens(&with(cells, digit)).unwrap())).collect();
    for solver in every_solver() {
        let expected = if solver.abilities().refutes() { Status::Unsolvable } else { Status::Unsupported };
        for outcome in solver.solve_batch(&boards, &Task::new().with_limit(Limit::FIRST)) {
            assert_eq!((outcome.status(), outcome.counter("guesses").unwrap_or(0)), (expected, 0), "{}", solver.name());
        }
    }
}

#[test]
fn a_full_grid_is_its_own_only_solution() {
    let board = generate::puzzle(&Recipe { givens: Some(81), ..Recipe::new(Shape::CLASSIC) }, 1, 0).unwrap();
    for solver in able(&board, &list_all()) {
        assert_lists(&solver.solve(&board, &list_all()), &BTreeSet::from([board.givens().to_vec()]), solver.name());
    }
}

#[test]
fn a_time_out_is_not_unsolvable_and_keeps_what_was_found() {
    // With many solutions to keep, those that could count them must list them.
    let (board, task) = (empty(3), list_all().with_timeout(Duration::from_millis(20)));
    for solver in able(&board, &task) {
        for outcome in [solver.solve(&board, &task), solver.solve_batch(std::slice::from_ref(&board), &task).remove(0)]
        {
            assert_eq!(outcome.status(), Status::Timeout, "{}", solver.name());
            assert_eq!(outcome.solution().is_some(), outcome.count() > 0);
        }
    }
}

#[test]
fn a_solver_that_cannot_refute_times_out_on_an_unsolvable_puzzle() {
    let task = Task::new().with_limit(Limit::FIRST).with_timeout(Duration::from_millis(20));
    let outcome = solver("anneal").unwrap().solve(&read_boards("@unsolvable").unwrap()[0], &task);
    assert_eq!((outcome.status(), outcome.count()), (Status::Timeout, 0));
}

#[test]
fn a_rule_is_kept_or_refused_and_never_ignored() {
    // The newspaper puzzle's one solution has 3 and 2 in its first cells, and 3 twice on its falling diagonal.
    let givens = NEWSPAPER.parse::<Board>().unwrap().givens().to_vec();
    let task = Task::new();
    for rule in [Rule::FallingDiagonal, Rule::AntiKnight, Rule::Cage(Cage::new(vec![0, 1], Some(12)))] {
        let board = Board::new(Rules::new(Shape::CLASSIC, [rule]).unwrap(), &givens).unwrap();
        for solver in every_solver() {
            let outcome = &solver.solve_batch(std::slice::from_ref(&board), &task)[0];
            assert!(
                outcome.status() == Status::Unsolvable
                    || outcome.status() == Status::Unsupported && outcome.reason().is_some()
            );
        }
    }
}

#[test]
fn a_solver_that_hands_its_search_on_gets_a_refusal_and_no_panic() {
    struct Wrapper(Box<dyn Solver>);
    impl Solver for Wrapper {
        fn name(&self) -> &str {
            "wrapper"
        }
        fn search(&self, board: &Board, run: &mut Run) -> Result<(), crate::Halt> {
            self.0.search(board, run)
        }
    }
    assert_eq!(Wrapper(solver("simd").unwrap()).solve(&empty(2), &Task::new()).status(), Status::Unsupported);
}

#[test]
fn giving_up_is_no_proof_from_a_solver_that_cannot_refute() {
    struct Quitter;
    impl Solver for Quitter {
        fn name(&self) -> &str {
            "quitter"
        }
        fn abilities(&self) -> crate::Abilities {
            crate::Abilities::classic().without_refuting()
        }
        fn search(&self, _: &Board, _: &mut Run) -> Result<(), crate::Halt> {
            Ok(())
        }
    }
    assert_eq!(Quitter.solve(&empty(2), &Task::new().with_limit(Limit::FIRST)).status(), Status::Failed);
}

#[test]
fn being_watched_changes_no_counter_and_every_guess_is_undone() {
    let board = &generate::puzzle(&Recipe { givens: Some(28), ..Recipe::new(Shape::CLASSIC) }, 3, 0).unwrap();
    for solver in able(board, &Task::new()) {
        let (mut depth, mut branch_points) = (0i64, 0);
        let mut watch = |event: Event| {
            match event {
                Event::Guess { untried, .. } => {
                    depth += 1;
                    branch_points += u64::from(untried > 0);
                }
                Event::Backtrack => depth -= 1,
                Event::Restart => depth = 0,
                _ => {}
            }
            ControlFlow::Continue(())
        };
        let watched = Run::new(&Task::new()).observed(&mut watch).solve(&*solver, board);
        assert!(watched.counters().eq(solver.solve(board, &Task::new()).counters()), "{}", solver.name());
        assert_eq!(depth, 0, "{}", solver.name());
        assert!(branch_points == 0 || watched.counter("guesses") == Some(branch_points), "{}", solver.name());
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn isomorphs_keep_the_count(seed: u64, shape in select(vec![Shape::new(2, 3).unwrap(), Shape::CLASSIC])) {
        let recipe = Recipe { solutions: Solutions::Many, givens: Some(shape.cells() / 2), ..Recipe::new(shape) };
        let board = generate::puzzle(&recipe, seed, 0).unwrap();
        let count = solver("naive").unwrap().solve(&board, &list_all()).count();
        for solver in able(&board, &list_all()) {
            assert_eq!(solver.solve(&board.isomorph(seed), &list_all()).count(), count, "{}", solver.name());
        }
    }

    /// The other givens must fix the solution without the changed one, or the change could lead to a new solution.
    #[test]
    fn a_wrong_digit_for_a_spare_given_leaves_no_solution(seed: u64) {
        let unique = generate::puzzle(&Recipe { givens: Some(30), ..Recipe::new(Shape::CLASSIC) }, seed, 0).unwrap();
        let solution = solver("naive").unwrap().solve(&unique, &Task::new()).solution().unwrap().to_vec();
        let (cell, candidates) = unique.candidates().into_iter().enumerate().max_by_key(|(_, set)| set.len()).unwrap();
        let mut givens = unique.givens().to_vec();
        givens[cell] = candidates.iter().find(|&digit| digit != solution[cell]).unwrap();
        let board = unique.with_givens(&givens).unwrap();
        assert_eq!(board.clash(), None);
        for solver in able(&board, &Task::new()) {
            assert_eq!(solver.solve(&board, &Task::new()).status(), Status::Unsolvable, "{}", solver.name());
        }
    }
}
