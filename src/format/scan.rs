//! Tells what each line of an input is, and passes it to the reader for its kind.
//!
//! The order of the questions is the design: a comment is never a puzzle, a puzzle on one line is
//! never a row, and a line is a title only when no reader sees even a damaged puzzle in it.

use super::found::Found;
use super::nested::Document;
use super::symbol::Cells;
use super::text::{self, Grid, Row, Table};
use super::write::{COUNT_COMMENT, SOLUTION_COMMENT};
use super::{ReadOptions, killer};

/// The longest line outside a structured document, in bytes. A 64x64 puzzle takes a hundredth of it.
const MAX_TEXT_LINE: usize = 1 << 20;

pub(super) struct Scanner {
    pub(super) found: Found,
    grid: Grid,
    table: Option<Table>,
    document: Option<Document>,
    section: Section,
    /// The title or comment just above, and its line.
    title: Option<(u64, String)>,
    /// A number that stands alone before the first puzzle, and its line.
    leading_number: Option<(u64, u64)>,
    idle: bool,
}

/// The part of a `.sdk` file that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    None,
    Puzzle,
    /// A saved game's state, marks or colours, which look like puzzles and are not.
    Other,
}

impl Scanner {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            found: Found::new(options),
            grid: Grid::default(),
            table: None,
            document: None,
            section: Section::None,
            title: None,
            leading_number: None,
            idle: true,
        }
    }

    /// Whether nothing read so far bears on the meaning of a plain 9x9 line.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.idle && self.found.queue.is_empty()
    }

    pub(super) fn push(&mut self, number: u64, bytes: &[u8]) {
        let line = text::decoded(bytes);
        let mut rest = Some(&*line);
        while let Some(part) = rest {
            rest = self.read(number, part);
        }
        let expecting = self.found.next_solution.is_some() || self.found.next_count.is_some();
        self.idle = self.grid.is_empty() && self.document.is_none() && self.section != Section::Other && !expecting;
    }

    pub(super) fn finish(&mut self) {
        self.grid.close(&mut self.found);
        if let Some(document) = self.document.take() {
            document.finish(&mut self.found);
        }
        // Such a number is either the count of the lines that follow, or what is left of a puzzle.
        if let (Some((line, count @ 100..)), Some(_)) = (self.leading_number, self.found.last_line)
            && count != self.found.total
        {
            let cause =
                format!("{count} is not a puzzle, nor the number of puzzles below it, which is {}", self.found.total);
            self.found.give_up(Some(line), cause);
        }
    }

    /// Reads a line, and gives back any part of it that follows the end of a document and starts another.
    fn read<'a>(&mut self, number: u64, line: &'a str) -> Option<&'a str> {
        if let Some(document) = &mut self.document {
            let rest = document.push(number, line, &mut self.found)?;
            self.document = None;
            let rest = rest.trim_start_matches([',', ' ']);
            return if rest.starts_with(['{', '[']) { self.open_document(number, rest) } else { None };
        }
        if line.len() > MAX_TEXT_LINE {
            return self.open_document(number, line).or_else(|| {
                self.grid.close(&mut self.found);
                self.found.push(number, Err("this line is longer than the limit of 1 MiB for plain text".into()));
                None
            });
        }
        let tidy = text::tidied(line);
        let trimmed = tidy.trim_ascii();
        if self.changes_section(trimmed)
            || self.section == Section::Other
            || self.table.as_ref().is_some_and(|table| table.is_total(trimmed))
        {
            self.grid.close(&mut self.found);
        } else if let Some(comment) = text::comment(trimmed).filter(|_| !self.is_in_table(trimmed)) {
            self.read_comment(number, comment);
        } else if let Some(puzzle) = self.table.as_mut().and_then(|table| table.read(number, &tidy, &mut self.found)) {
            self.grid.close(&mut self.found);
            self.found.push_table_row(number, puzzle);
        } else if text::LOST_VALUES.contains(&text::unpadded(trimmed)) {
            self.grid.close(&mut self.found);
            self.found.push(number, Err(format!("a spreadsheet left `{trimmed}` here in the place of a value")));
        } else if let Some(puzzle) = killer::read(number, trimmed, &self.found.options) {
            self.grid.close(&mut self.found);
            self.found.push(number, puzzle);
        } else if let Some(start) = self.open_document(number, line) {
            return Some(start);
        } else {
            self.read_text(number, &tidy);
        }
        None
    }

    /// Whether a line that looks like a comment is a table's row, or a header whose first column is `#`.
    fn is_in_table(&self, line: &str) -> bool {
        let is_header =
            || ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start)) && Table::with_header(line).is_some();
        self.table.as_ref().is_some_and(|table| table.is_row_with_hash(line)) || is_header()
    }

    /// Starts the document that a line opens, and gives the line from there on.
    fn open_document<'a>(&mut self, number: u64, line: &'a str) -> Option<&'a str> {
        let (document, start) = Document::opening(number, line)?;
        self.grid.close(&mut self.found);
        self.document = Some(document);
        Some(&line[start..])
    }

    fn changes_section(&mut self, line: &str) -> bool {
        let line = text::unpadded(line);
        let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else { return false };
        if name.len() < 4 || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return false;
        }
        let name = name.to_ascii_lowercase();
        let saved_game = ["state", "pencilmarks", "pencilmarkcolours", "colours", "colors", "solution"];
        self.section = match self.section {
            _ if name == "puzzle" => Section::Puzzle,
            Section::None if !saved_game.contains(&&*name) => Section::None,
            _ => Section::Other,
        };
        true
    }

    fn read_comment(&mut self, number: u64, comment: &str) {
        if let Some(solution) = comment.strip_prefix(SOLUTION_COMMENT) {
            self.grid.close(&mut self.found);
            self.found.next_solution = Some(Cells::of_text(solution));
        } else if let Some(count) = comment.strip_prefix(COUNT_COMMENT) {
            self.grid.close(&mut self.found);
            self.found.next_count = count.trim().parse().ok();
        } else {
            self.grid.gap(&mut self.found);
            // `#A Ruud` is a tagged field, and `# Grid 7` a title.
            self.title = comment.strip_prefix(' ').map(|title| (number, title.into()));
        }
    }

    fn read_text(&mut self, number: u64, line: &str) {
        if text::is_rule(line) {
            return self.grid.gap(&mut self.found);
        }
        if let Some(puzzle) = text::Line::find(line, self.grid.expects(16), &self.found) {
            self.grid.close(&mut self.found);
            return puzzle.read(number, &mut self.found);
        }
        match Row::parse(number, line) {
            Some(row) if self.is_lone_number(&row, line) => {}
            // The letters of a header can pass for a row of a large board.
            Some(mut row) if self.grid.accepts(&row) && !(row.has_letters() && Table::with_header(line).is_some()) => {
                let since = self.found.last_line.map_or(0, |last| last.line);
                if !row.is_vacant() {
                    row.title = self.title.take().filter(|title| title.0 > since).map(|title| title.1);
                }
                self.grid.push(row, &mut self.found);
            }
            _ if text::unpadded(line).is_empty() => {
                self.title = None;
                self.grid.gap(&mut self.found);
            }
            _ => {
                self.grid.close(&mut self.found);
                self.table = Table::with_header(line).or(self.table.take());
                self.title = Some((number, text::unpadded(line).trim_matches([' ', '=', '-']).into()));
            }
        }
    }

    /// Notes a number that heads the file, and tells the numbers in a numbered list of lines from damaged lines.
    fn is_lone_number(&mut self, row: &Row, line: &str) -> bool {
        let Ok(value) = text::unpadded(line).parse::<u64>() else { return false };
        if self.found.total == 0 && self.grid.is_empty() && row.may_be_title() {
            self.leading_number = Some((row.line, value));
        }
        let numbered = self.leading_number.is_some_and(|(_, first)| first <= 1 && value == first + self.found.total);
        numbered && self.found.last_line.is_some()
    }
}
