//! Reads the fields that stand beside a puzzle in a record. None is dropped in silence.
//!
//! | The field | What becomes of it |
//! |---|---|
//! | a rule that we know, in any ordinary spelling | applied |
//! | like a rule that we lack | refused |
//! | any other flag or structure | named in a warning |
//! | a plain word or number, or a predicted grid | kept with the puzzle |

use super::{cages, f_puzzles_clues, rule_lists};
use crate::board::{Definition, Key, Rule, Shape, definition_named, row_and_column};
use crate::format::Notes;
use crate::format::cells::puzzle_word::SHORTEST_PUZZLE;
use crate::format::cells::{RawCells, regions};
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::field_names::{Role, has_rule_word, hints_at_a_rule, is_misspelling, names_a_prediction};
use crate::format::rule_names::{bare, rules_named, switch, switches_in};
use crate::format::tree::{Content, Field, Node, arrays};

/// The flags that describe a puzzle, and cannot change it.
const DESCRIPTIVE_FLAGS: [&str; 7] =
    ["unique", "uniquesolution", "solvable", "solved", "valid", "minimal", "symmetric"];
/// A number with more digits than this is not taken for a count of solutions.
const LONGEST_COUNT: usize = 11;

/// The fields beside one puzzle, sorted by what becomes of them.
#[derive(Default)]
pub(crate) struct ExtraFields<'a> {
    name: Option<&'a Field>,
    count: Option<u64>,
    plain: Vec<&'a Field>,
    unknown: Vec<&'a Field>,
    /// The fields that name rules. They are read last, since `killer` may stand for what another field supplies.
    rule_naming: Vec<&'a Field>,
}

impl<'a> ExtraFields<'a> {
    /// Reads the fields beside a puzzle with `size` rows, and adds their rules to `rules`.
    pub(crate) fn read(
        fields: impl Iterator<Item = &'a Field>,
        size: usize,
        rules: &mut Vec<Rule>,
    ) -> Result<Self, String> {
        let mut extra = Self::default();
        for field in fields {
            extra.add(field, size, rules)?;
        }
        for field in std::mem::take(&mut extra.rule_naming) {
            let named = match field.role {
                Role::RuleList => rule_lists::listed(&field.node, size, rules),
                Role::Kind => rule_lists::of_kind(&field.node, rules),
                _ => rules_named(&field.name, rules),
            };
            rules.extend(named.map_err(|cause| format!("in {}, {cause}", quoted(&field.name)))?);
        }
        Ok(extra)
    }

    /// The box shape that fields state. The last one wins, being the innermost.
    pub(crate) fn shape_in(fields: impl Iterator<Item = &'a Field>) -> Result<Option<Shape>, String> {
        let (mut shape, mut rows, mut columns) = (None, None, None);
        for field in fields {
            match (field.role, field.node.scalar()) {
                (Role::Box, Some(text)) if text.contains('x') => shape = Some(text.parse()),
                (Role::BoxRows, Some(text)) => rows = text.parse().ok(),
                (Role::BoxColumns, Some(text)) => columns = text.parse().ok(),
                _ => {}
            }
        }
        let by_sides = rows.zip(columns).map(|(rows, columns)| Shape::new(rows, columns));
        shape.or(by_sides).transpose().map_err(|error| error.to_string())
    }

