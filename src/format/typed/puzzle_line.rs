//! A puzzle that is one word of a line, with a name, a rating, a count or a solution around it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::frame;
use crate::board::Shape;
use crate::format::block::{Ahead, Block};
use crate::format::cells::puzzle_word::{
    LONGEST_ROW, check_not_rounded, count, is_blank, is_cell, is_scientific, looks_like_puzzle,
};
use crate::format::cells::{RawCells, plain_line, regions};
use crate::format::doubt::About;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::field_names::{is_solution_label, is_solution_title};
use crate::format::forms::hodoku;
use crate::format::normalise::without_markup;
use crate::format::{ReadOptions, mentions};

/// From this size on, X is a digit of the letter alphabet and not a blank.
const SIZE_WITH_X: usize = 24;

/// Reads a line that is only the digits and dots of a 9x9 or 6x6 puzzle, or of a 4x4 one below another.
pub(crate) fn read_plain(ahead: &Ahead) -> Option<Block> {
    let line = ahead.written;
    let cells = match line.len() {
        81 if plain_line::is_line(line) => Cells::of_word(line, ahead.options),
        cells @ (16 | 36) if (cells == 36 || ahead.cells_above == Some(16)) && ahead.options.has_usual_digits() => {
            Cells::Digits(plain_line::small_digits_of(line)?)
        }
        _ => return None,
    };
    Some(ahead.line_with(Ok(Draft::new(ahead.text.line, cells, Place::Line { is_solution: false }))))
}

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let line = PuzzleLine::find(ahead.normal(), ahead.cells_above.is_some())?;
    let draft = line.draft(ahead.text.line, ahead.options);
    Some(ahead.line_with(draft.and_then(|draft| line.annotate(ahead.written, draft))))
}

/// A line in which a puzzle, perhaps a damaged one, has been found.
struct PuzzleLine<'a> {
    text: &'a str,
    puzzle: &'a str,
    /// Another word of the same length: the solution, the regions of a jigsaw, or a second puzzle.
    second_word: Option<&'a str>,
    /// Whether yet more words look like cells.
    has_more_cells: bool,
}

impl<'a> PuzzleLine<'a> {
    fn find(text: &'a str, is_among_lines: bool) -> Option<Self> {
        let alone = |puzzle| Some(Self { text: puzzle, puzzle, second_word: None, has_more_cells: false });
        if has_spaces_for_blanks(text) {
            return alone(text);
        }
        let comment = memchr::memchr_iter(b'#', text.as_bytes()).find(|&at| text[..at].ends_with(' '));
        let words = words(&text[..comment.unwrap_or(text.len())]);
        let candidates: SmallVec<[&str; 4]> = words.iter().copied().filter(|word| looks_like_puzzle(word)).collect();
        let long = candidates.iter().find(|word| word.len() > Shape::MAX_SIZE);
        let puzzle = long.or_else(|| candidates.iter().rev().max_by_key(|word| word.len())).copied();

        let scientific = words.iter().position(|word| is_scientific(word)).filter(|&at| at == 0 || !text.contains(' '));
        if let Some(at) = scientific.filter(|_| puzzle.is_none_or(|word| !has_blanks(word))) {
            return alone(words[at]);
        }
        let puzzle = puzzle.filter(|_| !frame::is_divider(text))?;
        let words_of_same_length = || candidates.iter().copied().filter(|word| word.len() == puzzle.len());
        if puzzle.len() <= LONGEST_ROW {
            let is_rows = words.len() == 1 && comment.is_none() || words_of_same_length().count() == puzzle.len();
            let is_digits = puzzle.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let is_damaged = is_digits && (is_among_lines || words[0] == puzzle && words.len() > 1);
            if is_rows || !(RawCells::of_chars(puzzle).fit_a_small_board() || is_damaged) {
                return None;
            }
        }
        let second_word = words_of_same_length().nth(1);
        let long_words =
            candidates.iter().filter(|word| word.len() > LONGEST_ROW || word.len() == puzzle.len()).count();
        Some(Self { text, puzzle, second_word, has_more_cells: long_words > 1 + usize::from(second_word.is_some()) })
    }

