//! Killer cages as programs store them: a list of cages, each with its cells and its sum.

use super::f_puzzles_clues::parse_cell;
use crate::board::{Cage, Cell, Rule, Shape};
use crate::format::error::quoted;
use crate::format::rule_names::bare;
use crate::format::tree::Node;

/// What a message about another layout recommends.
pub(crate) const LAYOUT: &str =
    r#"write the cages as JSON, such as {"size": 9, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 7}]}"#;

const CELLS: [&str; 9] =
    ["cells", "cellindices", "cellids", "cage", "positions", "coords", "coordinates", "squares", "indices"];
const SUM: [&str; 8] = ["sum", "total", "target", "targetsum", "cagesum", "value", "clue", "result"];
const LABELS: [&str; 7] = ["id", "cageid", "name", "label", "color", "colour", "size"];

/// A cell as it is written, before it is known whether the file counts from 0 or from 1.
#[derive(Clone, Copy)]
enum CellName {
    Named(Cell),
    Index(usize),
    RowAndColumn(usize, usize),
}

/// The cages in a list, if it has this layout.
pub(crate) fn read(list: &Node, size: usize) -> Option<Result<Vec<Rule>, String>> {
    let cages: Vec<(&Node, Option<&Node>)> = list.children().map(cells_and_sum).collect::<Option<_>>()?;
    (!cages.is_empty()).then(|| {
        list.children().try_for_each(check_fields)?;
        let places =
            |cells: &Node| cells.items().map(|cell| parse_cell_name(cell, size)).collect::<Result<Vec<_>, _>>();
        let places: Vec<Vec<CellName>> = cages.iter().map(|(cells, _)| places(cells)).collect::<Result<_, _>>()?;
        let first = first_number(&places.concat(), size)?;
        let cage = |(places, (_, sum)): (&Vec<CellName>, &(_, Option<&Node>))| {
            let cells = places.iter().map(|&place| cell(place, first, size)).collect::<Result<Vec<_>, _>>()?;
            let number = |sum: &Node| {
                sum.whole_number()
                    .and_then(|number| u32::try_from(number).ok())
                    .ok_or_else(|| format!("a cage's sum is {}, not a number", quoted(sum.scalar().unwrap_or("[...]"))))
            };
            Ok(Rule::Cage(Cage::new(cells, sum.filter(|sum| !sum.is_off()).map(number).transpose()?)))
        };
        places.iter().zip(&cages).map(cage).collect()
    })
}

/// The size of the board, on the assumption that the cages cover every cell.
pub(crate) fn covered_size(list: &Node) -> Option<usize> {
    let cells: usize = list.children().map(|cage| Some(cells_and_sum(cage)?.0.item_count())).sum::<Option<_>>()?;
    Some(cells.isqrt()).filter(|size| size * size == cells)
}

/// Whether a list is a killer by itself: objects that are cages, and that together cover a board.
pub(crate) fn cover_a_board(list: &Node) -> bool {
    let Some(size) = covered_size(list).filter(|size| (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(size)) else {
        return false;
    };
    let is_cage = |item: &Node| {
        let has_number = item.any_of(&SUM).or(item.get("label")).and_then(Node::whole_number).is_some();
        has_number && item.any_of(&CELLS).is_some_and(|cells| cells.item_count() <= size)
    };
    list.item_count() > 0 && list.items().all(is_cage)
}

/// The parts of `{"cells": [...], "sum": 7}`, of `[7, [...]]` or of `[[...], 7]`.
fn cells_and_sum(cage: &Node) -> Option<(&Node, Option<&Node>)> {
    let (cells, sum) = match cage.pair() {
        Some((sum, cells) | (cells, sum)) if sum.scalar().is_some() => (cells, Some(sum)),
        _ => (cage.any_of(&CELLS)?, cage.any_of(&SUM)),
    };
    (cells.item_count() > 0).then_some((cells, sum))
}

/// Refuses a field that may change what a cage means, such as the operation of a KenKen cage.
fn check_fields(cage: &Node) -> Result<(), String> {
    let means_addition = |node: &Node| matches!(node.scalar(), Some("+" | "sum" | "add" | "killer" | "cage"));
    if cage.any_of(&SUM).is_none() && cage.get("label").and_then(Node::whole_number).is_some() {
        return Err(format!("a cage's `label` may or may not be its sum; {LAYOUT}"));
    }
    let is_known = |name: &str| [&CELLS[..], &SUM, &LABELS].iter().any(|names| names.contains(&name));
    match cage
        .fields()
        .iter()
        .find(|field| !is_known(&bare(&field.name)) && !means_addition(&field.node) && !field.node.is_null())
    {
        Some(field) => Err(format!("a cage's {} is not supported; {LAYOUT}", quoted(&field.name))),
        None => Ok(()),
    }
}

fn parse_cell_name(cell: &Node, size: usize) -> Result<CellName, String> {
    let number = Node::whole_number;
    let by_fields = || cell.any_of(&["row", "r", "y"]).zip(cell.any_of(&["col", "column", "c", "x"]));
    let place = match cell.scalar() {
        Some(name) if name.starts_with(['r', 'R']) => Some(CellName::Named(parse_cell(name, size)?)),
        Some(_) => number(cell).map(CellName::Index),
        None => cell
            .pair()
            .or_else(by_fields)
            .and_then(|(row, column)| Some(CellName::RowAndColumn(number(row)?, number(column)?))),
    };
    place.ok_or_else(|| format!("{} is not a cell of a cage; {LAYOUT}", quoted(&cell.to_json().to_string())))
}

/// The number from which the file counts. A 0 shows that it counts from 0, and the highest row, column or cell number
/// shows that it counts from 1.
fn first_number(places: &[CellName], size: usize) -> Result<usize, String> {
    let has = |number: usize, index: usize| {
        places.iter().any(|&place| match place {
            CellName::Named(_) => false,
            CellName::Index(own) => own == index,
            CellName::RowAndColumn(row, column) => row == number || column == number,
        })
    };
    if has(0, 0) || places.iter().all(|place| matches!(place, CellName::Named(_))) {
        Ok(0)
    } else if has(size, size * size) {
        Ok(1)
    } else {
        Err(format!("the cells of these cages may count from 0 or from 1; {LAYOUT}"))
    }
}

fn cell(place: CellName, first: usize, size: usize) -> Result<Cell, String> {
    let index = |number: usize, end: usize| number.checked_sub(first).filter(|&index| index < end);
    let cell = match place {
        CellName::Named(cell) => Some(cell),
        CellName::Index(number) => index(number, size * size),
        CellName::RowAndColumn(row, column) => {
            index(row, size).zip(index(column, size)).map(|(row, column)| row * size + column)
        }
    };
    cell.ok_or_else(|| format!("a cage has a cell outside the {size}x{size} board, counting from {first}"))
}
