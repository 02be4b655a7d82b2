//! Plans the work and measures it. `docs/method.md` gives the method and its biases.
//!
//! ```text
//! Plan ──▶ Scheduler ──▶ Supervisor ──▶ WorkerHandle ═══▶ Worker ──▶ a Solver, a library or a program
//! which    gives each    warms up,      a process         times each call,
//! puzzles  its turn      kills and      or a thread       checks each grid
//!              │         restarts
//!              ├───────▶ Rounds and Pacing: when processes are renewed, and how a quick solver is timed
//!              └───────▶ Referee: searches for valid grids, and proves counts
//! ```
//!
//! What comes back is records and notes. Who is wrong and who is fastest is worked out from those, in `results`.

mod class;
mod compare_in_threads;
mod default_seed;
mod digest;
mod entrants;
mod error;
mod instructions;
mod journal;
mod launcher;
mod machine;
pub(crate) mod memory_limit;
mod option_names;
mod outside;
mod plan;
mod practice_puzzle;
mod processor_time;
mod progress;
mod puzzle_block;
mod referee;
mod sample;
mod scheduler;
mod shared_library;
pub(crate) mod slurm;
mod solver_names;
mod spot_check;
mod stopwatch;
mod stored_answers;
pub(crate) mod stress;
pub(crate) mod suite;
mod supervisor;
mod timed_call;
mod toml_file;
mod user_model;
mod worker;
mod worker_handle;
mod worker_protocol;

pub(crate) use compare_in_threads::measure_plan;
pub use compare_in_threads::{CompareError, compare, compare_with_seeds};
pub(crate) use default_seed::default_seed;
pub(crate) use entrants::Entrants;
pub(crate) use option_names::OptionNames;
pub(crate) use outside::engines::{ENGINES, INSTALLED, InstalledEngine};
pub(crate) use plan::{DEFAULT_TIMEOUT, Plan, RunSettings, Sampling};
pub(crate) use progress::ProgressListener;
pub(crate) use scheduler::Scheduler;
pub(crate) use solver_names::add_extra_solvers;
pub use stored_answers::AnswerFile;
pub(crate) use worker::serve;
