//! From a conflict to a short clause that rules it out.
//!
//! Resolving the conflict with the reasons of its newest literals ends at the first unique implication point: a clause
//! with one literal of the latest decision level. Two steps then shorten it. First, several candidates that the same
//! placement struck are replaced by that one placement, which halves a typical clause. Then each literal that the
//! others imply is dropped (Sörensson and Biere, "Minimizing learned clauses", 2009).

use super::activity::Activity;
use super::clauses::ClauseStore;
use super::trail::{Antecedent, Conflict, Origin, Trail};
use crate::backends::lit::Lit;

/// How many reasons deep to look for a proof that a literal is implied.
const MAX_DEPTH: u32 = 30;

/// What the analysis knows of a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Visit {
    None,
    /// It is in the clause, or follows from literals that are.
    Covered,
    /// It is not in the clause, but by itself it made one of the clause's literals false.
    CauseOfOne,
    /// It does not follow from the clause's literals.
    Needed,
}

pub(super) struct Analysis {
    /// The learned clause: first the literal that it forces, and second the newest of the others.
    pub(super) clause: Vec<Lit>,
    marks: Vec<Visit>,
    /// The variables whose marks must be cleared.
    marked: Vec<u32>,
    /// For each decision level, whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self { clause: Vec::new(), marks: vec![Visit::None; variables], marked: Vec::new(), has_level: Vec::new() }
    }

    /// Learns `clause` from a conflict above level 0. It returns the clause's glue: the number of different decision
    /// levels among its literals.
    pub(super) fn learn(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut ClauseStore,
        activity: &mut Activity,
    ) -> u32 {
        let forced = self.resolve(conflict, trail, clauses, activity);
        self.add_shared_causes(trail);
        self.note_levels(trail);
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|literal| !self.is_implied(literal.variable(), MAX_DEPTH, trail, clauses));
        self.clause = clause;
        for variable in self.marked.drain(..) {
            self.marks[variable as usize] = Visit::None;
        }
        // The newest literals are the likeliest to be unassigned when a watch looks for a replacement to watch.
        self.clause.push(forced);
        self.clause.sort_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        self.clause.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b)).count() as u32
    }

    /// Resolves back to the first unique implication point. It leaves the literals of earlier levels in `clause`, and
    /// returns the one literal of the latest level.
    fn resolve(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut ClauseStore,
        activity: &mut Activity,
    ) -> Lit {
        self.clause.clear();
        if let Conflict::Clause(id) = conflict {
            clauses.note_use(id);
        }
        let mut unresolved = self.add_literals(conflict.literals(clauses), trail, activity);
        for &literal in trail.literals.iter().rev() {
            if self.marks[literal.variable()] == Visit::None {
                continue;
            } else if unresolved == 1 {
                return !literal;
            }
            let reason = trail.origins[literal.variable()].reason;
            if let Antecedent::Clause(id) = reason {
                clauses.note_use(id);
            }
            unresolved += self.add_literals(reason.literals(clauses), trail, activity);
            unresolved -= 1;
        }
        unreachable!("a conflict has a literal of the latest level, whose decision is an implication point")
    }

    /// Adds false literals to the clause, and counts the new ones of the latest level, which are yet to be resolved.
    #[inline]
    fn add_literals(&mut self, literals: &[Lit], trail: &Trail, activity: &mut Activity) -> u32 {
        let mut latest = 0;
        for &literal in literals {
            let level = trail.level_of(literal);
            if self.marks[literal.variable()] == Visit::None && level > 0 {
                self.mark(literal.variable(), Visit::Covered);
                activity.bump(literal.variable());
                if level == trail.level() {
                    latest += 1;
                } else {
                    self.clause.push(literal);
                }
            }
        }
        latest
    }

    /// Adds each literal that by itself made two or more of the clause's literals false. Those are then implied by it,
    /// so the minimisation that follows removes them.
    fn add_shared_causes(&mut self, trail: &Trail) {
        for index in 0..self.clause.len() {
            let Antecedent::Binary(cause) = trail.origins[self.clause[index].variable()].reason else { continue };
            match self.marks[cause.variable()] {
                Visit::None => self.mark(cause.variable(), Visit::CauseOfOne),
                Visit::CauseOfOne => {
                    self.marks[cause.variable()] = Visit::Covered;
                    self.clause.push(cause);
                }
                Visit::Covered | Visit::Needed => {}
            }
        }
    }

    fn note_levels(&mut self, trail: &Trail) {
        self.has_level.clear();
        self.has_level.resize(trail.level() as usize + 1, false);
        for &literal in &self.clause {
            self.has_level[trail.level_of(literal) as usize] = true;
        }
    }

    /// Whether the value of a variable follows from the other literals of the clause.
    fn is_implied(&mut self, variable: usize, depth: u32, trail: &Trail, clauses: &ClauseStore) -> bool {
        let Origin { level, reason } = trail.origins[variable];
        // A chain of reasons within a level ends at its decision, unless it meets a literal of the clause.
        if reason == Antecedent::Decision || depth == 0 || !self.has_level[level as usize] {
            return false;
        }
        reason.literals(clauses).iter().all(|&literal| match self.marks[literal.variable()] {
            Visit::Covered => true,
            Visit::Needed => false,
            _ if literal.variable() == variable || trail.level_of(literal) == 0 => true,
            Visit::None | Visit::CauseOfOne => {
                let implied = self.is_implied(literal.variable(), depth - 1, trail, clauses);
                self.mark(literal.variable(), if implied { Visit::Covered } else { Visit::Needed });
                implied
            }
        })
    }

    #[inline]
    fn mark(&mut self, variable: usize, mark: Visit) {
        self.marks[variable] = mark;
        self.marked.push(variable as u32);
    }
}