    fn add(&mut self, field: &'a Field, size: usize, rules: &mut Vec<Rule>) -> Result<(), String> {
        let Field { name, role, node } = field;
        let count = || node.scalar().filter(|text| text.len() <= LONGEST_COUNT)?.parse().ok();
        match *role {
            _ if node.is_null() => {}
            Role::Name if self.name.is_none() && node.scalar().is_some() => self.name = Some(field),
            // A column `solutions` holds the solution in some files, and the number of solutions in others.
            Role::Count | Role::Solution if count().is_some() => {
                self.count = if *role == Role::Count { count() } else { self.count.or(count()) };
            }
            Role::Solution if node.scalar().is_none_or(|text| text.len() >= SHORTEST_PUZZLE) => {}
            Role::Notes if node.is_object() => {
                // Notes also hold counts and a program's settings, so their fields are kept and not applied. A
                // variant's name is the exception: `records::find_puzzles` passes it in as a field of its own.
                for inner in node.fields().iter().filter(|inner| !names_a_variant(inner) && !inner.node.is_null()) {
                    self.keep(inner);
                }
            }
            Role::Puzzle(_) | Role::Solution | Role::Count | Role::Name | Role::Notes | Role::Other => {
                self.add_other(field, rules)?
            }
            _ if node.is_off() => {}
            // `shape_in` reads these.
            Role::Box | Role::BoxRows | Role::BoxColumns if node.scalar().is_some() => {}
            Role::Box | Role::BoxRows | Role::BoxColumns => self.unknown.push(field),
            Role::Misspelling(meant) => return Err(misspelt(name, meant)),
            Role::RuleList => self.rule_naming.push(field),
            Role::Kind => {
                self.rule_naming.push(field);
                self.plain.extend(node.scalar().map(|_| field));
                self.unknown.extend(node.children().any(Node::has_children).then_some(field));
            }
            Role::Switch(switched) if node.truth() == Some(true) => rules.extend_from_slice(switched),
            Role::Switch(_) => return Err(format!("{} is neither `true` nor `false`", quoted(name))),
            Role::Negative if node.item_count() == 0 && f_puzzles_clues::read_negative(node).is_err() => {
                self.keep(field)
            }
            Role::Negative => rules.extend(f_puzzles_clues::read_negative(node)?),
            _ if node.truth() == Some(true) && role.is_one_rule(name) => self.rule_naming.push(field),
            Role::Regions | Role::PerhapsRegions => self.add_regions(field, size, rules)?,
            Role::Cages => rules.extend(read_cages(field, size)?),
            Role::Clues(definition) if is_listed_as_clues(definition, field) => {
                rules.extend(f_puzzles_clues::read(definition, field, size)?);
            }
            Role::Clues(_) if node.scalar().is_some() && !role.is_one_rule(name) => self.keep(field),
            Role::Clues(_) | Role::UnreadRule => return Err(unsupported_layout(name)),
        }
        Ok(())
    }

    /// Handles a field by its value, where its role does not settle what to do. It applies a flag that names a rule,
    /// refuses what looks like an unread rule or a misspelling, and keeps the rest.
    fn add_other(&mut self, field: &'a Field, rules: &mut Vec<Rule>) -> Result<(), String> {
        let Field { name, node, .. } = field;
        let is_shape = || node.scalar().is_some_and(|text| text.contains('x') && text.parse::<Shape>().is_ok());
        if let Some(switched) = is_flag(node).then(|| switch(name)).flatten() {
            rules.extend_from_slice(switched);
        } else if (is_structure(node) || starts_with_a_cell(node)) && has_rule_word(name)
            || node.items().any(names_cells)
        {
            return Err(unsupported_layout(name));
        } else if is_shape() && (is_misspelling(&bare(name), "box") || ["boxes", "boxshape"].contains(&&*bare(name))) {
            return Err(misspelt(name, "box"));
        } else if node.is_object() && is_misspelling(&bare(name), "marks") {
            return Err(misspelt(name, "marks"));
        } else {
            self.keep(field);
        }
        Ok(())
    }

