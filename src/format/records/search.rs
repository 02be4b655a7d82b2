//! Finds the puzzles in a tree, and hands each to the reader of its form.
//!
//! On the way down it gathers what holds for every puzzle further in, such as a collection's `variant`.

use super::holder::{self, Holder};
use super::{cages, cell_objects, fields};
use crate::board::{Rule, Shape};
use crate::format::block::Found;
use crate::format::doubt::{About, Doubts};
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::forms::{board_json, f_puzzles};
use crate::format::iss;
use crate::format::rule_names::bare;
use crate::format::tree::{Field, Node, arrays};
use crate::format::{ReadOptions, mentions};

/// Every puzzle reads all the settings around it, so their number is limited.
const MOST_SETTINGS: usize = 200;

/// The entries of a value that stands where a puzzle or a list of puzzles should. There is at least one.
pub(crate) fn in_value(node: &Node, options: &ReadOptions) -> Vec<Found> {
    let mut search = Search { options, found: Vec::new() };
    search.expect(node, None, &Scope::default());
    search.found
}

/// The entries of a document's outermost value, which may be assigned to a variable.
pub(super) fn in_document(root: &Node, variable: Option<&str>, options: &ReadOptions) -> Vec<Found> {
    fn leaves(node: &Node) -> usize {
        if node.scalar().is_some() { 1 } else { node.children().map(leaves).sum() }
    }
    if let Some(killer) = cages::as_killer(root) {
        // They may as well be the cages of a grid beside them.
        return vec![Found::Doubt(About::Rule("cage", &[]).on(root.line)), Found::entry(root.line, killer)];
    } else if root.is_object() || holder::holds_puzzle(root) {
        let mut search = Search { options, found: Vec::new() };
        search.expect(root, variable.filter(|_| root.is_object()), &Scope::default());
        return search.found;
    }
    match leaves(root) {
        _ if variable.is_some_and(|name| Role::of(name) == Role::Cages) => {
            Found::stray(root.line, Fault::CageLayout("this layout of cages".into()))
        }
        0 => Vec::new(),
        // The text of a program may hold short lists that are not meant as puzzles.
        1..Shape::MIN_SIZE => vec![Found::Doubt(About::Numbers.on(root.line))],
        _ => [Found::Doubt(About::Numbers.on(root.line))].into_iter().chain(in_value(root, options)).collect(),
    }
}

/// The entry of a table's row, which holds one puzzle.
pub(super) fn in_row(row: &Node, options: &ReadOptions) -> Found {
    let draft = holder::find(row, options).and_then(|holder| {
        let holder = holder.ok_or_else(|| holder::why_none(row, options, true))?;
        read_record(row, &holder, &Scope::default(), options)
    });
    Found::entry(row.line, draft)
}

/// What the objects around a puzzle say about it.
#[derive(Default, Clone)]
struct Scope<'a> {
    /// The fields that set its rules or its box shape.
    settings: Vec<&'a Field<'a>>,
    /// The rules that keys above it name, as in `{"diagonal": [...]}`.
    rules: Vec<Rule>,
    doubts: Doubts,
}

impl<'a> Scope<'a> {
    /// The settings that an object does not state anew.
    fn settings_around(&self, object: &Node) -> Vec<&'a Field<'a>> {
        let name = |field: &Field| bare(field.name.trim_end_matches('s'));
        let is_stated_anew =
            |outer: &Field| object.fields().iter().any(|own| own.role == outer.role && name(own) == name(outer));
        self.settings.iter().copied().filter(|outer| !is_stated_anew(outer)).collect()
    }

    fn add_to(&self, mut draft: Draft) -> Draft {
        draft.rules.extend_from_slice(&self.rules);
        draft.doubts.extend(self.doubts.iter().cloned());
        draft
    }
}

struct Search<'o> {
    options: &'o ReadOptions,
    found: Vec<Found>,
}

