//! A grid whose cells are objects, such as `{"value": 5, "fixed": true}`, as games save it.

use crate::board::Rule;
use crate::format::cells::{RawCells, Symbol, regions};
use crate::format::error::quoted;
use crate::format::field_names::{Role, has_rule_word, is_digit_field, is_given_flag};
use crate::format::tree::{Field, Node, arrays};

/// The field that holds the object's grid, if it has one of this kind.
pub(super) fn grid(object: &Node) -> Option<&Field> {
    let is_cell = |cell: &Node| {
        cell.scalar().is_none() && cell.item_count() == 0 && !cell.children().any(arrays::resembles_puzzle)
    };
    let is_grid = |field: &&Field| {
        let cells = || field.node.items().flat_map(Node::items);
        matches!(field.role, Role::Puzzle(_)) && cells().next().is_some() && cells().all(is_cell)
    };
    object.fields().iter().find(is_grid)
}

/// The givens, and the jigsaw if each cell names its region.
pub(super) fn read(grid: &Node) -> Result<(RawCells, Option<Rule>), String> {
    let cells = arrays::square(grid)?;
    let mut fields = cells.iter().flat_map(|cell| cell.fields());
    if let Some(field) = fields.find(|field| !field.node.is_off() && has_rule_word(&field.name)) {
        return Err(format!("a cell's {} is a rule that is not supported in this layout", quoted(&field.name)));
    }
    let labels: Option<Vec<u32>> = cells.iter().map(|cell| cell.any_of(&["region"])?.scalar()?.parse().ok()).collect();
    let jigsaw = labels
        .map(|labels| regions::jigsaw(labels.into_iter()))
        .filter(|jigsaw| !regions::are_usual_boxes(jigsaw, grid.item_count()));
    Ok((RawCells { symbols: givens(&cells)?, separated: true }, jigsaw))
}

fn is_editable(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with("editable")
}

fn flags(cell: &Node) -> impl Iterator<Item = &Field> {
    cell.fields().iter().filter(|field| is_given_flag(&field.name) && field.node.scalar().is_some())
}

/// Whether a flag marks the cell as a given. `editable` does so by being off, and the other flags by being on.
fn is_given(cell: &Node) -> bool {
    flags(cell).any(|flag| flag.node.is_off() == is_editable(&flag.name))
}

/// Once one cell says that it is a given, the digits of the others are the player's own.
fn givens(cells: &[&Node]) -> Result<Vec<Symbol>, String> {
    let symbol = |field: &Field| field.node.scalar().map(Symbol::of_token);
    // In `{"given": 5, "value": 0}` the field is no flag, but the digit itself.
    let flags_are_digits =
        cells.iter().flat_map(|cell| flags(cell)).any(|flag| matches!(symbol(flag), Some(Symbol::Number(2..))));
    let holds_digit = |field: &&Field| {
        if flags_are_digits {
            is_given_flag(&field.name) && !is_editable(&field.name)
        } else {
            is_digit_field(&field.name)
        }
    };
    let digit = |cell: &Node| cell.fields().iter().filter(holds_digit).find_map(symbol);
    if cells.iter().any(|cell| cell.is_object()) && cells.iter().all(|cell| digit(cell).is_none()) {
        return Err("no cell of this grid has a `value`".into());
    }
    let all_are_givens = !cells.iter().any(|cell| is_given(cell));
    let given = |cell: &&Node| digit(cell).filter(|_| all_are_givens || is_given(cell)).unwrap_or(Symbol::Number(0));
    Ok(cells.iter().map(given).collect())
}
