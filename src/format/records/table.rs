//! A table of puzzles under a header: CSV, TSV or Markdown. Each row becomes a record, as a JSON object does.

use std::borrow::Cow;
use std::sync::Arc;

use super::csv::{self, FieldTexts};
use super::search;
use crate::board::Shape;
use crate::format::block::{Ahead, Block, Found, Text, Within};
use crate::format::cells::RawCells;
use crate::format::cells::puzzle_word::{SHORTEST_PUZZLE, check_not_rounded, looks_like_puzzle};
use crate::format::doubt::About;
use crate::format::field_names::Role;
use crate::format::normalise::normalised;
use crate::format::rule_names::bare;
use crate::format::tree::{self, Content, Field, Node, arrays};
use crate::format::typed::comments;

/// The most bytes of a row that has line ends inside its quotes.
const LONGEST_ROW: usize = 1 << 20;
/// The most lines between a header and its first row.
const LINES_TO_FIRST_ROW: usize = 20;

pub(crate) struct Header {
    delimiter: u8,
    columns: Vec<(String, Role)>,
}

/// Reads a header, if a row of its table follows. Without one it is a title with a comma in it.
pub(crate) fn read_header(ahead: &Ahead) -> Option<Block> {
    let header = Header::of(ahead.normal(), ahead.options.column.as_deref())?;
    let mut lines = ahead.below.take(LINES_TO_FIRST_ROW).map(|(_, line)| line);
    let is_spacer =
        |line: &str| !line.contains(char::is_alphanumeric) && !line.contains("....") || line.starts_with("# ");
    let is_row = match lines.find(|line| !is_spacer(line)) {
        None if !ahead.below.is_whole && ahead.below.count() < LINES_TO_FIRST_ROW => return Some(Block::Unfinished),
        None => false,
        Some(line) => header.fields(line).is_none_or(|fields| {
            let may_lose_a_rule = header.columns.iter().any(|(_, role)| role.may_change_the_puzzle());
            (fields.len() > 1 || may_lose_a_rule) && header.is_row(line, &fields, true)
        }),
    };
    is_row.then(|| ahead.line_of(Vec::new()).opening(Within::Table(Arc::new(header))))
}

pub(crate) fn read_row(ahead: &Ahead) -> Option<Block> {
    let Within::Table(header) = ahead.within else { return None };
    let Some((record, fields, rest)) = header.next_record(ahead.text) else { return Some(Block::Unfinished) };
    if header.is_total(&fields) {
        return Some(ahead.line_of(Vec::new()));
    } else if !header.is_row(record, &fields, false) {
        return None;
    }
    let row = header.record(ahead.text.line, &fields);
    let mut found = search::in_row(&row, ahead.options);
    if let (Found::Puzzle(draft), Some(name)) = (&mut found, header.missing_column(&fields, ahead.is_cut())) {
        draft.doubt(About::MissingColumn(name.into()));
    }
    Some(ahead.block_before(rest, vec![found]))
}

impl Header {
    /// A line of two names or more, of which one is known or is the `column` that the user has named.
    fn of(line: &str, column: Option<&str>) -> Option<Self> {
        let header = Self::of_any_names(line)?;
        let is_known = |(name, role): &(String, Role)| {
            matches!(role, Role::Puzzle(_) | Role::Solution | Role::Switch(_) | Role::RuleList)
                || column.is_some_and(|column| bare(column) == bare(name))
        };
        // With a column named, any table is read as one, so that a wrong name can be answered with the right ones.
        let is_words =
            || column.is_some() && header.names().all(|name| name.len() < 40 && name.parse::<f64>().is_err());
        (header.columns.iter().any(is_known) || is_words()).then_some(header)
    }

