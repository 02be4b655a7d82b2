//! Records: JSON objects, XML elements, and rows of tables, workbooks and Parquet files.
//!
//! `document`, `xml` and `table` cut them out of text, as trees. `search` finds the puzzles in any such tree, and
//! `fields` reads what stands beside each. `raw` gives the records themselves.

mod cages;
mod cell_objects;
pub(super) mod csv;
pub(super) mod document;
pub(super) mod fields;
mod holder;
#[cfg(not(target_family = "wasm"))]
pub(super) mod raw;
pub(super) mod rule_lists;
pub(super) mod search;
pub(super) mod table;
pub(super) mod xml;
