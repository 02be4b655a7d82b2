//! Reads the fields that stand beside a puzzle in a record. None is dropped in silence.
//!
//! | The field | What becomes of it |
//! |---|---|
//! | a rule or a box shape that we know, in any ordinary spelling | applied |
//! | a plain word or number, or somebody's try at the puzzle | kept with the puzzle |
//! | any other flag or structure, or text that speaks of a rule | a doubt |

use super::{cages, holder, rule_lists};
use crate::board::{Definition, Key, Shape};
use crate::format::cells::puzzle_word::SHORTEST_PUZZLE;
use crate::format::cells::{RawCells, regions};
use crate::format::doubt::{About, Doubts};
use crate::format::draft::{Cells, Draft};
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::forms::f_puzzles_clues;
use crate::format::rule_names::{bare, is_classic_prose, switch};
use crate::format::tree::{Content, Field, Node, arrays};
use crate::format::{ReadOptions, mentions};

/// What the name of a number that is a side of the boxes may have in it.
const WORDS_FOR_A_SIDE: [&str; 8] = ["box", "block", "sub", "region", "width", "height", "shape", "dim"];
/// The words by which a `type` says how hard a puzzle is, or which part of a collection it is in.
const LEVELS: &str = "very super extra trivial beginner simple easy gentle moderate medium intermediate advanced hard \
    tough difficult expert master evil fiendish diabolical extreme level daily random minimal puzzle puzzles game \
    collection train training test validation";

/// Applies, keeps or doubts each field.
pub(crate) fn apply<'a>(
    draft: &mut Draft,
    fields: impl IntoIterator<Item = &'a Field<'a>>,
    options: &ReadOptions,
) -> Result<(), Fault> {
    let mut sides = [None, None];
    for field in fields.into_iter().flat_map(with_notes).filter(|field| !field.node.is_null()) {
        let is_read = match (field.role, field.node.whole_number()) {
            (role @ (Role::BoxRows | Role::BoxColumns), side @ Some(_)) => {
                sides[usize::from(role == Role::BoxColumns)] = side;
                true
            }
            _ if turns_boxes_off(field) => false,
            (role, _) if role.may_change_the_puzzle() => field.node.is_off() || apply_setting(draft, field, options)?,
            _ => apply_note(draft, field),
        };
        if !is_read {
            keep_or_doubt(draft, field);
        }
    }
    match sides {
        [Some(rows), Some(columns)] => draft.shape = Some(Shape::new(rows, columns)?),
        [None, None] => {}
        _ => draft.doubt(About::BoxSide),
    }
    Ok(())
}

/// A field, or the fields in it if it is an object of notes such as `meta`.
pub(super) fn with_notes<'a>(field: &'a Field<'a>) -> &'a [Field<'a>] {
    if field.role == Role::Notes && field.node.is_object() { field.node.fields() } else { std::slice::from_ref(field) }
}

/// Takes a name or a count, and says whether that accounts for the field.
fn apply_note(draft: &mut Draft, field: &Field) -> bool {
    let count = field.node.scalar().filter(|text| text.len() < SHORTEST_PUZZLE).and_then(|text| text.parse().ok());
    match (field.role, field.node.scalar(), count) {
        (Role::Name, Some(name), _) if draft.notes.name().is_none() => {
            draft.notes.set_name(name);
            draft.doubts.extend(mentions::in_remark(name, draft.notes.line));
        }
        // A column `solutions` holds the solution in some files, and the number of solutions in others.
        (Role::Count, _, Some(count)) => draft.notes.set_count(count),
        (Role::Solution, _, Some(count)) => draft.notes.set_count(draft.notes.count().unwrap_or(count)),
        (Role::Solution, text, _) => return text.is_none_or(|text| text.len() >= SHORTEST_PUZZLE),
        _ => return false,
    }
    true
}

