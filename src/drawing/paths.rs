//! SVG path data for the area and the outline of a group of cells, such as a cage or a region.

use std::collections::HashSet;

use super::CELL;
use crate::board::Cell;

/// The path that covers these cells.
pub(super) fn area(cells: &[Cell], size: usize) -> String {
    let square = |&cell: &Cell| {
        let (x, y) = ((cell % size) as f32 * CELL, (cell / size) as f32 * CELL);
        format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
    };
    cells.iter().map(square).collect()
}

/// The path round these cells, drawn `inset` inside their edge.
pub(super) fn outline(cells: &[Cell], size: usize, inset: f32) -> String {
    let place = |cell: Cell| ((cell % size) as i32, (cell / size) as i32);
    let members: HashSet<(i32, i32)> = cells.iter().map(|&cell| place(cell)).collect();
    let mut path = String::new();
    for (column, row) in cells.iter().map(|&cell| place(cell)) {
        let has = |right: i32, down: i32| members.contains(&(column + right, row + down));
        // Each side that faces a cell outside the group gets an edge. `out` is the direction out of the cell through
        // that side, and `along` is the direction to one end of the edge.
        for (out_x, out_y) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(x, y)| !has(x, y)) {
            let end = |(along_x, along_y): (i32, i32)| {
                // An edge stops short at an outer corner, and runs on at an inner one.
                let overhang = match (has(along_x, along_y), has(along_x + out_x, along_y + out_y)) {
                    (false, _) => -inset,
                    (true, false) => 0.0,
                    (true, true) => inset,
                };
                let coordinate = |middle: i32, out: i32, along: i32| {
                    (middle as f32 + 0.5) * CELL
                        + out as f32 * (CELL / 2.0 - inset)
                        + along as f32 * (CELL / 2.0 + overhang)
                };
                format!("{} {}", coordinate(column, out_x, along_x), coordinate(row, out_y, along_y))
            };
            path += &format!("M{}L{}", end((out_y, out_x)), end((-out_y, -out_x)));
        }
    }
    path
}
