//! Tells which form each line of an input is in, and hands it to that form's reader. The guesser comes last.

use super::cells::plain_grid::PlainGrid;
use super::cells::plain_line;
use super::cells::puzzle_word::SHORTEST_PUZZLE;
use super::collector::Collector;
use super::forms::asp_facts::Facts;
use super::forms::puzzle_url::{PuzzleUrl, UrlReader};
use super::forms::sdk::Section;
use super::forms::{board_json, hodoku, killer_string, own_comments};
use super::guess::Guesser;
use super::records::table::PuzzleTable;
use super::records::{find_puzzles, xml};
use super::tree::{self, DocumentPart, DocumentScanner};
use super::{Puzzle, ReadOptions, comment_syntax, normalise};

/// The longest line outside a structured document, in bytes. A 64x64 puzzle takes a hundredth of it.
const LONGEST_TEXT_LINE: usize = 1 << 20;
/// The most lines that one row of a table takes, or one row of a grid in YAML.
const MOST_JOINED_LINES: usize = 100;

const LFS_POINTER: &str =
    "this is a Git LFS pointer, and not the file that it stands for; fetch that with `git lfs pull`";

#[derive(Default)]
pub(super) struct Recogniser {
    pub(super) collector: Collector,
    guesser: Guesser,
    unfinished: Option<Unfinished>,
    table: Option<PuzzleTable>,
    section: Section,
    facts: Facts,
    links: UrlReader,
}

