//! The option `implied=on`: wraps any solver, and hands it each board together with the sums that its cages imply.

use crate::board::Board;
use crate::model::{Model, SumSelection};
use crate::solver::{Abilities, Halt, Run, Solver};

/// A killer has hundreds of implied sums, and as clauses they would outweigh the puzzle. The shortest prune the most.
const SUMS_PER_ROW: usize = 3;

pub(crate) struct WithImpliedSums(pub(crate) Box<dyn Solver>);

impl Solver for WithImpliedSums {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn abilities(&self) -> Abilities {
        self.0.abilities()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let implied = run.building(|_| with_implied_sums(board, self.abilities()));
        let constraints = |model: Model| (model.cages().len() + model.relations().len()) as u64;
        run.add("implied", constraints(implied.model()?) - constraints(board.model()?));
        self.0.search(&implied, run)
    }
}

/// The board with the implied sums that the option hands to a solver with these abilities.
pub(crate) fn with_implied_sums(board: &Board, abilities: Abilities) -> Board {
    board.with_some_implied_sums(SumSelection { equations: abilities.sequences, most: SUMS_PER_ROW * board.size() })
}
