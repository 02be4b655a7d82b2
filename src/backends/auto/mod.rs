//! The default: whichever strategy suits the board.
//!
//! Search times are heavy-tailed, and a puzzle that stalls one strategy is often easy for another. So the
//! cheapest strategy goes first, and once it has run long without finding a solution, clause learning and
//! the others take turns, each turn longer than the last. Turns are counted in steps and not in seconds,
//! so that the answer is the same on any machine.

mod batch;
mod many_solutions;
mod turns;

use super::anneal::Anneal;
use super::candidates::{Candidates, Order};
use super::learner::Learning;
use super::min_conflicts::{LocalSearch, MinConflicts};
use super::simd::{self, Kernel, Lanes, Path, Simd};
use super::tuned::{self, TunedSearch};
use super::with_implied_sums::WithImpliedSums;
use crate::board::{Board, Shape};
use crate::model::{Model, Primitive};
use crate::solver::{Abilities, Halt, Outcome, Patience, Run, Solver, Task};
pub(crate) use many_solutions::suits_bands;
use many_solutions::{first_listing, list_then_count};
pub(crate) use turns::Turns;

/// The SIMD solver for classic 9x9 boards, called the kernel.
pub(crate) const KERNEL: Simd = Simd { path: Path::Fastest };

/// The guesses without a solution that the kernel gets in its first turn: about 12 ms.
const KERNEL_TURN: u64 = 100_000;

/// The kernel's first turn for a board in a batch. A board on which it gives up is solved again from the start, so it
/// may give up after any number of solutions.
pub(crate) const KERNEL_PATIENCE: Patience = Patience { steps: KERNEL_TURN, solutions: u64::MAX };

/// The same search for the other boards up to 16x16 whose rules only make cells differ.
const LANES: Lanes = Lanes { path: Path::Fastest };

/// The guesses without a solution that `LANES` gets on a board up to 9x9, and on a larger one, where learning pays sooner.
const LANES_TURN: u64 = 50_000;
const LARGE_LANES_TURN: u64 = 600;

const PROPAGATION: Candidates = Candidates::USUAL;

/// The guesses without a solution that propagation gets, beyond one for each cell, before the others have a turn.
const PROPAGATION_TURN: u64 = 300;

/// The work of the learner's first turn: about 10 ms.
const LEARNER_TURN: u64 = 250_000;

/// The work of local search's first turn, for each candidate of the board. A sparse board needs far less.
const LOCAL_SEARCH_TURN: u64 = 80;

const WEIGHTED: Candidates = Candidates { order: Order::Weighted, ..PROPAGATION };

/// The work that the tuned search gets before the implied sums are worked out, which takes about as long: 0.2 ms.
const TURN_BEFORE_IMPLIED_SUMS: u64 = 100_000;

/// The work of the tuned search's first turn beside the learner: about 10 ms.
const TUNED_TURN: u64 = 5_000_000;

/// On a small board without graphs the learner seldom wins, so the tuned search gets this many turns to its one.
const TUNED_TURNS_WITHOUT_GRAPHS: u64 = 32;

/// The moves of annealing's first turn, which suits large boards with few clues.
const ANNEALING_TURN: u64 = 16_000;

pub(crate) struct Auto;

impl Solver for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        if let Some(listing) = first_listing(run.task()).filter(|_| !run.is_streaming() && suits_bands(board)) {
            return list_then_count(board, &listing, run);
        }
        let mut turns = Turns::new(board, run);
        match kernel_for(board) {
            Some((kernel, turn)) if turns.restart(kernel, turn)? => Ok(()),
            Some(_) => search_after_kernel(&mut turns),
            None if board.model()?.only_differs() => search_all_different(&mut turns),
            None if board.size() <= tuned::LARGEST_SIZE => search_small_variant(&mut turns),
            None => search_large_variant(&mut turns),
        }
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        simd::by_rules(boards, |alike| match kernel_for(&alike[0]) {
            Some((kernel, turn)) => batch::solve_together(kernel, turn, alike, task),
            None => alike.iter().map(|board| self.solve(board, task)).collect(),
        })
    }
}

/// The vector kernel that takes this board, if one does, and the length of its first turn.
fn kernel_for(board: &Board) -> Option<(&'static dyn Kernel, u64)> {
    if board.shape() == Shape::CLASSIC && board.rules().is_classic() {
        return Some((&KERNEL, KERNEL_TURN));
    }
    let turn = if board.size() <= 9 { LANES_TURN } else { LARGE_LANES_TURN };
    takes_in_batches(board).then_some((&LANES, turn))
}

/// Whether boards with the rules of this one are solved faster in a batch than one by one.
pub(crate) fn takes_in_batches(board: &Board) -> bool {
    LANES.abilities().takes(board, &Task::new())
}

