//! Other people's SAT, MIP and CP engines as Sudoku solvers. `docs/engines.md` is the manual.
//!
//! ```text
//! board ──▶ EngineModel ──▶ a file ──▶ the engine ──▶ EngineOutput ──▶ EngineAnswer ──▶ a grid
//!                ▲                                                                        │
//!                └───────────────────── exclude it, and ask again ◀───────────────────────┘
//! ```
//!
//! A new engine is one file, which gives its command and reads its statuses, one line in [`ENGINES`], and its name
//! in the registry's `ENGINE_NAMES`.

mod any_mip;
mod cadical;
mod cbc;
mod chuffed;
mod command;
mod cp_sat;
mod definition;
mod dimacs;
mod engine_runs;
mod engine_solver;
mod find;
mod gecode;
mod glpk;
mod highs;
mod kissat;
mod list;
mod minisat;
mod minizinc;
mod model;
mod output;
mod scip;
mod search_error;
#[cfg(test)]
mod tests;
mod user_minizinc;

pub(crate) use definition::InstalledEngine;
pub(in crate::harness) use engine_solver::EngineSolver;
pub(crate) use list::{ENGINES, INSTALLED};
pub(in crate::harness) use list::{engine_solver, named, scripted_solver, take_engines};
