//! Clause learning tuned for Sudoku: the fastest strategy on large, hard boards.
//!
//! It is the algorithm of `sat`, which is the place to learn it, with four things that a general engine cannot know.
//! Cells and houses are masks and not clauses (`groups`). Each house is filtered by a matching, which sees what clauses
//! take long to prove (`matching`). Equations are propagated on the bounds of their cells (`equations`). And it guesses
//! where there are few alternatives (`search`). All other rules are clauses, as for any engine. Like `sat`, it pays for
//! a model that an easy board does not need.

mod activity;
mod analysis;
mod clauses;
mod equations;
mod groups;
mod matching;
mod queue;
mod search;
#[cfg(test)]
mod tests;
mod trail;
mod watches;

use crate::backends::lit::Lit;
use crate::board::Board;
use crate::encode::Cnf;
use crate::model::{House, Model};
use crate::solver::{Abilities, Halt, Resumable, Run, Solver};
use equations::Equations;
use matching::Matchings;
use search::{Satisfiability, Search};

/// The work between two readings of the clock: under a millisecond.
const WORK_PER_CLOCK_CHECK: u64 = 10_000;
/// How many clauses are loaded between two readings of the clock.
const CLAUSES_PER_CLOCK_CHECK: usize = 4096;

pub(crate) struct Learner;

impl Solver for Learner {
    fn name(&self) -> &str {
        "learner"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        Learning::new(model, run)?.search_to_the_end(run)
    }
}

/// The learner's search of one board. It keeps what it has learned from one turn to the next.
///
/// A unit of its work is a literal assigned or a clause visited, and takes some tens of nanoseconds.
pub(crate) struct Learning<'a> {
    cnf: Cnf<'a>,
    search: Search,
}

impl<'a> Learning<'a> {
    /// Builds the clauses, and records the time as building time.
    pub(crate) fn new(model: Model<'a>, run: &mut Run) -> Result<Self, Halt> {
        run.building(|run| {
            let cnf = run.encoding(|deadline| Cnf::without_groups_or_equations(model, deadline))?;
            Self::of_formula(cnf, run)
        })
    }

    fn of_formula(cnf: Cnf<'a>, run: &mut Run) -> Result<Self, Halt> {
        run.add("variables", cnf.clauses.variables() as u64);
        run.add("clauses", cnf.clauses.count() as u64);
        let model = cnf.choices.model;
        let mut groups = Vec::new();
        cnf.choices.try_for_each_group(|kind, group| {
            if kind.is_basic(model) {
                groups.push(group.iter().copied().map(Lit::positive).collect());
            }
            run.step()
        })?;
        let mut offered = vec![0; model.cells()];
        for &(cell, digit) in cnf.choices.list() {
            offered[cell] |= 1 << (digit - 1);
        }
        let matchings = Matchings::new(&offered, model.houses().iter().map(House::cells));
        let equations = Equations::new(&cnf.choices, cnf.clauses.variables());
        let channel = equations.channel(&cnf.choices);
        let mut search = Search::new(equations.variables(), &groups, matchings, equations);
        for mut clause in channel {
            search.add(&mut clause);
        }
        let mut literals = Vec::new();
        for (index, clause) in cnf.clauses.iter().enumerate() {
            if index % CLAUSES_PER_CLOCK_CHECK == 0 {
                run.check_time()?;
            }
            literals.clear();
            literals.extend(clause.iter().copied().map(Lit::from_dimacs));
            search.add(&mut literals);
        }
        Ok(Self { cnf, search })
    }

    /// Returns the grid that the search has reached, and adds a clause that forbids finding it again.
    fn take_solution(&mut self) -> Vec<u8> {
        let is_choice = |literal: &Lit| literal.variable() < self.cnf.choices.list().len();
        let made =
            || self.search.assignment().iter().copied().filter(|literal| literal.is_positive()).filter(is_choice);
        let grid = self.cnf.choices.grid(made().map(Lit::variable));
        // The decisions imply the grid, so negating them gives a short clause. That will not do if one of them is about
        // a helper variable, since another value of the helper may give the same grid.
        let mut blocking: Vec<Lit> = if self.search.guesses().all(|guess| is_choice(&guess)) {
            self.search.guesses().map(|guess| !guess).collect()
        } else {
            made().map(|choice| !choice).collect()
        };
        self.search.add(&mut blocking);
        grid
    }
}

impl Resumable for Learning<'_> {
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        loop {
            let before = self.search.work();
            let verdict = self.search.run_until(before + WORK_PER_CLOCK_CHECK.min(*work));
            *work = work.saturating_sub(self.search.work() - before);
            run.set("conflicts", self.search.conflicts);
            run.set("decisions", self.search.decisions);
            run.set("propagations", self.search.propagations);
            match verdict {
                Satisfiability::Satisfied => return Ok(Some(self.take_solution())),
                Satisfiability::Unsatisfiable => return Ok(None),
                Satisfiability::Undecided if *work == 0 => return Err(Halt::giving_up()),
                Satisfiability::Undecided => run.check_time()?,
            }
        }
    }
}
