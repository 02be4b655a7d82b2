//! The search of the clause learner: decide, propagate, and at each conflict analyse, learn and jump back.

use std::cmp::Reverse;

use super::activity::Activities;
use super::listener::{Listener, Moment};
use super::store::{ClauseStore, Literals, Watch};
use super::switches::Switches;
use super::trail::{ClauseId, Trail};
use crate::backends::lit::Lit;

pub(crate) struct TextbookLearner {
    switches: Switches,
    trail: Trail,
    store: ClauseStore,
    activities: Activities,
    /// The variables below this are choices of a digit for a cell. The rest are helpers.
    choices: usize,
    /// For each variable, whether the analysis under way has met it.
    seen: Vec<bool>,
    /// A clause that was already false when it was added.
    false_clause: Option<ClauseId>,
    pub(super) conflicts: u64,
    pub(super) decisions: u64,
    pub(super) propagations: u64,
    pub(super) restarts: u64,
}

/// What a visit to a clause finds.
enum ClauseState {
    /// Nothing follows from it yet.
    Open,
    /// It now watches another literal.
    Moved,
    /// Every literal but this one is false. This one may be true, false or unassigned.
    Last(Lit),
}

impl TextbookLearner {
    pub(crate) fn new(variables: usize, choices: usize, switches: Switches) -> Self {
        Self {
            switches,
            trail: Trail::new(variables),
            store: ClauseStore::new(variables, switches.watches),
            activities: Activities::new(variables),
            choices,
            seen: vec![false; variables],
            false_clause: None,
            conflicts: 0,
            decisions: 0,
            propagations: 0,
            restarts: 0,
        }
    }

    /// Adds a clause to the formula, before a search or between two. Literals are as in DIMACS.
    pub(crate) fn add(&mut self, clause: &[i32]) {
        self.backjump(0);
        let mut literals: Literals = clause.iter().copied().map(Lit::from_dimacs).collect();
        literals.sort_unstable_by_key(|&literal| (self.trail.is_false(literal), literal));
        literals.dedup();
        let mut not_false = literals.iter().copied().filter(|&literal| !self.trail.is_false(literal));
        let first_two = (not_false.next(), not_false.next());
        let id = self.store.add(literals, 0);
        match first_two {
            (None, _) => self.false_clause = Some(id),
            (Some(only), None) if !self.trail.is_true(only) => self.trail.imply(only, id),
            _ => {}
        }
    }

    /// The literals of a model, or none if the formula has no model.
    pub(crate) fn solve<L: Listener>(&mut self, listener: &mut L) -> Result<Option<Vec<i32>>, L::Interruption> {
        let mut tell = |this: &Self, moment: Moment| listener.hear(moment, &this.trail, &this.store);
        let mut until_restart = self.switches.conflicts_until_restart(self.restarts);
        tell(self, Moment::Restarted)?;
        loop {
            let conflict = self.false_clause.or_else(|| self.propagate());
            tell(self, Moment::Propagated)?;
            if let Some(conflict) = conflict {
                self.conflicts += 1;
                let clause = self.analyse(conflict);
                tell(self, Moment::Learnt { conflict, clause: &clause })?;
                // A conflict that rests on no decision gives the empty clause.
                let Some(&asserted) = clause.first() else { return Ok(None) };
                self.backjump(self.level_to_return_to(&clause));
                tell(self, Moment::Backjumped)?;
                self.trail.imply(asserted, self.store.add(clause, self.conflicts));
                until_restart = until_restart.saturating_sub(1);
            } else if until_restart == 0 {
                self.restarts += 1;
                until_restart = self.switches.conflicts_until_restart(self.restarts);
                self.backjump(0);
                tell(self, Moment::Restarted)?;
            } else if let Some(literal) = self.choose() {
                for clause in self.store.forget_if_full(&self.trail) {
                    tell(self, Moment::Forgot(&clause))?;
                }
                self.decisions += 1;
                self.trail.decide(literal);
                tell(self, Moment::Decided(literal))?;
            } else {
                return Ok(Some(self.trail.literals.iter().map(|literal| literal.to_dimacs()).collect()));
            }
        }
    }

    /// The next decision, unless every variable has a value. Placing a digit decides far more than striking one.
    fn choose(&mut self) -> Option<Lit> {
        loop {
            let variable = self.activities.pop()?;
            let literal = Lit::new(variable, variable < self.choices);
            if self.trail.is_unassigned(literal) {
                return Some(literal);
            }
        }
    }

