//! The results of a comparison, in three layers. Each uses only those above it.
//!
//! | Folder | Its job |
//! |---|---|
//! | `storage` | what was observed: the [`Header`] of a run, a [`Record`] for each measurement, and their file |
//! | `judging` | who is wrong, and why: a [`Finding`] for each wrong answer, crash and dispute |
//! | `statistics` | who is fastest: scores, rankings, ratios and the regression gate, gathered in a [`Summary`] |

mod judging;
mod measurement;
mod statistics;
mod storage;

pub use judging::{Finding, FindingKind};
pub(crate) use judging::{PRACTICE_PLACE, RESERVED_NAMES, judge_practice, judged_results, show_a_fault};
pub use measurement::Measurement;
pub(crate) use statistics::*;
pub use statistics::{Gate, GateResult, Standing};
pub(crate) use storage::*;

#[cfg(test)]
mod tests;
