//! A puzzle that is one word of a line, with a name, a rating, a count or a solution around it.

use smallvec::SmallVec;

use crate::format::Puzzle;
use crate::format::decode::{Draft, MOST_DIGITS_KEPT};
use crate::format::error::quoted;
use crate::format::found::Found;
use crate::format::regions;
use crate::format::symbol::Cells;

/// A word this short may be one row of a grid, since an alphabet has no more symbols.
const LONGEST_ROW: usize = 35;

/// A line in which a puzzle, perhaps a damaged one, has been found.
pub(crate) struct Line<'a> {
    text: &'a str,
    puzzle: &'a str,
    /// Another word of the same length: the solution, the regions of a jigsaw, or a second puzzle.
    twin: Option<&'a str>,
}

impl<'a> Line<'a> {
    /// Looks for a puzzle. While `in_grid`, sixteen cells are a row of that grid and not a 4x4 puzzle.
    pub(crate) fn find(text: &'a str, in_grid: bool, found: &Found) -> Option<Self> {
        let alone = |puzzle| Some(Self { text: puzzle, puzzle, twin: None });
        if has_spaces_for_blanks(text) {
            return alone(text);
        }
        let comment = memchr::memchr_iter(b'#', text.as_bytes()).find(|&at| text[..at].ends_with(' '));
        let words = words(&text[..comment.unwrap_or(text.len())]);
        let before = found.last_line.map(|last| last.cells);
        let like_those_before = |word: &str| before.is_some_and(|cells| cells > 64 && word.len().abs_diff(cells) <= 2);
        let is_candidate = |word: &&str| looks_like_puzzle(word) || like_those_before(word) && !is_dashes(word);
        let candidates: SmallVec<[&str; 4]> = words.iter().copied().filter(is_candidate).collect();
        let long = candidates.iter().find(|word| word.len() > 64);
        let puzzle = long.or_else(|| candidates.iter().rev().max_by_key(|word| word.len())).copied();

        let mangled = words.iter().position(|word| is_scientific(word)).filter(|&at| at == 0 || !text.contains(' '));
        if let Some(at) = mangled.filter(|_| puzzle.is_none_or(|word| !has_blanks(word))) {
            return alone(words[at]);
        }
        let puzzle = puzzle?;
        let twins = || candidates.iter().copied().filter(|word| word.len() == puzzle.len());
        if puzzle.len() <= LONGEST_ROW {
            let is_rows = words.len() == 1 && comment.is_none() || twins().count() == puzzle.len() || in_grid;
            let is_digits = puzzle.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let is_damaged = is_digits && (before.is_some() || words[0] == puzzle && words.len() > 1);
            if is_rows || !(Cells::of_chars(puzzle).fit_a_small_board() || is_damaged) {
                return None;
            }
        }
        Some(Self { text, puzzle, twin: twins().nth(1) })
    }

    pub(crate) fn read(self, number: u64, found: &mut Found) {
        if let Err(cause) = check_not_rounded(self.puzzle) {
            return found.push_line(number, 81, Err(cause));
        }
        let result = self.decode(number, found).map(|mut puzzle| {
            self.annotate(&mut puzzle);
            puzzle
        });
        found.push_line(number, self.puzzle.chars().count(), result);
    }

    fn decode(&self, number: u64, found: &mut Found) -> Result<Puzzle, String> {
        let draft = |word: &str| Draft::new(number, Cells::of_chars(word));
        let Some(twin) = self.twin else {
            // HoDoKu puts a plus before each digit that the player has placed.
            return match count(self.puzzle, |byte| byte != b'+') {
                81 if self.puzzle.len() > 81 => found.decode(draft(&self.puzzle.replace('+', ""))),
                _ if count(self.puzzle, is_cell) == self.puzzle.len() => found.decode_text(number, self.puzzle, None),
                _ => found.decode(draft(self.puzzle)),
            };
        };
        if let Some(regions) = regions::mapped(twin.as_bytes()) {
            return found.decode(Draft { rules: vec![regions], ..draft(self.puzzle) });
        }
        match (has_blanks(self.puzzle), has_blanks(twin)) {
            (true, true) => {
                Err("this line holds two puzzles; give each a line, or name the columns in a header".into())
            }
            (false, true) => found.decode_text(number, twin, Some(self.puzzle)),
            _ => found.decode_text(number, self.puzzle, Some(twin)),
        }
    }

