//! The readers of plain text: a puzzle on a line, a table of puzzles, and a grid of rows.

mod columns;
mod cut;
mod frame;
mod grid;
mod line;
mod row;
mod settle;
mod sheet;
mod square;
mod table;
mod tidy;
mod vacant;

pub(super) use frame::is_rule;
pub(super) use grid::Grid;
pub(super) use line::{Line, check_not_rounded, looks_like_puzzle};
pub(super) use row::Row;
pub(super) use table::Table;
pub(super) use tidy::{LOST_VALUES, comment, decoded, tidied, unpadded};
