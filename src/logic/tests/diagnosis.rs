//! Tests that the diagnosis of a puzzle with no solution or several is true and minimal, by checking it with a search.

use super::{generated, solutions};
use crate::board::{Board, Cage, Rule, Rules, Shape};
use crate::logic::{Diagnosis, explain};
use crate::solver::{Limit, Status, Task};

fn is_solvable(board: &Board) -> bool {
    crate::solver("auto").unwrap().solve(board, &Task::new().with_limit(Limit::FIRST)).status() == Status::Solved
}

fn diagnosis(board: &Board) -> serde_json::Value {
    serde_json::to_value(explain(board, None).diagnosis.unwrap()).unwrap()
}

#[test]
fn a_conflict_is_unsolvable_and_has_nothing_to_spare() {
    let mut conflicts = 0;
    for unique in [generated("3x3", "", 4), generated("2x3", "killer,diagonal", 8)].concat() {
        let solution = solutions(&unique).remove(0);
        let (cell, digits) =
            unique.candidates().into_iter().enumerate().max_by_key(|(_, digits)| digits.len()).unwrap();
        let mut givens = unique.givens().to_vec();
        givens[cell] = digits.iter().find(|&digit| digit != solution[cell]).unwrap();
        let found = diagnosis(&unique.with_givens(&givens).unwrap());
        let numbers = |list: &str, key: &dyn Fn(&serde_json::Value) -> Option<u64>| -> Vec<usize> {
            found[list].as_array().unwrap().iter().map(|entry| key(entry).unwrap() as usize).collect()
        };
        let (cells, rules) = (numbers("givens", &|it| it[0].as_u64()), numbers("rules", &|it| it["index"].as_u64()));
        let without = |spared_cell: Option<usize>, spared_rule: Option<usize>| {
            let kept = rules.iter().filter(|&&rule| Some(rule) != spared_rule);
            let rules = Rules::new(unique.shape(), kept.map(|&rule| unique.rules().extra()[rule].clone())).unwrap();
            let given = |cell| if cells.contains(&cell) && Some(cell) != spared_cell { givens[cell] } else { 0 };
            Board::new(rules, &(0..givens.len()).map(given).collect::<Vec<_>>()).unwrap()
        };
        assert!(found["minimal"] == true && cells.contains(&cell) && !is_solvable(&without(None, None)), "{found}");
        assert!(cells.iter().all(|&cell| is_solvable(&without(Some(cell), None))), "{found}");
        assert!(rules.iter().all(|&rule| is_solvable(&without(None, Some(rule)))), "{found}");
        conflicts += usize::from(!rules.is_empty());
    }
    assert!(conflicts > 0);
}

#[test]
fn a_clash_or_an_impossible_cage_is_named_alone() {
    let clash: Board = "11...........4..".parse().unwrap();
    assert_eq!(diagnosis(&clash)["givens"], serde_json::json!([[0, 1], [1, 1]]));
    let cages = [Cage::new(vec![4, 5], Some(5)), Cage::new(vec![0, 1], Some(8))].map(Rule::Cage);
    let board = Board::empty(Rules::new(Shape::new(2, 2).unwrap(), cages).unwrap());
    assert_eq!(
        explain(&board, None).diagnosis(),
        Some("There is no solution, because no grid can satisfy the cage at r1c1.")
    );
}

#[test]
fn a_dot_is_not_dropped_from_a_conflict_while_all_dots_are_said_to_be_given() {
    // The white dot asks for consecutive digits. Without it, the negative rule would forbid the 1 and 2 beside it.
    let json = r#"{"size": 4, "nonconsecutive": true, "difference": [{"cells": ["R1C1", "R1C2"]}], "grid": [
        [{"value": 1, "given": true}, {"value": 2, "given": true}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]]}"#;
    let found = diagnosis(&json.parse().unwrap());
    assert_eq!(found["rules"].as_array().unwrap().len(), 2, "{found}");
}

#[test]
fn the_digits_that_a_cell_can_take_are_those_of_all_solutions() {
    for unique in [generated("3x3", "", 4), generated("2x3", "anti-knight", 6)].concat() {
        let mut givens = unique.givens().to_vec();
        *givens.iter_mut().find(|given| **given != 0).unwrap() = 0;
        let board = unique.with_givens(&givens).unwrap();
        let Some(Diagnosis::Multiple(ambiguity)) = explain(&board, None).diagnosis else { panic!("{board:?}") };
        let all = solutions(&board);
        for (cell, digits) in ambiguity.candidates.iter().enumerate() {
            let expected: Vec<u8> =
                board.digits().iter().filter(|&digit| all.iter().any(|grid| grid[cell] == digit)).collect();
            assert_eq!(*digits, expected);
        }
        let [first, second] = &ambiguity.solutions;
        assert!(all.contains(first) && all.contains(second) && first != second);
        assert_eq!(
            ambiguity.difference,
            (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect::<Vec<_>>()
        );
    }
}
