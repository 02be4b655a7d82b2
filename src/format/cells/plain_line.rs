//! Reads the commonest form of all without any guessing: a line of 81 digits and dots.
//!
//! The loops over a line have no branch, so that they compile to a few vector instructions.

use super::regions;
use crate::board::Grid;

/// How many digits of a number survive in floating point. A spreadsheet shows fifteen of them.
pub(super) const MOST_DIGITS_KEPT: usize = 17;

/// Whether text is 81 digits and dots. With both 0 and dots but no 9, the digits might be 0 to 8, so that is not plain.
#[inline]
fn is_plain(text: &[u8; 81]) -> bool {
    let has = |wanted: u8| text.iter().fold(false, |has, &byte| has | (byte == wanted));
    let is_clean = text.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')));
    is_clean && (has(b'9') || !(has(b'0') && has(b'.')))
}

/// Whether a line is a puzzle beyond doubt. One that ends in many zeros may have been rounded by a spreadsheet.
#[inline]
fn is_puzzle_line(text: &[u8; 81]) -> bool {
    let may_be_rounded = text[MOST_DIGITS_KEPT..].iter().fold(true, |zeros, &byte| zeros & (byte == b'0'));
    is_plain(text) & !may_be_rounded & !regions::may_be_labels(text, b'0')
}

/// How many plain puzzle lines start the text, up to `most`, and how many bytes each takes with its line end.
///
/// They are found by their length, with no search for line ends.
#[inline]
pub(crate) fn puzzle_lines(text: &[u8], most: usize) -> (usize, usize) {
    let (stride, first_end) = if text.get(81) == Some(&b'\r') { (83, b'\r') } else { (82, b'\n') };
    let is_next = |line: &&[u8]| line[81] == first_end && line[stride - 1] == b'\n' && is_puzzle_line(cells_of(line));
    (text.chunks_exact(stride).take(most).take_while(is_next).count(), stride)
}

#[inline]
pub(crate) fn cells_of(line: &[u8]) -> &[u8; 81] {
    line.first_chunk().expect("a plain line starts with its cells")
}

/// Whether a line without its line end is a plain puzzle beyond doubt.
pub(crate) fn is_line(line: &str) -> bool {
    line.as_bytes().try_into().is_ok_and(is_puzzle_line)
}

/// The digits of plain text. A dot comes before `0` in ASCII, so the subtraction takes it to 0.
#[inline]
pub(crate) fn digits(text: &[u8; 81]) -> [u8; 81] {
    std::array::from_fn(|cell| text[cell].saturating_sub(b'0'))
}

/// The digits of text, if it is plain.
pub(crate) fn digits_of(text: impl AsRef<[u8]>) -> Option<[u8; 81]> {
    <&[u8; 81]>::try_from(text.as_ref()).ok().filter(|text| is_plain(text)).map(digits)
}

/// The digits of a small board, if the text has only those and either dots or zeros.
pub(crate) fn small_digits_of(text: &str) -> Option<Grid> {
    let highest = b'0' + text.len().isqrt() as u8;
    let is_written_with =
        |blank: u8| text.bytes().fold(true, |all, byte| all & ((byte == blank) | (b'1'..=highest).contains(&byte)));
    (is_written_with(b'.') || is_written_with(b'0'))
        .then(|| text.bytes().map(|byte| byte.saturating_sub(b'0')).collect())
}
