//! Parses text in brackets into a tree of values.
//!
//! `document_scanner` finds where a document ends. Real JSON then goes through serde_json, and anything else through
//! a lenient parser for lists as Python, NumPy, C and MiniZinc write them.

pub(super) mod arrays;
mod document_scanner;
mod json;
mod lenient;
mod node;
pub(super) mod one_hot;
mod tokens;

pub(super) use document_scanner::{DocumentPart, DocumentScanner};
pub(super) use node::{Content, Field, Node};

/// The deepest nesting of lists, objects or elements.
pub(super) const MAX_DEPTH: usize = 64;

/// Parses one value, whose text starts on this line. An error comes with its own line.
pub(super) fn parse(text: &str, line: u64) -> Result<Node, (u64, String)> {
    json::parse(text, line).map_or_else(|| lenient::parse(text, line), Ok)
}

/// The object that a line of JSON Lines holds.
pub(super) fn json_record(text: &str, line: u64) -> Option<Node> {
    json::parse(text, line).filter(Node::is_object)
}
