//! A table of puzzles under a header: CSV, TSV or Markdown.
//!
//! The header says what each column holds, and that every row must hold a puzzle.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{csv, object};
use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::cells::puzzle_word::{SHORTEST_PUZZLE, check_not_rounded, looks_like_puzzle};
use crate::format::cells::{RawCells, RawPuzzle};
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::field_names::Role;
use crate::format::forms::extra_fields::ExtraFields;
use crate::format::normalise::normalised;
use crate::format::tree::{self, Field, Node};

pub(crate) struct PuzzleTable {
    delimiter: u8,
    columns: Vec<(String, Role)>,
    /// Whether a row has held a puzzle. Until then the header may be a title with a comma in it.
    confirmed: bool,
}

/// A field of a row.
#[derive(Clone, Copy)]
struct TableField<'a> {
    column: usize,
    role: Role,
    /// As it is written, for names and other text.
    written: &'a str,
    /// In ASCII and without quotes, for cells.
    text: &'a str,
}

impl PuzzleTable {
    pub(crate) fn with_header(line: &str) -> Option<Self> {
        let delimiter = csv::delimiter(line).or(line.contains('|').then_some(b'|'))?;
        let names = csv::fields(line, delimiter)?;
        let columns: Vec<_> =
            names.iter().map(|name| csv::unquoted(name)).map(|name| (name.to_owned(), Role::of(name))).collect();
        let named = columns.iter().filter(|(name, _)| !name.is_empty()).count();
        let known = columns
            .iter()
            .any(|(_, role)| matches!(role, Role::Puzzle(_) | Role::Solution | Role::Switch(_) | Role::RuleList));
        (known && named >= 2).then_some(Self { delimiter, columns, confirmed: false })
    }

    /// Whether a record ends inside quotes, so that the next line belongs to it.
    pub(crate) fn goes_on(&self, record: &str) -> bool {
        record.contains('"') && csv::fields(record, self.delimiter).is_none()
    }

