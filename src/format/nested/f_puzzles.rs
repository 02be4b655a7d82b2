//! The JSON of f-puzzles, the editor in which most variant puzzles are set.

use super::node::Node;
use super::objects::finish;
use super::rules::rules;
use crate::board::{Board, Cell, Digits, Rule, Shape};
use crate::format::Puzzle;
use crate::format::decode::Draft;
use crate::format::found::Found;
use crate::format::options::jigsaw;
use crate::format::symbol::{Cells, Symbol};

/// Whether the object has a grid whose cells are objects, most of them empty.
pub(super) fn is_f_puzzles(object: &Node) -> bool {
    let rows = object.field("grid").map_or(&[][..], Node::items);
    let is_cell = |cell: &Node| cell.scalar().is_none() && (cell.is_object() || cell.items().is_empty());
    rows.iter().any(|row| !row.items().is_empty()) && rows.iter().all(|row| row.items().iter().all(is_cell))
}

pub(super) fn read(object: &Node, found: &mut Found) -> Result<Puzzle, String> {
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
    let given = |cell: &&Node| {
        cell.field("value").filter(|_| cell.field("given").is_some_and(Node::is_true))?.scalar().map(Symbol::of_token)
    };
    let symbols = cells.iter().map(|cell| given(cell).unwrap_or(Symbol::Number(0))).collect();
    let mut draft = Draft::new(object.line, Cells { symbols, separated: true });
    let shape = Shape::for_size(size).or_else(|error| Shape::new(1, size).map_err(|_| error.to_string()))?;
    draft.shape = Some(shape);
    draft.rules = regions(&cells, shape)?.into_iter().chain(rules(object, size, true)?).collect();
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
