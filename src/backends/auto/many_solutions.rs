//! Where very many solutions are to be counted, `auto` lists the first few and then turns to [`bands`].

use super::Auto;
use crate::backends::bands::{self, Bands};
use crate::board::Board;
use crate::solver::{Halt, Limit, Run, Solver, Stop, Task};

/// Listing so many solutions takes about as long as counting by bands does at the least.
const LISTED_FIRST: Limit = Limit::at_most(2_000);

/// Below this limit, listing ends within a tenth of a second on any board.
const LEAST_LIMIT: Limit = Limit::at_most(1_000_000);

/// Whether `bands` is the way to count this board. Pencil marks can leave few solutions among very many deals.
pub(crate) fn suits_bands(board: &Board) -> bool {
    board.marks().is_none() && Bands.abilities().takes(board, &Task::new())
}

/// The task of listing the first few solutions, if this one asks to count far more than it keeps.
pub(super) fn first_listing(task: &Task) -> Option<Task> {
    let only_counts = task.limit() >= LEAST_LIMIT && task.kept() as u64 <= LISTED_FIRST.get();
    only_counts.then(|| task.with_limit(LISTED_FIRST))
}

/// Lists the first few solutions, which are the witnesses. If there are more, it counts them all by bands.
pub(super) fn list_then_count(board: &Board, listing: &Task, run: &mut Run) -> Result<(), Halt> {
    let listed = Auto.solve(board, &listing.until(run.deadline()));
    for (name, value) in listed.counters() {
        run.add(name.to_owned(), value);
    }
    listed.solutions().try_for_each(|grid| run.found(grid))?;
    run.counted(listed.count().into())?;
    match listed.stop() {
        Stop::Exhausted => Ok(()),
        Stop::Limit => bands::count(board, run, |so_far, run| run.counted(so_far)).map(drop),
        _ => Err(Halt::time()),
    }
}