    /// Whether the line is a spreadsheet's total, which may have added up the puzzles.
    pub(crate) fn is_total(&self, line: &str) -> bool {
        let label =
            csv::unquoted(line.split(char::from(self.delimiter)).next().unwrap_or_default()).trim_end_matches(':');
        ["total", "totals", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
    }

    /// Whether a line that looks like a comment is a row whose name starts with such a sign, as in `#12,..8..471`.
    pub(crate) fn is_row_with_hash(&self, line: &str) -> bool {
        self.with_fields(line, |fields| {
            let name = fields[0]
                .text
                .strip_prefix(['#', '%', '$', ';', '-'])
                .filter(|name| !name.starts_with(' ') && !holds_cells(name))?;
            let is_numbered = name.parse::<u32>().is_ok() && fields.len() > 1;
            Some(is_numbered || puzzle_field(fields).is_some_and(|field| holds_cells(field.text)))
        }) == Some(true)
    }

    /// The record's puzzle or the reason why it cannot be read. It is `None` if the record is not a row of this table.
    pub(crate) fn read(
        &mut self,
        number: u64,
        record: &str,
        collector: &mut Collector,
    ) -> Option<Result<Puzzle, String>> {
        let result = self.with_fields(record, |fields| match puzzle_field(fields) {
            _ if fields.len() < 2 => None,
            Some(puzzle) if holds_cells(puzzle.text) => Some(self.decode(number, puzzle, fields, collector)),
            _ if !self.lacks_its_puzzle(record, fields) => {
                if self.confirmed && fields.len() == self.columns.len() && is_note(fields) {
                    collector.pass_over(number, "a row without a puzzle");
                }
                None
            }
            Some(other) => Some(Err(format!("this row has {} where its puzzle should be", quoted(other.text)))),
            None => Some(Err("this row of the table has no puzzle".into())),
        });
        self.confirmed |= result.is_some();
        result
    }

    /// Splits a record into its fields, and passes them to `read`.
    fn with_fields<T>(&self, record: &str, read: impl FnOnce(&[TableField]) -> Option<T>) -> Option<T> {
        // A frame of box-drawing characters has its delimiters only once it is normalised.
        let record = if record.as_bytes().contains(&self.delimiter) { Cow::from(record) } else { normalised(record) };
        let written = csv::fields(&record, self.delimiter)?;
        let normal: csv::FieldTexts = written.iter().map(|field| normalised(field)).collect();
        let field = |column: usize| TableField {
            column,
            role: self.columns.get(column).map_or(Role::Other, |column| column.1),
            written: written[column].trim(),
            text: csv::unquoted(&normal[column]),
        };
        read(&(0..written.len()).map(field).collect::<SmallVec<[TableField; 12]>>())
    }

    /// Whether a line without a puzzle is a row all the same, and not a note, a header or a grid's row.
    fn lacks_its_puzzle(&self, line: &str, fields: &[TableField]) -> bool {
        let filled = || fields.iter().map(|field| field.text).filter(|text| !text.is_empty());
        let is_grid_row = fields.len() >= Shape::MIN_SIZE && fields.iter().all(|field| field.text.len() <= 2);
        let same_width = fields.len() == self.columns.len();
        let expected = if self.confirmed { same_width || !is_grid_row } else { same_width && !is_grid_row };
        let is_prose = !same_width && filled().any(|text| text.contains(' '));
        expected
            && line.bytes().any(|byte| byte.is_ascii_alphanumeric())
            && !(is_note(fields) || is_prose || Self::with_header(line).is_some())
            && self.columns.iter().any(|(_, role)| matches!(role, Role::Puzzle(_)))
    }

    fn decode(
        &self,
        number: u64,
        chosen: TableField,
        fields: &[TableField],
        collector: &mut Collector,
    ) -> Result<Puzzle, String> {
        check_not_rounded(chosen.text)?;
        let is_solution = |field: &TableField| {
            field.role == Role::Solution && holds_cells(field.text) && check_not_rounded(field.text).is_ok()
        };
        let stated = fields.iter().copied().find(is_solution);
        let (puzzle, solution) =
            unsolved(chosen, fields).map_or((chosen, stated), |unsolved| (unsolved, stated.or(Some(chosen))));
        let is_read =
            |field: &TableField| [chosen, puzzle].iter().chain(&solution).any(|read| read.column == field.column);
        let others = fields.iter().filter(|field| !field.text.is_empty() && !is_read(field));
        let others: Vec<Field> = others.filter_map(|field| self.named(field, number)).collect();
        let solution = solution.map(|field| field.text);
        let result = if object::has_own_reader(puzzle.text) {
            let node = Node::text(number, puzzle.text);
            return object::read_cells(&node, &others.iter().collect::<Vec<_>>(), collector);
        } else if others.iter().any(|field| field.role.may_change_the_puzzle() || field.name.len() == 1) {
            let raw = RawPuzzle {
                solution: solution.map(RawCells::of_text),
                ..RawPuzzle::new(number, RawCells::of_text(puzzle.text))
            };
            object::decode(raw, || others.iter(), collector)
        } else {
            collector.decode_text(number, puzzle.text, solution).and_then(|mut puzzle| {
                ExtraFields::read(others.iter(), puzzle.board.size(), &mut Vec::new())?
                    .annotate(&mut puzzle.notes, collector)?;
                Ok(puzzle)
            })
        };
        result.map_err(|cause| with_hint_about_lost_zeros(cause, puzzle.text))
    }

    /// A field with its column's name. One that holds a list, such as a killer's cages, is parsed.
    fn named(&self, field: &TableField, line: u64) -> Option<Field> {
        let name = self.columns.get(field.column).map(|column| &column.0).filter(|name| !name.is_empty())?;
        let is_list = field.role.may_change_the_puzzle() && field.text.starts_with(['[', '{']);
        let list = is_list.then(|| tree::parse(field.written, line).ok()).flatten();
        let in_single_quotes = field.written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        let text =
            if field.role.may_change_the_puzzle() { field.text } else { in_single_quotes.unwrap_or(field.written) };
        let node = list.unwrap_or_else(|| Node::text(line, text));
        Some(Field { name: name.clone(), role: field.role, node })
    }
}

/// Whether a row is only some words in its first field.
fn is_note(fields: &[TableField]) -> bool {
    let is_words = |text: &str| text.bytes().filter(u8::is_ascii_alphabetic).count() * 2 > text.len();
    is_words(fields[0].text) && fields[1..].iter().all(|field| field.text.is_empty())
}

/// The field that holds the row's puzzle. The content decides as well as the column's name, since `clues` may be the
/// puzzle or a count, and `puzzle` may be a serial number.
fn puzzle_field<'a>(fields: &[TableField<'a>]) -> Option<TableField<'a>> {
    let filled = || fields.iter().copied().filter(|field| !field.text.is_empty());
    let named = || filled().filter(|field| field.role.rank().is_some());
    let is_whole =
        |text: &str| holds_cells(text) && (text.len() > Shape::MAX_SIZE || RawCells::of_text(text).fit_a_small_board());
    (named().filter(|field| holds_cells(field.text)).min_by_key(|field| field.role.rank()))
        .or_else(|| filled().find(|field| field.role == Role::Other && is_whole(field.text)))
        .or_else(|| named().min_by_key(|field| field.role.rank()))
}

/// If `chosen` is a full grid, the field with the puzzle that it solves.
fn unsolved<'a>(chosen: TableField, fields: &[TableField<'a>]) -> Option<TableField<'a>> {
    let full = (!chosen.text.contains('.') && !chosen.text.contains("00")).then(|| RawCells::of_text(chosen.text))?;
    fields.iter().copied().find(|field| holds_cells(field.text) && full.completes(&RawCells::of_text(field.text)))
}

fn with_hint_about_lost_zeros(cause: String, field: &str) -> String {
    let lost_zeros = field.len() < 81 && field.bytes().all(|byte| byte.is_ascii_digit()) && !field.starts_with('0');
    if lost_zeros && cause.starts_with("this puzzle has") {
        cause + "; a spreadsheet may have dropped its leading zeros"
    } else {
        cause
    }
}

/// Whether a field holds a puzzle or what is left of one, as a word or as a list.
fn holds_cells(field: &str) -> bool {
    let is_list = || {
        let cells = RawCells::of_text(field);
        cells.len() >= 16 && (cells.separated || cells.len() > Shape::MAX_SIZE) && cells.are_clean()
    };
    let is_whole = || looks_like_puzzle(field) || object::has_own_reader(field) || is_list();
    field.len() >= SHORTEST_PUZZLE && is_whole() || check_not_rounded(field).is_err()
}