    pub(super) fn of_any_names(line: &str) -> Option<Self> {
        let delimiter = csv::delimiter(line).or(line.contains('|').then_some(b'|'))?;
        let names = csv::fields(line, delimiter)?;
        let columns = names.iter().map(|name| csv::unquoted(name)).map(|name| (name.to_owned(), Role::of(name)));
        Some(Self { delimiter, columns: columns.collect() })
            .filter(|header| header.names().filter(|name| !name.is_empty()).count() >= 2)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| &**name)
    }

    fn fields<'a>(&self, record: &'a str) -> Option<FieldTexts<'a>> {
        // A frame of box-drawing characters has its delimiters only once it is normalised.
        if self.delimiter == b'|' && !record.contains('|') && !record.is_ascii() {
            return Some(normalised(record).split('|').map(|field| field.to_owned().into()).collect());
        }
        csv::fields(record, self.delimiter)
    }

    /// The record at the start of a text, its fields, and the text after it. It is `None` if more text is needed.
    pub(super) fn next_record<'a>(&self, text: Text<'a>) -> Option<(&'a str, FieldTexts<'a>, &'a str)> {
        let mut below = text;
        let line = below.next().map_or("", |(_, line)| line);
        if let Some(fields) = self.fields(line) {
            return Some((line, fields, below.rest));
        }
        let mut further = below;
        let closes = |(_, line): (u64, &str)| line.matches('"').count() % 2 == 1;
        let is_closed =
            Text { rest: &below.rest[..below.rest.floor_char_boundary(LONGEST_ROW)], ..below }.position(closes);
        if let Some(lines) = is_closed {
            further.nth(lines);
            let record = text.rest[..text.rest.len() - further.rest.len()].trim_end_matches(['\n', '\r']);
            if let Some(fields) = self.fields(record).filter(|fields| fields.len() == self.columns.len()) {
                return Some((record, fields, further.rest));
            }
        } else if !text.is_whole && below.rest.len() < LONGEST_ROW {
            return None;
        }
        // A quote that nothing closes must not swallow the rows after it.
        Some((line, line.split(char::from(self.delimiter)).map(Cow::from).collect(), below.rest))
    }

    /// Whether a line is a spreadsheet's total, which may have added up the puzzles.
    fn is_total(&self, fields: &FieldTexts) -> bool {
        let label = csv::unquoted(&fields[0]).trim_end_matches(':');
        ["total", "totals", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
    }

    /// Whether a line is a row, and not a note, a comment, another header or the row of a grid.
    fn is_row(&self, line: &str, fields: &FieldTexts, is_first: bool) -> bool {
        let texts = || fields.iter().map(|field| csv::unquoted(field));
        let first = csv::unquoted(&fields[0]);
        // A name may start with the sign of a comment, as in `#12,..8..471`.
        let is_comment = comments::text_of(first)
            .is_some_and(|name| name.starts_with(' ') || fields.len() == 1 || holds_cells(name));
        let same_width = fields.len() == self.columns.len();
        if is_comment || line.starts_with("{\"") {
            return false;
        } else if texts().any(holds_cells) {
            return fields.len() > 1 || !first.contains(' ');
        }
        let is_grid_row = fields.len() >= Shape::MIN_SIZE && texts().all(|text| text.len() <= 2);
        let is_note = first.bytes().filter(u8::is_ascii_alphabetic).count() * 2 > first.len()
            && texts().skip(1).all(str::is_empty);
        let is_prose = !same_width && texts().any(|text| text.contains(' '));
        let is_expected = if is_first { same_width && !is_grid_row } else { same_width || !is_grid_row };
        is_expected
            && fields.len() > 1
            && line.contains(char::is_alphanumeric)
            && !(is_note || is_prose || Self::of(line, None).is_some())
            && self.columns.iter().any(|(_, role)| matches!(role, Role::Puzzle(_)))
    }

    /// The first column that a row does not reach. A row that `is_cut` may also have lost its last field.
    fn missing_column(&self, fields: &FieldTexts, is_cut: bool) -> Option<&str> {
        let last = self.columns.get(fields.len() - 1).filter(|(_, role)| role.may_change_the_puzzle());
        let lost = last.filter(|_| is_cut && fields[fields.len() - 1].is_empty());
        lost.into_iter()
            .chain(self.columns.iter().skip(fields.len()))
            .map(|(name, _)| &**name)
            .find(|name| !name.is_empty())
    }

    /// A row as an object, without its empty fields.
    fn record<'a>(&'a self, line: u64, fields: &'a FieldTexts) -> Node<'a> {
        let field = |(column, written): (usize, &'a Cow<str>)| {
            let (name, role) = self.columns.get(column).map_or(("", Role::Other), |(name, role)| (&**name, *role));
            // A line of nothing but cells is the puzzle, whichever column comes first.
            let role = if fields.len() == 1 { Role::Puzzle(0) } else { role };
            let (written, unquoted) = (written.trim(), csv::unquoted(written));
            let is_text = matches!(role, Role::Name | Role::Other) && !written.starts_with(['\'', '=']);
            let is_list = role != Role::Name && role != Role::Other && unquoted.starts_with(['[', '{']);
            let list = is_list.then(|| tree::parse(written, line)).flatten();
            let node = list.unwrap_or_else(|| Node::text(line, if is_text { written } else { unquoted }));
            (!unquoted.is_empty()).then(|| Field { name: name.into(), role, node })
        };
        Node { line, content: Content::Object(fields.iter().enumerate().filter_map(field).collect()) }
    }
}

/// Whether a field holds a puzzle or what is left of one, as a word, as a list or in a form of its own.
pub(crate) fn holds_cells(field: &str) -> bool {
    let is_list = || {
        let cells = RawCells::of_text(&normalised(field));
        cells.len() >= 16
            && (cells.separated || cells.len() > Shape::MAX_SIZE || cells.fit_a_small_board())
            && cells.are_clean()
    };
    field.len() >= SHORTEST_PUZZLE && (looks_like_puzzle(field) || arrays::has_own_reader(field) || is_list())
        || field.len() > 4 && check_not_rounded(field).is_err()
}
