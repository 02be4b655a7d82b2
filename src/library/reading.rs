//! Reading puzzles with options, and what a puzzle's file says about it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::ArenaError;
use crate::board::{Board, Rules, Shape};
use crate::drawing;
use crate::format::{self, BoardJson, Input, NamedRules, OnDoubt, Puzzle, PuzzleStream, ReadError, ReadOptions};
use crate::support::cancel;

/// All that one input holds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The puzzles, in order.
    pub puzzles: Vec<Puzzle>,
    /// Sentences that name the doubts of the puzzles that were accepted. Show them to the user.
    pub warnings: Vec<String>,
}

impl ReadOptions {
    /// Leaves everything to the puzzles' own text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the shape of a box, which is otherwise the squarest, wider than tall.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Adds rules to every puzzle, by names with commas between, such as `diagonal,anti-knight`.
    pub fn with_rules(mut self, names: &str) -> Result<Self, ArenaError> {
        for name in names.split(',').filter(|name| !name.is_empty()) {
            self.rules.extend(name.parse::<NamedRules>().map_err(ArenaError::new)?.0);
        }
        Ok(self)
    }

    /// Says how digits are written: `1-G`, `0-F`, `A-P`, `numbers` or `numbers-from-0`.
    pub fn with_alphabet(self, name: &str) -> Result<Self, ArenaError> {
        Ok(Self { alphabet: Some(name.parse().map_err(ArenaError::new)?), ..self })
    }

    /// Names the column or field that holds the puzzle, which is otherwise told from the names and the content.
    pub fn with_column(self, name: &str) -> Self {
        Self { column: Some(name.into()), ..self }
    }

    /// Refuses every *doubted* puzzle: one beside which something stands that is not understood and may change it.
    /// Otherwise such a puzzle is solved as it was read, and is refused unless it has one solution.
    pub fn strict(self) -> Self {
        Self { on_doubt: OnDoubt::Refuse, ..self }
    }

    /// Accepts every doubted puzzle as it was read, without solving it.
    pub fn lenient(self) -> Self {
        Self { on_doubt: OnDoubt::Accept, ..self }
    }

    /// Sets how long the solving of one doubted puzzle may take, which is otherwise 10 seconds.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { time_to_settle: timeout, ..self }
    }

    /// Reads the puzzles in a file, or in a built-in set named as `@name`. A damaged puzzle is an error.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        collect(Input::set_or_file(path.as_ref()).open(self)?)
    }

    /// Reads the puzzles in a text, which may have any form that a file may have.
    ///
    /// ```
    /// let table = "puzzle,source\n1.3434.221.34321,a book\n";
    /// let puzzles = sudoku_arena::ReadOptions::new().with_rules("anti-king")?.read_text(table)?.puzzles;
    /// assert_eq!(puzzles[0].fields()["source"], "a book");
    /// assert!(!puzzles[0].board().rules().is_classic());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_text(&self, text: &str) -> Result<Reading, ReadError> {
        collect(PuzzleStream::of_text(text, self))
    }

    /// Reads what a user typed, telling a text from a file's name as the command does.
    pub fn read_text_or_file(&self, typed: &str) -> Result<Reading, ReadError> {
        match Input::new(typed) {
            Input::Typed(_) | Input::Stdin => self.read_text(typed),
            input => collect(input.open(self)?),
        }
    }

    /// The rules that these options give a bare grid with `size` rows.
    pub fn rules_of_size(&self, size: usize) -> Result<Rules, ArenaError> {
        self.rules_for(size, None, Vec::new()).map_err(ArenaError::new)
    }
}

fn collect(mut reader: PuzzleStream) -> Result<Reading, ReadError> {
    let cancelled = || ReadError::fatal(None, "the reading was cancelled");
    let entries = reader.by_ref().map(|entry| if cancel::is_requested() { Err(cancelled()) } else { entry });
    Ok(Reading { puzzles: entries.collect::<Result<_, _>>()?, warnings: reader.warnings() })
}

impl Puzzle {
    /// Its board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its name or title, if its file gives one.
    pub fn name(&self) -> Option<&str> {
        self.notes.name()
    }

    /// The other columns or fields beside it, such as `source` and `rating`, as text by name.
    pub fn fields(&self) -> &BTreeMap<String, String> {
        self.notes.fields()
    }

    /// The solution that its file states. Nothing has checked it.
    pub fn stated_solution(&self) -> Option<&[u8]> {
        self.notes.solution()
    }

    /// The number of solutions that its file states.
    pub fn stated_count(&self) -> Option<u64> {
        self.notes.count()
    }

    /// A grid for this puzzle as one line, in the symbols that the puzzle is written in.
    pub fn spell(&self, grid: &[u8]) -> String {
        let mut line = Vec::new();
        format::write_line(&mut line, grid, self.notes.alphabet);
        String::from_utf8_lossy(&line).into_owned()
    }

    /// A drawing of the board with all its clues, as SVG. The digits of `grid`, if there is one, fill the blanks.
    pub fn to_svg(&self, grid: Option<&[u8]>) -> String {
        let filled = |grid: &[u8]| -> Vec<u8> {
            let cells = self.board.givens().iter().enumerate();
            cells.map(|(cell, &given)| if given == 0 { grid.get(cell).copied().unwrap_or(0) } else { given }).collect()
        };
        drawing::svg_with_digits(&self.board, grid.map(filled).as_deref())
    }

    /// One line of puzzle JSON, which holds any board and reads back as this puzzle.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&BoardJson::from(self)).expect("a puzzle has only text for keys")
    }
}

/// A puzzle of which nothing is stated.
impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self::bare(board, 1)
    }
}