    fn draft(&self, line: u64, options: &ReadOptions) -> Result<Draft, Fault> {
        check_not_rounded(self.puzzle)?;
        let draft = |word: &str| Draft::new(line, Cells::of_word(word, options), Place::Line { is_solution: false });
        let solved = |puzzle, solution| Draft { solution: Some(Cells::of_word(solution, options)), ..draft(puzzle) };
        let Some(second_word) = self.second_word else {
            // HoDoKu puts a plus before each digit that the player has placed.
            let has_pluses = self.puzzle.len() > 81 && count(self.puzzle, |byte| byte != b'+') == 81;
            return Ok(if has_pluses { draft(&self.puzzle.replace('+', "")) } else { draft(self.puzzle) });
        };
        if let Some(regions) = regions::mapped(second_word.as_bytes()) {
            return Ok(Draft { rules: vec![regions], ..draft(self.puzzle) });
        }
        let mut draft = match (has_blanks(self.puzzle), has_blanks(second_word)) {
            (true, true) => return Err(Fault::TwoPuzzles),
            (false, true) => solved(second_word, self.puzzle),
            _ => solved(self.puzzle, second_word),
        };
        draft.doubt_its_solution();
        Ok(draft)
    }

    /// Takes the count or the deleted candidates from after a colon, and the name from whatever else the line holds.
    fn annotate(&self, written: &str, mut draft: Draft) -> Result<Draft, Fault> {
        // A name keeps its curly quotes and dashes, unless the cells themselves had to be normalised.
        let is_unchanged = self.text.len() == self.puzzle.len() || written == self.text;
        let unmarked = (!is_unchanged).then(|| without_markup(written.trim_start_matches("> ").into()));
        let parts = unmarked.as_deref().and_then(|text| text.split_once(self.puzzle));
        let (before, mut after) = parts.unwrap_or_else(|| around(self.text, self.puzzle));
        let comment = after.contains(" # ").then(|| written.split_once(" # ")).flatten().map(|(_, comment)| comment);
        if let Some(rest) = after.strip_prefix(':').filter(|_| before.is_empty()) {
            after = self.read_after_colon(rest, &mut draft)?;
        }
        let (middle, end) =
            self.second_word.and_then(|second_word| after.split_once(second_word)).unwrap_or(("", after));
        let end = comment.filter(|_| end.trim_start().starts_with("# ")).map_or_else(|| name_in(end), Cow::from);
        let parts: SmallVec<[Cow<str>; 3]> =
            [name_in(before), name_in(middle), end].into_iter().filter(|part| !part.is_empty()).collect();
        if !parts.is_empty() {
            let label = parts.join(" ");
            draft.doubts.extend(mentions::in_label(&label, draft.notes.line));
            draft.notes.set_label(&label);
            let is_solution = is_solution_title(before) || draft.notes.name().is_some_and(is_solution_label);
            draft.place = Place::Line { is_solution };
        }
        if self.has_more_cells {
            draft.doubt(About::Numbers);
        }
        Ok(draft)
    }

    /// Reads `872`, a count, or `818 922`, which are deleted candidates. It gives the rest of the text.
    fn read_after_colon<'t>(&self, text: &'t str, draft: &mut Draft) -> Result<&'t str, Fault> {
        let field = text.split([':', '#']).next().unwrap_or_default();
        let is_candidate = |word: &str| word.len() == 3 && word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        let candidates = field.split_whitespace().take_while(|word| is_candidate(word)).count();
        // One number of three digits is a count, unless placed digits show that this is a position of HoDoKu.
        let is_list = candidates > 1 || candidates == 1 && self.puzzle.contains('+');
        if is_list && candidates == field.split_whitespace().count() && draft.cells.len() == 81 {
            draft.marks = Some(hodoku::marks_without(field)?);
            return Ok(&text[field.trim_end().len()..]);
        } else if is_list {
            draft.doubt(About::Numbers);
        }
        let word = text.split([':', ' ', '\t']).next().unwrap_or_default();
        let Some(count) = word.parse().ok().filter(|_| Some(word) != self.second_word) else { return Ok(text) };
        draft.notes.set_count(count);
        Ok(&text[word.len()..])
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
