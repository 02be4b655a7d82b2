//! Grids as a NumPy array of bytes with the shape (puzzles, size, size), in version 1.0 of the `.npy` format.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::{ListWriter, MOST_BYTES_IN_MEMORY, WriteError};
use crate::board::{Board, Shape};
use crate::format::Puzzle;

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";

/// The format wants the data to start at a multiple of 64 bytes.
const HEADER_BYTES: usize = 128;

/// The header states the number of puzzles, so their cells wait until the last.
pub(crate) struct NpyArray {
    cells: BufWriter<SpooledTempFile>,
    puzzles: usize,
    size: usize,
}

impl NpyArray {
    pub(crate) fn new() -> Self {
        let cells = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        Self { cells, puzzles: 0, size: Shape::CLASSIC.size() }
    }

    /// What an array would lose of this board, if anything.
    fn loss(&self, board: &Board) -> Option<String> {
        if !board.rules().is_classic() {
            Some("this puzzle's rules".into())
        } else if board.marks().is_some() {
            Some("this puzzle's pencil marks".into())
        } else if Shape::for_size(board.size()) != Ok(board.shape()) {
            Some(format!("this puzzle's {} boxes", board.shape()))
        } else {
            (self.puzzles > 0 && board.size() != self.size).then(|| "puzzles of different sizes".into())
        }
    }
}

impl ListWriter for NpyArray {
    fn add(&mut self, Puzzle { board, .. }: &Puzzle, _: &mut impl Write) -> Result<(), WriteError> {
        if let Some(what) = self.loss(board) {
            return Err(WriteError::needs_json(format!("an array cannot hold {what}")));
        }
        self.size = board.size();
        self.puzzles += 1;
        Ok(self.cells.write_all(board.givens())?)
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let Self { cells, puzzles, size } = self;
        let mut cells = cells.into_inner().map_err(io::IntoInnerError::into_error)?;
        cells.rewind()?;
        let description = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({puzzles}, {size}, {size}), }}");
        let length = HEADER_BYTES - MAGIC_AND_VERSION.len() - size_of::<u16>();
        out.write_all(MAGIC_AND_VERSION)?;
        out.write_all(&(length as u16).to_le_bytes())?;
        writeln!(out, "{description:0$}", length - 1)?;
        io::copy(&mut cells, out).map(drop)
    }
}
