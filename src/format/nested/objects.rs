//! Reads a puzzle from an object: our own form, or any with a field that is named or shaped like a puzzle.

use serde::Deserialize;

use super::f_puzzles::{self, is_f_puzzles};
use super::lists;
use super::node::Node;
use super::rules::{check_near_misses, check_none_astray, rules};
use crate::board::Shape;
use crate::format::decode::Draft;
use crate::format::found::Found;
use crate::format::keys::Key;
use crate::format::symbol::Cells;
use crate::format::{BoardJson, Puzzle, ReadOptions};

/// Hands in the object's puzzle, or else any puzzles further down.
pub(super) fn read(object: &Node, found: &mut Found) {
    let has = |name: &str| object.field(name).is_some();
    let result = if has("boardversion") || has("givens") && has("marks") {
        own_form(object, &found.options)
    } else if is_f_puzzles(object) {
        f_puzzles::read(object, found)
    } else if let Some(field) = puzzle_field(object) {
        plain(object, field, found)
    } else {
        let others = object.items().iter().filter(|field| Key::of(field.key()) != Key::Solution);
        return others.for_each(|field| lists::search(field, found));
    };
    found.push(object.line, result);
}

fn with_key(object: &Node, wanted: Key) -> impl Iterator<Item = &Node> {
    object.items().iter().filter(move |field| Key::of(field.key()) == wanted)
}

/// The field that holds the object's one puzzle. Its content decides, since `givens` may be a count.
fn puzzle_field(object: &Node) -> Option<&Node> {
    let is_single = |field: &&Node| !field.is_object() && !lists::is_collection(field);
    let named =
        || object.items().iter().filter(is_single).filter(|field| matches!(Key::of(field.key()), Key::Puzzle(_)));
    let rank = |field: &&Node| Key::of(field.key());
    let is_sizeable = |field: &&Node| field.items().len() >= 4 || field.scalar().is_some_and(|text| text.len() >= 12);
    let unnamed: Vec<&Node> = with_key(object, Key::Other).filter(|field| lists::resembles_puzzle(field)).collect();
    let has_more = || object.items().iter().any(|field| !is_single(&field) && !field.items().is_empty());
    (named().filter(|field| lists::resembles_puzzle(field)).min_by_key(rank))
        .or_else(|| unnamed.first().copied().filter(|_| unnamed.len() == 1))
        .or_else(|| named().filter(is_sizeable).min_by_key(rank).filter(|_| unnamed.is_empty() && !has_more()))
}

fn own_form(object: &Node, options: &ReadOptions) -> Result<Puzzle, String> {
    let mut json = object.to_json();
    BoardJson::check_version(json["board_version"].as_u64().unwrap_or(0))?;
    check_near_misses(object)?;
    check_none_astray(object)?;
    // Written by hand, the givens may be a line or a list of rows.
    let is_flat = |givens: &&Node| givens.items().first().is_some_and(|first| first.to_json().is_number());
    if let Some(givens) = object.field("givens").filter(|givens| !is_flat(givens)) {
        let draft = Draft::new(object.line, lists::cells(givens)?);
        json["givens"] = draft.givens(draft.size(options)?, options)?.0.into();
    }
    if object.field("status").is_some() {
        json["count"].take();
    }
    BoardJson::deserialize(&json)
        .map_err(|error| format!("this board is malformed: {error}"))?
        .to_puzzle(object.line, options)
}

fn plain(object: &Node, field: &Node, found: &mut Found) -> Result<Puzzle, String> {
    let mut draft = Draft::new(object.line, lists::cells(field)?);
    let size = draft.size(&found.options)?;
    let side = |names: &[&str]| names.iter().find_map(|name| object.field(name)?.scalar()?.parse().ok());
    let sides = side(&["boxrows", "boxheight"]).zip(side(&["boxcolumns", "boxcols", "boxwidth"]));
    let text = object.field("box").and_then(Node::scalar).filter(|text| text.contains('x'));
    let shape = text.map(str::parse).or(sides.map(|(rows, columns)| Shape::new(rows, columns)));
    draft.shape = shape.transpose().map_err(|error| error.to_string())?;
    check_near_misses(object)?;
    draft.rules = rules(object, size, false)?;
    finish(object, draft, found)
}

/// Decodes the puzzle, with the name, solution and count that its object states.
pub(super) fn finish(object: &Node, mut draft: Draft, found: &mut Found) -> Result<Puzzle, String> {
    let solutions = || with_key(object, Key::Solution);
    let is_grid = |cells: &Cells| cells.len() >= 16 && !cells.symbols.iter().all(|symbol| symbol.is_blank());
    draft.solution = solutions()
        .filter(|field| !lists::is_collection(field))
        .find_map(|field| lists::cells(field).ok().filter(is_grid));
    let mut puzzle = found.decode(draft)?;
    // Beside a status, `count` is how many solutions a search stopped at.
    let own_count =
        object.field("count").filter(|_| object.field("status").is_none() && object.field("givens").is_some());
    let mut counts = with_key(object, Key::Count).chain(solutions()).chain(own_count).filter_map(Node::scalar);
    if let Some(count) = counts.find_map(|text| text.parse().ok().filter(|_| text.len() < 12)) {
        puzzle.notes.set_count(count);
    }
    let name = with_key(object, Key::Name).filter(|field| !field.to_json().is_null()).find_map(Node::scalar);
    Ok(puzzle.named(name.or(object.key.as_deref())))
}