    /// Keeps a field that has no known effect on the puzzle. A structure, an unfamiliar flag or the name of a rule
    /// is listed for a warning.
    fn keep(&mut self, field: &'a Field) {
        let Field { name, node, .. } = field;
        if arrays::resembles_puzzle(node) && names_a_prediction(name) {
            return self.plain.push(field);
        }
        // A 1 is a count or a rating more often than a flag, and a generator's symmetry is often `diagonal`.
        let is_on = is_flag(node) || node.scalar() == Some("1") && hints_at_a_rule(name);
        let is_name_of_rule = field.role == Role::Other
            && node.scalar().is_some_and(|text| switches_in(text).is_some())
            && !bare(name).contains("sym");
        if is_structure(node)
            || is_name_of_rule
            || is_on && !DESCRIPTIVE_FLAGS.contains(&bare(name).trim_start_matches("is"))
        {
            self.unknown.push(field);
        }
        if node.scalar().is_some() {
            self.plain.push(field);
        }
    }

    /// Reads a label for each cell, or the numbers of the cells of each region in turn. The usual boxes make no rule.
    fn add_regions(&mut self, field: &'a Field, size: usize, rules: &mut Vec<Rule>) -> Result<(), String> {
        let (name, is_sure) = (quoted(&field.name), field.role == Role::Regions);
        let labels = arrays::cells(&field.node).map(|cells| cells.symbols).unwrap_or_default();
        let labelled =
            || if is_sure { Some(regions::jigsaw(labels.iter().copied())) } else { regions::mapped(&labels) };
        match (labels.len() == size * size).then(|| regions::listed(&labels, size).or_else(labelled)).flatten() {
            Some(jigsaw) if regions::are_usual_boxes(&jigsaw, size) => {}
            Some(jigsaw) => rules.push(jigsaw),
            None if is_sure => return Err(format!("{name} does not give the region of each cell")),
            None if regions::are_nearly_a_map(&labels, size) => {
                return Err(format!(
                    "{name} is nearly a map of regions, which needs {size} joined cells with each label"
                ));
            }
            None => self.add_other(field, rules)?,
        }
        Ok(())
    }

    /// Refuses the unknown flags and lists of cells among `own`, in a form where every such field is a rule.
    pub(crate) fn refuse_unknown_rules(&self, own: &[&Field]) -> Result<(), String> {
        let is_clue =
            |item: &Node| item.scalar().is_none_or(|name| f_puzzles_clues::parse_cell(name, Shape::MAX_SIZE).is_ok());
        let is_rule = |field: &Field| {
            let is_own = own.iter().any(|&other| std::ptr::eq(other, field));
            let is_listed = is_flag(&field.node) || field.node.items().any(is_clue) || names_cells(&field.node);
            is_own && is_listed && !matches!(field.role, Role::Puzzle(_))
        };
        let malformed = self.plain.iter().find(|field| matches!(field.role, Role::Clues(_)));
        match self.unknown.iter().find(|field| is_rule(field)).or(malformed) {
            Some(field) if matches!(field.role, Role::Clues(_)) => {
                Err(format!("the rule {} is malformed: it must be a list of clues", quoted(&field.name)))
            }
            Some(field) => Err(format!("the rule {} is not supported", quoted(&field.name))),
            None => Ok(()),
        }
    }

    /// Keeps the name, the count and the plain fields with the puzzle, and warns of the unknown ones.
    pub(crate) fn annotate(&self, notes: &mut Notes, collector: &mut Collector) -> Result<(), String> {
        for field in &self.unknown {
            collector.warn_or_refuse(notes.line, &quoted(&field.name))?;
        }
        if let Some(name) = self.name.and_then(|field| field.node.scalar()) {
            notes.set_name(name);
        }
        if let Some(count) = self.count {
            notes.set_count(count);
        }
        for field in &self.plain {
            notes.set_field(&field.name, &flattened(&field.node));
        }
        Ok(())
    }
}

/// Whether a field names the variant of the puzzles near it.
pub(crate) fn names_a_variant(field: &Field) -> bool {
    match field.role {
        Role::RuleList | Role::Kind | Role::Box => true,
        Role::Switch(_) => field.node.truth().is_some(),
        _ => false,
    }
}

