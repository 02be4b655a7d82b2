//! The records of an input as they stand, with no search for puzzles in them.

use std::collections::VecDeque;

use serde_json::Value;

use super::document;
use super::table::{Header, holds_cells};
use crate::format::block::Text;
use crate::format::fault::Fault;
use crate::format::source::{Contents, Source, Values};
use crate::format::tree::Parser;
use crate::format::{Input, ReadError};

/// A row of a table, an item of a JSON list, a line of JSON Lines or of text, or a step along an array's first axis.
pub(crate) struct Record {
    pub(crate) line: u64,
    pub(crate) value: Value,
}

/// The records of one input. Reading goes on after a damaged one, unless its error is fatal.
pub(crate) struct Records {
    name: String,
    source: Source,
    layout: Layout,
    ready: VecDeque<Result<Record, ReadError>>,
}

enum Layout {
    Unknown,
    Table(Header),
    List,
    Lines,
    Ended,
}

impl Input {
    pub(crate) fn records(&self) -> Result<Records, ReadError> {
        let mut source = self.source()?;
        source.open().map_err(|fault| ReadError::fatal(None, fault).in_input(Some(&self.name())))?;
        if let Contents::Values(Values::Array(array)) = &mut source.contents {
            array.split_into_parts();
        }
        Ok(Records { name: self.name(), source, layout: Layout::Unknown, ready: VecDeque::new() })
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.layout, Layout::Ended) {
            if let Err(error) = self.step() {
                self.layout = Layout::Ended;
                self.ready.push_back(Err(error));
            }
        }
        Some(self.ready.pop_front()?.map_err(|error| error.in_input(Some(&self.name))))
    }
}

impl Records {
    fn step(&mut self) -> Result<(), ReadError> {
        match &mut self.source.contents {
            Contents::Values(values) => {
                match values.next().transpose().map_err(|fault| ReadError::fatal(None, fault))? {
                    Some(node) => self.ready.push_back(Ok(Record { line: node.line, value: node.to_json() })),
                    None => self.layout = Layout::Ended,
                }
            }
            Contents::Text(lines) => {
                let (text, fatal) = (lines.text(), ReadError::fatal);
                let line = Some(text.line);
                let has_text = !text.rest.is_empty() || text.is_whole;
                let rest = has_text.then(|| cut(text, &mut self.layout, &mut self.ready)).transpose();
                match rest.map_err(|fault| fatal(line, fault))?.flatten() {
                    Some(rest) => lines.take(text.rest.len() - rest.len()),
                    None => lines.fill().map_err(|fault| fatal(line, fault))?,
                }
            }
            Contents::Unopened(_) => self.layout = Layout::Ended,
        }
        Ok(())
    }
}

/// Adds the records at the start of a text, and gives the text after them. It gives `None` if more text is needed.
fn cut<'a>(
    text: Text<'a>,
    layout: &mut Layout,
    ready: &mut VecDeque<Result<Record, ReadError>>,
) -> Result<Option<&'a str>, Fault> {
    let mut below = text;
    let line = below.next().map_or("", |(_, line)| line);
    let mut push = |line, value| ready.push_back(Ok(Record { line, value }));
    match layout {
        Layout::List => {
            let (items, end) = document::next_items(text.rest, text.line);
            items.nodes.iter().for_each(|node| push(node.line, node.to_json()));
            return match end {
                Ok(true) => {
                    *layout = Layout::Lines;
                    Ok(Some(items.parser.rest))
                }
                Err(Fault::UnclosedBracket) if items.nodes.is_empty() && !text.is_whole => Ok(None),
                Err(fault) if items.nodes.is_empty() => Err(fault),
                _ => Ok(Some(items.rest)),
            };
        }
        _ if text.rest.is_empty() => *layout = Layout::Ended,
        _ if line.trim().is_empty() => {}
        Layout::Table(header) => {
            let Some((_, fields, rest)) = header.next_record(text) else { return Ok(None) };
            let texts = fields.iter().map(|field| field.as_ref()).chain(std::iter::repeat(""));
            push(text.line, header.names().zip(texts).filter(|(name, _)| !name.is_empty()).collect());
            return Ok(Some(rest));
        }
        _ if line.trim_start().starts_with(['{', '[']) => {
            let is_record = line.starts_with("{\"") && below.rest.starts_with("{\"");
            let is_list_a_line = line.trim_end().ends_with(']') && below.rest.starts_with('[');
            if let (Layout::Unknown, Some(items), false) =
                (&layout, text.rest.trim_start().strip_prefix('['), is_list_a_line)
            {
                *layout = Layout::List;
                return Ok(Some(items));
            }
            *layout = Layout::Lines;
            let visible = if is_record || is_list_a_line { line } else { text.rest };
            let mut parser = Parser::new(visible, text.line);
            match parser.value() {
                Ok(node) => push(text.line, node.to_json()),
                Err(Fault::UnclosedBracket) if !text.is_whole && visible.len() == text.rest.len() => return Ok(None),
                Err(fault) => {
                    ready.push_back(Err(ReadError::entry(text.line, fault)));
                    return Ok(Some(below.rest));
                }
            }
            return Ok(Some(text.rest[visible.len() - parser.rest.len()..].trim_start_matches(',')));
        }
        Layout::Unknown => match header_of_table(text) {
            Some((header, rows)) => {
                *layout = Layout::Table(header);
                return Ok(Some(rows));
            }
            None => {
                *layout = Layout::Lines;
                return Ok(Some(text.rest));
            }
        },
        _ => push(text.line, line.into()),
    }
    Ok(Some(below.rest))
}

/// The header with which a file starts, perhaps below a title, and the text after it.
///
/// A sentence with a comma looks like a header too, so one of the next lines must be a row with as many fields.
fn header_of_table(mut text: Text<'_>) -> Option<(Header, &str)> {
    const MOST_LINES: usize = 8;
    for _ in 0..MOST_LINES {
        let (_, line) = text.next()?;
        let is_header = |header: &Header| {
            let from_each_line = std::iter::successors(Some(text), |&rest| {
                let mut below = rest;
                below.next().map(|_| below)
            });
            let mut rows = from_each_line.take(MOST_LINES).map(|row| header.next_record(row));
            let width = header.names().count();
            is_words(header) && rows.any(|row| row.is_none_or(|(_, fields, _)| fields.len() == width))
        };
        match Header::of_any_names(line).filter(|header| !line.starts_with("# ") && is_header(header)) {
            Some(header) => return Some((header, text.rest)),
            None if line.split([' ', ',', ';', '\t']).any(holds_cells) || holds_cells(line) => return None,
            None => {}
        }
    }
    None
}

/// Whether the first line of a file names columns, and is not a row of cells.
fn is_words(header: &Header) -> bool {
    header.names().all(|name| name.is_empty() || name.contains(char::is_alphabetic) && !holds_cells(name))
}
