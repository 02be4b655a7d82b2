//! Tests of human logic: each technique finds steps, no step is wrong, and faulty puzzles get a true diagnosis.

mod diagnosis;
mod examples;
mod soundness;

use crate::board::{Board, Shape};
use crate::generate::{self, Recipe};
use crate::solver::{Limit, Task};

/// Seeded puzzles with one solution, under rules named as for `generate`.
fn generated(shape: &str, rules: &str, count: u64) -> Vec<Board> {
    let recipe = Recipe::new(shape.parse::<Shape>().unwrap()).with_rules(rules).unwrap();
    generate::puzzles(&recipe, 16, 0..count).map(Result::unwrap).collect()
}

/// Every solution, by a search that shares nothing with the techniques.
fn solutions(board: &Board) -> Vec<Vec<u8>> {
    let task = Task::new().with_limit(Limit::ALL).with_kept(usize::MAX);
    crate::solver("auto").unwrap().solve(board, &task).solutions().map(<[u8]>::to_vec).collect()
}