    /// Unit propagation: while a clause has one literal left, makes it true. It returns a clause with none left.
    fn propagate(&mut self) -> Option<ClauseId> {
        let mut conflict = None;
        while conflict.is_none() {
            let falsified = !self.trail.next_to_propagate()?;
            self.propagations += 1;
            let mut watches = std::mem::take(&mut self.store.watches[falsified.index()]);
            watches.retain_mut(|watch| {
                if conflict.is_some() {
                    return true;
                }
                let state = if self.switches.watches { self.visit(watch, falsified) } else { self.read(watch.clause) };
                match state {
                    ClauseState::Moved => return false,
                    ClauseState::Last(last) if self.trail.is_false(last) => conflict = Some(watch.clause),
                    ClauseState::Last(last) if !self.trail.is_true(last) => self.trail.imply(last, watch.clause),
                    ClauseState::Last(_) | ClauseState::Open => {}
                }
                true
            });
            self.store.watches[falsified.index()] = watches;
        }
        conflict
    }

    /// Visits a clause whose watched literal has become false, and looks for another to watch.
    ///
    /// While two literals of a clause are not false it forces nothing, whatever the others are. Undoing a level
    /// makes no literal false, so the watches need no repair after a backjump.
    fn visit(&mut self, watch: &mut Watch, falsified: Lit) -> ClauseState {
        if self.trail.is_true(watch.blocker) {
            return ClauseState::Open;
        }
        let literals = &mut self.store.clauses[watch.clause as usize].literals[..];
        if literals[0] == falsified {
            literals.swap(0, 1);
        }
        watch.blocker = literals[0];
        if self.trail.is_true(literals[0]) {
            return ClauseState::Open;
        }
        let Some(other) = (2..literals.len()).find(|&index| !self.trail.is_false(literals[index])) else {
            return ClauseState::Last(literals[0]);
        };
        literals.swap(1, other);
        self.store.watches[literals[1].index()].push(*watch);
        ClauseState::Moved
    }

    /// Reads a whole clause. It is used in place of `visit` when the two watched literals are switched off.
    fn read(&self, clause: ClauseId) -> ClauseState {
        let literals = &self.store.clause(clause).literals;
        let mut not_false = literals.iter().filter(|&&literal| !self.trail.is_false(literal));
        match (not_false.next(), not_false.next()) {
            (_, Some(_)) => ClauseState::Open,
            (last, None) => ClauseState::Last(*last.unwrap_or(&literals[0])),
        }
    }

    /// The clause to learn from a conflict, its latest literal first.
    ///
    /// It starts from the false clause and walks the trail backwards, replacing each literal of the current level by
    /// its causes. When just one is left, every path from the decision to the conflict passes through it: it is the
    /// first unique implication point (UIP). Literals of level 0 hold for good, and are left out.
    fn analyse(&mut self, conflict: ClauseId) -> Literals {
        let lowest_replaced = if self.switches.first_uip { self.trail.level() } else { 1 };
        let mut clause = Literals::new();
        let mut met = Vec::new();
        let mut replacement = Some(conflict);
        // The number of literals that have been met and are still to be replaced by their causes.
        let mut waiting = 0;
        let mut backwards = self.trail.literals.iter().rev();
        loop {
            if let Some(id) = replacement {
                self.store.clauses[id as usize].used_at = self.conflicts;
                for &literal in &self.store.clause(id).literals {
                    let level = self.trail.level_of(literal);
                    if level > 0 && !std::mem::replace(&mut self.seen[literal.variable()], true) {
                        met.push(literal.variable());
                        if level >= lowest_replaced { waiting += 1 } else { clause.push(literal) }
                    }
                }
            }
            if waiting == 0 {
                break;
            }
            let &latest = backwards.find(|literal| self.seen[literal.variable()]).expect("a literal is waiting");
            waiting -= 1;
            let is_first_uip = self.switches.first_uip && waiting == 0;
            replacement = self.trail.reason_of(latest).filter(|_| !is_first_uip);
            if replacement.is_none() {
                clause.push(!latest);
            }
        }
        clause.retain(|&mut literal| !self.is_redundant(literal));
        clause.sort_by_key(|&literal| Reverse(self.trail.level_of(literal)));
        for variable in met {
            self.seen[variable] = false;
            if self.switches.activity {
                self.activities.bump(variable);
            }
        }
        self.activities.decay(self.switches.decay);
        clause
    }

    /// Whether a literal from an earlier level adds nothing to the clause, since its causes are all there too.
    fn is_redundant(&self, literal: Lit) -> bool {
        let is_covered = |&cause: &Lit| self.seen[cause.variable()] || self.trail.level_of(cause) == 0;
        let reason = self.trail.reason_of(literal).filter(|_| self.trail.level_of(literal) < self.trail.level());
        reason.is_some_and(|reason| self.store.clause(reason).literals.iter().all(is_covered))
    }

    /// A level at which the learnt clause has only its first literal left. The earliest such level is that of its
    /// second literal.
    fn level_to_return_to(&self, clause: &[Lit]) -> usize {
        match *clause {
            [_, second, ..] if self.switches.backjump => self.trail.level_of(second),
            [first, _, ..] => self.trail.level_of(first) - 1,
            // A clause of one literal cannot be watched, so that literal must hold from level 0.
            _ => 0,
        }
    }

    fn backjump(&mut self, level: usize) {
        self.trail.undo_above(level, |literal| self.activities.insert(literal.variable()));
    }
}