fn first_propagation_turn(board: &Board) -> u64 {
    PROPAGATION_TURN + board.shape().cells() as u64
}

/// The lengths of the rounds, as multiples of the first.
fn doubling() -> impl Iterator<Item = u64> {
    (0..).map(|round: u32| 1 << round.min(32))
}

/// The learner for a board that has stalled its kernel. Up to 9x9 the kernel nearly always wins in the end, so it has
/// further turns. It starts afresh in each, so they are long, and grow eightfold.
fn search_after_kernel(turns: &mut Turns) -> Result<(), Halt> {
    let kernel = kernel_for(turns.board).filter(|_| turns.board.size() <= 9);
    let mut learning = Learning::new(turns.board.model()?, turns.run)?;
    for effort in doubling().step_by(3) {
        if turns.resume(&mut learning, effort * 2 * LEARNER_TURN)?
            || kernel.map_or(Ok(false), |(kernel, turn)| turns.restart(kernel, effort * 16 * turn))?
        {
            break;
        }
    }
    Ok(())
}

/// Propagation for easy boards, local search for sparse ones, and the learner for the rest.
fn search_all_different(turns: &mut Turns) -> Result<(), Halt> {
    let board = turns.board;
    if turns.restart(&PROPAGATION, first_propagation_turn(board))? {
        return Ok(());
    }
    let model = board.model()?;
    let candidates = model.candidates();
    let first_turn = LOCAL_SEARCH_TURN * candidates.iter().map(|digits| digits.len() as u64).sum::<u64>();
    let mut local_search = LocalSearch::new(MinConflicts::USUAL, model, candidates, turns.run.task().seed());
    let mut learning = None;
    for effort in doubling() {
        if let Some(local_search) = &mut local_search {
            // Local search wins early or seldom, so its turns grow only as the square root.
            turns.resume(local_search, effort.isqrt() * first_turn)?;
        }
        let learning = match &mut learning {
            Some(learning) => learning,
            None => learning.insert(Learning::new(model, turns.run)?),
        };
        if turns.resume(learning, effort * LEARNER_TURN)? {
            break;
        }
    }
    Ok(())
}

/// The tuned search: briefly without the implied sums, and then with them, in turns with the learner.
fn search_small_variant(turns: &mut Turns) -> Result<(), Halt> {
    let (board, own) = (turns.board, turns.board.model()?);
    let has = |is_kind: fn(&Primitive) -> bool| own.relations().iter().any(|relation| is_kind(&relation.primitive));
    if own.cages().iter().any(|cage| cage.sum().is_some()) || has(|kind| matches!(kind, Primitive::Linear(_))) {
        let mut search = turns.run.building(|_| TunedSearch::new(own));
        if turns.resume(&mut search, TURN_BEFORE_IMPLIED_SUMS)? {
            return Ok(());
        }
    }
    let implied = turns.run.building(|_| board.with_implied_sums());
    let model = implied.model()?;
    let mut search = turns.run.building(|_| TunedSearch::new(model));
    let turn =
        TUNED_TURN * if has(|kind| matches!(kind, Primitive::Regular(_))) { 1 } else { TUNED_TURNS_WITHOUT_GRAPHS };
    alternate_with_learner(turns, model, LEARNER_TURN, |turns, effort| turns.resume(&mut search, effort * turn))
}

/// Propagation for easy boards. For the rest, propagation with the implied sums, annealing and the learner in turns.
fn search_large_variant(turns: &mut Turns) -> Result<(), Halt> {
    let board = turns.board;
    if turns.restart(&WEIGHTED, first_propagation_turn(board))? {
        return Ok(());
    }
    let implied = turns.run.building(|_| board.with_implied_sums());
    alternate_with_learner(turns, implied.model()?, 4 * LEARNER_TURN, |turns, effort| {
        Ok(turns.restart(&WithImpliedSums(Box::new(WEIGHTED)), effort * PROPAGATION_TURN)?
            || turns.restart(&Anneal::USUAL, effort * ANNEALING_TURN)?)
    })
}

/// Gives `others` and the learner ever longer turns, until one of them has finished.
fn alternate_with_learner(
    turns: &mut Turns,
    model: Model,
    learner_turn: u64,
    mut others: impl FnMut(&mut Turns, u64) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    // The learner's model is built when its first turn comes, and may then prove too large.
    let mut learning = None;
    for effort in doubling() {
        if others(turns, effort)? {
            break;
        }
        if let Ok(learning) = learning.get_or_insert_with(|| Learning::new(model, turns.run))
            && turns.resume(learning, effort * learner_turn)?
        {
            break;
        }
    }
    Ok(())
}
