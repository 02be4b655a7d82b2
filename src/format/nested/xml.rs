//! OpenSudoku's XML, and any other whose attributes or elements hold puzzles as lines.

use roxmltree::{Document, Node, ParsingOptions};

use super::MAX_DEPTH;
use crate::format::found::Found;
use crate::format::keys::Key;
use crate::format::text::looks_like_puzzle;

/// Reads a document that starts on line `start` of its input.
pub(super) fn read(start: u64, text: &str, found: &mut Found) {
    if depth(text) > MAX_DEPTH {
        return found.give_up(Some(start), format!("elements are nested deeper than the limit of {MAX_DEPTH}"));
    }
    let document = match Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() }) {
        Ok(document) => document,
        Err(error) => {
            return found
                .give_up(Some(start + u64::from(error.pos().row) - 1), format!("this XML is damaged: {error}"));
        }
    };
    let (mut line, mut counted) = (start, 0);
    for element in document.descendants().filter(Node::is_element) {
        let at = element.range().start.max(counted);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..at]).count() as u64;
        counted = at;
        if let Some(cells) = puzzle_in(element) {
            let solution = element.attribute("solution").filter(|text| looks_like_puzzle(text));
            let mut result = found.decode_text(line, &cells, solution);
            if let (Ok(puzzle), Some(name)) = (&mut result, element.attribute("name")) {
                puzzle.notes.set_name(name);
            }
            found.push(line, result);
        }
    }
}

fn puzzle_in(element: Node) -> Option<String> {
    let tag = element.tag_name().name();
    if let Some(data) = element.attribute("data").filter(|_| tag == "game") {
        return Some(data.strip_prefix("version:").map_or_else(|| data.into(), saved_game));
    }
    let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
    let mut texts = attributes.chain(element.text().map(|text| (tag, text.trim())));
    let is_puzzle =
        |&(name, text): &(&str, &str)| Key::of(name) != Key::Solution && text.len() > 64 && looks_like_puzzle(text);
    texts
        .find(is_puzzle)
        .map(|(_, text)| text.into())
        .or_else(|| (tag == "game" && !element.has_children()).then(String::new))
}

/// The givens of an exported game: after the version, `digit|notes|editable|` for each cell.
fn saved_game(data: &str) -> String {
    let cells = data.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let fields: Vec<&str> = cells.trim().trim_start_matches("\\n").split('|').collect();
    fields
        .as_chunks()
        .0
        .iter()
        .take(81)
        .map(|&[digit, _, editable]| if editable == "0" { digit } else { "0" })
        .collect()
}

/// An upper bound on the nesting, taken before the parser, which recurses, can run out of stack.
fn depth(text: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in text.split('<').skip(1) {
        let is_empty_element = tag.split('>').next().is_some_and(|inside| inside.ends_with('/'));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !is_empty_element {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}
