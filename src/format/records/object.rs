//! Reads the puzzle of an object in no form that we know, from the field that is named or shaped like one.

use super::cell_objects;
use crate::board::{Board, Rule, Shape};
use crate::format::Puzzle;
use crate::format::cells::puzzle_word::SHORTEST_PUZZLE;
use crate::format::cells::{RawCells, RawPuzzle, Symbol, regions};
use crate::format::collector::Collector;
use crate::format::field_names::Role;
use crate::format::forms::extra_fields::{ExtraFields, is_part_of_an_answer, stated_solution};
use crate::format::forms::puzzle_url::PuzzleUrl;
use crate::format::forms::{cages, hodoku, killer_string};
use crate::format::tree::one_hot::{self, DigitAxis};
use crate::format::tree::{Field, Node, arrays};

/// The object's puzzle, unless it has none or several.
pub(super) fn read(object: &Node, outer: &[&Field], collector: &mut Collector) -> Option<Result<Puzzle, String>> {
    let holder = named_puzzle(object);
    let grid = holder.is_none().then(|| cell_objects::grid(object)).flatten();
    let holder = holder.or(grid).or_else(|| likely_puzzle(object));
    let cells = match holder {
        Some(field) if grid.is_some() => cell_objects::read(&field.node),
        Some(field) if is_in_a_form_of_its_own(&field.node) => {
            let others = object.fields().iter().filter(|&other| !std::ptr::eq(other, field));
            return Some(read_cells(&field.node, &outer.iter().copied().chain(others).collect::<Vec<_>>(), collector));
        }
        Some(field) => puzzle_cells(&field.node, collector).map(|cells| (cells, None)),
        None => Ok((puzzle_in_chat_messages(object).or_else(|| empty_grid_for_cages(object))?, None)),
    };
    Some(cells.and_then(|(cells, jigsaw)| read_with_other_fields(object, holder, cells, jigsaw, outer, collector)))
}

/// The cells of a puzzle. A one-hot array that could be read along either axis uses the same axis as the others in its
/// input.
fn puzzle_cells(node: &Node, collector: &mut Collector) -> Result<RawCells, String> {
    collector.digit_axis = collector.digit_axis.or_else(|| one_hot::digit_axis(node));
    let Some(cells) = one_hot::ambiguous_cells(node, collector.digit_axis.unwrap_or(DigitAxis::Last)) else {
        return arrays::cells(node);
    };
    if collector.digit_axis.is_none() {
        collector
            .warn_or_refuse(node.line, "a second reading of a one-hot array (with the digits on its first axis)")?;
    }
    Ok(cells)
}

/// Decodes the cells that were found in the field `holder`, and applies the object's other fields and those in `outer`.
fn read_with_other_fields<'a>(
    object: &'a Node,
    mut holder: Option<&'a Field>,
    cells: RawCells,
    jigsaw: Option<Rule>,
    outer: &[&'a Field],
    collector: &mut Collector,
) -> Result<Puzzle, String> {
    let mut raw = RawPuzzle { rules: jigsaw.into_iter().collect(), ..RawPuzzle::new(object.line, cells) };
    // A `grid` may be the solution, with the puzzle beside it under a name that we do not know.
    let mut solved = None;
    if raw.cells.is_full() {
        let mut siblings = object.fields().iter().filter_map(|field| Some((field, arrays::cells(&field.node).ok()?)));
        if let Some((field, unsolved)) = siblings.find(|(_, cells)| raw.cells.completes(cells)) {
            raw.solution = Some(std::mem::replace(&mut raw.cells, unsolved));
            solved = holder.replace(field);
        }
    }
    raw.solution = stated_solution(object).or(raw.solution);
    let is_read = |field: &Field| {
        [holder, solved].iter().flatten().any(|&own| std::ptr::eq(own, field)) || is_part_of_an_answer(field, object)
    };
    let fields = || outer.iter().copied().chain(object.fields().iter().filter(|field| !is_read(field)));
    let mut puzzle = decode(raw, fields, collector)?;
    // Our own JSON has a `count`, and may be written without its version.
    let count = object.get("count").filter(|_| object.get("givens").is_some() && object.get("status").is_none());
    if let Some(count) = count.and_then(Node::scalar).and_then(|text| text.parse().ok()) {
        puzzle.notes.set_count(count);
    }
    Ok(puzzle)
}

/// Decodes a puzzle, with the box shape, rules and notes that these fields state.
pub(super) fn decode<'a, I: Iterator<Item = &'a Field>>(
    mut raw: RawPuzzle,
    fields: impl Fn() -> I,
    collector: &mut Collector,
) -> Result<Puzzle, String> {
    raw.shape = ExtraFields::shape_in(fields())?;
    let extra = ExtraFields::read(fields(), raw.size(&collector.options)?, &mut raw.rules)?;
    let mut puzzle = collector.decode(raw)?;
    extra.annotate(&mut puzzle.notes, collector)?;
    Ok(puzzle)
}

/// Reads a string or a list that is one puzzle, and applies the fields in `around` to it.
pub(super) fn read_cells(node: &Node, around: &[&Field], collector: &mut Collector) -> Result<Puzzle, String> {
    let Some(text) = node.scalar().filter(|_| is_in_a_form_of_its_own(node)) else {
        return decode(RawPuzzle::new(node.line, puzzle_cells(node, collector)?), || around.iter().copied(), collector);
    };
    let mut puzzle = killer_string::read(node.line, text, &collector.options)
        .or_else(|| hodoku::read(node.line, text, &collector.options))
        .or_else(|| Some(PuzzleUrl::of_word(text)?.read(node.line, collector)))
        .unwrap_or_else(|| Err("this string is not a whole `3x3::k:` killer".into()))?;
    let (board, mut rules) = (&puzzle.board, puzzle.board.rules().extra().to_vec());
    let extra = ExtraFields::read(around.iter().copied(), board.size(), &mut rules)?;
    let rules = collector.options.rules_for(board.size(), Some(board.shape()), rules)?;
    let marks = board.marks().map_or_else(|| vec![board.digits(); board.givens().len()], Vec::from);
    let board = Board::new(rules, board.givens()).and_then(|board| board.with_marks(marks));
    puzzle.board = board.map_err(|error| error.to_string())?;
    extra.annotate(&mut puzzle.notes, collector)?;
    Ok(puzzle)
}

