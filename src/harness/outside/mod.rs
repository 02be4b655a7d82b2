//! Solvers that are other people's programs. They run as children of a worker. Only a class's homework is confined.

mod answer_lines;
mod command;
mod counters;
pub(super) mod engines;
mod excerpt;
mod input_pipe;
pub(super) mod json_protocol;
mod line_process;
mod line_protocol;
mod line_solver;
mod pipe_cost;
mod program;

pub(super) use command::{digest_of, find_program, split_command};
pub(super) use excerpt::excerpt;
pub(super) use line_solver::LineSolver;
pub(super) use pipe_cost::{LARGEST_PIPED_BLOCK, PipeCost};
pub(super) use program::peak_bytes;
