//! Which fields bear on a puzzle: its own, those in notes such as `meta`, and those of the objects around it.

use super::lists;
use super::node::Node;
use super::rules::regions_in;
use crate::board::Shape;
use crate::format::keys::{Key, are_alike, bare, check_spelling, lists_rules, tells_kind};
use crate::format::rule_names::switch;

const NOTES: [&str; 6] = ["meta", "metadata", "info", "config", "settings", "options"];
const BOX_ROWS: [&str; 4] = ["boxrows", "boxheight", "blockrows", "blockheight"];
const BOX_COLUMNS: [&str; 6] = ["boxcolumns", "boxcols", "boxwidth", "blockcolumns", "blockcols", "blockwidth"];

/// The fields in `outer` and in the object's notes, but for those that the object states anew.
pub(super) fn around<'a>(object: &'a Node, outer: &[&'a Node]) -> Vec<&'a Node> {
    let is_notes = |field: &&Node| NOTES.iter().any(|name| field.key().eq_ignore_ascii_case(name));
    // Notes also hold counts and a program's settings, so only a variant's name is taken from them.
    let noted = object.items().iter().filter(is_notes).flat_map(Node::items).filter(|field| names_variant(field));
    let name = |field: &Node| bare(field.key().trim_end_matches('s'));
    let is_stated_anew = |field: &Node| object.items().iter().any(|own| name(own) == name(field));
    outer.iter().copied().chain(noted).filter(|field| !is_stated_anew(field)).collect()
}

fn names_variant(field: &Node) -> bool {
    let key = field.key();
    lists_rules(key) || tells_kind(key) || field.is_true() && switch(key).is_some() || key == "box"
}

/// The fields of an object that hold for every puzzle inside it.
pub(super) fn shared(object: &Node) -> impl Iterator<Item = &Node> {
    let changes_puzzles = |field: &&Node| {
        let (key, is_count) = (field.key(), field.scalar().is_some_and(|text| text.parse::<u32>().is_ok()));
        names_variant(field)
            || BOX_ROWS.iter().chain(&BOX_COLUMNS).any(|side| are_alike(key, side))
            || !is_count && (Key::of(key) == Key::Rule || check_spelling(key).is_err())
            || regions_in(field).is_some()
    };
    let is_puzzles = |field: &Node| (field.is_object() || lists::is_collection(field)) && lists::holds_puzzle(field);
    object.items().iter().filter(changes_puzzles).filter(move |field| !is_puzzles(field))
}

/// The box shape that fields state. The last one wins, being the innermost.
pub(super) fn stated_shape(fields: &[&Node]) -> Result<Option<Shape>, String> {
    let value =
        |names: &[&str]| fields.iter().rfind(|field| names.iter().any(|name| are_alike(field.key(), name)))?.scalar();
    let side = |names: &[&str]| value(names)?.parse().ok();
    let by_sides = || Some(Shape::new(side(&BOX_ROWS)?, side(&BOX_COLUMNS)?));
    let shape = value(&["box"]).filter(|text| text.contains('x')).map(str::parse).or_else(by_sides);
    shape.transpose().map_err(|error| error.to_string())
}
