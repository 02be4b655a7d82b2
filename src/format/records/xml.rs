//! XML: OpenSudoku's, and any other whose attributes or elements hold puzzles as lines or as rows.

use roxmltree::{Document, Node as Element, ParsingOptions};

use super::object;
use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::cells::puzzle_word::looks_like_puzzle;
use crate::format::cells::{RawCells, RawPuzzle};
use crate::format::collector::Collector;
use crate::format::field_names::Role;
use crate::format::forms::open_sudoku;
use crate::format::tree::{Field, MAX_DEPTH, Node};

/// The parser compares each attribute of an element with all the others, so a limit keeps that quadratic cost small.
const MOST_ATTRIBUTES: usize = 128;
const MOST_NODES: u32 = 2_000_000;

/// Whether a line starts such a document.
pub(crate) fn opens(line: &str) -> bool {
    line.starts_with("<?xml") || line.starts_with("<opensudoku")
}

/// Reads a document that starts on line `start` of its input.
pub(crate) fn read(start: u64, text: &str, collector: &mut Collector) {
    if let Err((line, cause)) = read_elements(start, text, collector) {
        collector.give_up(Some(line), cause);
    }
}

fn read_elements(start: u64, text: &str, collector: &mut Collector) -> Result<(), (u64, String)> {
    check_limits(text).map_err(|cause| (start, cause))?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| (start + u64::from(error.pos().row) - 1, format!("this XML is damaged: {error}")))?;
    if document.root_element().has_tag_name("opensudoku") {
        open_sudoku::check_version(document.root_element()).map_err(|cause| (start, cause))?;
    }
    let (mut line, mut counted) = (start, 0);
    for element in document.descendants().filter(Element::is_element) {
        let at = element.range().start.max(counted);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..at]).count() as u64;
        counted = at;
        if element.ancestors().nth(MAX_DEPTH + 1).is_some() {
            return Err((line, format!("elements are nested deeper than the limit of {MAX_DEPTH}")));
        } else if let Some(cells) = open_sudoku::givens(element).or_else(|| puzzle_in(element).map(Ok)) {
            let result = cells.and_then(|cells| read_puzzle(element, &cells, line, collector));
            collector.push(line, result);
        }
    }
    Ok(())
}

fn check_limits(text: &str) -> Result<(), String> {
    // No `<` may stand in a tag, so each piece holds one whole tag.
    let attributes =
        |piece: &str| piece.split('=').skip(1).filter(|rest| rest.trim_start().starts_with(['"', '\''])).count();
    if text.contains("<!ENTITY") {
        Err("this XML defines entities, which are not read".into())
    } else if text.split('<').any(|piece| attributes(piece) > MOST_ATTRIBUTES) {
        Err(format!("an element has more than the limit of {MOST_ATTRIBUTES} attributes"))
    } else {
        Ok(())
    }
}

/// The text of the element's puzzle: an attribute, its own text, or its children's, which are rows.
fn puzzle_in(element: Element) -> Option<String> {
    let tag = element.tag_name().name();
    let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
    let mut texts = attributes.chain(element.text().map(|text| (tag, text.trim())));
    let may_hold_it = |name: &str| !matches!(Role::of(name), Role::Solution | Role::Regions);
    let line = texts.find(|&(name, text)| text.len() > Shape::MAX_SIZE && looks_like_puzzle(text) && may_hold_it(name));
    let rows = || {
        let rows =
            element.children().filter(|child| child.has_tag_name("row")).map(|row| row.text().unwrap_or_default());
        let rows: Vec<&str> = rows.map(str::trim).collect();
        (rows.iter().any(|row| !row.is_empty()) && may_hold_it(tag)).then(|| rows.join(" "))
    };
    let is_empty_game = tag == "game" && !element.has_children();
    line.map(|(_, text)| text.into()).or_else(rows).or_else(|| is_empty_game.then(String::new))
}

/// Reads a puzzle. It applies the element's other attributes, and those attributes of enclosing elements that may
/// change a puzzle.
fn read_puzzle(element: Element, cells: &str, line: u64, collector: &mut Collector) -> Result<Puzzle, String> {
    let fields_of = |element: Element| -> Vec<Field> {
        let attributes = element
            .attributes()
            .filter(|attribute| attribute.value() != cells && !open_sudoku::DATA.contains(&attribute.name()));
        attributes.map(|attribute| Field::new(attribute.name().into(), Node::text(line, attribute.value()))).collect()
    };
    let outer = element.ancestors().skip(1).flat_map(fields_of).filter(|field| field.role.may_change_the_puzzle());
    let fields: Vec<Field> = outer.chain(fields_of(element)).collect();
    let solution = element.attribute("solution").filter(|text| looks_like_puzzle(text)).map(RawCells::of_text);
    object::decode(
        RawPuzzle { solution, ..RawPuzzle::new(line, RawCells::of_text(cells)) },
        || fields.iter(),
        collector,
    )
}
