//! The JSON of f-puzzles, the editor in which most variant puzzles are set, and any other grid of objects.

use super::cell_objects;
use super::node::Node;
use super::objects::finish;
use super::rules::rules;
use super::scope::stated_shape;
use crate::board::{Board, Cell, Digits, Rule, Shape};
use crate::format::Puzzle;
use crate::format::decode::Draft;
use crate::format::found::Found;
use crate::format::regions::jigsaw;
use crate::format::symbol::Cells;

pub(super) fn read(object: &Node, rows: &[Node], fields: &[&Node], found: &mut Found) -> Result<Puzzle, String> {
    let size = rows.len();
    if let Some(row) = rows.iter().position(|row| row.items().len() != size) {
        return Err(format!(
            "row {} of the grid has {} cells, and there are {size} rows",
            row + 1,
            rows[row].items().len()
        ));
    }
    let cells: Vec<&Node> = rows.iter().flat_map(Node::items).collect();
    let usual = Shape::for_size(size).or_else(|error| Shape::new(1, size).map_err(|_| error.to_string()))?;
    let shape = stated_shape(fields)?.filter(|shape| shape.size() == size).unwrap_or(usual);
    let is_f_puzzles = cells.iter().any(|cell| cell.field("given").is_some_and(Node::is_true) || !cell.is_object());
    let rules: Vec<Rule> = regions(&cells, shape)?.into_iter().chain(rules(fields, size, is_f_puzzles)?).collect();
    let has_marks = cells.iter().any(|cell| cell.field("givenpencilmarks").is_some());
    let needs_givens = !is_f_puzzles || rules.is_empty() && !has_marks;
    let symbols = cell_objects::givens(&cells, needs_givens)?;
    let draft = Draft { shape: Some(shape), rules, ..Draft::new(object.line, Cells { symbols, separated: true }) };
    let mut puzzle = finish(object, draft, found)?;
    puzzle.board = with_given_marks(puzzle.board, &cells)?;
    Ok(puzzle)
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
