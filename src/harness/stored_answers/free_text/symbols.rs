//! Tells the cells of a grid from the words round it.

use crate::board::{Alphabet, Grid};

/// What an answer to one puzzle is written in: the puzzle's size, and the symbols of its digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symbols {
    pub size: usize,
    pub alphabet: Alphabet,
}

impl Symbols {
    pub(crate) fn cells(self) -> usize {
        self.size * self.size
    }

    /// Appends the cells that a word of letters, digits and blanks stands for, and says whether it is cells at all.
    pub(super) fn read_word(self, word: &str, cells: &mut Vec<u8>) -> bool {
        if self.size > 9
            && word.len() <= 2
            && let Ok(number) = word.parse::<u8>()
        {
            cells.push(number + u8::from(matches!(self.alphabet, Alphabet::FromZero | Alphabet::NumbersFromZero)));
            return true;
        }
        // A word in capitals may be spelled in a large board's symbols, so it must also be as long as some part of one.
        let is_part_of_a_grid = || word.len() == 1 || word.len() > 2 && self.cells().is_multiple_of(word.len());
        let is_cells = word.bytes().all(|symbol| self.digit(symbol).is_some())
            && (!word.bytes().any(|symbol| symbol.is_ascii_alphabetic()) || is_part_of_a_grid());
        if is_cells {
            cells.extend(word.bytes().filter_map(|symbol| self.digit(symbol)));
        }
        is_cells
    }

    /// The grid in a text that has one symbol for each cell and nothing else. It may have blanks.
    pub(super) fn read_line(self, text: &str) -> Option<Grid> {
        if text.len() != self.cells() {
            return None;
        }
        let digit = |symbol: u8| match symbol {
            b'-' | b'*' => Some(0),
            _ => self.digit(symbol.to_ascii_uppercase()).or(symbol.eq_ignore_ascii_case(&b'x').then_some(0)),
        };
        text.bytes().map(digit).collect()
    }

    /// The digit of a symbol, or 0 for a blank. A decimal digit counts even if it is too large for the board.
    fn digit(self, symbol: u8) -> Option<u8> {
        let from_zero = u8::from(matches!(self.alphabet, Alphabet::FromZero | Alphabet::NumbersFromZero));
        let letter = match (symbol, self.alphabet) {
            (b'.' | b'_' | b'?', _) => return Some(0),
            (b'0'..=b'9', _) => return Some(symbol - b'0' + from_zero),
            (b'A'..=b'Z', Alphabet::Letters) => symbol - b'A' + 1,
            (b'A'..=b'Z', _) => symbol - b'A' + 10 + from_zero,
            _ => return None,
        };
        (usize::from(letter) <= self.size).then_some(letter)
    }
}
