//! Removes givens from a full grid, one after another, until the puzzle is what the recipe asks for. This is "digging".
//!
//! The solver only says whether a solution is unique, so its heuristics leave no mark on which givens stay.

use super::errors::FailedAttempt;
use super::recipe::{Recipe, Solutions};
use super::solved_puzzle::solved_puzzle;
use super::symmetry::Symmetry;
use crate::backends::auto::Auto;
use crate::board::{Board, Cell, Grid, Rules};
use crate::solver::{Solver, Status, Task};
use crate::support::deadline::Deadline;
use crate::support::random::Random;

/// Makes one attempt at a puzzle from each of `randoms`. They advance together, so that the solver gets whole batches.
pub(super) fn attempt(
    recipe: &Recipe,
    randoms: impl IntoIterator<Item = Random>,
    deadline: Deadline,
) -> Vec<Result<Board, FailedAttempt>> {
    let randoms: Vec<Random> = randoms.into_iter().collect();
    let count = randoms.len();
    match dug_drafts(recipe, randoms, deadline) {
        Ok(drafts) => drafts.into_iter().map(|draft| draft.finish(recipe, deadline)).collect(),
        Err(failure) => vec![Err(failure); count],
    }
}

/// Starts a draft from each of `randoms`, and digs them all.
fn dug_drafts(recipe: &Recipe, randoms: Vec<Random>, deadline: Deadline) -> Result<Vec<Draft>, FailedAttempt> {
    let rules = recipe.fixed_rules().map_err(FailedAttempt::Impossible)?;
    let mut drafts = Vec::with_capacity(randoms.len());
    for random in randoms {
        deadline.check()?;
        drafts.push(Draft::new(recipe, &rules, random, deadline)?);
    }
    dig(&mut drafts, recipe, deadline)?;
    Ok(drafts)
}

/// Tries to blank each cell in turn, and puts the given back where the solution would not stay unique.
fn dig(drafts: &mut [Draft], recipe: &Recipe, deadline: Deadline) -> Result<(), FailedAttempt> {
    let skips_solver =
        recipe.solutions == Solutions::Any || (recipe.solutions == Solutions::Many && recipe.givens.is_some());
    loop {
        deadline.check()?;
        let trials: Vec<(Cell, &mut Draft)> =
            drafts.iter_mut().filter_map(|draft| Some((draft.blank_next()?, draft))).collect();
        if trials.is_empty() {
            return Ok(());
        } else if skips_solver {
            continue;
        }
        let boards: Vec<Board> = trials.iter().map(|(_, draft)| draft.board()).collect();
        for ((cell, draft), outcome) in
            trials.into_iter().zip(Auto.solve_batch(&boards, &Task::new().until(deadline).on_one_thread()))
        {
            if !is_unique(outcome.status())? {
                draft.restore(cell);
            }
        }
    }
}

fn is_unique(status: Status) -> Result<bool, FailedAttempt> {
    if status == Status::Timeout { Err(FailedAttempt::OutOfTime) } else { Ok(status == Status::Unique) }
}

/// A puzzle that is being dug. Blanking or restoring a cell does the same to its whole orbit: the cells that the
/// symmetry maps it to.
struct Draft {
    rules: Rules,
    symmetry: Symmetry,
    solution: Grid,
    givens: Grid,
    /// The cells that it has not yet tried to blank.
    untried: Vec<Cell>,
    /// How many givens are left.
    kept: usize,
    /// Digging stops at this many givens.
    floor: usize,
    random: Random,
}

impl Draft {
    fn new(recipe: &Recipe, fixed: &Rules, mut random: Random, deadline: Deadline) -> Result<Self, FailedAttempt> {
        let Recipe { shape, symmetry, .. } = *recipe;
        let (rules, solution) = solved_puzzle(recipe, fixed, &mut random, deadline)?;
        let mut untried = random.permutation(shape.cells());
        untried.retain(|&cell| symmetry.leads(cell, shape.size()));
        let floor = match recipe.givens.filter(|_| !recipe.minimal) {
            // `add_wrong_given` fills one orbit again. No orbit is larger than that of cell 1, which is r1c2.
            Some(target) if recipe.solutions == Solutions::None => {
                target.saturating_sub(symmetry.orbit(1, shape.size()).len())
            }
            target => target.unwrap_or(0),
        };
        Ok(Self { rules, symmetry, givens: solution.clone(), solution, untried, kept: shape.cells(), floor, random })
    }

