//! Translates the clause learner's search into events about cells and digits, for an observer.
//!
//! A placed digit makes some twenty literals false. The observer strikes those by itself, so the narrator keeps the
//! grid that the observer has, and reports only the literals that change it.
//!
//! The observer strikes them at once, while the learner takes its literals in turn. So the learner may force a digit
//! that the observer has struck already. A conflict is then near, and that digit is left for its graph to show.

use std::collections::{BTreeSet, HashMap};

use super::listener::Moment;
use super::store::ClauseStore;
use super::trail::{ClauseId, Trail};
use crate::backends::lit::Lit;
use crate::encode::Cnf;
use crate::model::{Cell, Digits};
use crate::solver::{Event, Implication, Literal, Owner, Reason, Run};

pub(super) struct Narrator<'a> {
    cnf: &'a Cnf<'a>,
    view: View,
    /// The view before each open decision.
    earlier: Vec<View>,
    conflicts: usize,
}

/// What the observer has been told.
#[derive(Clone)]
struct View {
    /// How many literals of the trail have been reported.
    told: usize,
    grid: Vec<u8>,
    /// The candidates of each blank. A filled cell has none.
    candidates: Vec<Digits>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(cnf: &'a Cnf<'a>) -> Self {
        let grid = cnf.choices.model.givens().to_vec();
        let of_blank = |(candidates, &digit)| if digit == 0 { candidates } else { Digits::NONE };
        let candidates = cnf.choices.model.candidates().into_iter().zip(&grid).map(of_blank).collect();
        Self { cnf, view: View { told: 0, grid, candidates }, earlier: Vec::new(), conflicts: 0 }
    }

    pub(super) fn tell(&mut self, moment: Moment<'_>, trail: &Trail, store: &ClauseStore, run: &mut Run) {
        match moment {
            Moment::Decided(literal) => {
                self.earlier.push(self.view.clone());
                self.view.told += 1;
                let literal = self.in_words(literal);
                self.apply(literal);
                run.emit(|| Event::Decide { literal, level: trail.level() });
            }
            Moment::Propagated => {
                for &literal in &trail.literals[self.view.told..] {
                    self.tell_implied(self.in_words(literal), trail.reason_of(literal), store, run);
                }
                self.view.told = trail.literals.len();
            }
            Moment::Learnt { conflict, clause } => {
                self.conflicts += 1;
                self.tell_conflict(conflict, clause, trail, store, run);
                let clause: Vec<Literal> = clause.iter().map(|&literal| self.in_words(literal)).collect();
                run.emit(|| Event::Learn { number: self.conflicts, clause: &clause });
            }
            Moment::Backjumped | Moment::Restarted => {
                let Some(view) = self.earlier.drain(trail.level()..).next() else { return };
                self.view = view;
                let is_restart = matches!(moment, Moment::Restarted);
                run.emit(|| if is_restart { Event::Restart } else { Event::Backjump(trail.level()) });
            }
            Moment::Forgot(_) => {}
        }
    }

    /// The literal in terms of a cell and a digit, as events state it.
    fn in_words(&self, literal: Lit) -> Literal {
        match self.cnf.choices.list().get(literal.variable()) {
            Some(&(cell, digit)) => Literal::Choice(cell, digit, literal.is_positive()),
            None => Literal::Helper(literal.variable() + 1, literal.is_positive()),
        }
    }

    /// The cage or rule that a clause encodes, if any. The formula's clauses are stored first, and in their order.
    fn owner_of(&self, clause: ClauseId) -> Option<Owner> {
        self.cnf.owner_of(clause as usize)
    }

    fn tell_implied(&mut self, literal: Literal, clause: Option<ClauseId>, store: &ClauseStore, run: &mut Run) {
        let learnt = learnt_number(store, clause).map(Reason::Learnt);
        let of_formula = clause.and_then(|clause| self.owner_of(clause)).map_or(Reason::UnitClause, Reason::ClauseOf);
        match literal {
            Literal::Choice(cell, digit, _) if !self.view.candidates[cell].contains(digit) => return,
            Literal::Choice(cell, digit, true) => {
                run.deduce(cell, digit, learnt.or_else(|| self.single(cell, digit)).unwrap_or(of_formula));
            }
            Literal::Choice(cell, digit, false) => {
                run.eliminate(cell, Digits::only(digit), learnt.unwrap_or(of_formula))
            }
            Literal::Helper(..) => {}
        }
        self.apply(literal);
    }

    /// The kind of single that the view shows. A clause of another rule may place a digit that is neither kind.
    fn single(&self, cell: Cell, digit: u8) -> Option<Reason> {
        let candidates = &self.view.candidates;
        let houses = self.cnf.choices.model.houses();
        if candidates[cell] == Digits::only(digit) {
            return Some(Reason::NakedSingle);
        }
        let is_only_place =
            |cells: &[Cell]| cells.iter().filter(|&&other| candidates[other].contains(digit)).eq([&cell]);
        houses.iter().position(|house| is_only_place(house.cells())).map(Reason::HiddenSingle)
    }

    fn apply(&mut self, literal: Literal) {
        let View { grid, candidates, .. } = &mut self.view;
        match literal {
            Literal::Choice(cell, digit, true) if grid[cell] == 0 => {
                grid[cell] = digit;
                candidates[cell] = Digits::NONE;
                for &peer in &self.cnf.choices.model.peers()[cell] {
                    candidates[peer] -= Digits::only(digit);
                }
            }
            Literal::Choice(cell, digit, false) => candidates[cell] -= Digits::only(digit),
            _ => {}
        }
    }

    /// Shows the implication graph between the conflict and the cut, whose far side is the learnt clause negated.
    fn tell_conflict(&self, conflict: ClauseId, learnt: &[Lit], trail: &Trail, store: &ClauseStore, run: &mut Run) {
        // What holds at level 0 is left out, unless the conflict itself is at that level.
        let causes_in = |clause: ClauseId| {
            let causes = store.clause(clause).literals.iter().map(|&literal| !literal);
            causes.filter(|&cause| trail.is_true(cause) && (trail.level_of(cause) > 0 || trail.level() == 0))
        };
        let reason_to_follow =
            |literal: Lit| trail.reason_of(literal).filter(|_| trail.level() > 0 && !learnt.contains(&!literal));

        let mut involved: BTreeSet<Lit> = causes_in(conflict).collect();
        for &literal in trail.literals.iter().rev() {
            if involved.contains(&literal) {
                involved.extend(reason_to_follow(literal).into_iter().flat_map(causes_in));
            }
        }
        let mut graph = Vec::new();
        let mut node_of = HashMap::new();
        for &literal in trail.literals.iter().filter(|literal| involved.contains(literal)) {
            let reason = reason_to_follow(literal);
            let causes = reason.into_iter().flat_map(causes_in).map(|cause| node_of[&cause.index()]).collect();
            node_of.insert(literal.index(), graph.len());
            let level = trail.level_of(literal);
            let learnt = learnt_number(store, reason);
            graph.push(Implication { literal: self.in_words(literal), level, causes, learnt });
        }
        let causes: Vec<usize> = causes_in(conflict).map(|cause| node_of[&cause.index()]).collect();
        let learnt = learnt_number(store, Some(conflict));
        run.emit(|| Event::Conflict { graph: &graph, causes: &causes, learnt, owner: self.owner_of(conflict) });
    }
}

/// The number of the conflict that a clause was learnt from, or `None` for a clause of the formula.
fn learnt_number(store: &ClauseStore, clause: Option<ClauseId>) -> Option<usize> {
    Some(store.clause(clause?).learnt_at as usize).filter(|&number| number > 0)
}
