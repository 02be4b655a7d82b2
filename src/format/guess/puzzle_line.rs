//! A puzzle that is one word of a line, with a name, a rating, a count or a solution around it.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::cells::puzzle_word::{
    LONGEST_ROW, check_not_rounded, count, is_blank, is_cell, is_dashes, is_scientific, looks_like_puzzle,
};
use crate::format::cells::{RawCells, RawPuzzle, regions};
use crate::format::collector::Collector;
use crate::format::field_names::{is_solution_label, is_solution_title};
use crate::format::normalise::without_markup;

/// A word that is this close in length to the puzzles above it is a damaged one, whatever it holds.
const MOST_CELLS_LOST: usize = 2;
/// From this size on, X is a digit of the letter alphabet and not a blank.
const SIZE_WITH_X: usize = 24;

/// A line in which a puzzle, perhaps a damaged one, has been found.
pub(super) struct PuzzleLine<'a> {
    text: &'a str,
    puzzle: &'a str,
    /// Another word of the same length: the solution, the regions of a jigsaw, or a second puzzle.
    second_word: Option<&'a str>,
}

impl<'a> PuzzleLine<'a> {
    /// Looks for a puzzle. While `in_grid`, sixteen cells are a row of that grid and not a 4x4 puzzle.
    pub(super) fn find(text: &'a str, in_grid: bool, collector: &Collector) -> Option<Self> {
        let alone = |puzzle| Some(Self { text: puzzle, puzzle, second_word: None });
        if has_spaces_for_blanks(text) {
            return alone(text);
        }
        let comment = memchr::memchr_iter(b'#', text.as_bytes()).find(|&at| text[..at].ends_with(' '));
        let words = words(&text[..comment.unwrap_or(text.len())]);
        let before = collector.last_line.map(|last| last.cells);
        let like_those_before = |word: &str| {
            before.is_some_and(|cells| cells > Shape::MAX_SIZE && word.len().abs_diff(cells) <= MOST_CELLS_LOST)
        };
        let is_candidate = |word: &&str| looks_like_puzzle(word) || like_those_before(word) && !is_dashes(word);
        let candidates: SmallVec<[&str; 4]> = words.iter().copied().filter(is_candidate).collect();
        let long = candidates.iter().find(|word| word.len() > Shape::MAX_SIZE);
        let puzzle = long.or_else(|| candidates.iter().rev().max_by_key(|word| word.len())).copied();

        let scientific = words.iter().position(|word| is_scientific(word)).filter(|&at| at == 0 || !text.contains(' '));
        if let Some(at) = scientific.filter(|_| puzzle.is_none_or(|word| !has_blanks(word))) {
            return alone(words[at]);
        }
        let puzzle = puzzle?;
        let words_of_same_length = || candidates.iter().copied().filter(|word| word.len() == puzzle.len());
        if puzzle.len() <= LONGEST_ROW {
            let is_rows =
                words.len() == 1 && comment.is_none() || words_of_same_length().count() == puzzle.len() || in_grid;
            let is_digits = puzzle.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let is_damaged = is_digits && (before.is_some() || words[0] == puzzle && words.len() > 1);
            if is_rows || !(RawCells::of_chars(puzzle).fit_a_small_board() || is_damaged) {
                return None;
            }
        }
        Some(Self { text, puzzle, second_word: words_of_same_length().nth(1) })
    }

    /// Queues the puzzle. `written` is the line before it was normalised, and `is_solution` says that its title calls
    /// it a solution.
    pub(super) fn read(self, number: u64, written: &str, is_solution: bool, collector: &mut Collector) {
        if let Err(cause) = check_not_rounded(self.puzzle) {
            return collector.push_line(number, 81, Err(cause), false);
        }
        let result = self.decode(number, collector).map(|mut puzzle| {
            self.annotate(written, &mut puzzle);
            puzzle
        });
        let is_labelled = is_solution_title(around(self.text, self.puzzle).0)
            || result.as_ref().is_ok_and(|puzzle| puzzle.notes.name().is_some_and(is_solution_label));
        collector.push_line(number, self.puzzle.chars().count(), result, is_solution || is_labelled);
    }

    fn decode(&self, number: u64, collector: &mut Collector) -> Result<Puzzle, String> {
        let raw_puzzle = |word: &str| RawPuzzle::new(number, RawCells::of_chars(word));
        let Some(second_word) = self.second_word else {
            // HoDoKu puts a plus before each digit that the player has placed.
            return match count(self.puzzle, |byte| byte != b'+') {
                81 if self.puzzle.len() > 81 => collector.decode(raw_puzzle(&self.puzzle.replace('+', ""))),
                _ if count(self.puzzle, is_cell) == self.puzzle.len() => {
                    collector.decode_text(number, self.puzzle, None)
                }
                _ => collector.decode(raw_puzzle(self.puzzle)),
            };
        };
        if let Some(regions) = regions::mapped(second_word.as_bytes()) {
            return collector.decode(RawPuzzle { rules: vec![regions], ..raw_puzzle(self.puzzle) });
        }
        match (has_blanks(self.puzzle), has_blanks(second_word)) {
            (true, true) => {
                Err("this line holds two puzzles; give each a line, or name the columns in a header".into())
            }
            (false, true) => collector.decode_text(number, second_word, Some(self.puzzle)),
            _ => collector.decode_text(number, self.puzzle, Some(second_word)),
        }
    }

