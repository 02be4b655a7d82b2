//! Plans the work and measures it. `docs/method.md` gives the method and its biases.
//!
//! ```text
//! Plan ──▶ Session ──▶ Runner ──▶ Link ═══▶ worker ──▶ a Solver, or an outside program
//! which    takes       kills and  a process  times each call,
//! puzzles  turns       restarts   or thread  checks each grid
//! ```
//!
//! What comes back is records. Agreement and statistics are worked out from those, in `results`.

mod call;
mod contender;
mod library;
mod link;
mod machine;
pub(crate) mod memory;
mod outside;
mod plan;
mod practice;
mod protocol;
mod runner;
mod session;
pub(crate) mod slurm;
pub(crate) mod stress;
pub(crate) mod suite;
mod worker;

pub(crate) use contender::{Field, admit_guests};
pub use library::{CompareError, compare};
pub(crate) use plan::{DEFAULT_TIMEOUT, Draw, Plan, Settings};
pub(crate) use session::Session;
pub(crate) use worker::serve;

use contender::Contender;
use protocol::Terms;

/// Why a run cannot start or go on. A solver's misbehaviour is never one: that is a record.
pub(crate) type Error = Box<dyn std::error::Error + Send + Sync>;

/// Follows a run, and can stop it.
pub(crate) trait Watcher {
    /// Whether to stop now, keeping what is measured.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// This solver's turn begins.
    fn turn(&self, _solver: &str) {}

    /// So many more measurements are made.
    fn measured(&self, _count: usize) {}

    /// Something that the user should hear at once. It may quote an outside program.
    fn note(&self, _message: &str) {}
}

/// Nobody watches.
impl Watcher for () {}
