//! Plans the work and measures it. `docs/method.md` gives the method and its biases.
//!
//! ```text
//! Plan ──▶ Session ──▶ Supervisor ──▶ WorkerHandle ═══▶ Worker ──▶ a Solver, or an outside program
//! which    takes       warms up,      a process         times each call,
//! puzzles  turns       kills and      or a thread       checks each grid
//!             │        restarts
//!             └──────▶ Referee: searches for witnesses, and proves counts
//! ```
//!
//! What comes back is records and notes. Who is wrong and who is fastest is worked out from those, in `results`.

mod block;
mod class;
mod cpu_time;
mod digest;
mod entrants;
mod error;
mod launcher;
mod library;
mod machine;
pub(crate) mod memory;
mod option_names;
mod outside;
mod plan;
mod practice;
mod protocol;
mod referee;
mod sample;
mod session;
pub(crate) mod slurm;
mod solver_names;
mod stored_answers;
pub(crate) mod stress;
pub(crate) mod suite;
mod supervisor;
mod timed_call;
mod toml_file;
mod watcher;
mod worker;
mod worker_handle;

pub(crate) use entrants::Entrants;
pub(crate) use library::measure_plan;
pub use library::{CompareError, compare};
pub(crate) use option_names::OptionNames;
pub(crate) use outside::engines::{ENGINES, Engine, INSTALLED};
pub(crate) use plan::{DEFAULT_TIMEOUT, Draw, Plan, RunSettings};
pub(crate) use session::Session;
pub(crate) use solver_names::add_extra_solvers;
pub(crate) use watcher::Watcher;
pub(crate) use worker::serve;
