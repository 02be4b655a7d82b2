//! Writes a whole list of puzzles to a stream, in any form.

mod array;
mod picture;
mod table;

use std::io::{self, Write};

pub(crate) use array::NpyArray;
pub(crate) use picture::SvgSheet;
pub(crate) use table::CsvTable;

use crate::format::{OutputForm, Puzzle, PuzzleWriter};

/// How much of a table or an array waits for its header in memory. The rest waits in a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;

/// Why a puzzle was not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    /// What the form cannot hold, and what to do instead.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    /// The error for what only our JSON can hold.
    fn needs_json(cause: impl std::fmt::Display) -> Self {
        Self::Unfit(format!("{cause}; use `--to json`"))
    }
}

/// A form for a list of puzzles. One whose header depends on them all writes nothing until it is finished.
pub(crate) trait ListWriter: Send + Sized {
    fn add(&mut self, puzzle: &Puzzle, out: &mut impl Write) -> Result<(), WriteError>;

    fn finish(self, _out: &mut impl Write) -> io::Result<()> {
        Ok(())
    }
}

/// A form that is written a puzzle at a time.
pub(crate) struct TextList {
    writer: PuzzleWriter,
    text: Vec<u8>,
}

impl TextList {
    pub(crate) fn new(form: OutputForm) -> Self {
        Self { writer: PuzzleWriter::new(form), text: Vec::new() }
    }
}

impl ListWriter for TextList {
    fn add(&mut self, puzzle: &Puzzle, out: &mut impl Write) -> Result<(), WriteError> {
        self.text.clear();
        self.writer.write(&mut self.text, puzzle).map_err(WriteError::needs_json)?;
        Ok(out.write_all(&self.text)?)
    }
}