    /// Takes the count from `puzzle:count`, and the name from whatever else the line holds.
    fn annotate(&self, puzzle: &mut Puzzle) {
        let (before, mut after) = around(self.text, self.puzzle);
        if let Some(rest) = after.strip_prefix(':').filter(|_| before.is_empty()) {
            let count = rest.split([':', ' ', '\t']).next().unwrap_or_default();
            if let Some(value) = count.parse().ok().filter(|_| Some(count) != self.twin) {
                puzzle.notes.set_count(value);
                after = &rest[count.len()..];
            }
        }
        let (middle, end) = self.twin.map_or(("", after), |twin| around(after, twin));
        let trim = |part: &'a str| match part.trim_start().strip_prefix("# ") {
            Some(name) => name,
            None => part.trim_matches([' ', '\t', ',', ';', ':', '|', '"', '\'', '#', '=']),
        };
        let parts: SmallVec<[&str; 3]> =
            [before, middle, end].map(trim).into_iter().filter(|p| !p.is_empty()).collect();
        if !parts.is_empty() {
            puzzle.notes.set_name(&parts.join(" "));
        }
    }
}

/// The text before and after `part`, which is a slice of it. Comparing addresses spares a search.
fn around<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.split_at_checked(start)
        .and_then(|(before, rest)| Some((before, rest.get(part.len()..)?)))
        .unwrap_or(("", text))
}

/// The words of a line. Punctuation ends a word, except inside 81 characters, where it is a stray to be named.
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

/// A sum over bytes, unlike a filter, vectorises.
fn count(word: &str, test: impl Fn(u8) -> bool) -> usize {
    word.bytes().map(|byte| u32::from(test(byte))).sum::<u32>() as usize
}

fn is_blank(byte: u8) -> bool {
    (byte == b'.') | (byte == b'_') | (byte == b'-') | (byte == b'*') | (byte == b'?') | (byte | 0x20 == b'x')
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | is_blank(byte)
}

fn is_dashes(word: &str) -> bool {
    word.bytes().all(|byte| b"-_*+".contains(&byte))
}

/// Whether a word is a puzzle, whole or damaged, rather than a hash, a date, a decimal or a rule.
pub(crate) fn looks_like_puzzle(word: &str) -> bool {
    let length = word.len();
    if length < 12 || is_dashes(word) || length <= LONGEST_ROW && is_decimal(word) {
        return false;
    }
    let (cells, side) = (count(word, is_cell), length.isqrt());
    let blanks = || count(word, |byte| is_blank(byte) | (byte == b'0'));
    cells * 10 >= length * 9
        || length > 64 && (side * side == length || blanks() * 4 >= length) && !word.contains(['/', '%'])
        || length >= 36 && count(word, |byte| byte == b'.') * 3 >= length
}

fn is_decimal(word: &str) -> bool {
    count(word, |byte| byte == b'.') == 1 && word.parse::<f64>().is_ok() && !Cells::of_chars(word).fit_a_small_board()
}

/// Whether a word has blanks. A finished 0-F grid has one zero a row and none.
fn has_blanks(word: &str) -> bool {
    let (size, zeros) = (word.len().isqrt(), count(word, |byte| byte == b'0'));
    let signs = count(word, |byte| is_blank(byte) & ((size < 24) | (byte | 0x20 != b'x')));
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

/// Whether a word is a number such as `4.3E+78`, with as many digits as a puzzle has cells.
fn is_scientific(word: &str) -> bool {
    word.split_once('+').is_some_and(|(mantissa, exponent)| {
        mantissa.strip_suffix(['e', 'E']).is_some_and(|mantissa| mantissa.replace(',', ".").parse::<f64>().is_ok())
            && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 10)
    })
}

fn mangled(word: &str) -> String {
    format!(
        "a spreadsheet turned this puzzle into the number {}, and its digits are lost; \
         import the original with the column set to text",
        quoted(word)
    )
}

/// Refuses a field that a spreadsheet has taken for a number, of which it keeps fifteen digits.
///
/// One or two givens, or a first row, and then zeros are what people type to try a solver.
pub(crate) fn check_not_rounded(field: &str) -> Result<(), String> {
    let kept = field.trim_end_matches('0');
    let is_rounded = field.len() > 64
        && (10..=MOST_DIGITS_KEPT).contains(&kept.len())
        && !field.starts_with('0')
        && kept.bytes().all(|byte| byte.is_ascii_digit())
        && count(kept, |byte| byte != b'0') > 2;
    if is_scientific(field) {
        return Err(mangled(field));
    } else if is_rounded {
        return Err(format!(
            "a spreadsheet seems to have rounded this puzzle to {kept} and zeros; import the original with the \
             column set to text, or write the blanks as `.` if the puzzle is meant"
        ));
    }
    Ok(())
}
