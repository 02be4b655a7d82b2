//! Reads records that hold a puzzle among other fields: JSON objects, rows of a table and XML elements.

mod cell_objects;
pub(super) mod csv;
pub(super) mod find_puzzles;
mod object;
pub(super) mod table;
pub(super) mod xml;
