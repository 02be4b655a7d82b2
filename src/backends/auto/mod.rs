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
use crate::model::Primitive;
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
const LOCAL_SEARCH_TURN: u64 = 20;

const WEIGHTED: Candidates = Candidates { order: Order::Weighted, ..PROPAGATION };

/// The guesses that propagation gets on a small board with sums or lines, before the tuned search is set up.
const TURN_BEFORE_TUNED: u64 = 10;

/// The work of the tuned search's first turn: about 0.3 s.
const TUNED_TURN: u64 = 8_000_000;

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
            None => search_with_sums_or_lines(&mut turns),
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
            // Local search wins early or seldom, so after the first few rounds its turns grow only as the square root.
            turns.resume(local_search, effort.min(4 * effort.isqrt()) * first_turn)?;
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

/// Propagation for easy boards. For the rest, the implied sums, and then search and learning in turns.
fn search_with_sums_or_lines(turns: &mut Turns) -> Result<(), Halt> {
    let board = turns.board;
    let is_small = board.size() <= tuned::LARGEST_SIZE;
    // Propagation walks a line's whole graph at each step, which soon costs more than setting up the tuned search.
    let has_graphs =
        board.model()?.relations().iter().any(|relation| matches!(relation.primitive, Primitive::Regular(_)));
    let first_turn = if is_small { TURN_BEFORE_TUNED } else { first_propagation_turn(board) };
    if !(is_small && has_graphs) && turns.restart(&WEIGHTED, first_turn)? {
        return Ok(());
    }
    let implied = turns.run.building(|_| board.with_implied_sums());
    let model = implied.model()?;
    let mut search = is_small.then(|| turns.run.building(|_| TunedSearch::new(model)));
    // The learner's model is built when its first turn comes, and may then prove too large.
    let mut learning = None;
    for effort in doubling() {
        let is_finished = match &mut search {
            Some(search) => turns.resume(search, effort * TUNED_TURN)?,
            None => {
                turns.restart(&WithImpliedSums(Box::new(WEIGHTED)), effort * PROPAGATION_TURN)?
                    || turns.restart(&Anneal::USUAL, effort * ANNEALING_TURN)?
            }
        };
        if is_finished {
            break;
        }
        if let Ok(learning) = learning.get_or_insert_with(|| Learning::new(model, turns.run))
            && turns.resume(learning, effort * 4 * LEARNER_TURN)?
        {
            break;
        }
    }
    Ok(())
}
