//! Searches for a first full grid under variant rules, after a few short searches have found none.
//!
//! A seed must give the same puzzle in every release, so the grid that this finds must never change. That is why it has
//! a schedule of its own and does not call `auto`, which is tuned from one release to the next.

use crate::backends::anneal::Anneal;
use crate::backends::auto::Turns;
use crate::backends::candidates::{Candidates, Infer, Order};
use crate::backends::dlx::Dlx;
use crate::backends::sat::{self, Batsat, SatEngine};
use crate::board::Board;
use crate::encode::{Cnf, Encoding};
use crate::solver::{Abilities, Halt, Resumable, Run, Solver};

/// The work that each strategy gets in the first round, in its own steps. Each later round doubles it.
const SAT_DECISIONS: u64 = 2_000;
const MATCHING_GUESSES: u64 = 16;
const DLX_GUESSES: u64 = 64;
const ANNEALING_MOVES: u64 = 16_000;

/// Before the rounds, plain propagation gets this many guesses and one more for each cell.
const FIRST_GUESSES: u64 = 300;

/// The doubling stops here, so that no product overflows.
const MOST_EFFORT: u64 = 1 << 40;

pub(super) struct GridSearch;

impl Solver for GridSearch {
    fn name(&self) -> &str {
        "grid search"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule().without_counting()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let mut turns = Turns::new(board, run);
        let propagation = |infer| Candidates { order: Order::Fewest, infer, ..Candidates::USUAL };
        if turns.restart(&propagation(Infer::Hidden), FIRST_GUESSES + board.shape().cells() as u64)? {
            return Ok(());
        }
        let cnf = sat::encode(board.model()?, Encoding::Reduced, turns.run)?;
        let mut formula = Formula { engine: sat::load(&cnf, Batsat::for_long_searches, turns.run)?, cnf };
        let mut effort: u64 = 1;
        loop {
            if turns.resume(&mut formula, effort * SAT_DECISIONS)?
                || turns.restart(&propagation(Infer::AllDifferent), effort * MATCHING_GUESSES)?
                || turns.restart(&Dlx, effort * DLX_GUESSES)?
                || turns.restart(&Anneal::USUAL, effort * ANNEALING_MOVES)?
            {
                return Ok(());
            }
            effort = (effort * 2).min(MOST_EFFORT);
        }
    }
}

/// The board's clauses in batsat. A unit of its work is a decision.
struct Formula<'a> {
    cnf: Cnf<'a>,
    engine: Batsat,
}

impl Resumable for Formula<'_> {
    /// Only the first solution is ever asked for, so none is blocked.
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        self.engine.allow(std::mem::take(work));
        Ok(self.engine.solve(run)?.map(|assignment| self.cnf.decode(assignment)))
    }
}
