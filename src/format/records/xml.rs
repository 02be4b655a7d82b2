//! XML, as the tree that would say the same in JSON. Attributes and child elements are fields, and children of one name
//! are a list.

use roxmltree::{Document, Error, Node as Element, ParsingOptions};

use super::search;
use crate::format::block::{Ahead, Block, Found};
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::forms::open_sudoku;
use crate::format::mentions;
use crate::format::tree::{Content, Field, MAX_DEPTH, Node};

/// The parser compares each attribute of an element with all the others, so a limit keeps that quadratic cost small.
const MOST_ATTRIBUTES: usize = 128;
const MOST_NODES: u32 = 2_000_000;
/// The outermost elements by which a document without a declaration is known.
const ROOTS: [&str; 3] = ["sudoku", "sudokus", "puzzles"];

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let tag = ahead.written.trim().strip_prefix('<')?;
    let root = if tag.starts_with("?xml") || tag.starts_with("opensudoku") {
        "opensudoku"
    } else {
        let root = ROOTS.into_iter().find(|&root| tag.ends_with('>') && tag.split(['>', ' ']).next() == Some(root))?;
        // A lone tag such as `<sudoku>` may also be the title of a typed grid.
        let next_line = ahead.below.rest.trim_start_matches([' ', '\t']);
        Some(root).filter(|_| tag.contains('<') || next_line.is_empty() || next_line.starts_with('<'))?
    };
    let (text, end) = (ahead.text.rest.trim_start(), format!("</{root}>"));
    let (text, rest) = match text.find(&end) {
        Some(at) => text.split_at(at + end.len()),
        None if ahead.text.is_whole => (text, ""),
        None => return Some(Block::Unfinished),
    };
    let found = puzzles(text, ahead).unwrap_or_else(|(line, fault)| vec![Found::Fatal(Some(line), fault)]);
    Some(ahead.block_before(rest, found))
}

fn puzzles(text: &str, ahead: &Ahead) -> Result<Vec<Found>, (u64, Fault)> {
    let start = ahead.text.line;
    check_limits(text).map_err(|fault| (start, fault))?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let is_cut = matches!(error, Error::UnexpectedEndOfStream | Error::UnclosedRootNode);
        let row = if is_cut { text.lines().count() as u64 } else { error.pos().row.into() };
        (start + row - 1, Fault::damaged("XML", error))
    })?;
    let root = document.root_element();
    if let Some(version) = root.attribute("version").filter(|_| root.has_tag_name("opensudoku")) {
        open_sudoku::check_version(version).map_err(|fault| (start, fault))?;
    }
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |element: Element| start + line_ends.partition_point(|&end| end < element.range().start) as u64;
    let comments = document.descendants().filter(|node| node.is_comment() || node.is_element() && *node == root);
    let doubts = comments.flat_map(|node| {
        mentions::in_words(
            if node.is_comment() { node.text().unwrap_or_default() } else { node.tag_name().name() },
            line_of(node),
        )
    });
    let tree = tree(root, &line_of, 0).map_err(|fault| (start, fault))?;
    Ok(doubts.map(Found::Doubt).chain(search::in_value(&tree, ahead.options)).collect())
}

fn check_limits(text: &str) -> Result<(), Fault> {
    // No `<` may stand in a tag, so each piece holds one whole tag.
    let attributes =
        |piece: &str| piece.split('=').skip(1).filter(|rest| rest.trim_start().starts_with(['"', '\''])).count();
    if text.contains("<!ENTITY") {
        Err(Fault::OtherFile { what: "XML that defines entities", remedy: "write their text in their place" })
    } else if text.split('<').any(|piece| attributes(piece) > MOST_ATTRIBUTES) {
        Err(Fault::OverLimit { what: "an element has more", limit: "128 attributes" })
    } else {
        Ok(())
    }
}

fn tree<'a>(element: Element<'a, 'a>, line_of: &impl Fn(Element) -> u64, depth: usize) -> Result<Node<'a>, Fault> {
    if depth > MAX_DEPTH {
        return Err(Fault::OverLimit { what: "elements are nested deeper", limit: "64 levels" });
    }
    let (line, tag, text) = (line_of(element), element.tag_name().name(), element.text().unwrap_or_default().trim());
    let attributes = element.attributes().filter(|attribute| attribute.namespace().is_none());
    // A saved game of OpenSudoku has its cells under either name.
    let name = |name| if name == "cells_data" { "data" } else { name };
    let mut fields: Vec<Field> =
        attributes.map(|attribute| Field::new(name(attribute.name()), Node::text(line, attribute.value()))).collect();
    let mut children: Vec<(&str, Vec<Node>)> = Vec::new();
    for child in element.children().filter(Element::is_element) {
        let (name, node) = (child.tag_name().name(), tree(child, line_of, depth + 1)?);
        match children.iter_mut().rev().take(MOST_ATTRIBUTES).find(|(other, _)| *other == name) {
            Some((_, nodes)) => nodes.push(node),
            None => children.push((name, vec![node])),
        }
    }
    for (name, mut nodes) in children {
        let node = if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            Node { line: nodes[0].line, content: Content::List(nodes) }
        };
        fields.push(Field::new(name, node));
    }
    let content = match (&fields[..], Role::of(tag)) {
        ([], Role::Switch(_) | Role::LikeARule) if text.is_empty() => Content::Word("true".into()),
        ([], _) => Content::Text(text.into()),
        // An element around a list of rows or cells is that list.
        ([only], _) if text.is_empty() && ["row", "cell"].contains(&&*only.name) => fields.remove(0).node.content,
        _ => {
            fields.extend((!text.is_empty()).then(|| Field::new(tag, Node::text(line, text))));
            Content::Object(fields)
        }
    };
    Ok(Node { line, content })
}
