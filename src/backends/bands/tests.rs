//! The conformance suite holds `bands` to brute force. These tests are of counts that are too large for that.

use std::ops::ControlFlow;

use super::Bands;
use crate::generate::{self, Recipe, Solutions};
use crate::{Board, Limit, Rules, Run, Shape, Solver, Status, Stop, Task, solver};

const NORVIGS_SPARSE: &str = ".....6....59.....82....8....45........3........6..3.54...325..6..................";

fn count_all() -> Task {
    Task::new().with_limit(Limit::ALL).with_kept(2)
}

#[test]
fn published_counts_come_with_two_different_witnesses() {
    let empty = |rows, columns| Board::empty(Rules::classic(Shape::new(rows, columns).unwrap()));
    let known = [(NORVIGS_SPARSE.parse().unwrap(), 148_357_268), (empty(2, 3), 28_200_960), (empty(3, 2), 28_200_960)];
    for (board, count) in known {
        for name in ["bands", "auto"] {
            let outcome = solver(name).unwrap().solve_batch(std::slice::from_ref(&board), &count_all()).remove(0);
            assert_eq!((outcome.stop(), outcome.count()), (Stop::Exhausted, count), "{name}");
            let grids: Vec<&[u8]> = outcome.solutions().collect();
            assert!(grids.len() == 2 && grids[0] != grids[1] && grids.iter().all(|grid| board.check(grid).is_ok()));
        }
    }
}

#[test]
fn it_counts_what_a_search_lists_with_any_number_of_unused_digits() {
    for (rows, columns, givens) in [(2, 2, 4), (2, 3, 18), (3, 2, 18), (2, 4, 44), (4, 2, 44), (3, 3, 55)] {
        let shape = Shape::new(rows, columns).unwrap();
        let recipe = Recipe { solutions: Solutions::Any, givens: Some(givens), ..Recipe::new(shape) };
        for unused in 0..=3 {
            let full = generate::puzzle(&recipe, 1, unused.into()).unwrap();
            let givens: Vec<u8> = full.givens().iter().map(|&digit| if digit > unused { digit } else { 0 }).collect();
            let board = full.with_givens(&givens).unwrap();
            let listed = solver("dlx").unwrap().solve(&board, &count_all());
            assert_eq!(Bands.solve(&board, &count_all()).count(), listed.count(), "{board}");
        }
    }
}

#[test]
fn a_count_stops_at_the_limit() {
    let task = Task::new().with_limit(Limit::at_most(5_000_000));
    for name in ["bands", "auto"] {
        let outcome = solver(name).unwrap().solve(&NORVIGS_SPARSE.parse().unwrap(), &task);
        assert_eq!((outcome.stop(), outcome.count()), (Stop::Limit, 5_000_000), "{name}");
    }
}

#[test]
fn a_caller_that_streams_sees_every_solution_that_is_counted() {
    let board: Board = format!("123456456123{}", ".".repeat(24)).parse().unwrap();
    for name in ["bands", "auto"] {
        let mut seen = std::collections::HashSet::new();
        let mut collect = |grid: &[u8]| {
            seen.insert(grid.to_vec());
            ControlFlow::Continue(())
        };
        let outcome = Run::new(&count_all()).streaming(&mut collect).solve(&*solver(name).unwrap(), &board);
        assert_eq!(seen.len() as u64, outcome.count(), "{name}");
        assert_eq!(outcome.count(), Bands.solve(&board, &count_all()).count(), "{name}");
    }
}

#[test]
fn a_board_without_boxes_is_refused() {
    let latin = Board::empty(Rules::classic(Shape::new(1, 5).unwrap()));
    assert_eq!(Bands.solve(&latin, &Task::new()).status(), Status::Unsupported);
}
