//! Counting by bands: multiply where a search would list.
//!
//! Deal each box's digits into its columns, so that no column repeats one. What is left is to arrange the rows, and
//! there the bands no longer care about each other. If they can be arranged in 12, 30 and 8 ways, that is 2,880
//! solutions for the work of 50, and each band's *tally* serves again under other deals. Felgenhauer and Jarvis (2005)
//! counted all 9x9 grids from the same observation.
//!
//! Its work grows with the number of deals and not with the number of solutions. So it counts millions in a
//! millisecond, and takes nearly as long to find the one solution of a hard puzzle. It deduces nothing, and it knows no
//! rule beyond rows, columns and boxes.
//!
//! Read `partition`, `stack`, `band` and `census` in that order. `renaming` leaves out what is symmetric, and
//! `witnesses` turns tallies back into grids.

mod band;
mod census;
mod layout;
mod partition;
mod renaming;
mod stack;
#[cfg(test)]
mod tests;
mod witnesses;

use crate::board::Board;
use crate::solver::{Abilities, Halt, Run, Solver};
use census::Census;
use layout::Layout;

/// Beyond this size, one box has too many partitions to list.
const LARGEST_SIZE: usize = 9;

pub(crate) struct Bands;

impl Solver for Bands {
    fn name(&self) -> &str {
        "bands"
    }

    fn abilities(&self) -> Abilities {
        Abilities::classic().with_marks().up_to_size(LARGEST_SIZE).only_with_boxes()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let mut census = census(board, run)?;
        match witnesses::list(&mut census, run) {
            Err(halt) if halt.is_giving_up() && !run.wants_grids() => {}
            listed => return listed,
        }
        census.count(run, |so_far, run| run.counted(so_far)).map(drop)
    }
}

/// The number of solutions, of a board that [`Bands`] takes. Each partial sum goes to `progress`, which may halt the
/// count.
pub(crate) fn count(
    board: &Board,
    run: &mut Run,
    progress: impl FnMut(u128, &mut Run) -> Result<(), Halt>,
) -> Result<u128, Halt> {
    census(board, run)?.count(run, progress)
}

fn census(board: &Board, run: &mut Run) -> Result<Census, Halt> {
    let layout = Layout::new(board.shape(), board.model()?);
    run.building(|run| Census::new(layout, run))
}
