//! A line that may be a row of a grid, and the signs by which it is told from a title.

use super::split_row;
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol, puzzle_word};
use crate::format::normalise::unpadded;

/// What a warning calls a line that [`is_mostly_cells`].
pub(super) const DIGITS: &str = "digits";
/// Fewer digits than this are a number in a title, and no part of a puzzle worth a warning.
const FEWEST_CELLS_TO_WARN_OF: usize = 7;
/// A row may have one stray in this many cells and still be taken for a row by itself.
const CELLS_PER_STRAY: usize = 8;
/// It also needs this many written symbols for each stray, however many empty fields it has.
const WRITTEN_PER_STRAY: usize = 4;
/// Letters with fewer blanks than one in this many cells are a word.
const CELLS_PER_BLANK: usize = 3;
/// Letters are cells only on boards of at least this size.
const SMALLEST_SIZE_WITH_LETTERS: usize = 9;
/// A line is mostly cells if it has more than this many for each letter.
const CELLS_PER_LETTER: usize = 2;
/// A date or a number in a title has no more digits than this.
const LONGEST_NUMBER: usize = 8;

#[derive(Debug)]
pub(super) struct TextRow {
    pub(super) line: u64,
    /// The title just above it.
    pub(super) title: Option<String>,
    /// Whether a title has announced a solution.
    pub(super) is_solution: bool,
    /// The words after it.
    pub(super) remark: Option<String>,
    /// Empty for a frame with nothing in it, which is as wide as its neighbours.
    pub(super) cells: RawCells,
    /// The number of equal boxes between its bars, or 0 if no bars mark equal boxes.
    pub(super) boxes: usize,
    /// How many empty lines, dividers and comments stand just above it.
    pub(super) gap: usize,
    /// Whether it also reads as a number, a date, a rating or a size.
    is_numeric: bool,
    /// Whether it earns a warning, should it be taken for a title.
    pub(super) is_mostly_cells: bool,
}

impl TextRow {
    pub(super) fn parse(line: u64, text: &str) -> Option<Self> {
        let (text, remark) = split_row::remark(text);
        let (cells, boxes) = split_row::cells(&text);
        let is_numeric = !cells.separated && boxes == 0 && is_numeric(unpadded(&text));
        let is_row = cells.len() > 0 || boxes > 1;
        is_row.then_some(Self {
            line,
            title: None,
            is_solution: false,
            remark,
            cells,
            boxes,
            gap: 0,
            is_numeric,
            is_mostly_cells: is_mostly_cells(&text),
        })
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.cells.symbols.iter().copied()
    }

    /// The one sign that fills a line which may be a blank row, a divider or a spacer: `---------` and `,,,,,,,,`.
    pub(super) fn filler(&self) -> Option<Symbol> {
        let first = self.symbols().next().unwrap_or(Symbol::Empty);
        let is_filler = matches!(first, Symbol::Empty | Symbol::Blank('-' | '_' | '*'));
        (is_filler && self.symbols().all(|symbol| symbol == first)).then_some(first)
    }

    /// Whether the line has no givens and may be a row of blanks, a divider or a spacer.
    pub(super) fn is_vacant(&self) -> bool {
        self.filler().is_some()
    }

    /// Whether it is one word, without a frame or delimiters, as a puzzle on a line is.
    pub(super) fn is_bare(&self) -> bool {
        !self.cells.separated && self.boxes == 0
    }

    /// How many of its symbols are invalid. A line that is wider than any board is judged as a whole puzzle.
    pub(super) fn strays(&self) -> usize {
        let width = self.width();
        self.cells.strays(if width > Shape::MAX_SIZE { width.isqrt() } else { width })
    }

    /// Whether it has few enough invalid symbols to be taken for a row, even with no other rows around it.
    pub(super) fn is_convincing(&self) -> bool {
        let written = self.symbols().filter(|&symbol| symbol != Symbol::Empty).count();
        // Simple Sudoku lists the player's moves under the grid, as `E12004`.
        let is_code = self.is_bare()
            && self.width() < SMALLEST_SIZE_WITH_LETTERS
            && self.strays() == 1
            && matches!(self.symbols().next(), Some(Symbol::Letter(_)));
        let most_strays = (self.width() / CELLS_PER_STRAY).max(1).min(written / WRITTEN_PER_STRAY);
        !is_code && self.strays() <= most_strays
    }

