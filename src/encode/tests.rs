//! Tests of the encodings: published clause counts, clashing givens, and the DIMACS text.

use std::collections::HashSet;

use super::*;
use crate::board::{Board, Rules, Shape};
use crate::model::ModelError;

fn text(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_empty_board_has_lynce_and_ouaknines_clause_counts() {
    let board = Board::empty(Rules::classic(Shape::CLASSIC));
    let counts = |encoding| {
        let cnf = Cnf::new(board.model().unwrap(), encoding, Deadline::NONE).unwrap();
        (cnf.clauses.variables(), cnf.clauses.count(), cnf.clauses.iter().collect::<HashSet<_>>().len())
    };
    assert_eq!(counts(Encoding::Minimal), (729, 8829, 7371));
    assert_eq!(counts(Encoding::Extended), (729, 11988, 10530));
    assert_eq!(counts(Encoding::Reduced), (729, 10530, 10530));
}

#[test]
fn reducing_by_the_givens_does_not_hide_a_clash() {
    let board: Board = "1134341221434321".parse().unwrap();
    assert!(
        Cnf::new(board.model().unwrap(), Encoding::Reduced, Deadline::NONE)
            .unwrap()
            .clauses
            .iter()
            .any(<[i32]>::is_empty)
    );
    assert!(
        Linear::new(board.model().unwrap(), Scope::Reduced, Deadline::NONE)
            .unwrap()
            .rows
            .iter()
            .any(Row::is_infeasible)
    );
}

#[test]
fn dimacs_says_what_each_variable_means() {
    let board: Board = "1.34341221434321".parse().unwrap();
    let dimacs =
        text(|out| Cnf::new(board.model().unwrap(), Encoding::Reduced, Deadline::NONE).unwrap().write_dimacs(out));
    assert!(dimacs.contains("c given r1c1=1\n") && dimacs.ends_with("c var 1 r1c2=2\np cnf 1 4\n1 0\n1 0\n1 0\n1 0\n"));
}

#[test]
fn a_model_from_outside_may_name_variables_that_do_not_exist() {
    let board: Board = "1.34341221434321".parse().unwrap();
    assert_eq!(
        Cnf::new(board.model().unwrap(), Encoding::Reduced, Deadline::NONE).unwrap().decode([0, i32::MIN, 1, 99])[..4],
        [1, 2, 3, 4]
    );
}

#[test]
fn building_a_model_stops_when_it_is_cancelled() {
    let (board, cancel) = (Board::empty(Rules::classic(Shape::new(4, 4).unwrap())), crate::Cancel::new());
    cancel.cancel();
    let errors = cancel.scope(|| {
        [
            Cnf::new(board.model().unwrap(), Encoding::Reduced, Deadline::NONE).err(),
            Linear::new(board.model().unwrap(), Scope::Reduced, Deadline::NONE).err(),
        ]
    });
    assert_eq!(errors, [Some(ModelError::OutOfTime), Some(ModelError::OutOfTime)]);
}