/// Reads a list of two grids, if the second is the first with its blanks filled in.
pub(super) fn read_pair(list: &Node, around: &[&Field], collector: &mut Collector) -> Option<Result<Puzzle, String>> {
    let (first, second) = list.pair().filter(|&(first, _)| arrays::resembles_puzzle(first))?;
    let (cells, full) = (arrays::cells(first).ok()?, arrays::cells(second).ok()?);
    let raw = full.completes(&cells).then(|| RawPuzzle { solution: Some(full), ..RawPuzzle::new(list.line, cells) })?;
    Some(decode(raw, || around.iter().copied(), collector))
}

/// Whether a value is a string that has a reader of its own: a killer string, a line of HoDoKu or a long link.
pub(super) fn is_in_a_form_of_its_own(node: &Node) -> bool {
    node.scalar().is_some_and(has_own_reader)
}

pub(super) fn has_own_reader(text: &str) -> bool {
    // This quick test rules out most strings: the first two forms have a colon, and a packed link has `N4Ig`.
    let may_match = memchr::memchr2(b':', b'N', text.as_bytes()).is_some();
    may_match
        && (text.contains(":k:")
            || hodoku::is_hodoku_line(text)
            || matches!(PuzzleUrl::of_word(text), Some(PuzzleUrl::Packed(_))))
}

fn is_puzzle(node: &Node) -> bool {
    arrays::resembles_puzzle(node) || is_in_a_form_of_its_own(node)
}

pub(super) fn holds_puzzle(node: &Node) -> bool {
    is_puzzle(node)
        || cell_objects::grid(node).is_some()
        || empty_grid_for_cages(node).is_some()
        || node.children().any(holds_puzzle)
}

/// Whether a value describes jigsaw regions, perhaps with a mistake or two.
pub(super) fn is_map(node: &Node) -> bool {
    let Ok(RawCells { symbols, .. }) = arrays::cells(node) else { return false };
    let size = symbols.len().isqrt().max(1);
    regions::are_nearly_a_map(&symbols, size)
        || regions::mapped(&symbols).or_else(|| regions::listed(&symbols, size)).is_some()
}

/// The field that is named as a puzzle and is one. Its content decides, since `givens` may be a count.
pub(super) fn named_puzzle(object: &Node) -> Option<&Field> {
    let named = object.fields().iter().filter(|field| field.role.rank().is_some() && is_puzzle(&field.node));
    named.min_by_key(|field| field.role.rank())
}

/// The one field that looks like a puzzle, or else one that is named as a puzzle and is a damaged one.
fn likely_puzzle(object: &Node) -> Option<&Field> {
    let is_single = |field: &Field| !field.node.is_object() && !arrays::is_collection(&field.node);
    let is_candidate = |field: &&Field| match field.role {
        Role::PerhapsRegions => is_puzzle(&field.node) && !is_map(&field.node),
        Role::Other | Role::Switch(_) => is_puzzle(&field.node),
        _ => false,
    };
    let is_sizeable = |node: &Node| {
        node.item_count() >= Shape::MIN_SIZE || node.scalar().is_some_and(|text| text.len() >= SHORTEST_PUZZLE)
    };
    match object.fields().iter().filter(is_candidate).collect::<Vec<_>>()[..] {
        [only] if !matches!(only.role, Role::Switch(_)) => Some(only),
        [] if !object.fields().iter().any(|field| !is_single(field) && holds_puzzle(&field.node)) => {
            let named = object
                .fields()
                .iter()
                .filter(|field| field.role.rank().is_some() && is_single(field) && is_sizeable(&field.node));
            named.min_by_key(|field| field.role.rank())
        }
        _ => None,
    }
}

/// The puzzle in a chat's messages, which a test for language models stores beside its solution.
fn puzzle_in_chat_messages(object: &Node) -> Option<RawCells> {
    let solution = stated_solution(object)?;
    let messages = object.children().flat_map(Node::items).filter_map(|message| message.get("content"));
    messages.filter_map(|content| arrays::cells(content).ok()).find(|cells| solution.completes(cells))
}

/// The empty grid of a killer that has only its cages.
fn empty_grid_for_cages(object: &Node) -> Option<RawCells> {
    let cages = object.fields().iter().find(|field| field.role == Role::Cages && field.node.has_children())?;
    if object.fields().iter().any(|field| field.role.rank().is_some() && field.node.has_children()) {
        return None;
    }
    let stated = object.any_of(&["size", "n", "gridsize", "boardsize"]).and_then(Node::whole_number);
    let size =
        stated.or_else(|| cages::covered_size(&cages.node)).or_else(|| Some(stated_solution(object)?.len().isqrt()));
    let size = size.unwrap_or(Shape::CLASSIC.size()).min(Shape::MAX_SIZE + 1);
    let holds_puzzles = cages.node.children().any(holds_puzzle) && cages::covered_size(&cages.node).is_none();
    (!holds_puzzles).then(|| RawCells { symbols: vec![Symbol::Blank('.'); size * size], separated: true })
}
