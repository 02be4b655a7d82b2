//! SAT: say the rules as clauses, and let a clause-learning engine search.
//!
//! At each dead end the engine works out which earlier guesses caused it, and adds a clause that rules
//! them out for good. That makes it the strongest strategy on large and hard boards. On an easy one,
//! building the clauses takes longer than other strategies take to finish.

mod batsat;
pub(crate) mod textbook;
#[cfg(feature = "varisat")]
mod varisat;

pub(crate) use self::batsat::Batsat;
use crate::board::Board;
use crate::encode::{AtMostOne, Cnf, Encoding};
use crate::model::Model;
use crate::solver::{Abilities, Cause, Event, Halt, Reason, Run, Solver};

/// How many clauses are loaded between two readings of the clock.
const CLAUSES_PER_CLOCK_CHECK: usize = 4096;

/// Which engine does the search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum EngineName {
    #[cfg(feature = "varisat")]
    Varisat,
    Batsat,
    Textbook(textbook::Switches),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sat {
    pub(crate) encoding: Encoding,
    pub(crate) at_most_one: Option<AtMostOne>,
    pub(crate) engine: EngineName,
}

/// An incremental SAT solver. Literals are as in DIMACS.
pub(crate) trait SatEngine {
    fn add(&mut self, clause: &[i32]);

    /// The literals of a model, or none if there is no model.
    fn solve(&mut self, run: &mut Run) -> Result<Option<Vec<i32>>, Halt>;
}

impl Solver for Sat {
    fn name(&self) -> &str {
        "sat"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let clauses = |deadline| Cnf::with_at_most_one(model, self.encoding, self.at_most_one, deadline);
        let cnf = run.building(|run| run.encoding(clauses))?;
        if run.is_observed() && !matches!(self.engine, EngineName::Textbook(_)) {
            show_unit_propagation(&cnf, run)?;
        }
        self.engine.search(&cnf, run)
    }
}

impl EngineName {
    /// Reports the solutions of a formula.
    pub(crate) fn search(self, cnf: &Cnf, run: &mut Run) -> Result<(), Halt> {
        match self {
            #[cfg(feature = "varisat")]
            Self::Varisat => enumerate(cnf, load(cnf, varisat::Varisat::new, run)?, run),
            Self::Batsat => enumerate(cnf, load(cnf, Batsat::new, run)?, run),
            Self::Textbook(switches) => {
                show_helpers(cnf, run);
                enumerate(cnf, load(cnf, |_, run| textbook::Textbook::new(cnf, switches, run), run)?, run)
            }
        }
    }
}

/// Finds a solution, forbids it, and asks again.
fn enumerate(cnf: &Cnf, mut engine: impl SatEngine, run: &mut Run) -> Result<(), Halt> {
    while let Some(assignment) = engine.solve(run)? {
        let grid = cnf.decode(assignment);
        run.found(&grid)?;
        engine.add(&cnf.blocking_clause(&grid));
    }
    Ok(())
}

pub(crate) fn encode<'a>(model: Model<'a>, encoding: Encoding, run: &mut Run) -> Result<Cnf<'a>, Halt> {
    Ok(run.building(|run| Cnf::new(model, encoding, run.deadline()))?)
}

/// A new engine that holds the formula.
pub(crate) fn load<E: SatEngine>(cnf: &Cnf, start: impl FnOnce(&Cnf, &Run) -> E, run: &mut Run) -> Result<E, Halt> {
    run.add("variables", cnf.clauses.variables() as u64);
    run.add("clauses", cnf.clauses.count() as u64);
    run.building(|run| fill(cnf, start(cnf, run), run))
}

fn fill<E: SatEngine>(cnf: &Cnf, mut engine: E, run: &Run) -> Result<E, Halt> {
    for (index, clause) in cnf.clauses.iter().enumerate() {
        if index % CLAUSES_PER_CLOCK_CHECK == 0 {
            run.check_time()?;
        }
        engine.add(clause);
    }
    Ok(engine)
}

/// Tells the observer which cage or rule each helper variable belongs to.
fn show_helpers(cnf: &Cnf, run: &mut Run) {
    for part in cnf.parts.iter().filter(|part| !part.helpers.is_empty()) {
        run.emit(|| Event::Helpers { owner: part.owner, first: part.helpers.start + 1, last: part.helpers.end });
    }
}

/// Shows what unit propagation decides before any guess, for an engine that reports no steps. That is the same for
/// every engine, so batsat is asked for it.
fn show_unit_propagation(cnf: &Cnf, run: &mut Run) -> Result<(), Halt> {
    let (literals, consistent) = fill(cnf, Batsat::new(cnf, run), run)?.propagate();
    for choice in literals.into_iter().filter_map(|literal| cnf.choice_made_by(literal)) {
        let (cell, digit) = cnf.choices.list()[choice];
        if cnf.choices.model.givens()[cell] == 0 {
            run.deduce(cell, digit, Reason::UnitClause);
        }
    }
    if !consistent {
        run.fail(Cause::EmptyClause);
    }
    Ok(())
}
