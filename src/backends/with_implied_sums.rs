//! The option `implied=on`: wraps any solver, and hands it each board together with the sums that its cages imply.

use crate::board::Board;
use crate::model::{Cell, Model, Primitive};
use crate::solver::{Abilities, Event, Halt, Owner, Run, Solver};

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
        let implied = run.building(|run| run.encoding(|_| with_implied_sums(board)));
        let constraints = |model: Model| (model.cages().len() + model.relations().len()) as u64;
        run.add("implied", constraints(implied.model()?) - constraints(board.model()?));
        if run.is_observed() {
            show_sums(board.model()?, implied.model()?, run);
        }
        self.0.search(&implied, run)
    }
}

/// The board with the implied sums that the option hands to a solver.
pub(crate) fn with_implied_sums(board: &Board) -> Board {
    board.with_some_implied_sums(SUMS_PER_ROW * board.size())
}

/// Tells the observer of each cage and each equation that `implied` adds to the board's `own` model.
fn show_sums(own: Model, implied: Model, run: &mut Run) {
    for (index, cage) in implied.cages().iter().enumerate().skip(own.cages().len()) {
        let terms: Vec<(Cell, i64)> = cage.cells().iter().map(|&cell| (cell, 1)).collect();
        let total = cage.sum().map_or(0, i64::from);
        run.emit(|| Event::ImpliedSum { name: Owner::Cage(index), terms: &terms, total });
    }
    for relation in &implied.relations()[own.relations().len()..] {
        if let Primitive::Linear(sum) = &relation.primitive {
            let terms: Vec<(Cell, i64)> = sum.cells.iter().copied().zip(sum.weights.iter().copied()).collect();
            run.emit(|| Event::ImpliedSum { name: Owner::Rule(relation.rule), terms: &terms, total: sum.total });
        }
    }
}
