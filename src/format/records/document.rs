//! Documents in brackets: JSON, JSON Lines, and lists in the text of a program.
//!
//! An outermost list that is long, or that breaks off, is read some items at a time.

use super::search;
use crate::format::block::{Ahead, Block, Found, Within};
use crate::format::fault::Fault;
use crate::format::mentions;
use crate::format::tree::{Node, Parser, arrays};

/// An outermost list of more bytes than this is a list of puzzles, since no one puzzle takes so many.
const LONGEST_PART: usize = 1 << 20;
/// How far into a line an opening bracket is looked for.
const LONGEST_LEAD_IN: usize = 200;

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let start = opening(ahead.written)?;
    let (lead_in, text) = ahead.text.rest.split_at(start);
    let mut found = Found::doubts(mentions::in_words(lead_in, ahead.text.line));
    let variable = lead_in.split_once('=').and_then(|(left, _)| left.split_whitespace().last());
    found.extend(variable.map(|name| Found::Title { text: name.into(), is_comment: false }));
    let visible = visible_part(ahead, text);
    let mut parser = Parser::new(visible, ahead.text.line);
    let root = match parser.value() {
        Ok(root) => root,
        Err(fault) => return Some(recover(ahead, text, visible.len() < text.len(), (parser.line, fault), found)),
    };
    found.extend(search::in_document(&root, variable, ahead.options));
    // Records may follow each other on one line.
    while parser.rest.trim_start_matches([',', ' ']).starts_with(['{', '[']) {
        let mut further = Parser::new(parser.rest.trim_start_matches([',', ' ']), parser.line);
        let Ok(root) = further.value() else { break };
        found.extend(search::in_document(&root, None, ahead.options));
        (parser.rest, parser.line) = (further.rest, further.line);
        parser.doubts.extend(further.doubts);
    }
    let rest = text[visible.len() - parser.rest.len()..].trim_start_matches([',', ' ']);
    found.extend(Found::doubts(parser.doubts));
    Some(ahead.block_before(after_remark(rest, parser.line, &mut found), found))
}

/// As much of the text as the document at its start is parsed from.
fn visible_part<'a>(ahead: &Ahead, text: &'a str) -> &'a str {
    // A record of JSON Lines that is cut short must not swallow the records after it.
    let is_record = ahead.written.starts_with("{\"") && ahead.below.rest.starts_with("{\"");
    if is_record && !ahead.written.trim_end().ends_with('[') {
        &text[..ahead.written.len()]
    } else if text.starts_with('[') {
        &text[..text.floor_char_boundary(LONGEST_PART)]
    } else {
        text
    }
}

/// Reads the end of a document's last line for its doubts, unless another document starts there.
fn after_remark<'a>(rest: &'a str, line: u64, found: &mut Vec<Found>) -> &'a str {
    if rest.starts_with(['{', '[']) {
        return rest;
    }
    let (remark, below) = rest.split_once('\n').unwrap_or((rest, ""));
    found.extend(Found::doubts(mentions::in_remark(remark, line)));
    below
}

/// The block of a document that could not be parsed from the part of `text` that was visible.
fn recover(ahead: &Ahead, text: &str, is_part: bool, (line, fault): (u64, Fault), mut found: Vec<Found>) -> Block {
    let (start, is_unclosed) = (ahead.text.line, matches!(fault, Fault::UnclosedBracket));
    if is_unclosed && !is_part && !ahead.text.is_whole {
        return Block::Unfinished;
    }
    let is_a_puzzle = |item: Node| match item.scalar() {
        Some(_) => arrays::is_whole(&item) || arrays::resembles_puzzle(&item),
        None => arrays::is_whole(&item) || is_part && item.item_count() >= 16,
    };
    match text.strip_prefix('[') {
        Some(items) if Parser::new(items, start).item().ok().flatten().is_some_and(is_a_puzzle) => {
            return ahead.block_before(items, found).opening(Within::List(start));
        }
        _ if matches!(fault, Fault::OverLimit { .. }) => found.push(Found::Fatal(Some(line), fault)),
        // A fault on the first line may be one bad record of JSON Lines. After a later one, the end cannot be found.
        _ if line == start || is_unclosed && ahead.below.rest.is_empty() => {
            found.extend(Found::doubts(mentions::in_words(ahead.written, start)));
            found.push(Found::Damaged(start, fault));
        }
        _ => found.push(Found::Fatal(Some(if is_unclosed { start } else { line }), fault)),
    }
    ahead.line_of(found)
}

