//! A line that may be a row of a grid, and the signs by which it is told from a title.

use super::split_row;
use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol};
use crate::format::normalise::unpadded;

/// A row may have one stray in this many cells and still be taken for a row by itself.
const CELLS_PER_STRAY: usize = 8;
/// It also needs this many written symbols for each stray, however many empty fields it has.
const WRITTEN_PER_STRAY: usize = 4;
/// A date or a number in a title has no more digits than this.
const LONGEST_NUMBER: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Row<'a> {
    pub(super) line: u64,
    pub(super) written: &'a str,
    /// The text after it.
    pub(super) rest: &'a str,
    /// Empty for a frame with nothing in it, which is as wide as its neighbours.
    pub(super) cells: RawCells,
    /// The words after its cells.
    pub(super) remark: Option<String>,
    /// The number of equal boxes between its bars, or 0 if no bars mark equal boxes.
    pub(super) boxes: usize,
    /// How many empty lines, dividers and comments stand just above it.
    pub(super) gap: usize,
    /// Whether it also reads as a number, a date, a rating or a size.
    pub(super) is_numeric: bool,
}

impl<'a> Row<'a> {
    /// `normal` is the written line in plain characters.
    pub(super) fn parse(line: u64, written: &'a str, normal: &str, rest: &'a str) -> Option<Self> {
        if is_surely_words(normal) {
            return None;
        }
        let (text, remark) = split_row::remark(normal);
        let (cells, boxes) = split_row::cells(&text);
        let is_numeric = !cells.separated && boxes == 0 && is_numeric(unpadded(&text));
        (cells.len() > 0 || boxes > 1).then_some(Self { line, written, rest, cells, remark, boxes, gap: 0, is_numeric })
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

    /// Whether it could be a whole small puzzle on a line, as well as one row of a large one.
    pub(super) fn may_be_line(&self) -> bool {
        self.is_bare() && self.cells.fit_a_small_board()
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
        let is_move = self.is_bare()
            && self.width() < 9
            && self.strays() == 1
            && matches!(self.symbols().next(), Some(Symbol::Letter(_)));
        !is_move && self.strays() <= (self.width() / CELLS_PER_STRAY).max(1).min(written / WRITTEN_PER_STRAY)
    }

    /// Whether it is a date or a rating, such as `2009-09-16`.
    pub(super) fn is_date(&self) -> bool {
        self.is_numeric && self.symbols().filter(|symbol| !matches!(symbol, Symbol::Number(_))).count() >= 2
    }

    pub(super) fn has_letters(&self) -> bool {
        self.symbols().any(|symbol| !symbol.is_blank() && !matches!(symbol, Symbol::Number(_)))
    }

    /// Whether it may be the labels of the columns, perhaps after a corner.
    pub(super) fn may_be_header(&self) -> bool {
        let has_corner =
            self.cells.symbols.first().is_some_and(|corner| corner.is_blank() || matches!(corner, Symbol::Stray(_)));
        self.cells.separated && (are_labels(self.symbols()) || has_corner && are_labels(self.symbols().skip(1)))
    }

    /// The bars that it is drawn with, in order. They are the same in each row, unless they show a jigsaw or cages.
    pub(super) fn bars(&self) -> impl Iterator<Item = char> {
        self.written.chars().filter(|sign| matches!(sign, '|' | '!' | ':' | '\u{2500}'..='\u{257f}'))
    }
}

/// The commonest width of the rows that have givens, or 0 without any. A tie goes to the wider.
pub(super) fn width(rows: &[Row]) -> usize {
    let written = rows.iter().filter(|row| !row.is_vacant()).take(Shape::MAX_SIZE + 2);
    let mut widths: smallvec::SmallVec<[usize; 32]> = written.map(Row::width).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Whether symbols count up one by one, as the labels of rows and columns do.
pub(super) fn are_labels(symbols: impl Iterator<Item = Symbol> + Clone) -> bool {
    let values = symbols.map(|symbol| match symbol {
        Symbol::Number(value) | Symbol::Annotated(value) => Some(value),
        Symbol::Letter(letter) => Some(u32::from(letter - b'A')),
        _ => None,
    });
    let counts_from = |first: u32| values.clone().zip(first..).all(|(value, wanted)| value == Some(wanted));
    (counts_from(0) || counts_from(1)) && values.clone().count() >= Shape::MIN_SIZE
}

/// Whether a line is a title such as `Grid 01` or a sentence, which need not be cut into cells to see that.
fn is_surely_words(line: &str) -> bool {
    // `Xxxx` and `None` are ways to write blanks.
    let is_word = |word: &str| {
        word.len() >= 4
            && !word.starts_with(['X', 'x', 'N', 'n'])
            && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
    };
    let cells = line.bytes().filter(|byte| byte.is_ascii_digit() || b".|-_*,".contains(byte)).count();
    line.contains(' ')
        && (cells < Shape::MIN_SIZE || cells < 16 && line.len() > 4 * cells)
        && line.split(' ').take(3).any(is_word)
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
