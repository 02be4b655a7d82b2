//! What a program can ask of the layers below, beyond solving. The bindings use only this and the other public items.
//!
//! Each file gives one subcommand's work a small typed form. Like `cli`, it adds no logic of its own.

#[cfg(not(target_family = "wasm"))]
mod benchmark;
mod error;
mod explaining;
mod export;
mod generating;
mod grids_as_bytes;
mod reading;
mod sets;
mod tracing;

#[cfg(not(target_family = "wasm"))]
pub use benchmark::Benchmark;
pub use error::ArenaError;
pub use export::{ModelFormat, export_model};
pub use grids_as_bytes::{SolvedGrids, plain_givens, solve_grids};
pub use reading::Reading;
pub use tracing::record_trace;
