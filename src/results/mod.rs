//! The record of a measurement, its file, agreement and statistics.
//!
//! The harness describes a run in a [`Header`], and hands each [`Record`] with its [`Puzzle`] to [`Results::add`] and,
//! if there is a file, to [`Store::append`]. [`Scores`] judges the results, and a [`Summary`] holds their figures.

mod agreement;
mod file;
mod finding;
mod gaps;
mod gate;
mod header;
mod ledger;
mod line;
mod ratio;
mod record;
mod scores;
mod standing;
mod stats;
mod store;
mod summary;

pub(crate) use file::FileError;
pub(crate) use finding::RESERVED_NAMES;
pub use finding::{Finding, FindingKind};
pub(crate) use gate::{Gate, Measure, Ruling, Verdict};
pub(crate) use header::{Entrant, Header, Kind, Machine, Set, Shard, Timing, limit};
pub(crate) use ledger::Results;
pub(crate) use ratio::{Difference, enough};
pub(crate) use record::{Fingerprint, Puzzle, Record, Referee, Stated, Witnesses};
pub(crate) use scores::{Mark, Score, Scores};
pub(crate) use standing::Group;
pub use standing::Standing;
pub(crate) use stats::Quantile;
pub(crate) use store::Store;
pub(crate) use summary::{Baseline, Summary};

#[cfg(test)]
mod tests;
