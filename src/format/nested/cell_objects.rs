//! A grid whose cells are objects, such as `{"value": 5, "given": true}`, as editors and games save it.

use super::lists::holds_puzzle;
use super::node::Node;
use crate::format::keys::{Key, bare, is_off};
use crate::format::symbol::Symbol;

const DIGIT: [&str; 5] = ["value", "digit", "number", "num", "val"];
const GIVEN: [&str; 8] = ["given", "fixed", "readonly", "locked", "initial", "original", "prefilled", "clue"];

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

/// The values of a cell's fields with these names, with or without `is` before them.
fn values<'a>(cell: &'a Node, names: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let is_named = |field: &&Node| names.contains(&bare(field.key()).trim_start_matches("is"));
    cell.items().iter().filter(is_named).filter_map(Node::scalar)
}

fn is_given(cell: &Node) -> bool {
    values(cell, &GIVEN).any(|flag| !is_off(flag)) || values(cell, &["editable"]).any(is_off)
}

/// The givens. Once one cell says that it is a given, the digits of the others are the player's own.
///
/// Where none does, every digit is a given, unless the puzzle can do without givens.
pub(super) fn givens(cells: &[&Node], needs_givens: bool) -> Result<Vec<Symbol>, String> {
    // In `{"given": 5, "value": 0}` the field is no flag, but the digit itself.
    let is_digit = |flag: &str| matches!(Symbol::of_token(flag), Symbol::Number(2..));
    let names: &[&str] = if cells.iter().flat_map(|cell| values(cell, &GIVEN)).any(is_digit) { &GIVEN } else { &DIGIT };
    let digit = |cell: &Node| values(cell, names).next().map(Symbol::of_token);
    if needs_givens && cells.iter().any(|cell| cell.is_object()) && cells.iter().all(|cell| digit(cell).is_none()) {
        return Err("no cell of this grid has a `value`".into());
    }
    let all_are_givens = needs_givens && !cells.iter().any(|cell| is_given(cell));
    let given = |cell: &&Node| digit(cell).filter(|_| all_are_givens || is_given(cell)).unwrap_or(Symbol::Number(0));
    Ok(cells.iter().map(given).collect())
}
