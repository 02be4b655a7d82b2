//! The sections of a `.sdk` file, of which only `[Puzzle]` holds the puzzle.

use crate::format::normalise::unpadded;

/// The sections of a saved game. These are skipped even before `[Puzzle]`, where other headings are ignored.
const SAVED_GAME: [&str; 6] = ["state", "pencilmarks", "pencilmarkcolours", "colours", "colors", "solution"];
/// A shorter word in brackets is a cell or a remark.
const SHORTEST_NAME: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Section {
    #[default]
    None,
    Puzzle,
    /// A saved game's state, marks or colours, which look like puzzles and are not.
    Other,
}

impl Section {
    /// Moves on to the section that a line heads, and tells whether it heads one.
    pub(crate) fn read_heading(&mut self, line: &str) -> bool {
        let Some(name) = unpadded(line).strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else { return false };
        if name.len() < SHORTEST_NAME || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return false;
        }
        let name = name.to_ascii_lowercase();
        *self = match *self {
            _ if name == "puzzle" => Self::Puzzle,
            Self::None if !SAVED_GAME.contains(&&*name) => Self::None,
            _ => Self::Other,
        };
        true
    }
}
