//! Exact counts against published numbers and plain listing, and estimates against exact counts.

use std::time::Duration;

use super::{BigUint, count, estimate};
use crate::board::{Board, Cage, Rule, Rules, Shape};
use crate::solver::{Limit, Task};
use crate::{read_boards, solver};

fn empty(rows: usize, columns: usize, rules: impl IntoIterator<Item = Rule>) -> Board {
    Board::empty(Rules::new(Shape::new(rows, columns).unwrap(), rules).unwrap())
}

fn listed(board: &Board) -> u64 {
    solver("candidates").unwrap().solve(board, &Task::new().with_limit(Limit::ALL)).count()
}

fn exact(board: &Board) -> BigUint {
    count(board, &Task::new()).exact().unwrap().clone()
}

#[test]
fn empty_boards_have_their_published_counts() {
    assert_eq!(exact(&empty(2, 2, [])), 288u32.into());
    assert_eq!(exact(&empty(2, 3, [])), 28_200_960u32.into());
    assert_eq!(exact(&empty(1, 5, [])), 161_280u32.into());
    assert_eq!(exact(&empty(2, 3, [Rule::FallingDiagonal, Rule::RisingDiagonal])), 8_640u32.into());
}

#[test]
fn digits_are_renamed_only_where_no_given_or_rule_tells_them_apart() {
    let with_one_given = empty(1, 5, []).with_givens(&[&[0, 0, 0, 0, 0, 0, 3][..], &[0; 18]].concat()).unwrap();
    assert_eq!(exact(&with_one_given), (161_280u32 / 5).into());
    let caged = empty(1, 4, [Rule::Cage(Cage::new(vec![0, 5], Some(5)))]);
    assert!(listed(&caged) > 100);
    assert_eq!(exact(&caged), listed(&caged).into());
}

#[test]
fn independent_parts_multiply_beyond_128_bits() {
    // Marks keep each 2x2 block of a Latin square to two digits of its own, which it can hold in two ways.
    let pair = |cell: usize| crate::Digits(3 << (((cell / 32) ^ (cell % 32)) & !1));
    let board = empty(1, 32, []).with_marks((0..1024).map(pair).collect()).unwrap();
    assert_eq!(exact(&board), BigUint::from(1u8) << 256);
}

#[test]
fn a_count_that_runs_out_of_time_is_never_called_exact() {
    let count = count(&empty(4, 4, []), &Task::new().with_timeout(Duration::from_millis(1)));
    assert_eq!(count.exact(), None);
    assert!(["estimate", "timeout"].contains(&count.status()));
}

#[test]
fn a_small_count_is_listed_even_when_an_estimate_is_asked_for() {
    for (set, solutions) in [("@easy", 1u8), ("@unsolvable", 0)] {
        let count = estimate(&read_boards(set).unwrap()[0], &Task::new());
        assert_eq!(count.exact(), Some(&solutions.into()));
        assert_eq!(count.estimate().unwrap().interval().map(|end| end.to_f64()), [f64::from(solutions); 2]);
    }
}

#[test]
fn the_interval_holds_the_truth_nine_times_in_ten() {
    let boards = [(empty(1, 5, []), 161_280.0), (empty(2, 2, []), 288.0)];
    let mut held = 0;
    for (board, truth) in &boards {
        for seed in 0..10 {
            let estimate = *estimate(board, &Task::new().with_seed(seed)).estimate().unwrap();
            let [low, high] = estimate.interval().map(|end| end.to_f64());
            assert!(high / low < 1.1, "{low} to {high}");
            held += usize::from((low..=high).contains(truth));
        }
    }
    assert!(held >= 18, "{held} of 20");
}