impl Search<'_> {
    /// Reads a value that stands where a puzzle or a list of puzzles should, and gives a fault if it has none.
    fn expect<'a>(&mut self, node: &'a Node<'a>, name: Option<&str>, scope: &Scope<'a>) {
        let before = self.found.len();
        self.read(node, name, scope);
        if self.found.len() == before {
            // Such an object may be a header for the records after it.
            self.found.extend(Found::doubts(fields::doubts_of(node.fields())));
            self.found.push(Found::Damaged(node.line, holder::why_none(node, self.options, false)));
        }
    }

    /// Reads the puzzles of an object, of a list of puzzles, or of one puzzle's cells.
    fn read<'a>(&mut self, node: &'a Node<'a>, name: Option<&str>, scope: &Scope<'a>) {
        let draft = if node.is_object() {
            match self.read_object(node, scope) {
                Some(draft) => draft,
                None => return self.descend(node, scope),
            }
        } else if let Some((puzzle, solution)) = arrays::puzzle_and_solution(node) {
            let draft = Draft::new(node.line, Cells::Written(puzzle), Place::Field);
            self.with_settings(Draft { solution: Some(Cells::Written(solution)), ..draft }, scope)
        } else if arrays::is_collection(node) {
            return self.read_items(node, scope);
        } else {
            holder::draft_of(node, self.options).and_then(|draft| self.with_settings(draft, scope))
        };
        let named = draft.map(|mut draft| {
            if let (Some(name), None) = (name, draft.notes.name()) {
                draft.notes.set_name(name);
            }
            scope.add_to(draft)
        });
        self.found.push(Found::entry(node.line, named));
    }

    /// An item that is neither a puzzle nor a record may be data of the puzzle beside it.
    fn read_items<'a>(&mut self, list: &'a Node<'a>, scope: &Scope<'a>) {
        for item in list.items() {
            if !item.is_object() && !holder::holds_puzzle(item) {
                self.found.push(Found::Doubt(About::DamagedNeighbour.on(item.line)));
            }
            self.expect(item, None, scope);
        }
    }

    fn with_settings(&self, mut draft: Draft, scope: &Scope) -> Result<Draft, Fault> {
        fields::apply(&mut draft, scope.settings.iter().copied(), self.options)?;
        Ok(draft)
    }

    /// The object's own puzzle, if it has exactly one.
    fn read_object<'a>(&self, object: &'a Node<'a>, scope: &Scope<'a>) -> Option<Result<Draft, Fault>> {
        let has_a_form = self.options.column.as_ref().is_none_or(|column| holder::in_column(object, column).is_none());
        if has_a_form && board_json::is_board_json(object) {
            return Some(board_json::read(object, &scope.settings_around(object), self.options));
        } else if has_a_form && f_puzzles::is_f_puzzles(object) && holder::named(object).is_none() {
            return Some(f_puzzles::read(object, &scope.settings_around(object)));
        }
        let holder = holder::find(object, self.options).transpose()?;
        Some(holder.and_then(|holder| read_record(object, &holder, scope, self.options)))
    }

    /// Reads the puzzles that some fields of an object hold. Its other fields bear on each of them.
    fn descend<'a>(&mut self, object: &'a Node<'a>, outer: &Scope<'a>) {
        let may_hold = |field: &&Field| {
            holder::may_hold_puzzles(field) && (self.options.column.is_none() || holder::has_records(&field.node))
        };
        let (holders, others): (Vec<&Field>, Vec<&Field>) = object.fields().iter().partition(may_hold);
        let mut scope = Scope { settings: outer.settings_around(object), ..outer.clone() };
        for field in others.into_iter().filter(|field| field.role != Role::Solution).flat_map(fields::with_notes) {
            match field.role {
                Role::Cages | Role::Regions | Role::Clues(_) if field.node.whole_number().is_some() => {}
                role if role.may_change_the_puzzle() => scope.settings.push(field),
                _ => scope.doubts.extend(fields::doubts_of([field])),
            }
        }
        if scope.settings.len() > MOST_SETTINGS && !holders.is_empty() {
            let fault = Fault::OverLimit { what: "more settings stand around these puzzles", limit: "200" };
            return self.found.push(Found::Damaged(object.line, fault));
        }
        for Field { name, role, node } in holders {
            let mut inner = scope.clone();
            match role {
                Role::Switch(rules) => inner.rules.extend_from_slice(rules),
                _ => inner.doubts.extend(mentions::in_words(name, node.line)),
            }
            self.read(node, Some(name).filter(|name| *name != "game").map(|name| &**name), &inner);
        }
    }
}

/// Reads the puzzle that `holder` has found in an object, with the object's other fields and the settings around it.
fn read_record<'a>(
    object: &'a Node<'a>,
    holder: &Holder,
    scope: &Scope<'a>,
    options: &ReadOptions,
) -> Result<Draft, Fault> {
    let mut draft = match holder.puzzle {
        Some(field) if cell_objects::is_grid(&field.node) => cell_objects::read(&field.node)?,
        Some(field) => holder::draft_of(&field.node, options)?,
        None => holder::without_a_field(object, options).ok_or(Fault::NoPuzzleInObject)?,
    };
    (draft.notes.line, draft.place) =
        (object.line, if draft.place == Place::Defined { Place::Defined } else { Place::Field });
    draft.solution =
        holder.solution.and_then(|field| holder::solution_in(&field.node, options)).or(draft.solution.take());
    draft.doubt_its_solution();
    let is_read =
        |field: &Field| [holder.puzzle, holder.solution].into_iter().flatten().any(|own| std::ptr::eq(own, field));
    let own =
        object.fields().iter().filter(|field| !is_read(field) && !board_json::is_part_of_an_answer(field, object));
    fields::apply(&mut draft, scope.settings_around(object).into_iter().chain(own), options)?;
    // A string of ISS states all its rules, many as data, so a title that names one casts no doubt on it.
    if holder.puzzle.and_then(|field| field.node.scalar()).is_some_and(iss::is_typed) {
        draft.doubts.retain(|about| !matches!(about, About::Rule(..) | About::Prose | About::Numbers));
    }
    // Our own JSON has a `count`, and may be written without its version.
    let count = object.get("count").filter(|_| object.get("givens").is_some() && object.get("status").is_none());
    if let Some(count) = count.and_then(Node::whole_number) {
        draft.notes.set_count(count as u64);
    }
    Ok(draft)
}
