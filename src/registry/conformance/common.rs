//! What the conformance tests share: the solvers to test, and the brute force that they are held to.

use std::collections::BTreeSet;

use crate::registry::{BACKENDS, Offer, Values, solver};
use crate::{Board, Limit, Outcome, Solver, Stop, Task};

/// Every backend under its options. `logic` is left out, since it may be stuck; `any_rules` tests it with that allowed.
pub(super) fn every_solver() -> Vec<Box<dyn Solver>> {
    let mut specs = Vec::new();
    for backend in BACKENDS.iter().filter(|backend| backend.name != "logic") {
        let mut combinations = vec![backend.name.to_owned()];
        for Offer { name, values, needs } in backend.options() {
            let Values::Words(words) = values else { continue };
            if needs.is_empty() && !["implied", "at-most-one", "ties", "restarts"].contains(&name) {
                for spec in std::mem::take(&mut combinations) {
                    combinations.extend(words.iter().map(|word| format!("{spec}:{name}={word}")));
                }
            } else {
                let needed = needs.first().map(|setting| format!(":{setting}")).unwrap_or_default();
                specs.extend(words[1..].iter().map(|word| format!("{}{needed}:{name}={word}", backend.name)));
            }
        }
        specs.extend(combinations);
    }
    // The usual restart unit is longer than any search on a test's small boards.
    specs.push("candidates:infer=none:ties=random:restarts=luby:restart-unit=1".into());
    specs.push("candidates:order=weighted:ties=random:restarts=geometric:restart-unit=1".into());
    specs.iter().map(|spec| solver(spec).unwrap()).collect()
}

/// The solvers that can do this task on this board.
pub(super) fn able(board: &Board, task: &Task) -> impl Iterator<Item = Box<dyn Solver>> {
    every_solver().into_iter().filter(|solver| solver.abilities().takes(board, task))
}

pub(super) fn list_all() -> Task {
    Task::new().with_limit(Limit::ALL).with_kept(usize::MAX)
}

/// Asserts that an outcome lists exactly the `expected` grids, each once.
pub(super) fn assert_lists(outcome: &Outcome, expected: &BTreeSet<Vec<u8>>, context: &str) {
    assert_eq!((outcome.stop(), outcome.count()), (Stop::Exhausted, expected.len() as u64), "{context}");
    assert_eq!(&outcome.solutions().map(<[u8]>::to_vec).collect::<BTreeSet<_>>(), expected, "{context}");
}

/// The solutions with no solver's help: every Latin square that extends the givens goes through the checker.
pub(super) fn by_brute_force(board: &Board) -> BTreeSet<Vec<u8>> {
    latin_squares(&mut board.givens().to_vec(), board.size())
        .into_iter()
        .filter(|grid| board.check(grid).is_ok())
        .collect()
}

fn latin_squares(grid: &mut [u8], size: usize) -> Vec<Vec<u8>> {
    let Some(cell) = grid.iter().position(|&digit| digit == 0) else { return vec![grid.to_vec()] };
    let mut squares = Vec::new();
    for digit in 1..=size as u8 {
        if (0..size).all(|i| grid[cell / size * size + i] != digit && grid[i * size + cell % size] != digit) {
            grid[cell] = digit;
            squares.extend(latin_squares(grid, size));
            grid[cell] = 0;
        }
    }
    squares
}
