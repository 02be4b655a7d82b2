//! The public methods of [`Puzzle`] by which a program builds a benchmark set.

use super::ArenaError;
use crate::board::{Board, Isomorphism};
use crate::format::Puzzle;

impl Puzzle {
    /// Its [canonical form](Board::canonical), with its name and fields, and with its stated solution turned alike.
    pub fn canonical(&self) -> Result<Puzzle, ArenaError> {
        if self.notes.solution().is_none() {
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
        Ok(Self { board, notes })
    }
}
