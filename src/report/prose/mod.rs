//! The sentences of a report, as plain text that every format can lay out.

mod conditions;
mod highlights;
mod remarks;

pub(super) use conditions::{conditions, key, plot_conditions, title};
pub(super) use highlights::highlights;
pub(super) use remarks::{Remark, evidence, incompleteness, opening, remarks, verdicts};
