//! The lines of HoDoKu's library: `:technique:digits:cells:deleted candidates:eliminations:placements:extra`.
//!
//! A plus marks a digit that the player has placed, which is taken as a given. The deleted candidates are part of the
//! position. The fields after them describe the next step, and do not change the board.

use crate::board::{Board, Digits};
use crate::format::cells::{RawCells, RawPuzzle};
use crate::format::error::quoted;
use crate::format::{Puzzle, ReadOptions};

/// Whether a line has this form. A technique's code starts with four digits.
pub(crate) fn is_hodoku_line(line: &str) -> bool {
    let code = line.strip_prefix(':').unwrap_or_default().bytes().take(4);
    code.filter(u8::is_ascii_digit).count() == 4 && line.split(':').nth(3).is_some()
}

/// The puzzle, if the line has this form. What stands around its cells is its name.
pub(crate) fn read(number: u64, line: &str, options: &ReadOptions) -> Option<Result<Puzzle, String>> {
    // A forum post may have a few words before it.
    let mut colons = memchr::memchr_iter(b':', line.as_bytes()).take(3);
    let start = colons.find(|&at| (at == 0 || line[..at].ends_with(' ')) && is_hodoku_line(&line[at..]))?;
    let (words, line) = line.split_at(start);
    let fields: Vec<&str> = line.splitn(5, ':').collect();
    if !words.is_empty() && fields[3].len() < 81 {
        return None;
    }
    let (cells, after) = (fields[3], fields.get(4).copied().unwrap_or_default());
    Some(RawPuzzle::new(number, RawCells::of_chars(&cells.replace('+', ""))).decode(options).and_then(|mut puzzle| {
        puzzle.board = without_candidates(puzzle.board, after.split(':').next().unwrap_or_default())?;
        puzzle
            .notes
            .set_name(&[words, &fields[..3].join(":"), after].map(|part| part.trim_matches([':', ' '])).join(" "));
        Ok(puzzle)
    }))
}

/// Removes candidates that are written as a digit, a row and a column: `436` is the 4 of r3c6.
fn without_candidates(board: Board, deleted: &str) -> Result<Board, String> {
    let mut marks = vec![board.digits(); board.givens().len()];
    for candidate in deleted.split_whitespace() {
        let (&[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'], 9) = (candidate.as_bytes(), board.size())
        else {
            return Err(format!("the deleted candidate {} is not a digit, a row and a column", quoted(candidate)));
        };
        marks[usize::from(row - b'1') * 9 + usize::from(column - b'1')] -= Digits::only(digit - b'0');
    }
    board.with_marks(marks).map_err(|error| error.to_string())
}
