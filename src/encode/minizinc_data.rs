//! The data that a user's MiniZinc model gets: the shape of the board, and its givens.

use std::io::{self, Write};

use crate::board::Board;

pub(crate) struct MiniZincData<'a>(&'a Board);

/// The data would leave out part of the puzzle.
#[derive(Debug, thiserror::Error)]
#[error("the data for a MiniZinc model holds only boxes and givens, and this board has further rules or pencil marks")]
pub(crate) struct NotClassic;

impl<'a> MiniZincData<'a> {
    pub(crate) fn new(board: &'a Board) -> Result<Self, NotClassic> {
        if board.rules().is_classic() && board.marks().is_none() { Ok(Self(board)) } else { Err(NotClassic) }
    }

    /// Writes the assignments of a `.dzn` file, which may stand in a model too.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = self.0.shape();
        writeln!(out, "n = {};", shape.size())?;
        writeln!(out, "box_rows = {};", shape.box_rows())?;
        writeln!(out, "box_columns = {};", shape.box_columns())?;
        let spell = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
        let rows: Vec<String> = self.0.givens().chunks(shape.size()).map(spell).collect();
        writeln!(out, "givens =\n  [| {} |];", rows.join("\n   | "))
    }
}
