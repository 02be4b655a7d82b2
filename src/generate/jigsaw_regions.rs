//! Random jigsaw regions, together with a full grid that fits them.

use super::errors::FailedAttempt;
use super::full_grid;
use crate::board::{Cell, Grid, Rule, Rules, Shape};
use crate::support::deadline::{Deadline, OutOfTime};
use crate::support::random::Random;

/// How often two regions try to trade cells, for each cell of the board.
const TRADES: usize = 60;

/// How many freely drawn layouts to try before cutting one to fit a grid.
const FREE_LAYOUTS: usize = 10;

/// The largest board with boxes on which freely drawn layouts are worth trying.
const LARGEST_FREE: usize = 12;

/// Replaces the boxes with random regions.
///
/// Regions that are drawn freely look best, but may have no full grid. Regions that are cut to fit a given grid always
/// have one, but they stay closer to the boxes.
pub(super) fn add(rules: &Rules, random: &mut Random, deadline: Deadline) -> Result<(Rules, Grid), FailedAttempt> {
    let shape = rules.shape();
    // Without boxes, each region starts as one line, which almost any trade of equal digits would break in two. So such
    // a board can only use freely drawn regions.
    let has_boxes = shape.box_rows().min(shape.box_columns()) > 1;
    if shape.size() <= LARGEST_FREE || !has_boxes {
        for _ in 0..FREE_LAYOUTS {
            let free = rules.extended([layout(shape, &vec![0; shape.cells()], random, deadline)?])?;
            if let Some(grid) = full_grid::if_easy(&free, random, deadline)? {
                return Ok((free, grid));
            }
        }
    }
    if !has_boxes {
        return Err(FailedAttempt::Unfit { givens: shape.cells() });
    }
    let grid = full_grid::full(rules, random, deadline)?;
    Ok((rules.extended([layout(shape, &grid, random, deadline)?])?, grid))
}

/// Starts from the boxes, and lets neighbouring regions trade two cells of the same digit if both stay in one piece.
///
/// On a grid of blanks, any two cells may be traded.
fn layout(shape: Shape, grid: &[u8], random: &mut Random, deadline: Deadline) -> Result<Rule, OutOfTime> {
    let mut regions: Vec<u8> = (0..shape.cells()).map(|cell| shape.box_of(cell) as u8).collect();
    for trade in 0..TRADES * shape.cells() {
        if trade % TRADES == 0 {
            deadline.check()?;
        }
        let given_up = random.below(shape.cells());
        let foreign: Vec<Cell> =
            shape.neighbours(given_up).filter(|&cell| regions[cell] != regions[given_up]).collect();
        let Some(neighbour) = random.pick(&foreign) else { continue };
        let matches = |&cell: &Cell| regions[cell] == regions[neighbour] && grid[cell] == grid[given_up];
        let tradable: Vec<Cell> = (0..shape.cells()).filter(matches).collect();
        let Some(taken) = random.pick(&tradable) else { continue };
        regions.swap(given_up, taken);
        if !(is_in_one_piece(&regions, given_up, shape) && is_in_one_piece(&regions, taken, shape)) {
            regions.swap(given_up, taken);
        }
    }
    Ok(Rule::Jigsaw(regions))
}

/// Whether all of the region that holds `start` can be walked to from there.
fn is_in_one_piece(regions: &[u8], start: Cell, shape: Shape) -> bool {
    let mut reached = vec![start];
    let mut visited = 0;
    while let Some(&cell) = reached.get(visited) {
        for neighbour in shape.neighbours(cell) {
            if regions[neighbour] == regions[start] && !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
        visited += 1;
    }
    reached.len() == shape.size()
}