/// Applies a field that is on and may change the puzzle, and says whether that accounts for it.
fn apply_setting(draft: &mut Draft, field: &Field, options: &ReadOptions) -> Result<bool, Fault> {
    let (node, size) = (&field.node, draft.size(options)?);
    match field.role {
        Role::Box => match node.scalar().filter(|text| text.contains('x')) {
            Some(text) => draft.shape = Some(text.parse()?),
            None => return Ok(false),
        },
        Role::Switch(rules) if node.truth() == Some(true) => draft.rules.extend_from_slice(rules),
        Role::RuleList => {
            for name in rule_lists::read(node, size, &mut draft.rules)? {
                let named = mentions::in_words(name, draft.notes.line);
                if named.is_empty() || name.split(' ').count() > 3 {
                    draft.doubt(About::Field(field.name.to_string()));
                }
                draft.doubts.extend(named);
            }
        }
        // A `type` need not be a variant at all, so what is no rule in it is kept or doubted.
        Role::Kind => {
            let texts = node.scalar().into_iter().chain(node.children().filter_map(Node::scalar));
            draft.rules.extend(texts.flat_map(rule_lists::switches_among));
            return Ok(node.is_object() && node.fields().len() == 1 && !draft.rules.is_empty());
        }
        Role::Negative if node.item_count() > 0 => draft.rules.extend(f_puzzles_clues::read_negative(node)?),
        Role::Regions => return Ok(apply_regions(draft, field, size)),
        Role::Cages if cages::is_list(node) => draft.rules.extend(cages::read(node, size)?),
        Role::Clues(definition)
            if definition.name == "cage" && !is_named_as_in_f_puzzles(node) && cages::is_list(node) =>
        {
            draft.rules.extend(cages::read(node, size)?);
        }
        Role::Clues(definition) if is_listed_as_clues(definition, field) => {
            draft.rules.extend(f_puzzles_clues::read(definition, field, size)?);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Reads a label for each cell, or the numbers of the cells of each region in turn. The usual boxes make no rule.
fn apply_regions(draft: &mut Draft, field: &Field, size: usize) -> bool {
    let labels = arrays::cells(&field.node).map(|cells| cells.symbols).unwrap_or_default();
    let is_sure = ["regions", "regionmap", "jigsaw", "irregular"].contains(&&*bare(&field.name));
    let labelled = || if is_sure { Some(regions::jigsaw(labels.iter().copied())) } else { regions::mapped(&labels) };
    let jigsaw = (labels.len() == size * size).then(|| regions::listed(&labels, size).or_else(labelled)).flatten();
    let is_read = jigsaw.is_some();
    draft.rules.extend(jigsaw.filter(|jigsaw| !regions::are_usual_boxes(jigsaw, size)));
    is_read
}

/// Whether a field lists clues as f-puzzles does: it has the rule's f-puzzles key, or its items name their cells.
fn is_listed_as_clues(definition: &Definition, Field { name, node, .. }: &Field) -> bool {
    let has_key = matches!(definition.key, Key::Field(key) if key == name);
    let names_cells = |item: &Node| item.any_of(&["cell", "cells", "lines"]).is_some();
    node.items().any(|item| names_cells(item) || has_key && item.is_object())
}

fn is_named_as_in_f_puzzles(cages: &Node) -> bool {
    let is_named = |cell: &Node| matches!(cell.content, Content::Text(_));
    cages
        .items()
        .all(|cage| cage.get("sum").is_none() && cage.get("cells").is_some_and(|cells| cells.items().all(is_named)))
}

/// Keeps a field that has no known effect, with the doubts that it raises.
fn keep_or_doubt(draft: &mut Draft, field: &Field) {
    let Field { name, node, role } = field;
    if !role.may_change_the_puzzle()
        && arrays::resembles_puzzle(node)
        && arrays::cells(node).is_ok_and(|cells| is_a_try(&cells, &draft.cells))
    {
        return draft.notes.set_field(name, &flattened(node));
    }
    if let Some(rules) = (name.len() == 1 && is_flag(node)).then(|| switch(name)).flatten() {
        return draft.rules.extend_from_slice(rules);
    }
    draft.doubts.extend(doubts_of([field]).on_line(draft.notes.line));
    if node.item_count() >= Shape::MIN_SIZE && draft.cells.is_full() && !holder::has_records(node) && !is_words(node) {
        draft.doubt(About::Mask(name.to_string()));
    }
    draft.notes.set_field(name, node.scalar().unwrap_or_default());
}

/// Whether a grid is somebody's try at a puzzle: it is full and no map, or it adds digits and keeps most of the givens.
fn is_a_try(other: &RawCells, puzzle: &Cells) -> bool {
    if other.len() == puzzle.len() && other.is_full() && other.are_nearly_a_puzzle() {
        return true;
    }
    let (other, givens) = (other.givens(), puzzle.to_written().givens());
    let kept = givens.iter().zip(&other).filter(|(given, other)| given.is_some() && given == other).count();
    let count = |cells: &[Option<_>]| cells.iter().flatten().count();
    other.len() == givens.len() && count(&other) >= count(&givens) && kept * 2 > count(&givens)
}

/// The doubts that fields raise if nothing reads them.
pub(super) fn doubts_of<'a>(fields: impl IntoIterator<Item = &'a Field<'a>>) -> Doubts {
    let mut doubts = Doubts::default();
    for field in fields.into_iter().filter(|field| !field.node.is_off() || turns_boxes_off(field)) {
        let Field { name, role, node } = field;
        let number = node.scalar().and_then(|text| text.parse::<f64>().ok());
        // A flag or a count under a rule's own name is settled by that rule. Data that was not read never is.
        let is_own_name = matches!(role, Role::Switch(_) | Role::Cages | Role::Regions | Role::Clues(_));
        let is_on = is_flag(node) || number.is_some_and(|number| number == 1.0 || *role == Role::Cages);
        let named = (is_own_name && is_on).then(|| mentions::in_words(name, node.line));
        if let Some(named) = named.filter(|named| !named.is_empty()) {
            doubts.extend(named);
        } else if may_be_a_rule(field, number) {
            doubts.add(About::Field(name.to_string()).on(node.line));
        } else if number.is_some_and(|number| (2.0..=8.0).contains(&number)) && may_name_a_side(name) {
            doubts.add(About::BoxSide.on(node.line));
        } else if number.is_none() && !name.to_ascii_lowercase().contains("sym") {
            // A generator's symmetry is often `diagonal`.
            let texts = node.scalar().into_iter().chain(node.children().filter_map(Node::scalar));
            doubts.extend(texts.flat_map(|text| mentions::in_remark(text, node.line)));
        }
    }
    doubts
}

/// Whether a field is named like a rule, or is an unknown flag or structure. `number` is its value, if it is one.
fn may_be_a_rule(Field { name, role, node }: &Field, number: Option<f64>) -> bool {
    match (role, node.scalar()) {
        (Role::Switch(_) | Role::LikeARule | Role::Cages | Role::RuleList, _) => true,
        (_, None) => !is_words(node),
        _ if node.is_off() => true,
        _ if is_flag(node) => !mentions::is_descriptive(name),
        _ if number == Some(1.0) && is_named_as_a_flag(name) => !mentions::is_descriptive(name),
        _ if number.is_some() && !arrays::resembles_puzzle(node) => false,
        (Role::Kind, Some(text)) => is_unknown_kind(text),
        // Such a name as `ratio` or `region` has other uses.
        (Role::Clues(_) | Role::Regions | Role::Negative, _) => !is_a_word(node),
        (_, Some(text)) => {
            ["[[", "[{", "[(", "{\"", "{'"].iter().any(|start| text.starts_with(start))
                || arrays::resembles_puzzle(node)
        }
    }
}

/// Whether a puzzle's `type` has a word that is neither a level nor the name of a rule, which is a doubt of its own.
fn is_unknown_kind(text: &str) -> bool {
    let is_known = |word: &str| {
        is_classic_prose(word) || switch(word).is_some() || LEVELS.split(' ').any(|level| level == bare(word))
    };
    let mut words = text.split(|sign: char| !sign.is_alphabetic()).filter(|word| word.len() > 1);
    !words.all(is_known) && mentions::in_words(text, 0).is_empty()
}

fn may_name_a_side(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.len() == 1 || WORDS_FOR_A_SIDE.iter().any(|word| name.contains(word))
}

fn is_flag(node: &Node) -> bool {
    node.scalar().is_some_and(mentions::is_yes)
}

fn is_named_as_a_flag(name: &str) -> bool {
    name.eq_ignore_ascii_case("x") || ["is_", "has_", "use_"].iter().any(|start| name.starts_with(start))
}

/// Whether a field is such as `"use_boxes": false`. Any other flag that is off leaves the classic rules.
fn turns_boxes_off(Field { name, node, .. }: &Field) -> bool {
    node.scalar().is_some_and(|word| word.eq_ignore_ascii_case("false")) && bare(name).ends_with("boxes")
}

fn is_a_word(node: &Node) -> bool {
    node.scalar().is_some_and(|text| text.len() < SHORTEST_PUZZLE && text.chars().all(char::is_alphabetic))
}

/// Whether a value is a list of words, such as tags.
fn is_words(node: &Node) -> bool {
    let is_word = |item: &Node| {
        item.scalar().is_some_and(|text| text.len() > 2 && !text.contains(|c: char| c.is_ascii_digit()))
            && item.truth().is_none()
    };
    node.item_count() > 0 && node.items().all(is_word)
}

/// A scalar's text, or the scalars of a list with spaces between them.
fn flattened(node: &Node) -> String {
    match node.scalar() {
        Some(text) => text.into(),
        None => node.items().map(flattened).collect::<Vec<_>>().join(" "),
    }
}
