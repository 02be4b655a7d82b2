//! Naive backtracking: fill the first empty cell with each digit that fits, and undo on a dead end.
//!
//! It needs no set-up, so it does well on nearly full grids. It notices a mistake only on reaching the
//! cell that the mistake starved, so a sparse first row can cost it millions of guesses.

use crate::board::Board;
use crate::model::{Cage, Cell, Digits, Model};
use crate::solver::{Abilities, Cause, Halt, Run, Solver};

pub(crate) struct Naive;

impl Solver for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        run.add("guesses", 0);
        let mut grid = model.givens().to_vec();
        // The search visits only blanks, so what the givens alone break must be caught here.
        let givens_fit = (0..grid.len()).all(|cell| !model.domain(cell).is_empty())
            && model.cages().iter().all(|cage| can_reach_sum(cage, &grid, model.size()))
            && model.relations().iter().all(|relation| relation.could_hold(&grid, model.size()));
        if givens_fit { search(model, &mut grid, run) } else { Ok(()) }
    }
}

fn search(model: Model, grid: &mut [u8], run: &mut Run) -> Result<(), Halt> {
    let Some(cell) = grid.iter().position(|&digit| digit == 0) else { return run.found(grid) };
    let mut digits = fitting(model, grid, cell);
    if digits.is_empty() {
        run.fail(Cause::NoDigit(cell));
    }
    while let Some(digit) = digits.pop() {
        run.guess(cell, digit, digits.len())?;
        grid[cell] = digit;
        search(model, grid, run)?;
        grid[cell] = 0;
        run.backtrack();
    }
    Ok(())
}

/// The digits that no peer of an empty cell holds, and with which its cages and relations could still hold.
fn fitting(model: Model, grid: &mut [u8], cell: Cell) -> Digits {
    let taken: Digits = model.peers()[cell].iter().map(|&peer| grid[peer]).collect();
    let digits = model.domain(cell) - taken;
    if model.cages().is_empty() && model.relations().is_empty() {
        return digits;
    }
    let cages = model.cages_of(cell).iter().map(|&index| &model.cages()[index]);
    let relations = model.relations_of(cell).iter().map(|&index| &model.relations()[index]);
    let fits = |&digit: &u8| {
        grid[cell] = digit;
        cages.clone().all(|cage| can_reach_sum(cage, grid, model.size()))
            && relations.clone().all(|relation| relation.could_hold(grid, model.size()))
    };
    let digits = digits.iter().filter(fits).collect();
    grid[cell] = 0;
    digits
}

/// Whether the cage's sum lies between filling its blanks with the smallest digits and with the largest.
fn can_reach_sum(cage: &Cage, grid: &[u8], size: usize) -> bool {
    let digits = cage.cells().iter().map(|&cell| usize::from(grid[cell]));
    let (placed, blanks): (usize, usize) = (digits.clone().sum(), digits.filter(|&digit| digit == 0).count());
    let (least, most): (usize, usize) = ((1..=blanks).sum(), (size + 1 - blanks..=size).sum());
    cage.sum().is_none_or(|sum| (placed + least..=placed + most).contains(&(sum as usize)))
}
