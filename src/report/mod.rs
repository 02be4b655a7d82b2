//! Tables, plots and pages. A report never runs a solver.
//!
//! [`tables`], [`prose`] and [`plot`] decide what is said, once. Each format then only lays that out, and escapes it in
//! its own way.

mod comparison;
mod csv;
mod formats;
mod latex;
mod markdown;
mod page;
mod palette;
mod plot;
mod prose;
mod tables;
mod terminal;
mod text;
mod text_table;

pub use comparison::Comparison;
pub use formats::ReportFormat;
pub(crate) use formats::{LayoutOptions, Report};
pub(crate) use plot::is_saved_plot;
