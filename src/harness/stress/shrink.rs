//! Shrinks a puzzle on which a solver errs to one that a person can trace by hand.
//!
//! This is Zeller's delta debugging: make a large chunk of the possible changes at once, keep them if the error stays,
//! and halve the chunk when none can be kept. A puzzle is small with few blanks or with few givens, so both ways are
//! tried.

use std::time::{Duration, Instant};

use super::tester::Tester;
use crate::board::{Board, Cell};
use crate::harness::error::Error;
use crate::registry;
use crate::results::Finding;
use crate::solver::{Limit, Task};

/// How long each way of shrinking may take. A slow solver leaves a larger puzzle.
const TIME_TO_SHRINK: Duration = Duration::from_secs(20);

/// The smallest puzzle found on which the same solver errs in the same way.
pub(super) fn shrink(tester: &mut Tester, board: &Board, finding: &Finding) -> Result<(Board, Finding), Error> {
    let filling = near_solution(board, tester.settings.timeout)?.unwrap_or_else(|| board.givens().to_vec());
    let filled = move_towards(tester, &filling, board, finding)?;
    let emptied = move_towards(tester, &vec![0; board.shape().cells()], board, finding)?;
    let blanks = board.shape().cells() - filled.0.given_count();
    Ok(if blanks <= emptied.0.given_count() { filled } else { emptied })
}

/// Copies as many cells from `goal` into the puzzle as it can without losing the error.
fn move_towards(tester: &mut Tester, goal: &[u8], board: &Board, finding: &Finding) -> Result<(Board, Finding), Error> {
    let start = Instant::now();
    let mut board = board.clone();
    let mut finding = finding.clone();
    let differing =
        |board: &Board| -> Vec<Cell> { (0..goal.len()).filter(|&cell| board.givens()[cell] != goal[cell]).collect() };
    let mut chunk_size = differing(&board).len();
    while chunk_size > 0 {
        let mut kept_a_change = false;
        for cells in differing(&board).chunks(chunk_size) {
            let mut givens = board.givens().to_vec();
            for &cell in cells {
                givens[cell] = goal[cell];
            }
            let changed = board.with_givens(&givens)?;
            if start.elapsed() > TIME_TO_SHRINK || tester.progress.is_interrupted() {
                return Ok((board, finding));
            }
            if let Some(same) = tester.reproduce(&changed, &finding)? {
                board = changed;
                finding = same;
                kept_a_change = true;
            }
        }
        chunk_size = if chunk_size == 1 && kept_a_change { 1 } else { chunk_size / 2 };
    }
    Ok((board, finding))
}

/// A filled grid that keeps the givens. It is a solution if there is one. Otherwise one given is removed, the rest are
/// solved, and that given is put back.
///
/// Cells that would clash with the given that is put back stay blank, since a clash is another kind of puzzle.
fn near_solution(board: &Board, timeout: Option<Duration>) -> Result<Option<Vec<u8>>, Error> {
    let auto = registry::solver("auto")?;
    let mut task = Task::new().with_limit(Limit::FIRST);
    if let Some(timeout) = timeout {
        task = task.with_timeout(timeout);
    }
    let solve = |givens: &[u8]| Some(auto.solve(&board.with_givens(givens).ok()?, &task).solution()?.to_vec());
    if let Some(solution) = solve(board.givens()) {
        return Ok(Some(solution));
    }
    for cell in (0..board.shape().cells()).filter(|&cell| board.givens()[cell] != 0) {
        let mut givens = board.givens().to_vec();
        let digit = std::mem::take(&mut givens[cell]);
        let Some(mut grid) = solve(&givens) else { continue };
        for &peer in board.rules().peers(cell) {
            if grid[peer] == digit && givens[peer] == 0 {
                grid[peer] = 0;
            }
        }
        grid[cell] = digit;
        return Ok(Some(grid));
    }
    Ok(None)
}
