//! Finds the *runs* of a text: cells that follow one another on a line, with only punctuation between them.

use std::borrow::Cow;
use std::ops::Range;

use super::Symbols;
use super::tokens::{Token, Tokens};

/// Words for the houses that are no rows. An answer often ends by listing them, to show that it is right.
const OTHER_HOUSES: [&str; 9] = ["column", "col", "c", "box", "boxe", "block", "square", "subgrid", "region"];

/// A line of at most so many words is a heading for the lines below it.
const LONGEST_HEADING: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct Run {
    /// Its place in [`Runs::cells`].
    pub cells: Range<usize>,
    /// The number before it, as in `Row 3:`.
    pub label: Option<usize>,
    /// Whether its first cell is a word of its own, and so may be a label too.
    pub starts_apart: bool,
    /// The words since the run before it, or since the start of the text.
    pub words_before: usize,
    /// Lines with no word and no cell, such as the dividers of a frame, set paragraphs apart.
    pub paragraph: usize,
    /// How many lines before its own have a word or a cell.
    pub lines_with_text: usize,
}

#[derive(Default)]
pub(super) struct Runs {
    pub cells: Vec<u8>,
    pub runs: Vec<Run>,
    pub has_words: bool,
}

impl Runs {
    pub(super) fn of(text: &str, symbols: Symbols) -> Self {
        let mut scanner = Scanner::default();
        for token in Tokens::new(&with_plain_digits(text)) {
            match token {
                Token::Word(word) => scanner.word(word, symbols),
                Token::Colon => scanner.colon(),
                Token::LineEnd => scanner.end_line(symbols),
                Token::ParagraphEnd => {
                    scanner.end_line(symbols);
                    scanner.paragraph += 1;
                }
            }
        }
        scanner.end_line(symbols);
        scanner.found
    }
}

/// The text with ASCII digits in place of the wide ones of East Asian writing.
fn with_plain_digits(text: &str) -> Cow<'_, str> {
    let plain = |symbol: char| char::from_digit(u32::from(symbol).wrapping_sub(u32::from('０')), 10);
    if text.is_ascii() { text.into() } else { text.chars().map(|symbol| plain(symbol).unwrap_or(symbol)).collect() }
}

#[derive(Default)]
struct Scanner {
    found: Runs,
    /// Whether the next cell continues the last run.
    is_in_run: bool,
    label: Option<usize>,
    /// Whether the last word was `row`, so that a number is its label.
    awaits_label: bool,
    words_since_run: usize,
    line: Line,
    paragraph: usize,
    lines_with_text: usize,
    /// Whether the last line of words was a heading such as `Columns:`.
    is_under_other_heading: bool,
}

/// What has been met on the current line.
#[derive(Default)]
struct Line {
    first_run: usize,
    words: usize,
    names_a_row: bool,
    names_another_house: bool,
}

impl Scanner {
    fn word(&mut self, word: &str, symbols: Symbols) {
        if std::mem::take(&mut self.awaits_label)
            && word.len() <= 2
            && let Ok(number) = word.parse()
        {
            self.label = Some(number);
            return;
        }
        let start = self.found.cells.len();
        if !symbols.read_word(word, &mut self.found.cells) {
            return self.prose(word);
        }
        let cells = start..self.found.cells.len();
        // A whole grid in one word is a run of its own, whatever stands beside it.
        let is_whole_grid = cells.len() == symbols.cells();
        match self.found.runs.last_mut() {
            Some(run) if self.is_in_run && !is_whole_grid => run.cells.end = cells.end,
            _ => self.start_run(cells),
        }
        self.is_in_run = !is_whole_grid;
    }

    fn start_run(&mut self, cells: Range<usize>) {
        self.found.runs.push(Run {
            starts_apart: cells.len() == 1,
            cells,
            label: self.label.take(),
            words_before: std::mem::take(&mut self.words_since_run),
            paragraph: self.paragraph,
            lines_with_text: self.lines_with_text,
        });
    }

    fn prose(&mut self, word: &str) {
        self.is_in_run = false;
        self.words_since_run += 1;
        self.line.words += 1;
        self.found.has_words = true;
        let (name, number) = word.split_at(word.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len());
        let name = name.trim_end_matches(['_', 's', 'S']);
        if name.eq_ignore_ascii_case("row") || name.eq_ignore_ascii_case("r") {
            self.line.names_a_row = true;
            self.label = number.parse().ok();
            self.awaits_label = number.is_empty();
        } else if self.line.words <= LONGEST_HEADING && self.found.runs.len() == self.line.first_run {
            self.line.names_another_house |= OTHER_HOUSES.iter().any(|house| house.eq_ignore_ascii_case(name));
        }
    }

    /// A lone number before a colon is a label, and no cell.
    fn colon(&mut self) {
        self.awaits_label = false;
        let is_in_run = self.is_in_run;
        if let Some(run) = self.found.runs.pop_if(|run| is_in_run && run.cells.len() == 1) {
            self.label = self.found.cells.pop().map(usize::from);
            self.words_since_run = run.words_before;
            self.is_in_run = false;
        }
    }

    fn end_line(&mut self, symbols: Symbols) {
        let line = std::mem::take(&mut self.line);
        let has_cells = self.found.runs.len() > line.first_run;
        let is_about_another_house = line.names_another_house && !line.names_a_row;
        if !has_cells && line.words > 0 {
            self.is_under_other_heading = is_about_another_house && line.words <= LONGEST_HEADING;
        } else if is_about_another_house || self.is_under_other_heading && !line.names_a_row {
            let houses = self.found.runs.extract_if(line.first_run.., |run| run.cells.len() < symbols.cells());
            self.words_since_run += houses.count();
        }
        if has_cells || line.words > 0 {
            self.lines_with_text += 1;
        } else {
            self.paragraph += 1;
        }
        // A label may stand on a line of its own, above its row.
        if has_cells || line.words > 1 {
            self.label = None;
        }
        self.line.first_run = self.found.runs.len();
        self.is_in_run = false;
        self.awaits_label = false;
    }
}
