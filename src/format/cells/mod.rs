//! Turns the symbols of a puzzle into digits, whichever form they came in.

pub(super) mod decode;
pub(crate) mod plain_line;
pub(super) mod puzzle_word;
pub(super) mod regions;
mod symbol;

pub(super) use decode::is_square;
pub(super) use symbol::{RawCells, Symbol};
