//! The tree of values that documents, rows and arrays all become, and what its lists and strings hold.

pub(super) mod arrays;
mod node;
pub(super) mod one_hot;
mod parser;

pub(super) use node::{Content, Field, Node};
pub(super) use parser::Parser;

/// The deepest nesting of lists, objects or elements.
pub(super) const MAX_DEPTH: usize = 64;

/// The one value that a text holds, which starts on this line.
pub(super) fn parse(text: &str, line: u64) -> Option<Node<'_>> {
    let mut parser = Parser::new(text, line);
    parser.value().ok().filter(|_| parser.rest.trim().is_empty())
}
