//! Encodes a board for general engines: as clauses, a linear program, an exact cover or global constraints.
//! The standard file formats of these are written here too.
//!
//! The first three start from [`Choices`]: a yes-or-no variable for each way to fill a cell, and the
//! groups of those of which just one may be true.

mod build_limits;
mod cage_clauses;
mod choice_variables;
mod clauses;
mod cnf;
mod exact_cover;
mod global_constraints;
mod linear_program;
mod linear_row;
mod minizinc;
mod relation_clauses;
mod relation_rows;

pub(crate) use build_limits::EncodeError;
pub(crate) use choice_variables::{Choices, GroupKind, Scope};
pub(crate) use cnf::{Cnf, Encoding};
pub(crate) use exact_cover::{Column, Cover};
pub(crate) use global_constraints::{Constraint, constraints};
pub(crate) use linear_program::Linear;
#[cfg(any(feature = "lp", test))]
pub(crate) use linear_row::Row;
pub(crate) use minizinc::MiniZinc;

#[cfg(test)]
mod tests;
