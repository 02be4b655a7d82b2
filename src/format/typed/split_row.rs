//! Cuts a line into cells, at whatever stands between them.

use std::borrow::Cow;

use super::frame::{self, tokens};
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol};
use crate::format::records::csv;

/// The longest label before a row's colon, as in `  Row 16:`.
const LONGEST_ROW_LABEL: usize = 12;
/// Fewer letters than this may be a cell, or the label of a row.
const SHORTEST_WORD: usize = 3;
/// The cells of the whole puzzles that are no longer than a row of the largest board: 4x4 and 6x6.
const SMALL_PUZZLES: [usize; 2] = [16, 36];

/// The cells of a line, and the number of equal boxes between its bars. That number is 0 if no bars mark equal boxes.
pub(super) fn cells(text: &str) -> (RawCells, usize) {
    match delimited(text) {
        Some(cells) => (cells, 0),
        None if text.contains(['|', '!']) || text.contains(" : ") => frame::cells(text),
        None if has_spaces_for_blanks(text) => (RawCells::of_chars(text), 0),
        None => (RawCells::of_tokens(&tokens(text)), 0),
    }
}

/// The part of a line that holds cells, and any remark after it.
pub(super) fn remark(text: &str) -> (String, Option<String>) {
    let (text, comment) = [" #", " //", " <-"].iter().find_map(|sign| text.split_once(sign)).unwrap_or((text, ""));
    // YAML puts a dash before each row of a list.
    let is_one_word = |row: &&str| row.len() >= Shape::MIN_SIZE && !row.trim_end().contains(' ');
    let text = text.trim_start().strip_prefix("- ").filter(is_one_word).unwrap_or(text);
    let text = in_string(text).unwrap_or(text);
    let is_row_label =
        |label: &str| label.trim_start().to_lowercase().starts_with("row") && label.len() <= LONGEST_ROW_LABEL;
    let text =
        without_brackets(text.split_once(':').filter(|(label, _)| is_row_label(label)).map_or(text, |(_, row)| row));
    let (cells, words) = without_words(&text).unwrap_or((&text, ""));
    (cells.into(), [words, comment].map(str::trim).into_iter().find(|text| !text.is_empty()).map(String::from))
}

/// The row in the first or last line of a program's string, as in `puzzle = ("53..7...."` and `"....8..79")`.
fn in_string(text: &str) -> Option<&str> {
    let (before, rest) = text.split_once('"')?;
    let rest = rest.trim_start_matches('"');
    let (inside, after) = rest.split_once('"').unwrap_or((rest, ""));
    let opens = before.trim_end_matches([' ', '(']).ends_with(" =");
    let closes = before.trim().is_empty() && after.starts_with(')');
    ((opens || closes) && after.chars().all(|c| "\")+;\\ ".contains(c))).then_some(inside)
}

/// The inside of `row = [5, 3, 0, ...],`, or the line with `[5][3][ ]` turned into bars.
fn without_brackets(text: &str) -> Cow<'_, str> {
    let trimmed = text.trim();
    if trimmed.matches('[').count() >= 2 && trimmed.starts_with('[') && trimmed.ends_with(']') {
        return trimmed.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|").into();
    }
    let inside = |open: char, close: char| {
        let (before, rest) = trimmed.split_once(open)?;
        let (inside, after) = rest.split_once(close)?;
        let goes_on = after.contains(|c: char| c == open || c.is_ascii_digit());
        let is_list = tokens(inside).len() >= Shape::MIN_SIZE && !goes_on && (open != '(' || before.is_empty());
        is_list.then_some(inside)
    };
    (inside('[', ']').or_else(|| inside('{', '}')).or_else(|| inside('(', ')'))).unwrap_or(text).into()
}

/// Splits off the words around a whole puzzle's cells, or after a frame: `Puzzle: 0 0 3 ... multiple`.
fn without_words(text: &str) -> Option<(&str, &str)> {
    let labelled = text.split_once(": ").filter(|(label, _)| label.split(' ').any(is_word)).map(|(_, rest)| rest);
    let text = labelled.unwrap_or(text);
    let word = text.split([' ', ',', ';', '\t']).find(|token| is_word(token));
    let (cells, words) = text.split_at(word.and_then(|word| text.find(word)).or(labelled.map(str::len))?);
    let is_framed = cells.trim().starts_with('|') && cells.trim().ends_with('|') && !words.contains('|');
    let count = RawCells::of_tokens(&tokens(cells)).len();
    let is_whole = count >= Shape::MAX_SIZE || SMALL_PUZZLES.contains(&count);
    (is_framed || is_whole).then_some((cells.trim_end_matches([',', ';', '\t']), words))
}

fn is_word(token: &str) -> bool {
    token.len() >= SHORTEST_WORD
        && token.trim_end_matches(':').chars().all(char::is_alphabetic)
        && token.chars().any(char::is_lowercase)
        && matches!(Symbol::of_token(token), Symbol::Stray(_))
}

/// The cells of a line of comma-, semicolon- or tab-separated values, in which an empty field is a blank.
fn delimited(text: &str) -> Option<RawCells> {
    // Unpaired quotes, as in the last line of a program's string, would stop the CSV parser. Such a line is parsed
    // again without its quotes.
    let unquoted = text.replace('"', "");
    let fields_of = |text| csv::fields(text, csv::delimiter(text)?);
    let written = fields_of(text).or_else(|| fields_of(&unquoted).filter(|_| text.matches('"').count() % 2 == 1))?;
    let fields: Vec<&str> = written.iter().map(|field| csv::unquoted(field)).filter(|&field| field != "|").collect();
    let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    if let [field] = filled[..]
        && field.len() >= Shape::MIN_SIZE
    {
        // A spreadsheet has padded a line of text with empty fields.
        return Some(cells(&field.replace([',', ';', '\t'], " ")).0);
    } else if fields.len() < Shape::MIN_SIZE || filled.iter().any(|field| field.contains([' ', '|'])) {
        return None;
    }
    // Where blanks are written out, empty fields at the ends are margins.
    let first = fields.iter().position(|field| !field.is_empty()).unwrap_or(0);
    let has_no_empty_field_inside = fields[first..first + filled.len()] == filled;
    let has_blanks = filled.iter().any(|field| Symbol::of_token(field).is_blank());
    Some(RawCells::of_tokens(if has_no_empty_field_inside && has_blanks { &filled } else { &fields }))
}

/// Whether the line is nine digits and spaces, and not a padded row of a 4x4 grid.
fn has_spaces_for_blanks(text: &str) -> bool {
    let is_small_row =
        || tokens(text).len() == 4 && text.trim().len() == "1 2 3 4".len() && text.bytes().all(|byte| byte <= b'4');
    text.len() == 9 && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' ')) && !is_small_row()
}
