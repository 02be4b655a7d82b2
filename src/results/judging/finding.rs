//! A finding as a report shows it: who was wrong or crashed, on which puzzle, why, and a command that repeats it.

use std::fmt;

use serde::Serialize;

use crate::support::words::plain;

/// A wrong answer, a crash, a dispute, or a puzzle file that is itself wrong.
///
/// It prints as a sentence: `alice is wrong on top1465.txt:7: it changed the given at r2c4 from 6 to 1`.
/// It serialises as in the JSON report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) solver: String,
    pub(crate) puzzle: String,
    pub(crate) reason: String,
    pub(crate) command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stderr: Option<String>,
}

impl Finding {
    /// What sort of finding it is.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The solver's name; `the file` if the puzzle's file is wrong; in a dispute, those who contradict the
    /// referee or else all sides, separated by commas.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The puzzle's place, such as `top1465.txt:7`.
    pub fn puzzle(&self) -> &str {
        &self.puzzle
    }

    /// What is amiss, such as `it changed the given at r2c4 from 6 to 1`.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, puzzle, reason, .. } = self;
        f.write_str(&plain(&match self.kind {
            FindingKind::Wrong => format!("{solver} is wrong on {puzzle}: {reason}"),
            FindingKind::Failed => format!("{solver} failed on {puzzle}: {reason}"),
            FindingKind::Dispute => format!("{puzzle} is in dispute: {reason}"),
            FindingKind::File => format!("the file is wrong at {puzzle}: {reason}"),
        }))
    }
}

/// What sort of thing a [`Finding`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// The checker, a witness or a checked proof refutes a solver.
    Wrong,
    /// A solver crashed, or gave something that is no answer.
    Failed,
    /// Claims differ, and no witness or proof refutes any.
    Dispute,
    /// The checker, a witness or a checked proof refutes what the puzzle's file states.
    File,
}