/// What has begun on an earlier line and not yet ended.
enum Unfinished {
    /// A document in brackets, and whether a title has called it a solution.
    Document(DocumentScanner, bool),
    /// An XML document: the line on which it starts, its text so far, and a tag that would end it.
    Xml(u64, String, &'static str),
    /// A row of a table with a line end inside quotes: its first line, and its text so far.
    TableRow(u64, String),
    /// A row of a grid that YAML writes with a cell on each line: its first line, and its cells so far.
    YamlRow(u64, Vec<String>),
    /// A block comment: the line on which it starts, and the sign that ends it.
    Comment(u64, &'static str),
}

impl Recogniser {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { collector: Collector::new(options), ..Self::default() }
    }

    /// Whether nothing read so far bears on the meaning of a plain 9x9 line.
    #[inline]
    pub(super) fn takes_plain_lines(&self) -> bool {
        self.unfinished.is_none()
            && self.section != Section::Other
            && self.guesser.is_idle()
            && self.collector.is_idle()
            && self.collector.plain_rules.is_some()
    }

    pub(super) fn takes_plain_grids(&self) -> bool {
        self.takes_plain_lines() && self.table.is_none()
    }

    pub(super) fn push_plain_grid(&mut self, lines_before: u64, grid: &PlainGrid) {
        self.guesser.read_plain_grid(lines_before, grid, &mut self.collector);
    }

    pub(super) fn push(&mut self, number: u64, bytes: &[u8]) {
        let line = normalise::decoded(bytes);
        let mut rest = Some(&*line);
        while let Some(part) = rest {
            rest = match self.unfinished.take() {
                None => self.recognise(number, part),
                Some(open) => self.continue_with(open, number, part),
            };
        }
    }

    /// Ends the input. If `is_cut`, its last line has no line end.
    pub(super) fn finish(&mut self, is_cut: bool) {
        match self.unfinished.take() {
            None => {}
            Some(Unfinished::Comment(start, _)) => self.collector.pass_over(start, "a comment that is never closed"),
            Some(Unfinished::Document(mut document, _)) => {
                document.break_off(&mut |part| find_puzzles::read(part, false, &mut self.collector))
            }
            Some(Unfinished::Xml(start, text, _)) => xml::read(start, &text, &mut self.collector),
            Some(Unfinished::TableRow(start, text)) => self.read_lines_separately(start, &text),
            Some(Unfinished::YamlRow(start, cells)) => self.guess(start, &cells.join(" ")),
        }
        self.guesser.finish(is_cut, &mut self.collector);
        self.facts.finish(&mut self.collector);
        self.links.finish(&mut self.collector);
    }

    /// Adds a line to what is unfinished, and returns any part of it that is left to read.
    fn continue_with<'a>(&mut self, open: Unfinished, number: u64, line: &'a str) -> Option<&'a str> {
        match open {
            Unfinished::Document(mut document, is_solution) => {
                let collector = &mut self.collector;
                match document.push(number, line, &mut |part| find_puzzles::read(part, is_solution, collector)) {
                    // Only another document is looked for in the rest of the line.
                    Some(rest) => {
                        return Some(rest.trim_start_matches([',', ' '])).filter(|rest| rest.starts_with(['{', '[']));
                    }
                    None => self.unfinished = Some(Unfinished::Document(document, is_solution)),
                }
            }
            // A lone tag such as `<sudoku>` may also be the title of a typed grid.
            Unfinished::Xml(start, tag, _) if number == start + 1 && xml::is_title(&tag, line) => {
                self.guess(start, tag.trim_end());
                return Some(line);
            }
            Unfinished::Xml(start, mut text, end) => {
                text.extend([line, "\n"]);
                if line.contains(end) {
                    xml::read(start, &text, &mut self.collector);
                } else {
                    self.unfinished = Some(Unfinished::Xml(start, text, end));
                }
            }
            Unfinished::TableRow(start, text) => {
                // A quote that nothing closes must not swallow the rows after it.
                let is_next_row = !line.contains('"')
                    && line.split([',', ';', '\t']).any(|field| plain_line::digits_of(field).is_some());
                if is_next_row || number - start > MOST_JOINED_LINES as u64 {
                    self.read_lines_separately(start, &text);
                    return Some(line);
                }
                let text = text + "\n" + line;
                if self.table.as_ref().is_some_and(|table| table.goes_on(&text)) {
                    self.unfinished = Some(Unfinished::TableRow(start, text));
                } else if !self.read_table_row(start, &text) {
                    self.read_lines_separately(start, &text);
                }
            }
            Unfinished::YamlRow(start, mut cells) => {
                match yaml_cell(line).filter(|_| cells.len() < MOST_JOINED_LINES) {
                    Some(cell) => {
                        cells.push(cell.into());
                        self.unfinished = Some(Unfinished::YamlRow(start, cells));
                    }
                    None => {
                        self.guess(start, &cells.join(" "));
                        return Some(line);
                    }
                }
            }
            Unfinished::Comment(start, end) => match line.split_once(end) {
                Some((_, rest)) => return Some(rest),
                None => self.unfinished = Some(Unfinished::Comment(start, end)),
            },
        }
        None
    }

    /// Reads a line while nothing is unfinished. If it starts a document or a block comment, this returns the part of
    /// the line that is still to be read.
    fn recognise<'a>(&mut self, number: u64, written: &'a str) -> Option<&'a str> {
        if written.is_empty() {
            self.guesser.read_empty_line(&mut self.collector);
            return None;
        } else if written.len() > LONGEST_TEXT_LINE {
            return self.open_document(number, written).or_else(|| {
                self.queue_entry(number, Err("this line is longer than the limit of 1 MiB for plain text".into()));
                None
            });
        } else if self.section != Section::Other && self.read_whole_line(number, written) {
            return None;
        }
        let normal = normalise::normalised(written);
        let line = normal.trim_ascii();
        if self.section.read_heading(line)
            || self.section == Section::Other
            || self.table.as_ref().is_some_and(|table| table.is_total(line))
        {
            self.guesser.close(&mut self.collector);
        } else if let Some(comment) = comment_syntax::text_of(line).filter(|_| !self.is_in_table(line)) {
            self.read_comment(number, comment_syntax::text_of(written.trim_ascii()).unwrap_or(comment));
        } else if let Some(end) = comment_syntax::block_end(line).filter(|_| self.table.is_none()) {
            self.unfinished = Some(Unfinished::Comment(number, end));
            return Some(written);
        } else if self.table.as_ref().is_some_and(|table| table.goes_on(written)) {
            self.unfinished = Some(Unfinished::TableRow(number, written.into()));
        } else if self.read_table_row(number, written) || self.read_defined_line(number, line) {
            return None;
        } else if let Some(start) = self.open_document(number, written) {
            return Some(start);
        } else if let Some(cell) = line.strip_prefix("- ").and_then(yaml_cell).filter(|_| line.starts_with("- - ")) {
            self.unfinished = Some(Unfinished::YamlRow(number, vec![cell.into()]));
        } else if let Some(table) = self.guesser.read(number, &normal, written, &mut self.collector) {
            self.table = Some(table);
        }
        None
    }

    /// Reads the commonest lines, which need no normalising: a plain puzzle, or a record of JSON Lines.
    fn read_whole_line(&mut self, number: u64, line: &str) -> bool {
        if plain_line::is_line(line) {
            self.guesser.read_plain_line(number, line, &mut self.collector);
        } else if !line.starts_with("{\"") || !line.trim_ascii_end().ends_with('}') {
            return false;
        } else if let Some(puzzle) = board_json::read_line(number, line, &self.collector.options) {
            self.queue_entry(number, Ok(puzzle));
        } else if let Some(record) = tree::json_record(line, number) {
            self.guesser.close(&mut self.collector);
            find_puzzles::read(DocumentPart::Whole(record, None), false, &mut self.collector);
        } else {
            return false;
        }
        true
    }

    /// Reads a line that needs no guessing: a killer string, a HoDoKu line, ASP facts or a link. It also reports a Git
    /// LFS pointer or a spreadsheet's error value. It gives `false` for any other line.
    fn read_defined_line(&mut self, number: u64, line: &str) -> bool {
        // A comment after a puzzle is its name, whatever it looks like.
        let line =
            line.split_once(" # ").map(|(head, _)| head).filter(|head| head.len() >= SHORTEST_PUZZLE).unwrap_or(line);
        let options = &self.collector.options;
        if number == 1 && line.starts_with("version https://git-lfs") {
            self.collector.give_up(None, LFS_POINTER);
        } else if normalise::LOST_VALUES.contains(&normalise::unpadded(line)) {
            self.queue_entry(number, Err(format!("a spreadsheet left `{line}` here in the place of a value")));
        } else if let Some(result) =
            killer_string::read(number, line, options).or_else(|| hodoku::read(number, line, options))
        {
            self.queue_entry(number, result);
        } else if let Some(statements) = self.facts.statements_on(line) {
            self.guesser.close(&mut self.collector);
            self.facts.read(number, &statements, &mut self.collector);
        } else {
            return self.read_link(number, line);
        }
        true
    }

    fn read_link(&mut self, number: u64, line: &str) -> bool {
        let is_beside_a_puzzle = || {
            let is_document = line.starts_with(['{', '[', '<']) && line.contains('"');
            is_document || line.split([' ', ',', ';', '\t']).any(|word| plain_line::digits_of(word).is_some())
        };
        let Some(link) = PuzzleUrl::find(line).filter(|_| !is_beside_a_puzzle()) else { return false };
        self.guesser.close(&mut self.collector);
        self.links.read(number, link, &mut self.collector)
    }

    fn queue_entry(&mut self, number: u64, result: Result<Puzzle, String>) {
        self.guesser.close(&mut self.collector);
        self.collector.push(number, result);
    }

    fn read_table_row(&mut self, number: u64, record: &str) -> bool {
        let Some(result) = self.table.as_mut().and_then(|table| table.read(number, record, &mut self.collector)) else {
            return false;
        };
        self.guesser.close(&mut self.collector);
        self.collector.push_table_row(number, result);
        true
    }

    /// Reads lines one by one, after they have failed to make a single row of the table.
    fn read_lines_separately(&mut self, start: u64, text: &str) {
        for (number, line) in (start..).zip(text.lines()) {
            if !self.read_table_row(number, line) {
                self.guess(number, line);
            }
        }
    }

    fn guess(&mut self, number: u64, line: &str) {
        self.guesser.read(number, &normalise::normalised(line), line, &mut self.collector);
    }

    /// Whether a line that looks like a comment is a table's row, or a header whose first column is `#`.
    fn is_in_table(&self, line: &str) -> bool {
        let is_header = || {
            ["#,", "#;", "#\t", ";"].iter().any(|start| line.starts_with(start))
                && PuzzleTable::with_header(line).is_some()
        };
        self.table.as_ref().is_some_and(|table| table.is_row_with_hash(line)) || is_header()
    }

    /// Starts the document that a line opens, and gives the line from there on.
    fn open_document<'a>(&mut self, number: u64, line: &'a str) -> Option<&'a str> {
        if let Some(end) = xml::closing_tag(line.trim()) {
            self.guesser.close(&mut self.collector);
            self.unfinished = Some(Unfinished::Xml(number, String::new(), end));
            return Some(line.trim_start());
        }
        let (document, start) = DocumentScanner::opening(number, line)?;
        self.unfinished = Some(Unfinished::Document(document, self.guesser.close(&mut self.collector)));
        Some(start)
    }

    fn read_comment(&mut self, number: u64, comment: &str) {
        if own_comments::is_own_comment(comment) {
            self.guesser.close(&mut self.collector);
            own_comments::read(comment, &mut self.collector.announced);
        } else {
            self.guesser.read_comment(number, comment, &mut self.collector);
        }
    }
}

/// The cell in an item of a YAML list, such as `  - 5`.
fn yaml_cell(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix("- ")?.trim_matches(['"', '\'']))
        .filter(|cell| (1..=4).contains(&cell.len()) && !cell.contains(' '))
}
