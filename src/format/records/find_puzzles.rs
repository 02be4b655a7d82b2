//! Finds the puzzles in a parsed document, and hands each to the reader of its form.
//!
//! On the way down it gathers the fields that hold for every puzzle further in, such as a collection's `variant`.

use super::{cell_objects, object};
use crate::board::Shape;
use crate::format::collector::Collector;
use crate::format::field_names::Role;
use crate::format::forms::extra_fields::{names_a_variant, unsupported_layout};
use crate::format::forms::{board_json, cages, f_puzzles};
use crate::format::rule_names::bare;
use crate::format::tree::{Content, DocumentPart, Field, Node, arrays, one_hot};

/// Queues whatever a part of a document holds. `is_solution` says that a title has called it one.
pub(crate) fn read(part: DocumentPart, is_solution: bool, collector: &mut Collector) {
    match part {
        DocumentPart::Whole(list, None) if cages::cover_a_board(&list) => {
            let object = Node { line: list.line, content: Content::Object(vec![Field::new("cages".into(), list)]) };
            read_object(&object, None, &[], collector);
        }
        DocumentPart::Whole(root, variable) => read_root(&root, variable.as_deref(), is_solution, collector),
        DocumentPart::Salvaged(list) if !list.items().next().is_some_and(arrays::is_whole) => {}
        DocumentPart::Items(list) if list.digits().is_some() => {
            collector.push(list.line, Err("these digits stand in a list that is too long for one puzzle".into()));
        }
        DocumentPart::Items(list) | DocumentPart::Salvaged(list) => read_items(&list, &[], collector),
        DocumentPart::Damaged(line, cause) => collector.push(line, Err(cause)),
        DocumentPart::Broken(line, cause) => collector.give_up(Some(line), cause),
    }
}

/// Reads the outermost value of a document. A short list is skipped, since program text may hold lists that are not
/// meant as puzzles.
fn read_root(root: &Node, variable: Option<&str>, is_solution: bool, collector: &mut Collector) {
    fn leaves(node: &Node) -> usize {
        if node.scalar().is_some() { 1 } else { node.children().map(leaves).sum() }
    }
    let (name, role) = (variable.unwrap_or_default(), variable.map_or(Role::Other, Role::of));
    if role.is_one_rule(name) && !matches!(role, Role::Switch(_)) {
        collector.push(root.line, Err(unsupported_layout(name)));
    } else if root.is_object() || arrays::is_collection(root) || object::is_in_a_form_of_its_own(root) {
        read_expected(root, variable.filter(|_| root.is_object()), &[], collector);
    } else if root.items().any(object::is_in_a_form_of_its_own) {
        read_items(root, &[], collector);
    } else if leaves(root) >= Shape::MIN_SIZE
        || arrays::resembles_puzzle(root)
        || root.items().any(arrays::resembles_puzzle)
    {
        let result = object::read_cells(root, &[], collector);
        collector.push_typed(root.line, result, is_solution || role == Role::Solution);
    }
}

fn read_items(list: &Node, outer: &[&Field], collector: &mut Collector) {
    collector.digit_axis = collector.digit_axis.or_else(|| list.items().find_map(one_hot::digit_axis));
    for item in list.items() {
        read_expected(item, None, outer, collector);
    }
}

/// Reads a value that stands where a puzzle or a list of puzzles should. It queues at least one entry.
fn read_expected(node: &Node, name: Option<&str>, outer: &[&Field], collector: &mut Collector) {
    let before = collector.total;
    read_value(node, name, outer, collector);
    if collector.total == before {
        collector.push(node.line, Err("this object holds no puzzle; put one under `givens` or `puzzle`".into()));
    }
}

/// Queues the puzzles of an object, of a list of puzzles, or of one puzzle's cells.
fn read_value(node: &Node, name: Option<&str>, outer: &[&Field], collector: &mut Collector) {
    if node.is_object() {
        read_object(node, name, outer, collector);
    } else if let Some(result) = object::read_pair(node, outer, collector) {
        collector.push(node.line, result.map(|puzzle| puzzle.named(name)));
    } else if arrays::is_collection(node) {
        read_items(node, outer, collector);
    } else {
        let result = object::read_cells(node, outer, collector);
        collector.push(node.line, result.map(|puzzle| puzzle.named(name)));
    }
}

