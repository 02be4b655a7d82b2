//! The comments that our writers put above a line or a grid, such as its solution or its number of solutions.

use crate::format::cells::RawCells;
use crate::format::collector::Announced;

pub(crate) const SOLUTION: &str = " solution of the next puzzle: ";
pub(crate) const COUNT: &str = " solutions of the next puzzle: ";
/// It stands above a puzzle that would pass for the last one's solution, or for a map of regions.
pub(crate) const STANDS_ALONE: &str = " the next puzzle stands alone";

/// Notes what one of these comments announces.
pub(crate) fn read(comment: &str, announced: &mut Announced) {
    if let Some(solution) = comment.strip_prefix(SOLUTION) {
        announced.solution = Some(RawCells::of_text(solution));
    } else if let Some(count) = comment.strip_prefix(COUNT) {
        announced.count = count.trim().parse().ok();
    } else if comment == STANDS_ALONE {
        announced.stands_alone = true;
    }
}

pub(crate) fn is_own_comment(comment: &str) -> bool {
    comment.starts_with(SOLUTION) || comment.starts_with(COUNT) || comment == STANDS_ALONE
}
