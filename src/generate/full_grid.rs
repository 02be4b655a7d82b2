//! Makes random full grids, from which puzzles are then dug.
//!
//! Searching for a grid stalls on large boards, so this starts from a pattern and walks at random through
//! changes that keep it valid. Variant rules have no pattern, and there a search gives the start. The grids
//! are varied, but not drawn evenly from all that exist.

use smallvec::{SmallVec, smallvec};

use super::errors::FailedAttempt;
use super::grid_search::GridSearch;
use crate::backends::dlx::Dlx;
use crate::board::{Board, Cell, Digits, Grid, Isomorphism, Rules, Shape};
use crate::solver::{Limit, Patience, Run, Solver, Status, Task};
use crate::support::deadline::Deadline;
use crate::support::random::Random;

/// How many random changes a grid gets, for each digit of the board.
const CHANGES: usize = 24;

/// The steps, for each cell, after which a search for a grid starts afresh.
const PATIENCE: u64 = 30;

/// A full grid that keeps `rules`.
pub(super) fn full(rules: &Rules, random: &mut Random, deadline: Deadline) -> Result<Grid, FailedAttempt> {
    if rules.is_classic() {
        return Ok(classic(rules.shape(), random));
    } else if let Some(grid) = if_easy(rules, random, deadline)? {
        return Ok(grid);
    }
    let outcome = GridSearch.solve(&starting_board(rules, 0, random), &first_solution(deadline));
    match (outcome.solution(), outcome.status()) {
        (Some(grid), _) => Ok(shuffled(grid, rules, random)),
        (None, Status::Unsolvable) => {
            Err(FailedAttempt::Impossible(format!("no grid with {} boxes keeps these rules", rules.shape())))
        }
        (None, _) => Err(FailedAttempt::OutOfTime),
    }
}

/// A full grid that keeps `rules`, if one of a few short searches finds it.
///
/// Where the rules leave few grids, random givens seldom fit any, so each search starts from fewer givens than the one
/// before.
pub(super) fn if_easy(rules: &Rules, random: &mut Random, deadline: Deadline) -> Result<Option<Grid>, FailedAttempt> {
    let patience = Patience { steps: PATIENCE * rules.shape().cells() as u64, solutions: 0 };
    for scattered in (0..=rules.shape().size()).rev() {
        deadline.check()?;
        let run = Run::new(&first_solution(deadline)).with_patience(patience);
        if let Some(grid) = run.solve(&Dlx, &starting_board(rules, scattered, random)).solution() {
            return Ok(Some(shuffled(grid, rules, random)));
        }
    }
    // A last search that the clock cut short must not be mistaken for one that found nothing.
    deadline.check()?;
    Ok(None)
}

fn first_solution(deadline: Deadline) -> Task {
    Task::new().with_limit(Limit::FIRST).until(deadline)
}

/// Whether the rules ask only that digits differ, so that a grid's digits can be renamed and swapped.
fn only_differences(rules: &Rules) -> bool {
    rules.relations().is_empty()
}

/// A board with up to `scattered` givens, and with its first row in order if the digits can be renamed, since every
/// grid then has such a form.
fn starting_board(rules: &Rules, scattered: usize, random: &mut Random) -> Board {
    let size = rules.shape().size();
    let cells = rules.shape().cells();
    let mut givens: Grid =
        (0..cells).map(|cell| if cell < size && only_differences(rules) { cell as u8 + 1 } else { 0 }).collect();
    for _ in 0..scattered {
        let (cell, digit) = (size + random.below(cells - size), random.below(size) as u8 + 1);
        if rules.peers(cell).iter().all(|&peer| givens[peer] != digit) {
            givens[cell] = digit;
        }
    }
    Board::new(rules.clone(), &givens).expect("the givens fit the shape")
}

