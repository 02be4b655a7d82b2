//! Branch and bound (Land and Doig, 1960), written to be read and watched. Only the simplex method is the library's.
//!
//! Each node solves a relaxation. If that has no solution, the node is closed. If it leaves a variable fractional, the
//! node has two children, in which that variable is 1 and 0. There is no objective, so no bound ever closes a node.
//!
//! Each relaxation is solved from scratch, where a real engine would start from its parent's basis.

use super::engine::{FeasiblePoint, solve};
use super::values::{show_shares, solution_in};
use crate::encode::{Linear, Row};
use crate::solver::{Cause, Event, Halt, Literal, Run};

/// A value this close to 0 or 1 is whole, and the rest is rounding noise.
const TOLERANCE: f64 = 1e-6;

/// Reports every solution of the program.
pub(super) fn search(program: &mut Linear, run: &mut Run) -> Result<(), Halt> {
    run.add("nodes", 0);
    explore(program, 0, run)
}

/// Searches below a node that lies `depth` branches from the root. It leaves the rows as it found them.
fn explore(program: &mut Linear, depth: usize, run: &mut Run) -> Result<(), Halt> {
    let rows_before = program.rows.len();
    while let Some(shares) = relax(program, run)? {
        if let Some(choice) = most_fractional(&shares) {
            branch(program, choice, shares[choice], depth, run)?;
            break;
        }
        let grid = solution_in(program, &shares)?;
        if run.count() == 0 {
            run.add("integral", u64::from(depth == 0));
        }
        run.found(&grid)?;
        // The node may hold further solutions, so a cut forbids this one and the node is solved again.
        program.rows.push(program.forbidding(&grid));
    }
    program.rows.truncate(rows_before);
    Ok(())
}

/// Splits a node in two. The value 1 goes first, since placing a digit decides more than striking one.
fn branch(program: &mut Linear, choice: usize, share: f64, depth: usize, run: &mut Run) -> Result<(), Halt> {
    let (cell, digit) = program.choices.list()[choice];
    for (value, untried) in [(true, 1), (false, 0)] {
        run.emit(|| Event::Branch { literal: Literal::Choice(cell, digit, value), share, untried });
        program.rows.push(Row::pin(choice, value));
        explore(program, depth + 1, run)?;
        program.rows.pop();
        run.emit(|| Event::Backjump(depth));
    }
    Ok(())
}

/// Solves the relaxation of one node. It returns each choice's value from 0 to 1 (its share), or `None` if not even
/// fractions can satisfy the rows.
fn relax(program: &Linear, run: &mut Run) -> Result<Option<Vec<f64>>, Halt> {
    run.check_time()?;
    let point = solve(program, false, run)?;
    run.add("nodes", 1);
    let Some(FeasiblePoint { mut values, .. }) = point else {
        show_shares(program, &[], run);
        run.fail(Cause::Infeasible);
        return Ok(None);
    };
    // Helper variables need not be whole, so they are never branched on.
    values.truncate(program.choices.list().len());
    show_shares(program, &values, run);
    Ok(Some(values))
}

/// The first of the choices whose shares are nearest to one half, unless all are whole.
fn most_fractional(shares: &[f64]) -> Option<usize> {
    let mut best = None;
    let mut best_fraction = 0.0;
    for (choice, &share) in shares.iter().enumerate() {
        let fraction = share.min(1.0 - share);
        if fraction > best_fraction + TOLERANCE {
            best = Some(choice);
            best_fraction = fraction;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::{Status, Task, read_boards, solver};

    #[test]
    fn the_most_fractional_variable_is_the_first_nearest_one_half() {
        assert_eq!(most_fractional(&[1.0, 0.9, 0.4, 0.6, 0.2]), Some(2));
        assert_eq!(most_fractional(&[1.0 - 1e-9, 1e-9, 0.0]), None);
    }

    #[test]
    fn each_node_shows_one_relaxation_which_keeps_the_branches_above_it() {
        let (board, solver) = (&read_boards("@famous").unwrap()[2], solver("lp:engine=textbook").unwrap());
        let (mut path, mut relaxations) = (Vec::new(), 0);
        let mut watch = |event: Event| {
            match event {
                Event::Branch { literal: Literal::Choice(cell, digit, value), .. } => path.push((cell, digit, value)),
                Event::Backjump(depth) => path.truncate(depth),
                Event::Relaxation(shares) => {
                    relaxations += 1;
                    for &(cell, digit, value) in path.iter().filter(|_| !shares.is_empty()) {
                        assert_eq!(shares.iter().any(|share| (share.0, share.1) == (cell, digit)), value);
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        };
        let watched = Run::new(&Task::new()).observed(&mut watch).solve(&*solver, board);
        assert_eq!((watched.status(), watched.counter("nodes")), (Status::Unique, Some(relaxations)));
        assert!(relaxations > 3 && path.is_empty());
        assert!(watched.counters().eq(solver.solve(board, &Task::new()).counters()));
    }
}
