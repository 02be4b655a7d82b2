//! Random cages that cover a full grid: a killer's, each with its sum, or KenKen's, each with an operation and a target.

use super::errors::FailedAttempt;
use crate::board::rules::{cage, kenken};
use crate::board::{Cell, Clue, Rules, Shape};
use crate::support::random::Random;

/// The most cells that a cage is grown to.
const LARGEST_CAGE: usize = 4;

pub(super) fn add_killer(rules: &Rules, grid: &[u8], random: &mut Random) -> Result<Rules, FailedAttempt> {
    let has_new_digit = |cells: &[Cell], cell: Cell| cells.iter().all(|&other| grid[other] != grid[cell]);
    let cages = cover(rules.shape(), has_new_digit, random).into_iter().map(|cells| {
        let sum = cells.iter().map(|&cell| u32::from(grid[cell])).sum();
        Clue::new(&cage::RULE, cells).with_values([sum])
    });
    Ok(rules.extended(cages)?)
}

pub(super) fn add_kenken(rules: &Rules, grid: &[u8], random: &mut Random) -> Result<Rules, FailedAttempt> {
    let cages = cover(rules.shape(), |_, _| true, random).into_iter().map(|cells| {
        let digits: Vec<u32> = cells.iter().map(|&cell| grid[cell].into()).collect();
        let mut operations = vec![(&kenken::SUM, digits.iter().sum())];
        if digits.len() > 1 {
            operations.push((&kenken::PRODUCT, digits.iter().product()));
        }
        // Only a cage of two cells can subtract or divide, so those operations get twice the chance.
        if let [a, b] = digits[..] {
            let (low, high) = (a.min(b), a.max(b));
            operations.extend([(&kenken::DIFFERENCE, high - low); 2]);
            if high.is_multiple_of(low) {
                operations.extend([(&kenken::QUOTIENT, high / low); 2]);
            }
        }
        let (operation, target) = operations[random.below(operations.len())];
        Clue::new(operation, cells).with_values([target])
    });
    Ok(rules.extended(cages)?)
}

/// Covers the board with cages, each grown from a random cell through neighbours that `may_join` it.
fn cover(shape: Shape, may_join: impl Fn(&[Cell], Cell) -> bool, random: &mut Random) -> Vec<Vec<Cell>> {
    let mut caged = vec![false; shape.cells()];
    let mut cages = Vec::new();
    for start in random.permutation(shape.cells()) {
        let wanted = 2 + random.below(LARGEST_CAGE - 1);
        let mut cells = Vec::new();
        let mut next = (!caged[start]).then_some(start);
        while let Some(cell) = next.filter(|_| cells.len() < wanted) {
            cells.push(cell);
            caged[cell] = true;
            let around = cells.iter().flat_map(|&cell| shape.neighbours(cell));
            let free: Vec<Cell> = around.filter(|&cell| !caged[cell] && may_join(&cells, cell)).collect();
            next = random.pick(&free);
        }
        if !cells.is_empty() {
            cells.sort_unstable();
            cages.push(cells);
        }
    }
    cages.sort_unstable();
    cages
}