    /// Whether it is better taken for a title than for a damaged puzzle, should it stand alone.
    pub(super) fn may_be_title(&self) -> bool {
        let blanks = self.symbols().filter(|symbol| symbol.is_blank()).count();
        let has_few_blanks = blanks * CELLS_PER_BLANK < self.width();
        let is_word = self.has_letters() && (has_few_blanks || self.width() < SMALLEST_SIZE_WITH_LETTERS);
        let is_dots = self.symbols().all(|symbol| matches!(symbol, Symbol::Blank(_)));
        self.width() < Shape::MIN_SIZE || self.is_numeric || is_word || is_dots
    }

    /// Whether it is a date or a rating, such as `2009-09-16`.
    pub(super) fn is_date(&self) -> bool {
        self.is_numeric && self.symbols().filter(|symbol| !matches!(symbol, Symbol::Number(_))).count() >= 2
    }

    /// Whether it is a number with one point in it, such as `11.9`.
    pub(super) fn is_decimal(&self) -> bool {
        let is_number = |symbol: Option<Symbol>| matches!(symbol, Some(Symbol::Number(_)));
        self.is_numeric && is_number(self.symbols().last()) && !self.symbols().all(|symbol| is_number(Some(symbol)))
    }

    pub(super) fn has_letters(&self) -> bool {
        self.symbols().any(|symbol| !symbol.is_blank() && !matches!(symbol, Symbol::Number(_)))
    }

    /// Whether it is only digits and blanks, so that among one-line puzzles it is a damaged one and not a title.
    pub(super) fn looks_cut_off(&self) -> bool {
        let digits = self.symbols().filter(|symbol| matches!(symbol, Symbol::Number(_))).count();
        digits == self.width() || digits > 0 && !self.is_numeric && !self.has_letters()
    }

    /// Whether it could be a whole small puzzle as well as one row of a large one.
    pub(super) fn may_be_puzzle(&self) -> bool {
        self.cells.fit_a_small_board()
    }
}

/// Whether a line is mostly digits and blanks. A date or a rating is not.
pub(super) fn is_mostly_cells(line: &str) -> bool {
    let line = unpadded(line).trim_matches([' ', '=', '-', '*']);
    let cells = puzzle_word::count(line, puzzle_word::is_cell);
    let letters = puzzle_word::count(line, |byte| byte.is_ascii_alphabetic());
    let is_date_or_rating = |word: &str| is_numeric(word) && !word.bytes().all(|byte| byte.is_ascii_digit());
    cells >= FEWEST_CELLS_TO_WARN_OF
        && cells > CELLS_PER_LETTER * letters
        && line.bytes().any(|byte| byte.is_ascii_digit())
        && !line.split(' ').any(|word| word.len() >= cells && is_date_or_rating(word))
}

/// Whether symbols count up one by one, as the labels of rows and columns do.
pub(super) fn are_labels(symbols: impl Iterator<Item = Symbol> + Clone) -> bool {
    let values = symbols.map(|symbol| match symbol {
        Symbol::Number(value) | Symbol::Annotated(value) => Some(value),
        Symbol::Letter(letter) => Some(u32::from(letter - b'A')),
        _ => None,
    });
    let counts_from = |first: u32| values.clone().zip(first..).all(|(value, wanted)| value == Some(wanted));
    values.clone().count() >= Shape::MIN_SIZE && (counts_from(0) || counts_from(1))
}

/// Whether text is a number, a decimal, a date or a size, such as `12`, `11.9`, `2009-09-16` or `16x16`.
fn is_numeric(text: &str) -> bool {
    let text = text.replace(" x ", "x");
    let groups: Vec<&str> = text.trim_end_matches('.').split(['.', '-', 'x', 'X', '/', ':', ' ']).collect();
    let digits: usize = groups.iter().map(|group| group.len()).sum();
    let all_numbers = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_decimal = groups.len() == 2 && text.contains('.');
    all_numbers && (digits <= LONGEST_NUMBER || is_decimal || text.contains(['/', ':']))
}
