//! The record of a measurement, its file, agreement and statistics.
//!
//! The harness describes a run in a [`Header`], and hands each [`Record`] with its [`Puzzle`] to [`Results::add`] and,
//! if there is a file, to [`Store::append`].

mod file;
mod header;
mod ledger;
mod line;
mod record;
mod store;
mod summary;

pub(crate) use file::FileError;
pub(crate) use header::{Entrant, Header, Kind, Machine, Set, Shard, Timing};
pub(crate) use ledger::Results;
pub(crate) use record::{Fingerprint, Puzzle, Record, Referee, Stated, Witnesses};
pub(crate) use store::Store;
pub(crate) use summary::Summary;
