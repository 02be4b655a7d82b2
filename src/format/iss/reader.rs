//! Finds one of ISS's strings in a text: on a line, over several lines, or in an address.

use super::{board, is_string, percent_decoded};
use crate::format::block::{Ahead, Block, Found, Text};
use crate::format::draft::Draft;
use crate::format::fault::Fault;

pub(in crate::format) fn read(ahead: &Ahead) -> Option<Block> {
    let line = ahead.text.line;
    let first = ahead.written.trim();
    let (string, rest) = if !is_string(first) {
        (in_address(first)?, ahead.below)
    } else {
        let spread = spread_over_lines(ahead.text).filter(|_| ahead.cells_above.is_none());
        if spread.as_ref().is_some_and(|(_, rest)| rest.rest.is_empty() && !rest.is_whole) {
            return Some(Block::Unfinished);
        }
        spread.unwrap_or_else(|| (first.to_owned(), ahead.below))
    };
    let draft = board(&string).map(|board| Draft {
        shape: Some(board.shape()),
        rules: board.rules().clues().iter().cloned().map(Into::into).collect(),
        marks: board.marks().map(Vec::from),
        ..Draft::of_digits(line, board.givens())
    });
    Some(ahead.block_before(rest.rest, vec![Found::entry(line, draft.map_err(Fault::Rule))]))
}

/// Whether an argument that names no file is one of ISS's strings.
pub(in crate::format) fn is_typed(text: &str) -> bool {
    is_string(text.trim_start()) || in_address(text).is_some()
}

/// The string that an address in this line holds as its parameter `q`.
fn in_address(line: &str) -> Option<String> {
    let (_, after) = line.split_once("?q=").or_else(|| line.split_once("&q="))?;
    let value = after.split(|symbol: char| symbol.is_whitespace() || "&#\"<>]".contains(symbol)).next()?;
    // In a parameter, `+` is a space. A bracket may close a link in Markdown.
    Some(percent_decoded(&value.trim_end_matches(')').replace('+', " "))).filter(|string| is_string(string))
}

/// The string that is written with one item on each line, as ISS's own files have it, and the text after it.
///
/// It is `None` if the lines are a puzzle each: one has several items, or a second has givens or a shape.
fn spread_over_lines(mut text: Text<'_>) -> Option<(String, Text<'_>)> {
    let mut string = String::new();
    let mut stated_once = Vec::new();
    loop {
        let rest = text;
        let Some(line) = text.next().map(|(_, line)| line.trim()).filter(|line| is_string(line)) else {
            return Some((string, rest));
        };
        let kind = line[1..].split('~').next()?;
        if line[1..].contains('.') || stated_once.contains(&kind) {
            return None;
        }
        stated_once.extend(["", "Shape"].contains(&kind).then_some(kind));
        string.push_str(line);
    }
}
