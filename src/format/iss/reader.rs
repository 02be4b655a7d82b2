//! Finds one of ISS's strings in a text: on a line, over several lines, or in an address.

use super::{board, is_string, percent_decoded};
use crate::format::block::{Ahead, Block, Found, Text};
use crate::format::draft::Draft;
use crate::format::fault::Fault;

pub(in crate::format) fn read(ahead: &Ahead) -> Option<Block> {
    let first = ahead.written.trim();
    if !is_string(first) {
        return Some(ahead.line_of(vec![entry(ahead.text.line, &in_address(first)?)]));
    }
    let mut lines = vec![(ahead.text.line, first)];
    let mut rest = ahead.below;
    while let Some(line) = first_string(rest).filter(|_| !begins_a_list(rest)) {
        lines.push(line);
        rest.next();
    }
    if rest.rest.is_empty() && !rest.is_whole {
        return Some(Block::Unfinished);
    }
    let found = if are_one_string(&lines) && first_string(rest).is_none() {
        vec![entry(ahead.text.line, &lines.iter().map(|&(_, line)| line).collect::<String>())]
    } else {
        lines.iter().map(|&(number, line)| entry(number, line)).collect()
    };
    Some(ahead.block_before(rest.rest, found))
}

fn entry(line: u64, string: &str) -> Found {
    let draft = board(string).map(|board| Draft {
        shape: Some(board.shape()),
        rules: board.rules().clues().iter().cloned().map(Into::into).collect(),
        marks: board.marks().map(Vec::from),
        ..Draft::of_digits(line, board.givens())
    });
    Found::entry(line, draft.map_err(Fault::Rule))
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

/// The first line with its number, if it is a string or a part of one.
fn first_string(mut text: Text<'_>) -> Option<(u64, &str)> {
    text.next().map(|(number, line)| (number, line.trim())).filter(|(_, line)| is_string(line))
}

/// Whether these lines are one string with an item on each line, as ISS's own files have it. They are a puzzle each if
/// one has several items, or if two have givens or a shape.
fn are_one_string(lines: &[(u64, &str)]) -> bool {
    let is_once = |start: &str| lines.iter().filter(|(_, line)| line.starts_with(start)).count() <= 1;
    lines.iter().all(|(_, line)| !line[1..].contains('.')) && is_once(".~") && is_once(".Shape")
}

/// Whether the first line or the first two are enough to show a list of puzzles. A block may end before such lines,
/// since the next block then knows that it is part of a list.
fn begins_a_list(mut text: Text<'_>) -> bool {
    let Some(first) = first_string(text) else { return false };
    text.next();
    let is_list_with = |second| are_one_string(&[second]) && !are_one_string(&[first, second]);
    !are_one_string(&[first]) || first_string(text).is_some_and(is_list_with)
}
