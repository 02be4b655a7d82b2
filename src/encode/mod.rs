//! Encodes a [`Model`] for general engines: as clauses, a linear program, an exact cover or global constraints.
//! The standard file formats of these are written here too.
//!
//! The first three start from [`Choices`]: a yes-or-no variable for each way to fill a cell, and the
//! groups of those of which just one may be true.

mod at_most_one;
mod cage_clauses;
mod choice_variables;
mod clauses;
mod cnf;
mod exact_cover;
mod language;
mod linear_program;
mod linear_row;
mod lp_file;
mod minizinc;
mod minizinc_data;
mod read_dimacs;
mod relation_clauses;
mod relation_rows;

pub(crate) use at_most_one::AtMostOne;
pub(crate) use choice_variables::{Choices, GroupKind, Scope};
pub(crate) use cnf::{Cnf, Encoding};
pub(crate) use exact_cover::{Column, Cover};
pub(crate) use language::{MalformedModel, ModelLanguage};
pub(crate) use linear_program::Linear;
#[cfg(any(feature = "lp", test))]
pub(crate) use linear_row::Row;
pub(crate) use lp_file::LpFile;
pub(crate) use minizinc::MiniZinc;
pub(crate) use minizinc_data::MiniZincData;

use crate::model::{Budget, Model};
use crate::support::deadline::Deadline;

/// The entries, such as literals, that the variant rules of one board may add to an encoding.
const MOST_FOR_RULES: usize = 12_000_000;

/// The entries that an encoding of this model may have, and the time that it may take.
fn budget(model: Model, deadline: Deadline) -> Budget {
    // The longest encoding of rows, columns and boxes has about six entries for every two cells.
    Budget::new(MOST_FOR_RULES + 6 * model.cells().pow(2), deadline)
}

#[cfg(test)]
mod tests;
