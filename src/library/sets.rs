//! The public methods of [`Puzzle`] by which a program builds a benchmark set.

use super::ArenaError;
use crate::board::{Board, Isomorphism, Shape};
use crate::format::Puzzle;

impl Puzzle {
    /// Its [canonical form](Board::canonical), with its name and fields, and with its stated solution turned alike.
    pub fn canonical(&self) -> Result<Puzzle, ArenaError> {
        let mut texts = self.name().into_iter().chain(self.fields().values().map(String::as_str));
        if self.notes.solution().is_none() && texts.all(|text| full_grid_in(text, self.board.shape()).is_none()) {
            return Ok(Self { board: self.board.canonical().map_err(ArenaError::new)?, notes: self.notes.clone() });
        }
        let (board, symmetry) = self.board.canonical_with_symmetry().map_err(ArenaError::new)?;
        self.turned(board, &symmetry)
    }

    /// A random isomorph, with its name and fields, and with its stated solution turned alike.
    ///
    /// The seed and the number pick which. `convert --isomorphs` numbers the isomorphs of a file from 0, puzzle by
    /// puzzle. A stated solution that is no grid of the puzzle's size cannot be turned, and is an error.
    ///
    /// ```
    /// let puzzle = &sudoku_arena::ReadOptions::new().read_text("1.3434.221.34321:1234341221434321")?.puzzles[0];
    /// let isomorph = puzzle.isomorph(7, 0)?;
    /// isomorph.board().check(isomorph.stated_solution().unwrap())?;
    /// assert_eq!(isomorph.board().canonical_hash()?, puzzle.board().canonical_hash()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn isomorph(&self, seed: u64, number: u64) -> Result<Puzzle, ArenaError> {
        let symmetry = Isomorphism::numbered(self.board.rules(), seed, number);
        self.turned(symmetry.board(&self.board), &symmetry)
    }

    fn turned(&self, board: Board, symmetry: &Isomorphism) -> Result<Puzzle, ArenaError> {
        let mut notes = self.notes.clone();
        if let Some(solution) = self.notes.solution() {
            if solution.len() != board.shape().cells()
                || solution.iter().any(|&digit| usize::from(digit) > board.size())
            {
                return Err(ArenaError::new("its stated solution is damaged, and cannot be turned with it"));
            }
            notes.set_solution(symmetry.grid(solution));
        }
        // A data set may keep its solutions under any name, such as `label`, and they must stay true.
        let turned_text = |text: &str| Some(with_digits(text, &symmetry.grid(&full_grid_in(text, board.shape())?)));
        if let Some(name) = self.name().and_then(turned_text) {
            notes.set_name(&name);
        }
        for (field, text) in self.fields() {
            if let Some(text) = turned_text(text) {
                notes.set_field(field, &text);
            }
        }
        Ok(Self { board, notes })
    }
}

/// The grid in a text that has a digit from 1 to 9 for each cell, and otherwise only punctuation.
fn full_grid_in(text: &str, shape: Shape) -> Option<Vec<u8>> {
    if text.len() < shape.cells() {
        return None;
    }
    let digit = |symbol: char| symbol.to_digit(10).filter(|&digit| (1..=shape.size()).contains(&(digit as usize)));
    let symbols = text.chars().filter(|symbol| symbol.is_alphanumeric());
    let grid: Vec<u8> = symbols.map(|symbol| Some(digit(symbol)? as u8)).collect::<Option<_>>()?;
    (grid.len() == shape.cells() && shape.size() <= 9).then_some(grid)
}

/// The same text with the digits of another grid.
fn with_digits(text: &str, grid: &[u8]) -> String {
    let mut digits = grid.iter().map(|&digit| char::from(b'0' + digit));
    text.chars().map(|symbol| if symbol.is_ascii_digit() { digits.next().unwrap_or(symbol) } else { symbol }).collect()
}
