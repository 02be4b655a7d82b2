//! Stores what a run observed, in memory and in its results file.
//!
//! The harness describes a run in a [`Header`]. It hands each [`Record`] with its [`StoredPuzzle`] to [`Results::add`]
//! and, if there is a file, to [`ResultsFile::append`]. Whatever else it learns of an entrant is a [`Note`].

mod checked_grids;
mod counters;
mod engine_phases;
mod entrant;
mod guarded_file;
mod header;
mod in_memory;
mod instruction_count;
mod json_line;
mod machine;
mod measured_puzzle;
mod note;
mod reader;
mod record;
mod results_file;
mod seeds;
mod shard;
mod stored_puzzle;

pub(crate) use checked_grids::{Fingerprint, Witnesses};
pub(crate) use engine_phases::Phases;
pub(crate) use entrant::{AnswerSource, Entrant, EntrantKind, ModelSource};
pub(crate) use header::{Header, MOST_EXTRA_PASSES, PuzzleSet, Timing, limit};
pub(crate) use in_memory::Results;
pub(crate) use instruction_count::{InstructionCount, InstructionCounter};
pub(crate) use machine::Machine;
pub(crate) use measured_puzzle::MeasuredPuzzle;
pub(crate) use note::{Note, NoteKind};
#[cfg(test)]
pub(crate) use reader::FileError;
pub(crate) use record::{JudgedResult, Record};
pub(crate) use results_file::ResultsFile;
pub(crate) use seeds::Seeds;
pub(crate) use shard::Shard;
pub(crate) use stored_puzzle::{ExtraFields, RefereeReport, StatedAnswer, StoredPuzzle};
