//! Random full grids.
//!
//! Searching for a grid stalls on large boards, so this starts from a pattern and walks at random through
//! changes that keep it valid. The grids are varied, but not drawn evenly from all that exist.

use crate::board::{Cell, Grid, Isomorphism, Rules, Shape};
use crate::random::Random;

/// Changes for each digit of the board.
const STEPS: usize = 24;

/// A full grid under the classic rules.
pub(super) fn classic(shape: Shape, random: &mut Random) -> Grid {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let pattern = |cell: Cell| (cell / size % height * width + cell / size / height + cell % size) % size + 1;
    let mut grid: Grid = (0..shape.cells()).map(|cell| pattern(cell) as u8).collect();
    let rules = Rules::classic(shape);
    for _ in 0..STEPS * size {
        match random.below(3) {
            0 => swap_between_lines(&mut grid, size, height, |row, column| row * size + column, random),
            1 => swap_between_lines(&mut grid, size, width, |column, row| row * size + column, random),
            _ => swap_digits(&mut grid, &rules, random),
        }
    }
    Isomorphism::random(&rules, random).grid(&grid)
}

/// Swaps one cell between two lines of a band, then each cell that this makes repeat, round a cycle.
fn swap_between_lines(
    grid: &mut [u8],
    size: usize,
    per_band: usize,
    cell: impl Fn(usize, usize) -> Cell,
    random: &mut Random,
) {
    let first = random.below(size);
    let second = first - first % per_band + (first + 1 + random.below(per_band.max(2) - 1)) % per_band;
    let mut next = Some(random.below(size));
    while let Some(place) = next {
        grid.swap(cell(first, place), cell(second, place));
        next = (0..size).find(|&other| other != place && grid[cell(first, other)] == grid[cell(first, place)]);
    }
}

/// Swaps two digits in one cell, then in each peer that this makes repeat (a Kempe chain).
fn swap_digits(grid: &mut [u8], rules: &Rules, random: &mut Random) {
    let start = random.below(grid.len());
    let (a, b) = (grid[start], grid[random.below(grid.len())]);
    let (mut chain, mut visited) = (vec![start], 0);
    while let Some(&cell) = chain.get(visited) {
        let other = a ^ b ^ grid[cell];
        for &peer in rules.peers(cell).iter().filter(|&&peer| grid[peer] == other) {
            if !chain.contains(&peer) {
                chain.push(peer);
            }
        }
        visited += 1;
    }
    chain.into_iter().for_each(|cell| grid[cell] ^= a ^ b);
}
