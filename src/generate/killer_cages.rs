//! Random killer cages that cover a full grid, each with the sum of its digits.

use super::errors::FailedAttempt;
use crate::board::{Cage, Cell, Digits, Rule, Rules};
use crate::random::Random;

/// The most cells that a cage is grown to.
const LARGEST_CAGE: usize = 4;

/// Covers the grid with cages, each grown from a random cell through neighbours with other digits.
pub(super) fn add(rules: &Rules, grid: &[u8], random: &mut Random) -> Result<Rules, FailedAttempt> {
    let mut caged = vec![false; grid.len()];
    let mut cages = Vec::new();
    for start in random.permutation(grid.len()) {
        let wanted = 2 + random.below(LARGEST_CAGE - 1);
        let mut cells = Vec::new();
        let mut digits = Digits::NONE;
        let mut next = (!caged[start]).then_some(start);
        while let Some(cell) = next.filter(|_| cells.len() < wanted) {
            cells.push(cell);
            caged[cell] = true;
            digits |= Digits::only(grid[cell]);
            let around = cells.iter().flat_map(|&cell| rules.shape().neighbours(cell));
            let free: Vec<Cell> = around.filter(|&cell| !caged[cell] && !digits.contains(grid[cell])).collect();
            next = random.pick(&free);
        }
        if !cells.is_empty() {
            cells.sort_unstable();
            cages.push(Cage::new(cells, Some(digits.iter().map(u32::from).sum())));
        }
    }
    cages.sort_unstable_by_key(|cage| cage.cells()[0]);
    Ok(rules.extended(cages.into_iter().map(Rule::Cage))?)
}
