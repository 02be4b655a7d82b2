//! The readers of structured text: JSON, lists pasted from a program, MiniZinc data and XML.

mod cell_objects;
mod f_puzzles;
mod lists;
mod node;
mod objects;
mod parser;
mod rules;
mod scope;
mod xml;

use super::found::Found;
use super::source::MAX_LINE;
use parser::Parser;

/// The deepest nesting of lists, objects or elements.
const MAX_DEPTH: usize = 64;

/// A structured document that has begun and not yet ended.
pub(super) enum Document {
    Brackets(Parser),
    /// The line on which it starts, and its text so far.
    Xml(u64, String),
}

impl Document {
    /// The document that a line opens, and where in the line it starts.
    pub(super) fn opening(number: u64, line: &str) -> Option<(Self, usize)> {
        let start = line.len() - line.trim_start().len();
        if ["<?xml", "<opensudoku"].iter().any(|tag| line[start..].starts_with(tag)) {
            return Some((Self::Xml(number, String::new()), start));
        }
        let start = parser::opening(line)?;
        Some((Self::Brackets(Parser::new(number, &line[..start])), start))
    }

    /// Reads a line. Once the document has ended, gives what is left of that line.
    pub(super) fn push<'a>(&mut self, number: u64, line: &'a str, found: &mut Found) -> Option<&'a str> {
        match self {
            Self::Brackets(parser) => parser.push(number, line, found),
            Self::Xml(start, text) => {
                text.extend([line, "\n"]);
                if text.len() > MAX_LINE {
                    found.give_up(Some(*start), format!("this XML is longer than the limit of {} MiB", MAX_LINE >> 20));
                } else if line.contains("</opensudoku>") {
                    xml::read(*start, text, found);
                } else {
                    return None;
                }
                Some("")
            }
        }
    }

    /// Ends the document because the input has ended.
    pub(super) fn finish(self, found: &mut Found) {
        match self {
            Self::Brackets(parser) => parser.break_off(found),
            Self::Xml(start, text) => xml::read(start, &text, found),
        }
    }
}
