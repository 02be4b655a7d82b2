//! Turns the symbols of a puzzle into a board, whichever form they came in.

mod decode;
pub(super) mod plain_grid;
pub(super) mod plain_line;
pub(super) mod puzzle_word;
pub(super) mod regions;
mod symbol;

pub(super) use decode::{RawPuzzle, cell_name, is_square};
pub(super) use symbol::{RawCells, Symbol};
