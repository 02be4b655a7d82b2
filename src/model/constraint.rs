//! A model as a list of plain constraints, which are the global constraints of constraint programming.
//!
//! Solvers outside this crate, the JSON protocol and the MiniZinc model all read this one list.

use serde::Serialize;

use super::{Cell, Digits, Model, Primitive, Regular, Relation};

/// A constraint of a [`Model`]. It serialises as in the JSON protocol.
///
/// A solver that meets a kind that is newer than it should answer [`Halt::unsupported`](crate::Halt::unsupported).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Constraint {
    /// No two of the cells hold the same digit.
    AllDifferent {
        /// Each cell comes once.
        cells: Vec<Cell>,
    },
    /// The digits, each times its weight, add up to the total.
    Linear {
        /// Each cell comes once.
        cells: Vec<Cell>,
        /// The weight of each cell, which is never 0.
        weights: Vec<i64>,
        /// What they add up to.
        total: i64,
    },
    /// Two cells hold one of these pairs of digits.
    Table {
        /// The two cells.
        cells: Vec<Cell>,
        /// The first cell's digit and the second's.
        allowed: Vec<[u8; 2]>,
    },
    /// The digits, in order, lead a deterministic automaton from its start to its end.
    Regular {
        /// A cell may come twice.
        cells: Vec<Cell>,
        /// The state before the first digit.
        start: u32,
        /// The state after the last digit.
        end: u32,
        /// Each is a state, a digit and the next state.
        transitions: Vec<[u32; 3]>,
    },
}

impl Constraint {
    /// The cells that it constrains.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::AllDifferent { cells } | Self::Linear { cells, .. } => cells,
            Self::Table { cells, .. } | Self::Regular { cells, .. } => cells,
        }
    }
}

impl<'a> Model<'a> {
    /// Every constraint: the houses first, then the other cells that differ, and then the rest.
    pub fn constraints(self) -> impl Iterator<Item = Constraint> {
        self.titled_constraints().into_iter().map(|(_, constraint)| constraint)
    }

    /// Every constraint, each after the title of what it comes from.
    pub(crate) fn titled_constraints(self) -> Vec<(&'a str, Constraint)> {
        let all_different = |cells: &[Cell]| Constraint::AllDifferent { cells: cells.to_vec() };
        let mut list = Vec::new();
        for house in self.houses() {
            list.push((house.name(), all_different(house.cells())));
        }
        for &(a, b) in self.pairs() {
            list.push(("a pair", all_different(&[a, b])));
        }
        for cage in self.cages() {
            list.push(("a cage", all_different(cage.cells())));
            if let Some(sum) = cage.sum() {
                let cells = cage.cells().to_vec();
                let weights = vec![1; cage.cells().len()];
                list.push(("its sum", Constraint::Linear { cells, weights, total: sum.into() }));
            }
        }
        let any_digit = vec![self.digits(); self.cells()];
        for relation in self.relations() {
            let title = self.source(relation.rule).map_or("an implied sum", |source| &source.title);
            list.push((title, of_relation(relation, &any_digit)));
        }
        list
    }
}

fn of_relation(relation: &Relation, any_digit: &[Digits]) -> Constraint {
    let cells = relation.cells().to_vec();
    match &relation.primitive {
        Primitive::Table(table) => Constraint::Table { cells, allowed: table.allowed_pairs(any_digit).collect() },
        Primitive::Linear(equation) => {
            Constraint::Linear { cells, weights: equation.weights.clone(), total: equation.total }
        }
        Primitive::Regular(regular) => Constraint::Regular {
            cells,
            start: regular.start(),
            end: Regular::END,
            transitions: regular.transitions().collect(),
        },
    }
}
