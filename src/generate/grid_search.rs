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

fn propagation(infer: Infer) -> Candidates {
    Candidates { order: Order::Fewest, infer, ..Candidates::USUAL }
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

/// The expected grids are those of the first release. If one changes, so do the puzzles of some seeds.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Rule, Rules, Shape};
    use crate::generate::{self, Recipe, Solutions};
    use crate::solver::{Limit, Task};

    fn ending(grid: &[u8]) -> String {
        grid[grid.len() - 48..].iter().map(|&digit| char::from(b".123456789ABC"[usize::from(digit)])).collect()
    }

    /// The first seed gets its grid from batsat's first turn. The second gives every strategy a turn before that.
    #[test]
    fn seeds_that_reach_the_schedule_keep_their_grids() {
        for (shape, rules, expected) in [
            ("3x3", ["anti-knight", "diagonal"], "125127358496596124738859612374632475819471839562"),
            ("3x4", ["anti-knight", "anti-king"], "A1B94362C875967A5C841B234821B7A365C9CB536219748A"),
        ] {
            let shape: Shape = shape.parse().unwrap();
            let recipe = Recipe {
                rules: rules.map(|rule| rule.parse().unwrap()).into(),
                givens: Some(shape.cells()),
                solutions: Solutions::Any,
                timeout: std::time::Duration::from_secs(3600),
                ..Recipe::new(shape)
            };
            assert_eq!(ending(generate::puzzle(&recipe, 1, 0).unwrap().givens()), expected);
        }
    }

    /// Matching, exact cover and annealing win only on boards that are too large for a test, so each is pinned alone.
    #[test]
    fn each_strategy_of_the_schedule_keeps_its_first_grid() {
        let board = Board::empty(Rules::new(Shape::CLASSIC, [Rule::FallingDiagonal, Rule::RisingDiagonal]).unwrap());
        let task = Task::new().with_limit(Limit::FIRST).with_seed(ANNEALING_MOVES);
        let strategies: [(&dyn Solver, &str); 4] = [
            (&propagation(Infer::Hidden), "867617538294842697531298314675371865942564972318"),
            (&propagation(Infer::AllDifferent), "897917538264842697531298314675371865942564972318"),
            (&Dlx, "945918534267542697831364972518871345692295861374"),
            (&Anneal::USUAL, "528345826719821759643269518374184397265573264891"),
        ];
        for (strategy, expected) in strategies {
            assert_eq!(ending(strategy.solve(&board, &task).solution().unwrap()), expected, "{}", strategy.name());
        }
    }
}
