//! A grid whose cells are objects, such as `{"value": 5, "given": true}`, as editors and games save it.

use super::lists::holds_puzzle;
use super::node::Node;
use crate::format::keys::{Key, is_off};
use crate::format::symbol::Symbol;

const DIGIT: [&str; 5] = ["value", "digit", "number", "num", "val"];
const GIVEN: [&str; 11] = [
    "given",
    "isgiven",
    "fixed",
    "isfixed",
    "readonly",
    "locked",
    "initial",
    "isinitial",
    "original",
    "prefilled",
    "isclue",
];
const NOT_GIVEN: [&str; 2] = ["editable", "iseditable"];

/// The rows of the object's grid, if it has one of this kind.
pub(super) fn rows(object: &Node) -> Option<&[Node]> {
    let is_cell = |cell: &Node| cell.scalar().is_none() && (cell.is_object() || cell.items().is_empty());
    let is_grid = |field: &&Node| {
        let cells = || field.items().iter().flat_map(Node::items);
        cells().next().is_some()
            && cells().all(is_cell)
            && matches!(Key::of(field.key()), Key::Puzzle(_))
            && !field.items().iter().any(Node::is_object)
            && !cells().any(holds_puzzle)
    };
    object.items().iter().find(is_grid).map(Node::items)
}

fn first<'a>(cell: &'a Node, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| cell.field(name)?.scalar())
}

/// Whether a cell says that it is a given, if it says either.
fn is_given(cell: &Node) -> Option<bool> {
    first(cell, &GIVEN).map(|flag| !is_off(flag)).or_else(|| first(cell, &NOT_GIVEN).map(is_off))
}

/// The givens. Once one cell says that it is a given, the digits of the others are the player's own.
///
/// Where none does, every digit is a given, unless the puzzle can do without givens.
pub(super) fn givens(cells: &[&Node], needs_givens: bool) -> Result<Vec<Symbol>, String> {
    let all_are_givens = needs_givens && cells.iter().all(|cell| is_given(cell).is_none());
    if needs_givens
        && cells.iter().any(|cell| cell.is_object())
        && cells.iter().all(|cell| first(cell, &DIGIT).is_none())
    {
        return Err("no cell of this grid has a `value`".into());
    }
    let given =
        |cell: &Node| first(cell, &DIGIT).filter(|_| is_given(cell).unwrap_or(all_are_givens)).map(Symbol::of_token);
    Ok(cells.iter().map(|cell| given(cell).unwrap_or(Symbol::Number(0))).collect())
}
