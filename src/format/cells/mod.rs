//! From the symbols of a puzzle to a board, whichever form they came in.

mod decode;
pub(super) mod plain;
pub(super) mod plain_grid;
pub(super) mod regions;
mod symbol;
pub(super) mod word;

pub(super) use decode::RawPuzzle;
pub(super) use symbol::{Cells, Symbol};