/// Whether a field is one that `solve` or `rate` adds to its JSON output. Such fields say nothing about the puzzle.
pub(crate) fn is_part_of_an_answer(field: &Field, object: &Node) -> bool {
    ["status", "count", "seconds", "build_seconds", "stats", "reason", "techniques"].contains(&&*field.name)
        && object.get("status").is_some()
        && object.get("givens").is_some()
}

/// The solution that an object states beside its puzzle, or the first of several.
pub(crate) fn stated_solution(object: &Node) -> Option<RawCells> {
    let fields = object.fields().iter().filter(|field| field.role == Role::Solution).map(|field| &field.node);
    let solutions =
        fields.filter_map(|node| if arrays::is_collection(node) { node.items().next() } else { Some(node) });
    solutions.filter_map(|node| arrays::cells(node).ok()).find(RawCells::is_a_grid)
}

/// Keeps the object `fields`, in which our own writers put a puzzle's extra fields whatever their names.
pub(crate) fn keep_fields(object: &Node, notes: &mut Notes) {
    let fields = object.get("fields").into_iter().flat_map(Node::fields);
    for field in fields.filter(|field| !field.node.is_null()) {
        notes.set_field(&field.name, field.node.scalar().unwrap_or_default());
    }
}

fn is_flag(node: &Node) -> bool {
    node.scalar().is_some_and(|word| word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("yes"))
}

/// A scalar's text, or the scalars of a list with spaces between them.
fn flattened(node: &Node) -> String {
    match node.scalar() {
        Some(text) => text.into(),
        None => node.items().map(flattened).collect::<Vec<_>>().join(" "),
    }
}

/// Whether a value is more than a word, a number or a sentence: a list, an object, JSON in a string, or a grid.
fn is_structure(node: &Node) -> bool {
    match node.scalar() {
        Some(text) => ["[{", "[[", "{\""].iter().any(|start| text.starts_with(start)) || arrays::resembles_puzzle(node),
        None => node.has_children(),
    }
}

fn starts_with_a_cell(node: &Node) -> bool {
    node.scalar().and_then(|text| text.split([' ', ',', '-']).next()).and_then(row_and_column).is_some()
}

fn names_cells(item: &Node) -> bool {
    item.any_of(&["cell", "cells", "lines"]).is_some()
}

/// Whether a field lists clues as f-puzzles does: it has the rule's f-puzzles key, or its items name their cells.
fn is_listed_as_clues(definition: &Definition, Field { name, node, .. }: &Field) -> bool {
    let has_key = matches!(definition.key, Key::Field(key) if key == name);
    has_key && node.scalar().is_none() || node.items().any(names_cells)
}

fn read_cages(field: &Field, size: usize) -> Result<Vec<Rule>, String> {
    match definition_named("cage") {
        Some(definition) if field.name == "killercage" && is_in_f_puzzles_layout(&field.node) => {
            f_puzzles_clues::read(definition, field, size)
        }
        _ => cages::read(&field.node, size).unwrap_or_else(|| Err(unsupported_layout(&field.name))),
    }
}

fn is_in_f_puzzles_layout(cages: &Node) -> bool {
    let is_named = |cell: &Node| matches!(cell.content, Content::Text(_));
    cages.item_count() > 0
        && cages
            .items()
            .all(|cage| cage.get("sum").is_none() && cage.get("cells").is_some_and(|cells| cells.items().all(is_named)))
}

pub(crate) fn unsupported_layout(name: &str) -> String {
    let is_about_cages = ["cage", "killer"].iter().any(|word| bare(name).replace("littlekiller", "").contains(word));
    let remedy = if is_about_cages {
        cages::LAYOUT
    } else {
        "those that we have are read from f-puzzles JSON, and from `rules` in ours"
    };
    format!("the rule {} is not supported in this layout; {remedy}", quoted(name))
}

fn misspelt(name: &str, meant: &str) -> String {
    format!("{} is not read, and may be meant to change the puzzle; write `{meant}`, or remove it", quoted(name))
}
