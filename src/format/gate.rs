//! The gate between reading and everything else, which settles doubts by evidence.
//!
//! A published puzzle has one solution, and a puzzle that has lost a rule almost never does. So a doubted puzzle
//! passes if it is unique as it was read, and is refused otherwise. A puzzle with no doubt is not solved here.

use std::sync::LazyLock;

use super::doubt::{About, Doubts};
use super::options::OnDoubt;
use super::{Puzzle, ReadError, ReadOptions};
use crate::board::Board;
use crate::registry;
use crate::solver::{Limit, Solver, Status, Task};

#[derive(Default)]
pub(super) struct Gate {
    /// The doubts of the puzzles that have passed.
    passed: Doubts,
}

impl Gate {
    pub(super) fn settle(
        &mut self,
        puzzle: Puzzle,
        doubts: Doubts,
        options: &ReadOptions,
    ) -> Result<Puzzle, ReadError> {
        let Some(first) = doubts.iter().next() else { return Ok(puzzle) };
        let refusal = match options.on_doubt {
            OnDoubt::Accept => None,
            OnDoubt::Refuse => Some(format!("{} refuses to pass over {doubts}", options.spelled_flag("strict"))),
            OnDoubt::Settle => evidence_against(&puzzle.board, &doubts, options).map(|evidence| {
                let (remedy, lenient) =
                    (first.about.remedy(puzzle.board.rules(), options), options.spelled_flag("lenient"));
                format!(
                    "this may not be the puzzle that was meant: as it was read it {evidence}, and {doubts} may change \
                     it; {remedy}, or give {lenient} to judge it as it is"
                )
            }),
        };
        if let Some(cause) = refusal {
            return Err(ReadError::entry(puzzle.notes.line, cause));
        }
        self.passed.extend(doubts);
        Ok(puzzle)
    }

    /// The one line that names the doubts of all the puzzles that have passed.
    pub(super) fn warning(&self) -> Option<String> {
        (!self.passed.is_empty()).then(|| format!("passed over {}, which may bear on a puzzle", self.passed))
    }
}

/// What speaks against a doubted board, unless it has one solution.
fn evidence_against(board: &Board, doubts: &Doubts, options: &ReadOptions) -> Option<&'static str> {
    static SOLVER: LazyLock<Box<dyn Solver>> = LazyLock::new(|| registry::solver("auto").expect("`auto` is built in"));
    // A full grid is unique whatever its givens were.
    if doubts.iter().any(|doubt| matches!(doubt.about, About::Mask(_))) {
        return Some("has no blank");
    }
    match SOLVER.solve(board, &Task::new().with_limit(Limit::UNIQUE).with_timeout(options.time_to_settle)).status() {
        Status::Unique => None,
        Status::Multiple => Some("has several solutions"),
        Status::Unsolvable => Some("has no solution"),
        _ => Some("was not shown to have one solution in the time allowed"),
    }
}
