//! Tells which field of a record holds its puzzle, by name and by content, and reads the puzzle in one value.

use super::{cages, cell_objects, table};
use crate::board::Shape;
use crate::format::cells::puzzle_word::SHORTEST_PUZZLE;
use crate::format::cells::{RawCells, is_square, regions};
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::forms::open_sudoku;
use crate::format::rule_names::bare;
use crate::format::tree::{Field, Node, arrays, one_hot};
use crate::format::{PuzzleStream, ReadOptions};
use crate::support::suggest;
use crate::support::words::quoted;

/// The fields of a record that hold its puzzle and its solution. A killer may have no field for its empty grid.
pub(super) struct Holder<'a> {
    pub(super) puzzle: Option<&'a Field<'a>>,
    pub(super) solution: Option<&'a Field<'a>>,
}

/// It is `None` if the object has no puzzle of its own, or several.
pub(super) fn find<'a>(object: &'a Node<'a>, options: &ReadOptions) -> Result<Option<Holder<'a>>, Fault> {
    let fields = || object.fields().iter();
    let is_grid = |node: &Node| arrays::resembles_puzzle(arrays::first_of_several(node));
    let solution = fields().find(|field| field.role == Role::Solution && is_grid(&field.node));
    if let Some(column) = &options.column {
        let chosen = in_column(object, column);
        let solution = solution.filter(|&solution| chosen.is_none_or(|chosen| !std::ptr::eq(chosen, solution)));
        return Ok(chosen
            .filter(|field| !holds_several(&field.node))
            .map(|field| Holder { puzzle: Some(field), solution }));
    }
    let Some(chosen) = named(object).or_else(|| likeliest(object, options)) else {
        return Ok(without_a_field(object, options).map(|_| Holder { puzzle: None, solution }));
    };
    // A `grid` may be the solution, with the puzzle beside it under a name that we do not know.
    let unsolved = full_grid(&chosen.node).and_then(|full| fields().find(|field| is_solved_by(&field.node, &full)));
    Ok(Some(Holder { puzzle: unsolved.or(Some(chosen)), solution: solution.or(unsolved.and(Some(chosen))) }))
}

/// The field that the user has named.
pub(super) fn in_column<'a>(object: &'a Node<'a>, column: &str) -> Option<&'a Field<'a>> {
    let fields = || object.fields().iter();
    fields().find(|field| field.name == column).or_else(|| fields().find(|field| bare(&field.name) == bare(column)))
}

/// The field that is named as a puzzle and is one. Its content decides, since `givens` may be a count or some cells.
pub(super) fn named<'a>(object: &'a Node<'a>) -> Option<&'a Field<'a>> {
    let named = || object.fields().iter().filter(|field| field.role.rank().is_some() && is_puzzle(&field.node));
    let is_damaged = |field: &Field| field.node.scalar().is_none() && arrays::cells(&field.node).is_err();
    if named().nth(1).is_none() {
        named().next()
    } else {
        named().min_by_key(|field| (is_damaged(field), field.role.rank()))
    }
}

/// Failing that: a grid of objects, a named text with a puzzle in it, the one other field that looks like a puzzle, or
/// a named field that is a damaged one.
fn likeliest<'a>(object: &'a Node<'a>, options: &ReadOptions) -> Option<&'a Field<'a>> {
    let named = || object.fields().iter().filter(|field| field.role.rank().is_some());
    let has_puzzle_in_text =
        |field: &&Field| field.node.scalar().is_some_and(|text| text.len() >= 16 && in_string(text, options).is_ok());
    if let Some(field) =
        named().find(|field| cell_objects::is_grid(&field.node)).or_else(|| named().find(has_puzzle_in_text))
    {
        return Some(field);
    }
    let is_candidate = |field: &&Field| match field.role {
        Role::Regions => is_puzzle(&field.node) && !is_map(&field.node),
        role => matches!(role, Role::Other | Role::Switch(_) | Role::LikeARule) && is_puzzle(&field.node),
    };
    let is_sizeable = |node: &Node| {
        node.item_count() >= Shape::MIN_SIZE
            || node.scalar().is_some_and(|text| text.len() >= SHORTEST_PUZZLE || table::holds_cells(text))
    };
    let completes =
        |full: &Field, other: &Field| full_grid(&full.node).is_some_and(|full| is_solved_by(&other.node, &full));
    match object.fields().iter().filter(is_candidate).take(3).collect::<Vec<_>>()[..] {
        [only] => Some(only).filter(|only| !only.role.may_change_the_puzzle() || only.role == Role::Regions),
        [full, other] | [other, full] if completes(full, other) => Some(full),
        [] if !object.children().any(|node| holds_several(node) && holds_puzzle(node)) => named()
            .filter(|field| !holds_several(&field.node) && is_sizeable(&field.node))
            .min_by_key(|field| field.role.rank()),
        _ => None,
    }
}

