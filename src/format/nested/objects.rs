//! Reads a puzzle from an object: our own form, f-puzzles, or any with a field that is named like a puzzle.

use serde::Deserialize;

use super::lists;
use super::tree::Node;
use crate::board::{Board, Cage, Cell, Digits, Rule, Shape};
use crate::format::decode::Draft;
use crate::format::error::quoted;
use crate::format::found::Found;
use crate::format::json::{cell_named, read_rule};
use crate::format::keys::{Key, bare};
use crate::format::options::jigsaw;
use crate::format::symbol::{Cells, Symbol};
use crate::format::{BoardJson, NamedRules, Puzzle, ReadOptions};

/// The fields of f-puzzles that only draw or that steer its editor.
const DRAWING: [&str; 9] = [
    "line",
    "text",
    "circle",
    "rectangle",
    "cage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
    "solution",
];

/// Hands in the object's puzzle, or else any puzzles further down.
pub(super) fn read(object: &Node, found: &mut Found) {
    let has = |name: &str| object.field(name).is_some();
    let result = if has("boardversion") || has("givens") && has("marks") {
        own_form(object, &found.options)
    } else if is_f_puzzles(object) {
        f_puzzles(object, found)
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
    draft.rules = rules(object, size, false)?;
    finish(object, draft, found)
}

/// Decodes the puzzle, with the name, solution and count that its object states.
fn finish(object: &Node, mut draft: Draft, found: &mut Found) -> Result<Puzzle, String> {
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
    counts
        .find_map(|text| text.parse().ok().filter(|_| text.len() < 12))
        .inspect(|&count| puzzle.notes.set_count(count));
    let name = with_key(object, Key::Name).filter(|field| !field.to_json().is_null()).find_map(Node::scalar);
    name.or(object.key.as_deref()).inspect(|name| puzzle.notes.set_name(name));
    Ok(puzzle)
}

/// Whether the object has a grid whose cells are objects, most of them empty.
pub(super) fn is_f_puzzles(object: &Node) -> bool {
    let rows = object.field("grid").map_or(&[][..], Node::items);
    let is_cell = |cell: &Node| cell.scalar().is_none() && (cell.is_object() || cell.items().is_empty());
    rows.iter().any(|row| !row.items().is_empty()) && rows.iter().all(|row| row.items().iter().all(is_cell))
}

fn f_puzzles(object: &Node, found: &mut Found) -> Result<Puzzle, String> {
    let rows = object.field("grid").map_or(&[][..], Node::items);
    let size = rows.len();
    if let Some(row) = rows.iter().position(|row| row.items().len() != size) {
        return Err(format!(
            "row {} of the grid has {} cells, and there are {size} rows",
            row + 1,
            rows[row].items().len()
        ));
    }
    let cells: Vec<&Node> = rows.iter().flat_map(Node::items).collect();
    // A value without `given` is the player's own entry.
    let given =
        |cell: &&Node| cell.field("value").filter(|_| is_true(cell.field("given")))?.scalar().map(Symbol::of_token);
    let symbols = cells.iter().map(|cell| given(cell).unwrap_or(Symbol::Number(0))).collect();
    let mut draft = Draft::new(object.line, Cells { symbols, separated: true });
    let shape = Shape::for_size(size).or_else(|error| Shape::new(1, size).map_err(|_| error.to_string()))?;
    draft.shape = Some(shape);
    draft.rules = regions(&cells, shape)?.into_iter().chain(rules(object, size, true)?).collect();
    let mut puzzle = finish(object, draft, found)?;
    puzzle.board = with_given_marks(puzzle.board, &cells)?;
    Ok(puzzle)
}

fn is_true(field: Option<&Node>) -> bool {
    field.and_then(Node::scalar).is_some_and(|text| text.eq_ignore_ascii_case("true"))
}

/// The jigsaw that the cells' `region` fields make, unless they all name their own boxes.
fn regions(cells: &[&Node], shape: Shape) -> Result<Option<Rule>, String> {
    let region = |(cell, node): (Cell, &&Node)| match node.field("region") {
        None => Ok(shape.box_of(cell) as u8),
        Some(region) => (region.scalar().and_then(|text| text.parse().ok()))
            .ok_or_else(|| format!("{} is in no region, which is not supported", shape.cell_name(cell))),
    };
    let regions = cells.iter().enumerate().map(region).collect::<Result<Vec<u8>, _>>()?;
    let are_boxes = regions.iter().enumerate().all(|(cell, &region)| usize::from(region) == shape.box_of(cell));
    Ok((!are_boxes).then(|| jigsaw(regions.into_iter())))
}

fn with_given_marks(board: Board, cells: &[&Node]) -> Result<Board, String> {
    let marks = |cell: &&Node| match cell.field("givenpencilmarks").map(Node::items) {
        None | Some([]) => Some(board.digits()),
        Some(digits) => digits.iter().map(|digit| digit.scalar()?.parse::<u8>().ok()).collect::<Option<Digits>>(),
    };
    let marks = cells.iter().map(marks).collect::<Option<_>>().ok_or("`givenPencilMarks` must be a list of digits")?;
    board.with_marks(marks).map_err(|error| error.to_string())
}

/// The rules in an object's fields. One that we lack is refused by name, since a wrong answer would follow.
///
/// In f-puzzles every switch is a rule. Elsewhere one such as `"unique": true` is a remark.
fn rules(object: &Node, size: usize, switches_are_rules: bool) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    let mut lacking = Vec::new();
    for field in object.items() {
        let (key, items, is_on) = (field.key(), field.items(), is_true(Some(field)));
        let names_cells = |item: &Node| ["cell", "cells", "lines"].iter().any(|name| item.field(name).is_some());
        match key {
            "diagonal+" if is_on => rules.push(Rule::AntiDiagonal),
            "diagonal-" if is_on => rules.push(Rule::Diagonal),
            "killercage" => rules.extend(items.iter().map(|item| cage(item, size)).collect::<Result<Vec<_>, _>>()?),
            "extraregion" => {
                rules.extend(
                    items.iter().map(|item| cells(item, size).map(Rule::Region)).collect::<Result<Vec<_>, _>>()?,
                );
            }
            "rules" | "variant" if !switches_are_rules => rules.extend(listed_rules(field, size)?),
            "regions" if lists::cells(field).is_ok_and(|labels| labels.len() == size * size) => {
                rules.push(jigsaw(lists::cells(field)?.symbols.into_iter()));
            }
            _ if DRAWING.contains(&&*bare(key)) => {}
            _ if is_on => match key.parse::<NamedRules>() {
                Ok(named) => rules.extend(named.0),
                Err(_) if switches_are_rules || bare(key) == "nonconsecutive" => lacking.push(key),
                Err(_) => {}
            },
            _ if items.iter().any(names_cells)
                || !items.is_empty() && (Key::of(key) == Key::Rule || key == "negative") =>
            {
                lacking.push(key);
            }
            _ => {}
        }
    }
    let names: Vec<String> = lacking.into_iter().map(quoted).collect();
    match &names[..] {
        [] => Ok(rules),
        [name] => Err(format!("the rule {name} is not supported")),
        _ => Err(format!("the rules {} are not supported", names.join(", "))),
    }
}

fn listed_rules(field: &Node, size: usize) -> Result<Vec<Rule>, String> {
    let items: Vec<serde_json::Value> = match field.to_json() {
        serde_json::Value::Array(items) => items,
        serde_json::Value::String(names) => names.split_terminator(',').map(|name| name.trim().into()).collect(),
        serde_json::Value::Null => Vec::new(),
        other => vec![other],
    };
    Ok(items.iter().map(|rule| read_rule(rule, size)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn cells(item: &Node, size: usize) -> Result<Vec<Cell>, String> {
    let names = item.field("cells").map_or(&[][..], Node::items);
    names.iter().map(|name| cell_named(name.scalar().unwrap_or_default(), size)).collect()
}

fn cage(item: &Node, size: usize) -> Result<Rule, String> {
    let text = item.field("value").and_then(Node::scalar).map(str::trim).filter(|text| !["", "null"].contains(text));
    let sum = text.map(|text| text.parse().map_err(|_| format!("a cage's sum is {}, not a number", quoted(text))));
    Ok(Rule::Cage(Cage::new(cells(item, size)?, sum.transpose()?)))
}
