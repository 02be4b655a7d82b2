//! Killer cages as programs store them: a list of cages, each with its cells and its sum.

use crate::board::{Cage, Cell, Rule, Shape};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::forms::f_puzzles_clues::parse_cell;
use crate::format::rule_names::bare;
use crate::format::tree::Node;
use crate::support::words::quoted;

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

pub(super) fn is_list(list: &Node) -> bool {
    list.has_children() && list.children().all(|cage| cells_and_sum(cage).is_some())
}

pub(super) fn read(list: &Node, size: usize) -> Result<Vec<Rule>, Fault> {
    let cages: Option<Vec<_>> = list.children().map(cells_and_sum).collect();
    let cages = cages.ok_or_else(|| Fault::CageLayout("a cage without cells".into()))?;
    list.children().try_for_each(check_fields)?;
    let places = |cells: &Node| cells.items().map(|cell| parse_cell_name(cell, size)).collect::<Result<Vec<_>, _>>();
    let places: Vec<Vec<CellName>> = cages.iter().map(|(cells, _)| places(cells)).collect::<Result<_, _>>()?;
    let first = first_number(&places.concat(), size)?;
    let number = |sum: &Node| {
        let number = sum.whole_number().and_then(|number| u32::try_from(number).ok());
        number.ok_or_else(|| Fault::expected(sum.scalar().unwrap_or("[...]"), "the sum of a cage"))
    };
    let cage = |(places, (_, sum)): (&Vec<CellName>, &(_, Option<&Node>))| {
        let cells = places.iter().map(|&place| cell(place, first, size)).collect::<Result<Vec<_>, _>>()?;
        Ok(Rule::Cage(Cage::new(cells, sum.filter(|sum| !sum.is_off()).map(number).transpose()?)))
    };
    places.iter().zip(&cages).map(cage).collect()
}

/// The size of the board, on the assumption that the cages cover every cell.
pub(super) fn covered_size(list: &Node) -> Option<usize> {
    let cells: usize = list.children().map(|cage| Some(cells_and_sum(cage)?.0.item_count())).sum::<Option<_>>()?;
    Some(cells.isqrt()).filter(|size| size * size == cells)
}

/// The killer that a list is by itself, if its items are objects that are cages and together cover a board.
pub(super) fn as_killer(list: &Node) -> Option<Result<Draft, Fault>> {
    list.items().next().filter(|first| first.is_object())?;
    let size = covered_size(list).filter(|size| (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(size))?;
    let is_cage = |item: &Node| {
        let has_number = item.any_of(&SUM).or(item.get("label")).and_then(Node::whole_number).is_some();
        has_number && item.any_of(&CELLS).is_some_and(|cells| cells.item_count() <= size)
    };
    let killer = |rules| Draft { rules, ..Draft::of_digits(list.line, &vec![0; size * size]) };
    list.items().all(is_cage).then(|| read(list, size).map(killer))
}

/// The parts of `{"cells": [...], "sum": 7}`, of `[7, [...]]` or of `[[...], 7]`.
fn cells_and_sum<'a>(cage: &'a Node) -> Option<(&'a Node<'a>, Option<&'a Node<'a>>)> {
    let (cells, sum) = match cage.pair() {
        Some((sum, cells) | (cells, sum)) if sum.scalar().is_some() => (cells, Some(sum)),
        _ => (cage.any_of(&CELLS)?, cage.any_of(&SUM)),
    };
    (cells.item_count() > 0).then_some((cells, sum))
}

/// Refuses a field that may change what a cage means, such as the operation of a KenKen cage.
fn check_fields(cage: &Node) -> Result<(), Fault> {
    let means_addition = |node: &Node| matches!(node.scalar(), Some("+" | "sum" | "add" | "killer" | "cage"));
    if cage.any_of(&SUM).is_none() && cage.get("label").and_then(Node::whole_number).is_some() {
        return Err(Fault::CageLayout("a cage's `label` in the place of its sum".into()));
    }
    let is_known = |name: &str| [&CELLS[..], &SUM, &LABELS].iter().any(|names| names.contains(&name));
    let mut unknown = cage.fields().iter().filter(|field| !is_known(&bare(&field.name)));
    match unknown.find(|field| !means_addition(&field.node) && !field.node.is_null()) {
        Some(field) => Err(Fault::CageLayout(format!("a cage's {}", quoted(&field.name)))),
        None => Ok(()),
    }
}

fn parse_cell_name(cell: &Node, size: usize) -> Result<CellName, Fault> {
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
    place.ok_or_else(|| Fault::CageLayout(format!("{} as a cell of a cage", quoted(&cell.to_json().to_string()))))
}

/// The number from which the file counts. A 0 shows that it counts from 0, and the highest row, column or cell number
/// shows that it counts from 1.
fn first_number(places: &[CellName], size: usize) -> Result<usize, Fault> {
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
        Err(Fault::UnclearNumbering)
    }
}

fn cell(place: CellName, first: usize, size: usize) -> Result<Cell, Fault> {
    let index = |number: usize, end: usize| number.checked_sub(first).filter(|&index| index < end);
    let cell = match place {
        CellName::Named(cell) => Some(cell),
        CellName::Index(number) => index(number, size * size),
        CellName::RowAndColumn(row, column) => {
            index(row, size).zip(index(column, size)).map(|(row, column)| row * size + column)
        }
    };
    cell.ok_or_else(|| {
        Fault::CageLayout(format!("a cage with a cell outside the {size}x{size} board, counting from {first},"))
    })
}
