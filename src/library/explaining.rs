//! The public methods of [`Puzzle`] that explain it in its own alphabet.

use std::time::Duration;

use crate::format::Puzzle;
use crate::logic::Explanation;

impl Puzzle {
    /// The same as [`explain`](crate::explain), with each digit written as the puzzle's file writes it.
    pub fn explain(&self, timeout: Option<Duration>) -> Explanation {
        Explanation::new(&self.board, self.notes.alphabet, timeout, usize::MAX)
    }

    /// The same as [`hint`](crate::hint), with each digit written as the puzzle's file writes it.
    pub fn hint(&self, timeout: Option<Duration>) -> Explanation {
        Explanation::new(&self.board, self.notes.alphabet, timeout, 1)
    }
}