fn full_grid(node: &Node) -> Option<RawCells> {
    let has_blanks = arrays::plain_digits(node).is_some_and(|digits| digits.contains(&0));
    if has_blanks { None } else { arrays::cells(node).ok().filter(RawCells::is_full) }
}

fn is_solved_by(node: &Node, full: &RawCells) -> bool {
    arrays::cells(node).is_ok_and(|cells| full.completes(&cells))
}

/// The puzzle of an object that has no field for it: a message of a chat that its solution completes, as tests for
/// language models store it, or the empty grid of a killer that has only its cages.
pub(super) fn without_a_field(object: &Node, options: &ReadOptions) -> Option<Draft> {
    let solutions = object.fields().iter().filter(|field| field.role == Role::Solution);
    let solution = solutions.filter_map(|field| arrays::cells(&field.node).ok()).find(RawCells::is_a_grid);
    let mut messages = object.children().flat_map(Node::items).filter_map(|message| message.get("content"));
    if let Some(message) = solution.as_ref().and_then(|full| messages.find(|message| is_solved_by(message, full))) {
        return draft_of(message, options).ok();
    }
    let list = &object.fields().iter().find(|field| field.role == Role::Cages && field.node.has_children())?.node;
    let has_a_grid = object.fields().iter().any(|field| field.role.rank().is_some() && field.node.has_children());
    let covered = cages::covered_size(list);
    if has_a_grid || covered.is_none() && list.children().any(holds_puzzle) {
        return None;
    }
    let stated = object.any_of(&["size", "n", "gridsize", "boardsize"]).and_then(Node::whole_number);
    let size = stated.or(covered).or(solution.map(|full| full.len().isqrt())).unwrap_or(9).min(Shape::MAX_SIZE + 1);
    Some(Draft::of_digits(object.line, &vec![0; size * size]))
}

/// Why an object or a row has no puzzle.
pub(super) fn why_none(record: &Node, options: &ReadOptions, is_row: bool) -> Fault {
    let names = || record.fields().iter().map(|field| &*field.name).filter(|name| !name.is_empty());
    let candidates = record.fields().iter().filter(|field| field.role != Role::Solution && is_puzzle(&field.node));
    let columns: Vec<String> = candidates.take(4).map(|field| quoted(&field.name)).collect();
    let named =
        record.fields().iter().filter(|field| field.role.rank().is_some()).min_by_key(|field| field.role.rank());
    match (&options.column, named.and_then(|field| field.node.scalar())) {
        (Some(column), _) => {
            let hint = names().next().map(|_| format!("; {}", suggest::hint(column, names().take(30))));
            Fault::NoColumn { option: options.spelled("column", column), hint: hint.unwrap_or_default() }
        }
        _ if !is_row => Fault::NoPuzzleInObject,
        _ if columns.len() > 1 => Fault::SeveralColumns { columns, option: options.spelled("column", "NAME") },
        (None, Some(text)) => Fault::NotAPuzzle(text.into()),
        (None, None) => Fault::NoPuzzleInRow,
    }
}

fn is_puzzle(node: &Node) -> bool {
    arrays::resembles_puzzle(node) || node.scalar().is_some_and(arrays::has_own_reader)
}

fn holds_several(node: &Node) -> bool {
    node.is_object() || arrays::is_collection(node) && !cell_objects::is_grid(node)
}

pub(super) fn has_records(node: &Node) -> bool {
    node.is_object() || node.items().any(has_records)
}

