//! Integer linear programming: a 0/1 variable for each digit in each cell, and sums that equal 1.
//!
//! The engine first lets the variables be fractions, which the simplex method solves without search.
//! On most newspaper puzzles that relaxation is already whole. Where it is not, the engine branches on a
//! fraction and solves again, and as there is no objective to prune by, hard puzzles cost it dearly.

mod engine;
mod textbook;
mod values;

use crate::board::Board;
use crate::encode::{Linear, Row, Scope};
use crate::solver::{Abilities, Halt, Run, Solver};
use engine::{FeasiblePoint, solve};
use values::{show_shares, solution_in};

/// Whose branch and bound does the search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LpEngine {
    Microlp,
    Textbook,
}

impl LpEngine {
    /// Each engine by name, the default first.
    pub(crate) const NAMED: &[(&str, Self)] = &[("microlp", Self::Microlp), ("textbook", Self::Textbook)];
}

pub(crate) struct Lp {
    pub(crate) model: Scope,
    pub(crate) engine: LpEngine,
}

impl Solver for Lp {
    fn name(&self) -> &str {
        "lp"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let mut program = run.building(|run| run.encoding(|deadline| Linear::new(model, self.model, deadline)))?;
        run.add("variables", (program.choices.list().len() + program.helpers) as u64);
        run.add("constraints", program.rows.len() as u64);
        if self.engine == LpEngine::Textbook {
            return textbook::search(&mut program, run);
        }
        if run.is_observed() {
            run.aside(|run| show_relaxation(&program, run));
        }
        let Some(first) = find(&program, run)? else { return Ok(()) };
        find_others(&mut program, &first, run)
    }
}

/// Finds every solution of the program but `known`.
///
/// The engine consumes its model, so each solution starts afresh. An extra row (a cut) forbids the known solution. Cuts
/// slow the engine, so they are not piled up. Once a second solution is found, the search splits on a variable in which
/// the two differ, and each half has just one known solution to forbid.
fn find_others(program: &mut Linear, known: &[u8], run: &mut Run) -> Result<(), Halt> {
    program.rows.push(program.forbidding(known));
    let other = find(program, run)?;
    program.rows.pop();
    let Some(other) = other else { return Ok(()) };
    let choices = program.choices.list();
    let apart = program.choices.made_in(known).find(|&choice| other[choices[choice].0] != choices[choice].1);
    let apart = apart.ok_or_else(|| Halt::failed("microlp gave a solution that a cut forbids"))?;
    for (solution, on) in [(known, true), (&other, false)] {
        program.rows.push(Row::pin(apart, on));
        find_others(program, solution, run)?;
        program.rows.pop();
    }
    Ok(())
}

/// Finds and reports one solution.
fn find(program: &Linear, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
    let Some(FeasiblePoint { values, nodes }) = solve(program, true, run)? else { return Ok(None) };
    // The engine tells its nodes only with a solution, so a proof that none is left goes uncounted.
    run.add("nodes", nodes);
    if run.count() == 0 {
        run.add("integral", u64::from(nodes == 0));
    }
    let grid = solution_in(program, &values)?;
    run.found(&grid)?;
    Ok(Some(grid))
}

/// A relaxation that takes too long is not shown, and does not decide the search's outcome.
fn show_relaxation(program: &Linear, run: &mut Run) {
    if let Ok(Some(FeasiblePoint { values, .. })) = solve(program, false, run) {
        show_shares(program, &values, run);
    }
}
