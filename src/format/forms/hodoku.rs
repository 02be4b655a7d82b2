//! The lines of HoDoKu's library: `:technique:digits:cells:deleted candidates:eliminations:placements:extra`.
//!
//! A plus marks a digit that the player has placed, which is taken as a given. The deleted candidates are part of the
//! position. The fields after them describe the next step, and do not change the board.

use crate::board::Digits;
use crate::format::block::{Ahead, Block};
use crate::format::cells::RawCells;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::mentions;

/// What stands around the cells is the puzzle's name.
pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    // A forum post may have a few words before it.
    let line = ahead.before_comment();
    let mut colons = memchr::memchr_iter(b':', line.as_bytes()).take(3);
    let start = colons.find(|&at| (at == 0 || line[..at].ends_with(' ')) && starts_with_a_technique(&line[at..]))?;
    let (words, line) = line.split_at(start);
    let fields: Vec<&str> = line.splitn(5, ':').collect();
    let cells = fields.get(3).filter(|cells| words.is_empty() || cells.len() >= 81)?.replace('+', "");
    let after = fields.get(4).copied().unwrap_or_default();
    let mut draft = Draft::new(ahead.text.line, Cells::Written(RawCells::of_chars(&cells)), Place::Field);
    draft.notes.set_name(&[words, &fields[..3].join(":"), after].map(|part| part.trim_matches([':', ' '])).join(" "));
    draft.doubts = mentions::in_words(ahead.written, ahead.text.line);
    let marks = marks_without(after.split(':').next().unwrap_or_default());
    Some(ahead.line_with(marks.map(|marks| Draft { marks: Some(marks).filter(|_| cells.len() == 81), ..draft })))
}

/// A technique's code starts with four digits.
fn starts_with_a_technique(line: &str) -> bool {
    line.bytes().skip(1).take(4).filter(u8::is_ascii_digit).count() == 4
}

/// The marks of a 9x9 board without some candidates, each a digit, a row and a column: `436` is the 4 of r3c6.
pub(crate) fn marks_without(deleted: &str) -> Result<Vec<Digits>, Fault> {
    let mut marks = vec![Digits::up_to(9); 81];
    for candidate in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = candidate.as_bytes() else {
            return Err(Fault::expected(candidate, "a deleted candidate, which is a digit, a row and a column"));
        };
        marks[usize::from(row - b'1') * 9 + usize::from(column - b'1')] -= Digits::only(digit - b'0');
    }
    Ok(marks)
}