pub(super) fn holds_puzzle(node: &Node) -> bool {
    let is_record = |field: &Field| {
        field.role.rank().is_some() && cell_objects::is_grid(&field.node)
            || field.role == Role::Cages && cages::is_list(&field.node)
    };
    is_puzzle(node) || node.fields().iter().any(is_record) || node.children().any(holds_puzzle)
}

/// Whether a field beside no puzzle of its own object holds puzzles, and not data for those in other fields.
pub(super) fn may_hold_puzzles(field: &Field) -> bool {
    match field.role {
        Role::Solution => false,
        Role::Regions if is_map(&field.node) => false,
        // One grid under such a name is that rule's own data.
        Role::Cages | Role::Clues(_) => {
            holds_several(&field.node) && !cages::is_list(&field.node) && holds_puzzle(&field.node)
        }
        _ => holds_puzzle(&field.node),
    }
}

fn is_map(node: &Node) -> bool {
    arrays::cells(node).is_ok_and(|cells| {
        let size = cells.len().isqrt().max(1);
        cells.is_full() && !cells.are_nearly_a_puzzle()
            || regions::mapped(&cells.symbols).or_else(|| regions::listed(&cells.symbols, size)).is_some()
    })
}

/// The puzzle that one string or list is.
pub(super) fn draft_of(node: &Node, options: &ReadOptions) -> Result<Draft, Fault> {
    let draft = |cells| Draft::new(node.line, cells, Place::List);
    if let Some(digits) = arrays::plain_digits(node).filter(|_| options.has_usual_digits()) {
        return Ok(draft(Cells::Digits(digits.into())));
    } else if let Some(givens) = node.scalar().and_then(open_sudoku::givens) {
        return Ok(draft(Cells::of_word(&givens?, options)));
    }
    let cells = arrays::cells(node);
    let is_whole = cells.as_ref().is_ok_and(|cells| is_square(cells.len()) && cells.strays(cells.len().isqrt()) == 0);
    match node.scalar().filter(|text| !is_whole || text.trim().contains('\n') || arrays::has_own_reader(text)) {
        Some(text) => match (in_string(text, options), cells) {
            (Ok(mut inner), _) => {
                inner.notes.line = node.line;
                inner.doubts = inner.doubts.on_line(node.line);
                Ok(inner)
            }
            (Err(fault), _) if arrays::has_own_reader(text) => Err(fault),
            (Err(fault), Ok(cells)) if text.trim().contains('\n') && cells.len() != 81 => Err(fault),
            (Err(_), cells) => Ok(draft(Cells::Written(cells?))),
        },
        None => {
            let (digit_axis, along_first_axis) = one_hot::axes(node);
            Ok(Draft { digit_axis, along_first_axis, ..draft(Cells::Written(cells?)) })
        }
    }
}

/// The one puzzle in a string, which is read as a file would be.
fn in_string(text: &str, options: &ReadOptions) -> Result<Draft, Fault> {
    if options.is_in_string || text.len() > arrays::LONGEST_TEXT {
        return Err(Fault::expected(text, "a puzzle"));
    }
    let options = ReadOptions { rules: Vec::new(), column: None, is_in_string: true, ..options.clone() };
    let mut reader = PuzzleStream::of_text(&format!("{text}\n"), &options);
    let entries: Result<Vec<_>, _> = std::iter::from_fn(|| reader.next_unsettled(true)).take(2).collect();
    let [(puzzle, doubts)] = <[_; 1]>::try_from(entries.map_err(|error| Fault::InString(error.cause().into()))?)
        .map_err(|_| Fault::expected(text, "one puzzle, but several"))?;
    Ok(Draft { doubts, ..Draft::from(puzzle) })
}

/// The solution that a value states, or the first of several.
pub(super) fn solution_in(node: &Node, options: &ReadOptions) -> Option<Cells> {
    let node = arrays::first_of_several(node);
    match arrays::plain_digits(node).filter(|digits| options.has_usual_digits() && !digits.contains(&0)) {
        Some(digits) => Some(Cells::Digits(digits.into())),
        None => arrays::cells(node).ok().filter(RawCells::is_a_grid).map(Cells::Written),
    }
}