/// Queues the object's puzzle, or else any puzzles further down.
fn read_object(node: &Node, name: Option<&str>, outer: &[&Field], collector: &mut Collector) {
    let around = around(node, outer);
    let result = if board_json::is_board_json(node) {
        board_json::read(node, &around, collector)
    } else if f_puzzles::is_f_puzzles(node) && object::named_puzzle(node).is_none() {
        f_puzzles::read(node, &around, collector)
    } else if let Some(result) = object::read(node, &around, collector) {
        result
    } else {
        return search_fields(node, around, collector);
    };
    let has_name = result.as_ref().is_ok_and(|puzzle| puzzle.notes.name().is_some());
    collector.push(node.line, result.map(|puzzle| puzzle.named(name.filter(|_| !has_name))));
}

/// The fields in `outer` and the variant named in the object's notes, except those that the object itself overrides.
fn around<'a>(object: &'a Node, outer: &[&'a Field]) -> Vec<&'a Field> {
    let notes = object.fields().iter().filter(|field| field.role == Role::Notes);
    let noted = notes.flat_map(|notes| notes.node.fields()).filter(|field| names_a_variant(field));
    let name = |field: &Field| bare(field.name.trim_end_matches('s'));
    let is_stated_anew =
        |field: &Field| object.fields().iter().any(|own| own.role == field.role && name(own) == name(field));
    outer.iter().copied().chain(noted).filter(|field| !is_stated_anew(field)).collect()
}

/// Reads the puzzles that some fields of an object hold. The rules and flags in its other fields apply to each of them.
fn search_fields<'a>(object: &'a Node, mut shared: Vec<&'a Field>, collector: &mut Collector) {
    /// Every puzzle reads all the shared fields, so their number is limited. An object with more is probably a
    /// dictionary of something else.
    const MOST_SHARED: usize = 200;
    let (holders, others): (Vec<&Field>, Vec<&Field>) = object.fields().iter().partition(|field| holds_puzzles(field));
    shared.extend(others.into_iter().filter(|field| is_shared(field)));
    if shared.len() > MOST_SHARED && !holders.is_empty() {
        let cause = format!("more than {MOST_SHARED} flags and structures stand around these puzzles");
        return collector.push(object.line, Err(cause));
    }
    for Field { name, role, node } in holders {
        // `"diagonal": [...]` says of the puzzles in it what `"diagonal": true` would.
        let switch = role
            .is_one_rule(name)
            .then(|| Field::new(name.clone(), Node { line: node.line, content: Content::Word("true".into()) }));
        let outer: Vec<&Field> = shared.iter().copied().chain(&switch).collect();
        read_value(node, Some(name), &outer, collector);
    }
}

/// Whether a field bears on the puzzles beside it. A count, such as `"killer": 3`, and a plain word do not.
pub(super) fn is_shared(field: &Field) -> bool {
    let is_count = field.node.scalar().is_some_and(|text| text.parse::<u32>().is_ok());
    match field.role {
        Role::Solution | Role::Name => false,
        Role::BoxRows | Role::BoxColumns => true,
        _ if names_a_variant(field) => true,
        role if role.may_change_the_puzzle() => !is_count,
        _ => field.node.scalar().is_none() || !is_count && field.node.truth() == Some(true),
    }
}

fn holds_puzzles(field: &Field) -> bool {
    match field.role {
        Role::Solution => false,
        // One grid under such a name is that rule's own data.
        Role::Regions | Role::Cages | Role::Clues(_) | Role::UnreadRule => {
            (field.node.is_object() || arrays::is_collection(&field.node)) && object::holds_puzzle(&field.node)
        }
        Role::PerhapsRegions if object::is_map(&field.node) => false,
        _ => object::holds_puzzle(&field.node) || cell_objects::grid(&field.node).is_some(),
    }
}
