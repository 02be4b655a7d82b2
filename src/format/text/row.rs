//! A line that may be a row of a grid, and the signs by which it is told from a title.

use super::{cut, unpadded};
use crate::board::Shape;
use crate::format::symbol::{Cells, Symbol};

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) line: u64,
    /// The title just above it.
    pub(crate) title: Option<String>,
    /// The words after it.
    pub(super) remark: Option<String>,
    /// Empty for a frame with nothing in it, which is as wide as its neighbours.
    pub(super) cells: Cells,
    /// Into how many equal boxes bars cut it, or 0 without bars.
    pub(super) boxes: usize,
    /// How many empty lines, rules and comments stand just above it.
    pub(super) gap: usize,
    /// Whether it also reads as a number, a date, a rating or a size.
    is_numeric: bool,
}

impl Row {
    pub(crate) fn parse(line: u64, text: &str) -> Option<Self> {
        let (text, remark) = cut::remark(text);
        let (cells, boxes) = cut::cells(&text);
        let is_numeric = !cells.separated && boxes == 0 && is_numeric(unpadded(&text));
        let is_row = cells.len() > 0 || boxes > 1;
        is_row.then_some(Self { line, title: None, remark, cells, boxes, gap: 0, is_numeric })
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.cells.symbols.iter().copied()
    }

    /// The one sign that fills a line which may be a blank row, a rule or a spacer, as in `---------` and `,,,,,,,,`.
    pub(super) fn filler(&self) -> Option<Symbol> {
        let first = self.symbols().next().unwrap_or(Symbol::Empty);
        let is_filler = matches!(first, Symbol::Empty | Symbol::Blank('-' | '_' | '*'));
        (is_filler && self.symbols().all(|symbol| symbol == first)).then_some(first)
    }

    pub(crate) fn is_vacant(&self) -> bool {
        self.filler().is_some()
    }

    /// Whether it is one word, without a frame or delimiters, as a puzzle on a line is.
    pub(super) fn is_bare(&self) -> bool {
        !self.cells.separated && self.boxes == 0
    }

    pub(super) fn strays(&self) -> usize {
        let width = self.width();
        self.cells.strays(if width > Shape::MAX_SIZE { width.isqrt() } else { width })
    }

    /// Whether it is clean enough to be taken for a row without a grid around it.
    pub(super) fn is_convincing(&self) -> bool {
        let written = self.symbols().filter(|&symbol| symbol != Symbol::Empty).count();
        // Simple Sudoku lists the player's moves under the grid, as `E12004`.
        let is_code = self.is_bare()
            && self.width() < 9
            && self.strays() == 1
            && matches!(self.symbols().next(), Some(Symbol::Letter(_)));
        !is_code && self.strays() <= (self.width() / 8).max(1) && self.strays() * 4 <= written
    }

    /// Whether it is better taken for a title than for a damaged puzzle, should it stand alone.
    pub(crate) fn may_be_title(&self) -> bool {
        let blanks = self.symbols().filter(|symbol| symbol.is_blank()).count();
        let is_word = self.has_letters() && (blanks * 3 < self.width() || self.width() < 9);
        let is_dots = self.symbols().all(|symbol| matches!(symbol, Symbol::Blank(_)));
        self.width() < Shape::MIN_SIZE || self.is_numeric || is_word || is_dots
    }

    /// Whether it is a date or a rating, such as `2009-09-16`.
    pub(super) fn is_date(&self) -> bool {
        self.is_numeric && self.symbols().filter(|symbol| !matches!(symbol, Symbol::Number(_))).count() >= 2
    }

    pub(crate) fn has_letters(&self) -> bool {
        self.symbols().any(|symbol| !symbol.is_blank() && !matches!(symbol, Symbol::Number(_)))
    }

    /// Whether it is digits and dots that no title explains, so that among lines of puzzles it is a damaged one.
    pub(super) fn is_stump(&self) -> bool {
        let digits = self.symbols().filter(|symbol| matches!(symbol, Symbol::Number(_))).count();
        digits == self.width() || digits > 0 && !self.is_numeric && !self.has_letters()
    }

    /// Whether it could be a whole small puzzle as well as one row of a large one.
    pub(super) fn may_be_puzzle(&self) -> bool {
        self.cells.fit_a_small_board()
    }
}

/// Whether symbols count up one by one, as the labels of rows and columns do.
pub(super) fn is_ruler(symbols: impl Iterator<Item = Symbol> + Clone) -> bool {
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
    all_numbers && (digits <= 8 || is_decimal || text.contains(['/', ':']))
}
