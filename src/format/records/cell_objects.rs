//! A grid whose cells are objects, such as `{"value": 5, "fixed": true}`, as games save it.

use crate::format::cells::{RawCells, Symbol, regions};
use crate::format::doubt::About;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::field_names::{is_digit_field, is_given_flag};
use crate::format::rule_names::bare;
use crate::format::tree::{Field, Node, arrays};

/// The fields of a cell that hold its place or a player's work, and so cannot change the puzzle.
const PLAIN_FIELDS: &str = "row col column r c x y id index region notes candidates pencilmarks marks solution answer";

pub(super) fn is_grid(node: &Node) -> bool {
    let is_cell = |cell: &Node| {
        cell.scalar().is_none() && cell.item_count() == 0 && !cell.children().any(arrays::resembles_puzzle)
    };
    let cells = || node.items().flat_map(Node::items);
    cells().next().is_some() && cells().all(is_cell)
}

/// Reads the givens, and the jigsaw if each cell names its region.
pub(super) fn read(grid: &Node) -> Result<Draft, Fault> {
    let cells = arrays::square(grid)?;
    let givens = RawCells { symbols: givens(&cells)?, separated: true };
    let mut draft = Draft::new(grid.line, Cells::Written(givens), Place::Field);
    let labels: Option<Vec<usize>> = cells.iter().map(|cell| cell.any_of(&["region"])?.whole_number()).collect();
    let jigsaw = labels.map(|labels| regions::jigsaw(labels.into_iter()));
    draft.rules.extend(jigsaw.filter(|jigsaw| !regions::are_usual_boxes(jigsaw, grid.item_count())));
    let is_known = |name: &str| {
        is_digit_field(name) || is_given_flag(name) || PLAIN_FIELDS.split(' ').any(|known| known == bare(name))
    };
    for field in
        cells.iter().flat_map(|cell| cell.fields()).filter(|field| !field.node.is_off() && !is_known(&field.name))
    {
        draft.doubt(About::Field(field.name.to_string()));
    }
    Ok(draft)
}

fn is_editable(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with("editable")
}

fn flags<'a>(cell: &'a Node) -> impl Iterator<Item = &'a Field<'a>> {
    cell.fields().iter().filter(|field| is_given_flag(&field.name) && field.node.scalar().is_some())
}

/// Whether a flag marks the cell as a given. `editable` does so by being off, and the other flags by being on.
fn is_given(cell: &Node) -> bool {
    flags(cell).any(|flag| flag.node.is_off() == is_editable(&flag.name))
}

/// Once one cell says that it is a given, the digits of the others are the player's own.
fn givens(cells: &[&Node]) -> Result<Vec<Symbol>, Fault> {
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
        return Err(Fault::bad_field("value", "in some cell of a grid of objects"));
    }
    let all_are_givens = !cells.iter().any(|cell| is_given(cell));
    let given = |cell: &&Node| digit(cell).filter(|_| all_are_givens || is_given(cell)).unwrap_or(Symbol::Number(0));
    Ok(cells.iter().map(given).collect())
}
