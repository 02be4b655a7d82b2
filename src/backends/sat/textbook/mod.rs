//! Conflict-driven clause learning, written to be read beside a textbook. Start with `search.rs`.
//!
//! | Word | Meaning |
//! |---|---|
//! | literal | a variable or its negation, such as "r1c2 is 3" or "r1c2 is not 3" |
//! | clause | literals of which one must be true |
//! | decision | a literal that is assumed |
//! | level | how many decisions are in force; what holds at level 0 holds for good |
//! | reason | the clause that forced a literal, all its other literals being false |
//! | conflict | a clause whose literals are all false |
//!
//! Learning and backjumping are from GRASP (Marques-Silva and Sakallah, 1996). Watched literals, activities and the
//! first-UIP cut are from Chaff (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001).

mod activity;
mod listener;
mod narrator;
mod search;
mod store;
mod switches;
mod trail;

pub(crate) use listener::{Listener, Moment};
pub(crate) use search::TextbookLearner;
pub(crate) use store::ClauseStore;
pub(crate) use switches::Switches;
pub(crate) use trail::Trail;

use super::SatEngine;
use crate::encode::Cnf;
use crate::solver::{Halt, Run};
use narrator::Narrator;

/// The learner as an engine of `sat`.
pub(super) struct Textbook<'a> {
    learner: TextbookLearner,
    narrator: Option<Narrator<'a>>,
}

impl<'a> Textbook<'a> {
    pub(super) fn new(cnf: &'a Cnf, switches: Switches, run: &Run) -> Self {
        let learner = TextbookLearner::new(cnf.clauses.variables(), cnf.choices.list().len(), switches);
        Self { learner, narrator: run.is_observed().then(|| Narrator::new(cnf)) }
    }
}

impl SatEngine for Textbook<'_> {
    fn add(&mut self, clause: &[i32]) {
        self.learner.add(clause);
    }

    fn solve(&mut self, run: &mut Run) -> Result<Option<Vec<i32>>, Halt> {
        let model = self.learner.solve(&mut Reporter { narrator: self.narrator.as_mut(), run });
        run.set("conflicts", self.learner.conflicts);
        run.set("decisions", self.learner.decisions);
        run.set("propagations", self.learner.propagations);
        run.set("restarts", self.learner.restarts);
        model
    }
}

/// Holds the learner to the run's time limit, and narrates if anyone watches.
struct Reporter<'a, 'n, 'r> {
    narrator: Option<&'a mut Narrator<'n>>,
    run: &'a mut Run<'r>,
}

impl Listener for Reporter<'_, '_, '_> {
    type Interruption = Halt;

    fn hear(&mut self, moment: Moment<'_>, trail: &Trail, store: &ClauseStore) -> Result<(), Halt> {
        if let Some(narrator) = &mut self.narrator {
            narrator.tell(moment, trail, store, self.run);
        }
        self.run.step()
    }
}

#[cfg(test)]
mod tests;
