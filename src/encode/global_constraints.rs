//! A board's rules as the global constraints of constraint programming, over an integer for each cell.
//!
//! The MiniZinc model and the JSON protocol are both written from this one list.

use serde::Serialize;

use crate::board::{Cell, Digits, Primitive, Regular, Relation, Rules};

/// A constraint, in the form that the JSON protocol gives it.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Constraint {
    /// No two of the cells hold the same digit.
    AllDifferent { cells: Vec<Cell> },
    /// The digits, each times its weight, add up to the total.
    Linear { cells: Vec<Cell>, weights: Vec<i64>, total: i64 },
    /// The two cells hold one of these pairs of digits.
    Table { cells: Vec<Cell>, allowed: Vec<[u8; 2]> },
    /// The digits lead an automaton from its start to its end. A transition is a state, a digit and the next state.
    Regular { cells: Vec<Cell>, start: u32, end: u32, transitions: Vec<[u32; 3]> },
}

/// Every constraint of the rules, each after the name of what it comes from.
pub(crate) fn constraints(rules: &Rules) -> Vec<(String, Constraint)> {
    let all_different = |cells: &[Cell]| Constraint::AllDifferent { cells: cells.to_vec() };
    let mut list = Vec::new();
    for house in rules.houses() {
        list.push((house.name().to_owned(), all_different(house.cells())));
    }
    for &(a, b) in rules.pairs() {
        list.push(("a pair".into(), all_different(&[a, b])));
    }
    for cage in rules.cages() {
        list.push(("a cage".into(), all_different(cage.cells())));
        if let Some(sum) = cage.sum() {
            let cells = cage.cells().to_vec();
            let weights = vec![1; cage.cells().len()];
            list.push(("its sum".into(), Constraint::Linear { cells, weights, total: sum.into() }));
        }
    }
    let any_digit = vec![Digits::up_to(rules.shape().size()); rules.shape().cells()];
    for relation in rules.relations() {
        let source = rules.clues().get(relation.rule).map_or("an implied sum".into(), |clue| clue.title(rules.shape()));
        list.push((source, of_relation(relation, &any_digit)));
    }
    list
}

fn of_relation(relation: &Relation, any_digit: &[Digits]) -> Constraint {
    let cells = relation.cells().to_vec();
    match &relation.primitive {
        Primitive::Table(table) => Constraint::Table { cells, allowed: table.allowed_pairs(any_digit).collect() },
        Primitive::Linear(equation) => {
            Constraint::Linear { cells, weights: equation.weights.clone(), total: equation.total }
        }
        Primitive::Regular(regular) => {
            let edges = regular.layers.iter().flatten();
            let transitions = edges.flat_map(|edge| edge.digits.iter().map(|digit| [edge.from, digit.into(), edge.to]));
            Constraint::Regular { cells, start: regular.start(), end: Regular::END, transitions: transitions.collect() }
        }
    }
}