    fn board(&self) -> Board {
        Board::new(self.rules.clone(), &self.givens).expect("a draft fits its shape")
    }

    /// Blanks the next untried cell that leaves enough givens.
    fn blank_next(&mut self) -> Option<Cell> {
        while self.kept > self.floor {
            let cell = self.untried.pop()?;
            self.blank(cell);
            if self.kept >= self.floor {
                return Some(cell);
            }
            self.restore(cell);
        }
        None
    }

    fn blank(&mut self, cell: Cell) {
        for cell in self.symmetry.orbit(cell, self.rules.shape().size()) {
            self.givens[cell] = 0;
            self.kept -= 1;
        }
    }

    fn restore(&mut self, cell: Cell) {
        for cell in self.symmetry.orbit(cell, self.rules.shape().size()) {
            self.givens[cell] = self.solution[cell];
            self.kept += 1;
        }
    }

    /// Gives a dug draft the number of solutions that the recipe asks for, and checks it against the rest of the
    /// recipe.
    fn finish(mut self, recipe: &Recipe, deadline: Deadline) -> Result<Board, FailedAttempt> {
        let on_target = |draft: &Self| recipe.givens.is_none_or(|target| draft.kept == target);
        let fits = match recipe.solutions {
            // With a symmetry, givens were only tried by whole orbits, so each must now be tried alone. Without one,
            // digging has tried every given, and a given that was needed then is needed still.
            Solutions::One if recipe.minimal && recipe.symmetry != Symmetry::None => {
                on_target(&self) && self.is_minimal(deadline)?
            }
            Solutions::One | Solutions::Any => true,
            Solutions::Many if recipe.givens.is_some() => !is_unique_in_time(&self.board(), deadline)?,
            Solutions::Many => self.allow_second_solution(deadline)?,
            Solutions::None => self.add_wrong_given(),
        };
        if !fits || !on_target(&self) {
            return Err(FailedAttempt::Unfit { givens: self.kept });
        }
        let board = self.board();
        match recipe.difficulty.miss(&board, deadline) {
            // A rating that was cut short is a time-out, or else the time limit would decide which puzzle is made.
            Some(miss) => {
                deadline.check()?;
                Err(FailedAttempt::WrongDifficulty(miss))
            }
            None => Ok(board),
        }
    }

    fn is_minimal(&self, deadline: Deadline) -> Result<bool, FailedAttempt> {
        for cell in (0..self.givens.len()).filter(|&cell| self.givens[cell] != 0) {
            let mut fewer = self.givens.clone();
            fewer[cell] = 0;
            if is_unique_in_time(&self.board().with_givens(&fewer).expect("a blank fits any board"), deadline)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes givens away until there is a second solution, if that ever happens.
    fn allow_second_solution(&mut self, deadline: Deadline) -> Result<bool, FailedAttempt> {
        for cell in self.random.permutation(self.givens.len()) {
            if self.givens[cell] != 0 {
                self.blank(cell);
                if !is_unique_in_time(&self.board(), deadline)? {
                    return Ok(true);
                }
            }
        }
        Ok(!is_unique_in_time(&self.board(), deadline)?)
    }

    /// Adds a wrong given that clashes with none. The solution was unique, so that leaves no solution.
    fn add_wrong_given(&mut self) -> bool {
        let candidates = self.board().candidates();
        let mut blanks = self.random.permutation(self.givens.len()).into_iter().filter(|&cell| self.givens[cell] == 0);
        let wrong = |cell: Cell| Some((cell, candidates[cell].iter().find(|&digit| digit != self.solution[cell])?));
        let Some((cell, digit)) = blanks.find_map(wrong) else { return false };
        self.restore(cell);
        self.givens[cell] = digit;
        self.board().clash().is_none()
    }
}

fn is_unique_in_time(board: &Board, deadline: Deadline) -> Result<bool, FailedAttempt> {
    deadline.check()?;
    is_unique(Auto.solve(board, &Task::new().until(deadline).on_one_thread()).status())
}
