//! Tells whether one word of a line, or one field of a table, is a puzzle: whole, damaged, or ruined by a spreadsheet.

use super::plain_line::MOST_DIGITS_KEPT;
use super::{RawCells, is_square};
use crate::board::Shape;
use crate::format::fault::Fault;

/// A shorter word is not taken even for a damaged puzzle. The smallest whole one has sixteen cells.
pub(crate) const SHORTEST_PUZZLE: usize = 12;
/// A word this short may be one row of a grid, since an alphabet has no more symbols.
pub(crate) const LONGEST_ROW: usize = 35;
/// A word with fewer digits than this before a run of zeros was probably typed to try a solver, and not rounded.
const FEWEST_DIGITS_KEPT: usize = 10;

/// How many bytes pass a test. A sum, unlike a filter, vectorises.
pub(crate) fn count(word: &str, test: impl Fn(u8) -> bool) -> usize {
    word.bytes().map(|byte| u32::from(test(byte))).sum::<u32>() as usize
}

/// Whether a byte is a sign for a blank, other than 0. Setting bit 0x20 turns `X` into `x`.
pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b'.') | (byte == b'_') | (byte == b'-') | (byte == b'*') | (byte == b'?') | (byte | 0x20 == b'x')
}

pub(crate) fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | is_blank(byte)
}

pub(crate) fn is_dashes(word: &str) -> bool {
    word.bytes().all(|byte| b"-_*+".contains(&byte))
}

/// Whether a word is a puzzle, whole or damaged, rather than a hash, a date, a decimal or a line of dashes.
pub(crate) fn looks_like_puzzle(word: &str) -> bool {
    let length = word.len();
    if length < SHORTEST_PUZZLE || is_dashes(word) || length <= LONGEST_ROW && is_decimal(word) {
        return false;
    }
    let is_mostly_cells = count(word, is_cell) * 10 >= length * 9;
    let is_large_board = || {
        let is_a_quarter_blank = count(word, |byte| is_blank(byte) | (byte == b'0')) * 4 >= length;
        length > Shape::MAX_SIZE && (is_square(length) || is_a_quarter_blank) && !word.contains(['/', '%'])
    };
    let is_a_third_dots = || length > LONGEST_ROW && count(word, |byte| byte == b'.') * 3 >= length;
    let is_in_letters = || {
        let is_letter = |byte: u8| (b'A'..b'A' + length.isqrt() as u8).contains(&byte);
        [36, 64].contains(&length) && word.bytes().all(|byte| byte == b'.' || is_letter(byte))
    };
    is_mostly_cells || is_large_board() || is_a_third_dots() || is_in_letters()
}

fn is_decimal(word: &str) -> bool {
    count(word, |byte| byte == b'.') == 1
        && word.parse::<f64>().is_ok()
        && !RawCells::of_chars(word).fit_a_small_board()
}

/// Whether a word is a number such as `4.3E+78`, with as many digits as a puzzle has cells.
pub(crate) fn is_scientific(word: &str) -> bool {
    word.split_once('+').is_some_and(|(mantissa, exponent)| {
        mantissa.strip_suffix(['e', 'E']).is_some_and(|mantissa| mantissa.replace(',', ".").parse::<f64>().is_ok())
            && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 10)
    })
}

/// Refuses a puzzle that a spreadsheet has taken for a number. A spreadsheet keeps only fifteen digits of a number.
pub(crate) fn check_not_rounded(field: &str) -> Result<(), Fault> {
    let kept = field.trim_end_matches('0');
    let is_rounded = field.len() > Shape::MAX_SIZE
        && (FEWEST_DIGITS_KEPT..=MOST_DIGITS_KEPT).contains(&kept.len())
        && !field.starts_with('0')
        && kept.bytes().all(|byte| byte.is_ascii_digit())
        && count(kept, |byte| byte != b'0') > 2;
    match (is_scientific(field), is_rounded) {
        (true, _) => Err(Fault::TurnedIntoNumber(field.into())),
        (_, true) => Err(Fault::Rounded(kept.into())),
        _ => Ok(()),
    }
}
