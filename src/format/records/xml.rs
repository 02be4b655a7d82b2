//! XML: OpenSudoku's, and any other whose attributes or elements hold puzzles as lines or as rows.

use roxmltree::{Document, Error, Node as Element, ParsingOptions};

use super::find_puzzles::is_shared;
use super::object;
use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::cells::puzzle_word::looks_like_puzzle;
use crate::format::cells::{RawCells, RawPuzzle};
use crate::format::collector::Collector;
use crate::format::field_names::Role;
use crate::format::forms::open_sudoku;
use crate::format::tree::{Content, Field, MAX_DEPTH, Node, arrays};

/// The parser compares each attribute of an element with all the others, so a limit keeps that quadratic cost small.
const MOST_ATTRIBUTES: usize = 128;
const MOST_NODES: u32 = 2_000_000;

/// If a line starts such a document, a tag that ends it. Without that tag it ends with the input.
pub(crate) fn closing_tag(line: &str) -> Option<&'static str> {
    let is_root = |end: &&str| {
        let rest = line.strip_prefix('<').and_then(|rest| rest.strip_prefix(end.trim_matches(['<', '/', '>'])));
        rest.is_some_and(|rest| rest.starts_with(['>', ' ']) && rest.ends_with('>'))
    };
    is_declared(line)
        .then_some("</opensudoku>")
        .or_else(|| ["</sudoku>", "</sudokus>", "</puzzles>"].into_iter().find(is_root))
}

/// Whether the first line of a seeming document is only a title, since no declaration and no further tag come with it.
pub(crate) fn is_title(first_line: &str, second_line: &str) -> bool {
    !is_declared(first_line) && !second_line.trim_start().starts_with('<')
}

fn is_declared(line: &str) -> bool {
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
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let is_cut = matches!(error, Error::UnexpectedEndOfStream | Error::UnclosedRootNode);
        let row = if is_cut { text.lines().count() as u64 } else { error.pos().row.into() };
        (start + row - 1, format!("this XML is damaged: {error}"))
    })?;
    if document.root_element().has_tag_name("opensudoku") {
        open_sudoku::check_version(document.root_element()).map_err(|cause| (start, cause))?;
    }
    if document.descendants().any(|element| element.is_element() && element.ancestors().nth(MAX_DEPTH + 1).is_some()) {
        return Err((start, format!("elements are nested deeper than the limit of {MAX_DEPTH}")));
    }
    Walk { text, line: start, counted: 0, collector }.read_children(document.root(), &[]);
    Ok(())
}

/// A walk through a document's elements, in the order of its text.
struct Walk<'a> {
    text: &'a str,
    /// The line on which byte `counted` of the text stands.
    line: u64,
    counted: usize,
    collector: &'a mut Collector,
}

impl Walk<'_> {
    /// Reads the puzzles inside an element. Its attributes and its other children apply to them, as the fields of a
    /// JSON object do.
    fn read_children(&mut self, parent: Element, outer: &[&Field]) {
        let (holders, others): (Vec<_>, Vec<_>) = children(parent).partition(|&child| holds_puzzle(child));
        // In `<sudoku><name>A</name><puzzle>...</puzzle></sudoku>`, all that stands beside the puzzle is about it.
        let is_record = matches!(holders[..], [only] if only.attributes().len() == 0 && puzzle_in(only).is_some());
        let beside = attribute_fields(parent).chain(others.into_iter().map(element_field));
        let own: Vec<Field> = beside.filter(|field| is_record || is_shared(field)).take(MOST_ATTRIBUTES + 1).collect();
        if own.len() > MOST_ATTRIBUTES && !holders.is_empty() {
            let cause = format!("more than {MOST_ATTRIBUTES} other elements stand around these puzzles");
            return self.collector.push(self.line, Err(cause));
        }
        let around: Vec<&Field> = outer.iter().copied().chain(&own).collect();
        for holder in holders {
            let start = holder.range().start.max(self.counted);
            self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.counted..start]).count() as u64;
            self.counted = start;
            let Some(cells) = cells_of(holder) else {
                self.read_children(holder, &around);
                continue;
            };
            let result = cells.and_then(|cells| read_puzzle(holder, &cells, self.line, &around, self.collector));
            self.collector.push(self.line, result);
            if children(holder).any(holds_puzzle) {
                self.read_children(holder, &around);
            }
        }
    }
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

