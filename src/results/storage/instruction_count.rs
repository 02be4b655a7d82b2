//! How many instructions a solver executes on the puzzles that it answers.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InstructionCount {
    pub counter: InstructionCounter,
    /// It is counted twice, which shows whether the count is the same every time.
    pub totals: [u64; 2],
    pub puzzles: usize,
    /// A hash of those puzzles' numbers. Counts compare only if it is equal.
    pub puzzles_hash: String,
}

/// What counted. The two differ a little, since valgrind shows a program a processor of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum InstructionCounter {
    Hardware,
    Valgrind,
}

impl InstructionCount {
    pub(crate) fn mean(&self) -> f64 {
        (self.totals[0] as f64).midpoint(self.totals[1] as f64)
    }
}
