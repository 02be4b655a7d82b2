//! OpenSudoku's XML, and any other whose attributes or elements hold puzzles as lines.

use roxmltree::{Document, Node, ParsingOptions};

use super::MAX_DEPTH;
use crate::format::found::Found;
use crate::format::keys::Key;
use crate::format::text::looks_like_puzzle;

/// Reads a document that starts on line `start` of its input.
pub(super) fn read(start: u64, text: &str, found: &mut Found) {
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
        if element.ancestors().nth(MAX_DEPTH + 1).is_some() {
            return found.give_up(Some(line), format!("elements are nested deeper than the limit of {MAX_DEPTH}"));
        } else if let Some(cells) = puzzle_in(element) {
            let solution = element.attribute("solution").filter(|text| looks_like_puzzle(text));
            let result =
                found.decode_text(line, &cells, solution).map(|puzzle| puzzle.named(element.attribute("name")));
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