/// Reads the next items of an outermost list.
pub(crate) fn read_more_items(ahead: &Ahead) -> Option<Block> {
    let &Within::List(start) = ahead.within else { return None };
    let (items, end) = next_items(ahead.text.rest, ahead.text.line);
    let mut found: Vec<Found> = items.nodes.iter().flat_map(|item| search::in_value(item, ahead.options)).collect();
    found.extend(Found::doubts(items.parser.doubts));
    let block = |rest, found| ahead.block_before(rest, found);
    Some(match end {
        Ok(true) => {
            block(after_remark(items.parser.rest, items.parser.line, &mut found), found).opening(Within::Nothing)
        }
        Err(Fault::UnclosedBracket) if !ahead.text.is_whole && items.nodes.is_empty() => Block::Unfinished,
        Err(fault) if items.nodes.is_empty() => {
            let line = if matches!(fault, Fault::UnclosedBracket) { start } else { items.parser.line };
            block("", vec![Found::Fatal(Some(line), fault)])
        }
        _ => block(items.rest, found),
    })
}

pub(super) struct Items<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// The text after the last of them.
    pub(super) rest: &'a str,
    pub(super) parser: Parser<'a>,
}

/// Some items of a list that is open, and whether it has closed after them or what else has ended them.
pub(super) fn next_items(text: &str, line: u64) -> (Items<'_>, Result<bool, Fault>) {
    let mut items = Items { nodes: Vec::new(), rest: text, parser: Parser::new(text, line) };
    while text.len() - items.rest.len() < LONGEST_PART {
        match items.parser.item() {
            Ok(Some(node)) => items.nodes.push(node),
            end => return (items, end.map(|_| true)),
        }
        items.rest = items.parser.rest;
    }
    (items, Ok(false))
}

/// Where a line opens a document, if it does.
fn opening(line: &str) -> Option<usize> {
    if line.starts_with("{\"") {
        return Some(0);
    }
    let head = &line.as_bytes()[..line.len().min(LONGEST_LEAD_IN)];
    memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
        let (before, rest) = (line[..at].trim(), line[at + 1..].trim_start());
        leads_up_to_value(before)
            && if head[at] == b'(' { opens_tuples(before, rest) } else { opens_list(head[at], rest) }
    })
}

/// Whether the text before a bracket leads up to a value, and is not a title or a puzzle with a remark after it.
fn leads_up_to_value(before: &str) -> bool {
    let leads_up = before.is_empty() || before.ends_with(['=', ':', '(', ',', '!', ']']) || before.ends_with("return");
    leads_up
        && !before.contains(" # ")
        && !before.ends_with(" #")
        && before.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count() < 16
}

/// Whether a `(` opens a tuple of rows, as in `((5, 3, ...` or in a line that ends in `= (`.
fn opens_tuples(before: &str, rest: &str) -> bool {
    match rest.strip_prefix('(') {
        Some(inner) => !inner.trim_start().starts_with(char::is_alphabetic),
        None => rest.is_empty() && before.ends_with('='),
    }
}

/// Whether a `[` or `{` opens a document, judging by the `rest` of its line. A flat list of cells that closes on the
/// same line does not, since it may be one row of a grid.
fn opens_list(bracket: u8, rest: &str) -> bool {
    let inside = rest.split([']', '}']).next().unwrap_or_default();
    let stays_open = inside.len() == rest.len();
    let has_strings = || inside.split(['"', '\'']).skip(1).step_by(2).any(|text| text.len() >= 4);
    match rest.chars().next() {
        None | Some('[' | '{' | '|') => true,
        Some('%' | '#' | '/' | '$') => stays_open,
        Some('(') => inside.contains(','),
        _ if bracket == b'{' && inside.contains(':') => true,
        Some(first) => (first.is_ascii_digit() || "-_.\"'N".contains(first)) && (stays_open || has_strings()),
    }
}
