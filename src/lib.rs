//! Compares constraint-solving strategies on Sudoku.
//!
//! | To | Use |
//! |---|---|
//! | get a puzzle | [`str::parse`] for a [`Board`], [`read_boards`], or [`Board::new`] with [`Rules`] |
//! | read with options, keeping names and fields | [`ReadOptions`], which gives each [`Puzzle`] |
//! | make puzzles | [`Recipe`] |
//! | solve it | [`solver()`], then [`Solver::solve`] or [`Solver::solve_batch`] with a [`Task`] |
//! | solve millions, held as bytes | [`solve_grids`] |
//! | count its solutions | [`count()`], or [`estimate`] |
//! | check a grid | [`Board::check`] |
//! | stream solutions, or watch a search | [`Run`] |
//! | stop work from another thread | [`Cancel`] |
//! | tell isomorphs, or make them | [`Board::canonical`], [`Board::canonical_hash`], [`Puzzle::isomorph`] |
//! | score a model's predictions | [`Benchmark::add_answers`] with an [`AnswerFile`] |
//! | record a search as a page | [`record_trace`] |
//! | hand a board to another solver | [`export_model`] |
//! | write a solver | the trait [`Solver`], and for variant rules the board's [`Model`] |
//! | fail a build that is slower than a baseline | [`Gate`] |
//! | check and time solvers against each other | [`compare`] in threads, or [`Benchmark`] in processes; both give a [`Comparison`] |
//!
//! ```
//! use sudoku_arena::{Status, Task, read_boards, solver};
//!
//! let boards = read_boards("@hard")?;
//! let outcomes = solver("auto")?.solve_batch(&boards, &Task::new());
//! for (board, outcome) in boards.iter().zip(&outcomes) {
//!     assert_eq!(outcome.status(), Status::Unique);
//!     board.check(outcome.solution().unwrap())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The cargo features `varisat`, `lp` and `cp`, all on by default, bring in the heavy engines.

#![deny(missing_docs, unsafe_code)]
// A browser has no processes, so its build leaves out the commands and the harness, and with them some callers.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod backends;
mod board;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod count;
mod drawing;
mod encode;
mod format;
mod generate;
#[cfg(not(target_family = "wasm"))]
mod harness;
mod library;
mod logic;
mod model;
#[cfg(not(target_family = "wasm"))]
mod os;
#[cfg(not(target_family = "wasm"))]
mod process;
mod proof;
mod registry;
mod replay;
#[cfg(not(target_family = "wasm"))]
mod report;
#[cfg(not(target_family = "wasm"))]
mod results;
mod solver;
mod support;

/// The live page, for a host other than `serve`, such as WebAssembly in a browser.
pub mod live {
    pub use crate::replay::{answer, static_page};
}

pub use board::{Board, BoardError, Cage, Cell, Clash, Clue, Digits, Fault, House, Rule, Rules, Shape};
pub use count::{BigUint, Count, Estimate, Magnitude, count, estimate};
#[cfg(fuzzing)]
pub use format::fuzzing;
pub use format::{Puzzle, ReadError, ReadOptions, read_boards};
pub use generate::Recipe;
#[cfg(not(target_family = "wasm"))]
pub use harness::{AnswerFile, CompareError, compare, compare_with_seeds};
#[cfg(not(target_family = "wasm"))]
pub use library::Benchmark;
pub use library::plain_givens;
pub use library::{ArenaError, ModelFormat, Reading, SolvedGrids, export_model, record_trace, solve_grids};
pub use logic::{ExplainedStep, Explanation, Rating, explain, hint, rate};
pub use model::{Constraint, Model, ModelError};
pub use registry::{UnknownSolver, solver, solvers};
pub use replay::Trace;
#[cfg(not(target_family = "wasm"))]
pub use report::{Comparison, ReportFormat};
#[cfg(not(target_family = "wasm"))]
pub use results::{Finding, FindingKind, Gate, GateResult, Measurement, Standing};
pub use solver::{
    Abilities, Cause, ChainLink, Event, Halt, Implication, Limit, LimitError, Literal, Observer, Outcome, Owner,
    Reason, Run, Solver, Status, Stop, Task,
};
pub use support::cancel::Cancel;