/// Randomises the grid that a search found, in which small digits tend to come first.
fn shuffled(grid: &[u8], rules: &Rules, random: &mut Random) -> Grid {
    let size = rules.shape().size();
    let mut grid = Grid::from(grid);
    if !only_differences(rules) {
        return grid;
    }
    for _ in 0..CHANGES * size {
        swap_digits(&mut grid, rules, random);
    }
    let names = random.permutation(size);
    grid.iter().map(|&digit| names[usize::from(digit) - 1] as u8 + 1).collect()
}

/// A full grid under the classic rules.
fn classic(shape: Shape, random: &mut Random) -> Grid {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let mut grid = shape.pattern();
    for _ in 0..CHANGES * size {
        match random.below(3) {
            0 => swap_between_lines(&mut grid, size, height, |row, column| row * size + column, random),
            1 => swap_between_lines(&mut grid, size, width, |column, row| row * size + column, random),
            _ => swap_digits_by_rows(&mut grid, shape, random),
        }
    }
    Isomorphism::random(&Rules::classic(shape), random).grid(&grid)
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
    // A random other line of the same band, or the same line if the band has only one.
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
    // A cell of the chain holds one of the two digits, and XOR with both gives the other.
    grid[start] ^= a ^ b;
    let mut unvisited: SmallVec<[Cell; 32]> = smallvec![start];
    while let Some(cell) = unvisited.pop() {
        let digit = grid[cell];
        // The peers that now repeat the digit are gathered as bits, since a branch on each would often be mispredicted.
        for peers in rules.peers(cell).chunks(64) {
            let repeats = peers.iter().rev().fold(0, |bits, &peer| bits << 1 | u64::from(grid[peer] == digit));
            for peer in Digits(repeats).iter().map(|bit| peers[usize::from(bit) - 1]) {
                grid[peer] ^= a ^ b;
                unvisited.push(peer);
            }
        }
    }
}

/// [`swap_digits`] for the classic rules alone. It is several times as fast, which matters because filling the grid is
/// half the work of making a puzzle.
///
/// A row swaps both its cells or neither, and a swap spreads to each row that has either digit in the same column or
/// box.
fn swap_digits_by_rows(grid: &mut [u8], shape: Shape, random: &mut Random) {
    let size = shape.size();
    let start = random.below(grid.len());
    let digits = [grid[start], grid[random.below(grid.len())]];
    // For each row, the columns of the two digits, and a bit set of the columns (low 64 bits) and boxes (high 64 bits)
    // that they lie in.
    let locate = |(row, cells): (usize, &[u8])| {
        let column_of =
            |digit| cells.iter().enumerate().map(|(column, &held)| column * usize::from(held == digit)).sum();
        let columns: [usize; 2] = digits.map(column_of);
        let band = row - row % shape.box_rows();
        let houses = columns.map(|column| 1u128 << column | 1 << (64 + band + column / shape.box_columns()));
        (columns, houses[0] | houses[1])
    };
    let rows: SmallVec<[_; 9]> = grid.chunks(size).enumerate().map(locate).collect();
    let mut reached = rows[start / size].1;
    let mut before = 0;
    while reached != before {
        before = reached;
        reached = rows.iter().fold(reached, |all, &(_, houses)| if houses & all == 0 { all } else { all | houses });
    }
    for (cells, ([a, b], houses)) in grid.chunks_mut(size).zip(rows) {
        if houses & reached != 0 {
            cells.swap(a, b);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swapping_digits_by_rows_makes_the_same_change_as_following_peers() {
        for (rows, columns) in [(3, 3), (2, 3), (4, 2), (1, 5), (8, 8)] {
            let shape = Shape::new(rows, columns).unwrap();
            let mut by_rows = classic(shape, &mut Random::new(0));
            for seed in 0..50 {
                let mut by_peers = by_rows.clone();
                swap_digits(&mut by_peers, &Rules::classic(shape), &mut Random::new(seed));
                swap_digits_by_rows(&mut by_rows, shape, &mut Random::new(seed));
                assert_eq!(by_rows, by_peers);
            }
        }
    }
}
