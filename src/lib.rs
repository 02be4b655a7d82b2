//! Compares constraint-solving strategies on Sudoku.

#![deny(missing_docs, unsafe_code)]

mod backends;
mod board;
#[doc(hidden)]
pub mod cli;
mod duration;
mod encode;
mod format;
mod generate;
mod harness;
mod os;
mod random;
mod registry;
mod replay;
mod report;
mod results;
mod solver;
mod suggest;
mod words;

pub use board::{Board, BoardError, Cage, Cell, Clash, Digits, Fault, House, Rule, Rules, Shape};
pub use format::{ReadError, read_boards};
pub use harness::{CompareError, compare};
pub use registry::{UnknownSolver, solver, solvers};
pub use report::Comparison;
pub use results::{Finding, Standing};
pub use solver::{
    Abilities, Cause, Event, Halt, Limit, LimitError, Observer, Outcome, Reason, Run, Solver, Status, Stop, Task,
};
