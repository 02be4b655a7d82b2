//! Reads puzzles from text, and writes them as text.
//!
//! A verdict on the wrong puzzle is worse than no verdict, and there will always be a layout that nobody foresaw. So a
//! reader returns each puzzle with its *doubts*: whatever it could not account for, and that might change the puzzle.
//! One gate settles them by evidence. The stages are:
//!
//! | Stage | Its job |
//! |---|---|
//! | `input`, `source` | turn a file, a pipe or an argument into lines of text, or into values |
//! | `block` | cut the text into blocks, by offering it to each reader of one list |
//! | `forms` | read the forms that have a definition, such as our JSON, f-puzzles and HoDoKu's lines |
//! | `records`, `tree` | read the puzzles in other people's JSON, XML, tables and arrays |
//! | `typed` | read the lines and grids that people type |
//! | `draft`, `cells` | turn symbols into a board: its size, its alphabet, its pencil marks |
//! | `sequence` | give each puzzle its title, its solution, and the doubts that stand around it |
//! | `gate` | let a doubted puzzle pass only if it has one solution |
//!
//! `stream` drives them. `mentions` finds the doubts in any text that is no puzzle, and `fault` lists every error.
//! `write` is the other direction.
//!
//! Some terms recur. A *form* is one way to write a puzzle down. An *entry* is one item that a reader yields: a puzzle,
//! or the error in its place. A *damaged* puzzle is text that is meant as a puzzle but cannot be read, such as a line
//! of 80 cells. A *plain* puzzle is 9x9 and is written in digits and dots. A *map* gives each cell the label of its
//! jigsaw region. A *divider* is a horizontal line of a drawn frame, and a *bar* is a vertical one.

mod block;
pub(crate) mod builtin;
mod cells;
mod doubt;
mod draft;
mod error;
mod fault;
mod field_names;
mod forms;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gate;
mod input;
mod iss;
mod mentions;
mod normalise;
mod options;
mod puzzle;
mod records;
mod rule_names;
mod sequence;
mod source;
mod stream;
mod tree;
mod typed;
mod write;

use std::path::Path;
use std::str::FromStr;

pub(crate) use cells::plain_line;
pub use error::ReadError;
pub(crate) use forms::board_json::BoardJson;
pub(crate) use input::Input;
pub use options::ReadOptions;
pub(crate) use options::{OnDoubt, Spelling};
pub use puzzle::Puzzle;
pub(crate) use puzzle::{BareBatch, Batch, Notes};
#[cfg(not(target_family = "wasm"))]
pub(crate) use records::raw::Record;
pub(crate) use rule_names::NamedRules;
pub(crate) use stream::{PuzzleStream, send_warnings_to};
#[cfg(not(target_family = "wasm"))]
pub(crate) use write::list;
pub(crate) use write::{OutputForm, PuzzleWriter, boxed_grid, framed, write_board, write_line};

use crate::board::Board;

/// Reads every board in a file, or in a built-in set named as `@name`. The format is told from the content.
///
/// ```
/// let boards = sudoku_arena::read_boards("@famous")?;
/// assert_eq!(boards[0].size(), 9);
/// # Ok::<(), sudoku_arena::ReadError>(())
/// ```
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Board>, ReadError> {
    Input::set_or_file(path.as_ref()).open(&ReadOptions::default())?.map(|entry| Ok(entry?.board)).collect()
}

/// Reads text that holds one puzzle, in any form that a file may have.
///
/// ```
/// use sudoku_arena::Board;
///
/// let board: Board = "[[0, 0, 1, 0], [0, 4, 0, 0], [0, 0, 0, 2], [3, 0, 0, 0]]".parse()?;
/// assert_eq!(board.to_string(), "..1..4.....23...");
/// # Ok::<(), sudoku_arena::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = PuzzleStream::of_text(text, &ReadOptions::default());
        let first = reader.next().expect("a reader gives an error where it finds no puzzle")?;
        match reader.next().transpose()? {
            Some(second) => Err(ReadError::entry(second.notes.line, "a second puzzle starts here, and one is wanted")),
            None => Ok(first.board),
        }
    }
}

#[cfg(test)]
mod tests;