fn children<'a, 'input>(element: Element<'a, 'input>) -> impl Iterator<Item = Element<'a, 'input>> {
    element.children().filter(Element::is_element)
}

fn holds_puzzle(element: Element) -> bool {
    cells_of(element).is_some() || children(element).any(holds_puzzle)
}

fn cells_of(element: Element) -> Option<Result<String, String>> {
    open_sudoku::givens(element).or_else(|| puzzle_in(element).map(Ok))
}

/// The text of the element's puzzle: an attribute, its own text, or its children's, which are rows.
fn puzzle_in(element: Element) -> Option<String> {
    let tag = element.tag_name().name();
    let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
    let mut texts = attributes.chain(element.text().map(|text| (tag, text.trim())));
    let may_hold_it = |name: &str| !matches!(Role::of(name), Role::Solution | Role::Regions);
    let line = texts.find(|&(name, text)| text.len() > Shape::MAX_SIZE && looks_like_puzzle(text) && may_hold_it(name));
    // Under a name such as `<puzzle>`, the text may also be a small board, a damaged one, or spaced rows.
    let named = || {
        let text = element.text().map(str::trim).filter(|_| Role::of(tag).rank().is_some())?;
        (looks_like_puzzle(text) || arrays::resembles_puzzle(&Node::text(0, text))).then(|| text.replace('\n', " "))
    };
    let rows = || {
        let rows =
            element.children().filter(|child| child.has_tag_name("row")).map(|row| row.text().unwrap_or_default());
        let rows: Vec<&str> = rows.map(str::trim).collect();
        (rows.iter().any(|row| !row.is_empty()) && may_hold_it(tag)).then(|| rows.join(" "))
    };
    let is_empty_game = tag == "game" && !element.has_children();
    line.map(|(_, text)| text.into()).or_else(named).or_else(rows).or_else(|| is_empty_game.then(String::new))
}

/// Reads a puzzle, with the element's other attributes and children, and the fields `around` it.
fn read_puzzle(
    element: Element,
    cells: &str,
    line: u64,
    around: &[&Field],
    collector: &mut Collector,
) -> Result<Puzzle, String> {
    let attributes = attribute_fields(element).filter(|field| field.node.scalar() != Some(cells));
    let inside = children(element).filter(|&child| !child.has_tag_name("row") && !holds_puzzle(child));
    let own: Vec<Field> = attributes.chain(inside.map(element_field)).collect();
    let fields = || around.iter().copied().chain(&own);
    let mut stated =
        fields().filter(|field| field.role == Role::Solution).filter_map(|field| arrays::cells(&field.node).ok());
    let raw =
        RawPuzzle { solution: stated.rfind(RawCells::is_a_grid), ..RawPuzzle::new(line, RawCells::of_text(cells)) };
    object::decode(raw, fields, collector)
}

fn attribute_fields(element: Element) -> impl Iterator<Item = Field> {
    let attributes = element
        .attributes()
        .filter(|attribute| attribute.namespace().is_none() && !open_sudoku::DATA.contains(&attribute.name()));
    attributes.map(|attribute| Field::new(attribute.name().into(), Node::text(0, attribute.value())))
}

/// An element as the field that would say the same in JSON.
fn element_field(element: Element) -> Field {
    let (name, text) = (element.tag_name().name(), element.text().unwrap_or_default().trim());
    let role = Role::of(name);
    let is_item = |child: Element| child.has_tag_name("row") || name.strip_suffix('s') == Some(child.tag_name().name());
    let has_parts = children(element).next().is_some() || element.attributes().len() > 0 && text.is_empty();
    let content = if children(element).next().is_some() && children(element).all(is_item) {
        Content::List(children(element).map(|child| element_field(child).node).collect())
    } else if has_parts && (role != Role::Other || children(element).next().is_some()) {
        Content::Object(attribute_fields(element).chain(children(element).map(element_field)).collect())
    } else if text.is_empty() && matches!(role, Role::Switch(_)) {
        Content::word("true")
    } else {
        Content::Text(text.into())
    };
    Field { name: name.into(), role, node: Node { line: 0, content } }
}
