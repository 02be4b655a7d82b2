//! A puzzle as a line of the results holds it: its place, what its file states, and what the referee found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::checked_grids::{Fingerprint, Witnesses};
use crate::board::Board;
use crate::solver::Stop;

/// What else a puzzle's file says of it, such as a rating, by name.
pub(crate) type ExtraFields = BTreeMap<String, serde_json::Value>;

/// What a report needs to know of a puzzle, so that it never opens the puzzle's file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPuzzle {
    /// Its number in the whole plan, from 0: see [`Header::sets`](super::Header::sets).
    #[serde(rename = "puzzle")]
    pub number: usize,
    /// Where a person finds it, such as `top1465.txt:7`.
    pub place: String,
    /// Isomorphs of one puzzle share this number, and no other puzzle in the plan has it.
    pub base: usize,
    /// The number of rows.
    pub size: usize,
    /// The number of givens.
    pub givens: usize,
    /// The board as the solvers saw it in this repeat, on one line that `compare` takes as an argument.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(default, skip_serializing_if = "ExtraFields::is_empty")]
    pub fields: ExtraFields,
    /// The answer that the puzzle's file states, for the board of the first repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<StatedAnswer>,
    /// The referee's report on the board of the first repeat. It may be stored with the record of any repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub referee: Option<RefereeReport>,
}

/// What the puzzle's file says about the answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StatedAnswer {
    /// The exact number of solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Its solution, if that passes the checker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Fingerprint>,
    /// What the checker says of its solution, if that fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

impl StatedAnswer {
    /// Checks what a file states. If the board is an isomorph, the caller must apply the same symmetry to the solution.
    pub(crate) fn checked(board: &Board, solution: Option<&[u8]>, count: Option<u64>) -> Option<Self> {
        let fault = solution.and_then(|grid| board.check(grid).err()).map(|fault| fault.to_string());
        let grid = solution.filter(|_| fault.is_none()).map(Fingerprint::of);
        (solution.is_some() || count.is_some()).then_some(Self { count, grid, fault })
    }
}

/// What the referee's untimed search found. Its grids can refute a solver; its count is one more claim, unless
/// it is proved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RefereeReport {
    pub stop: Stop,
    pub count: u64,
    #[serde(flatten)]
    pub witnesses: Witnesses,
    /// Whether a checked proof shows that there are no more than `count` solutions.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proved: bool,
}