    /// Takes the count from `puzzle:count`, and the name from whatever else the line holds.
    fn annotate(&self, written: &str, puzzle: &mut Puzzle) {
        // A name keeps its curly quotes and dashes, unless the cells themselves had to be normalised.
        let is_unchanged = self.text.len() == self.puzzle.len() || written == self.text;
        let unmarked = (!is_unchanged).then(|| without_markup(written.trim_start_matches("> ").into()));
        let parts = unmarked.as_deref().and_then(|text| text.split_once(self.puzzle));
        let (before, mut after) = parts.unwrap_or_else(|| around(self.text, self.puzzle));
        let comment = written.split_once(" # ").map(|(_, comment)| comment).filter(|_| after.contains(" # "));
        if let Some(rest) = after.strip_prefix(':').filter(|_| before.is_empty()) {
            let count = rest.split([':', ' ', '\t']).next().unwrap_or_default();
            if let Some(value) = count.parse().ok().filter(|_| Some(count) != self.second_word) {
                puzzle.notes.set_count(value);
                after = &rest[count.len()..];
            }
        }
        let (middle, end) =
            self.second_word.and_then(|second_word| after.split_once(second_word)).unwrap_or(("", after));
        let end = comment.filter(|_| end.trim_start().starts_with("# ")).map_or_else(|| name_in(end), Cow::from);
        let parts: SmallVec<[Cow<str>; 3]> =
            [name_in(before), name_in(middle), end].into_iter().filter(|part| !part.is_empty()).collect();
        if !parts.is_empty() {
            puzzle.notes.set_label(&parts.join(" "));
        }
    }
}

/// Some words beside a puzzle, without the delimiters around them or the quotes of a CSV field.
fn name_in(part: &str) -> Cow<'_, str> {
    let field = part.trim_matches([' ', '\t', ',', ';']);
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains("\"\"") && !inside.replace("\"\"", "").contains('"') => {
            inside.replace("\"\"", "\"").into()
        }
        _ => part.trim_matches([' ', '\t', ',', ';', ':', '|', '"', '\'', '#', '=', '“', '”', '‘', '’']).into(),
    }
}

/// The text before and after `part`, which is a slice of it. Comparing addresses spares a search.
fn around<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.split_at_checked(start)
        .and_then(|(before, rest)| Some((before, rest.get(part.len()..)?)))
        .unwrap_or(("", text))
}

/// The words of a line. Punctuation ends a word, except in a field of 81 characters with at least 80 cells. There it is
/// kept, so that the error can name the stray character.
fn words(text: &str) -> SmallVec<[&str; 8]> {
    let mut words = SmallVec::new();
    let mut start = 0;
    let delimiter = if text.contains('\t') { b'\t' } else { b';' };
    for end in memchr::memchr3_iter(b' ', b',', delimiter, text.as_bytes()).chain([text.len()]) {
        let field = &text[start..end];
        if field.len() == 81 && count(field, is_cell) >= 80 {
            words.push(field);
        } else {
            words.extend(field.split(is_punctuation).filter(|word| !word.is_empty()));
        }
        start = end + 1;
    }
    words
}

fn is_punctuation(c: char) -> bool {
    matches!(c, ':'..='>' | '&'..=')' | '|' | '"' | '#' | '/' | '[' | ']' | '{' | '}')
}

/// Whether a word has blanks. A finished 0-F grid has one zero in each row, so above 9x9 only further zeros count as
/// blanks.
fn has_blanks(word: &str) -> bool {
    let (size, zeros) = (word.len().isqrt(), count(word, |byte| byte == b'0'));
    let signs = count(word, |byte| is_blank(byte) & ((size < SIZE_WITH_X) | (byte | 0x20 != b'x')));
    signs > 0 || zeros > if size > 9 { size } else { 0 }
}

/// Whether the line is 81 digits and spaces, and not a padded row of nine runs of candidates.
fn has_spaces_for_blanks(text: &str) -> bool {
    let is_padded_row = || {
        let ascends = |token: &str| token.bytes().is_sorted();
        let tokens: Vec<&str> = text.split_whitespace().collect();
        tokens.len() == 9 && tokens.iter().all(|token| ascends(token)) || tokens.is_empty()
    };
    text.len() == 81
        && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
        && text.contains("  ")
        && !is_padded_row()
}
