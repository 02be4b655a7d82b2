//! The search: propagate, learn from a conflict or else decide, and now and then restart and forget.

use super::activity::Activity;
use super::analysis::Analysis;
use super::clauses::ClauseStore;
use super::equations::Equations;
use super::groups::Groups;
use super::matching::Matchings;
use super::trail::{Antecedent, Conflict, Trail, Value};
use super::watches::Watches;
use crate::backends::lit::Lit;

/// The conflicts between two restarts. Most of the work is proving that no other solution exists, so they are rare.
const RESTART_INTERVAL: u64 = 2_000;

/// The number of learned clauses to keep is `KEPT_AT_FIRST + KEPT_GROWTH * sqrt(conflicts)`.
const KEPT_AT_FIRST: usize = 2_000;
const KEPT_GROWTH: usize = 3;

/// The most variables to weigh against each other for a decision.
const SHORTLIST: usize = 16;

/// How a stretch of search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Satisfiability {
    /// Every variable has a value.
    Satisfied,
    Unsatisfiable,
    /// The allowed work is done.
    Undecided,
}

pub(super) struct Search {
    trail: Trail,
    groups: Groups,
    matchings: Matchings,
    equations: Equations,
    clauses: ClauseStore,
    watches: Watches,
    activity: Activity,
    analysis: Analysis,
    /// The watches of the trail's literals up to here have been visited.
    visited: usize,
    /// A reused buffer for the variables that a decision is chosen from.
    shortlist: Vec<usize>,
    /// Whether the formula is known to be unsatisfiable.
    is_refuted: bool,
    next_restart: u64,
    pub(super) conflicts: u64,
    pub(super) decisions: u64,
    pub(super) propagations: u64,
}

impl Search {
    /// A search over `variables` variables, in which exactly one literal of each group is true.
    pub(super) fn new(variables: usize, groups: &[Vec<Lit>], matchings: Matchings, equations: Equations) -> Self {
        let mut clauses = ClauseStore::new();
        let members = groups.iter().filter(|group| !group.is_empty()).map(|group| clauses.add_permanent(group));
        Self {
            trail: Trail::new(variables),
            groups: Groups::new(matchings.choices(), members.collect(), &clauses),
            matchings,
            equations,
            clauses,
            watches: Watches::new(variables),
            activity: Activity::new(variables),
            analysis: Analysis::new(variables),
            visited: 0,
            shortlist: Vec::new(),
            is_refuted: groups.iter().any(Vec::is_empty),
            next_restart: 0,
            conflicts: 0,
            decisions: 0,
            propagations: 0,
        }
    }

    /// Undoes every decision, and adds a clause that is never forgotten.
    pub(super) fn add(&mut self, clause: &mut Vec<Lit>) {
        self.backtrack(0);
        clause.retain(|&literal| self.trail.value(literal) != Value::False);
        clause.sort_unstable();
        clause.dedup();
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || clause.iter().any(|&literal| self.trail.value(literal) == Value::True) {
            return;
        }
        match clause[..] {
            [] => self.is_refuted = true,
            [only] => self.assign(only, Antecedent::Decision),
            [a, b] if self.groups.already_exclude_both(!a, !b) => {}
            [a, b] => self.watches.watch_binary([a, b]),
            _ => self.watches.watch(self.clauses.add_permanent(clause), &self.clauses),
        }
    }

    /// The work so far: the literals that were assigned, the watches that were visited, and the cells looked at.
    pub(super) fn work(&self) -> u64 {
        self.propagations + self.watches.visits + (self.matchings.cells_visited + self.equations.terms_visited) / 2
    }

    /// The true literals, oldest first.
    pub(super) fn assignment(&self) -> &[Lit] {
        &self.trail.literals
    }

    /// The open decisions, from which all the rest follows.
    pub(super) fn guesses(&self) -> impl Iterator<Item = Lit> {
        self.trail.decisions.iter().map(|&position| self.trail.literals[position])
    }

    /// Searches on until there is a verdict, or until [`work`](Self::work) reaches `limit`.
    pub(super) fn run_until(&mut self, limit: u64) -> Satisfiability {
        while !self.is_refuted {
            if self.work() >= limit {
                return Satisfiability::Undecided;
            }
            let start = self.visited;
            let propagated = self.propagate();
            self.propagations += (self.trail.literals.len() - start) as u64;
            if let Err(conflict) = propagated {
                self.learn(conflict);
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if let Some(literal) = self.choose() {
                self.decisions += 1;
                self.trail.decisions.push(self.trail.literals.len());
                self.clauses.open_level();
                self.assign(literal, Antecedent::Decision);
            } else {
                return Satisfiability::Satisfied;
            }
        }
        Satisfiability::Unsatisfiable
    }

    fn assign(&mut self, literal: Lit, reason: Antecedent) {
        self.groups.assign(literal, reason, &mut self.trail, &self.clauses);
    }

    /// Assigns all that follows, by the cheapest means first: the groups, the watches, the equations, and the matchings.
    fn propagate(&mut self) -> Result<(), Conflict> {
        let Self { trail, groups, clauses, .. } = self;
        loop {
            if groups.has_singles() {
                groups.propagate(trail, clauses).map_err(Conflict::Clause)?;
            }
            if self.visited == trail.literals.len() {
                self.equations.propagate(trail, groups, clauses).map_err(Conflict::Explained)?;
            }
            if self.visited == trail.literals.len() {
                self.matchings.propagate(trail, groups, clauses).map_err(Conflict::Explained)?;
            }
            let Some(&literal) = trail.literals.get(self.visited) else { return Ok(()) };
            self.visited += 1;
            self.watches.visit(!literal, trail, groups, clauses)?;
        }
    }

    /// Learns a clause, and jumps back to the earliest level at which that forces a literal.
    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        if self.trail.level() == 0 {
            self.is_refuted = true;
            return;
        }
        let glue = self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.activity);
        self.activity.decay();
        self.backtrack(self.analysis.clause.get(1).map_or(0, |&newest| self.trail.level_of(newest)));
        let reason = match self.analysis.clause[..] {
            [_] => Antecedent::Decision,
            [forced, other] => {
                self.watches.watch_binary([forced, other]);
                Antecedent::Binary(other)
            }
            _ => {
                let id = self.clauses.add_learned(&self.analysis.clause, glue);
                self.watches.watch(id, &self.clauses);
                Antecedent::Clause(id)
            }
        };
        self.assign(self.analysis.clause[0], reason);
    }

    fn backtrack(&mut self, level: u32) {
        if level >= self.trail.level() {
            return;
        }
        self.matchings.backtrack(self.trail.decisions[level as usize], &self.trail);
        self.equations.backtrack(self.trail.decisions[level as usize], &self.trail);
        self.clauses.backtrack(level);
        self.trail.backtrack(level, |variable| {
            self.groups.reopen(variable);
            self.activity.insert(variable);
        });
        self.groups.forget_singles();
        self.visited = self.trail.literals.len();
    }

    /// Undoes every decision, and forgets learned clauses if there are too many.
    fn restart(&mut self) {
        self.backtrack(0);
        self.next_restart = self.conflicts + RESTART_INTERVAL;
        let keep = KEPT_AT_FIRST + KEPT_GROWTH * self.conflicts.isqrt() as usize;
        if self.clauses.learned_count() > keep + keep / 3 {
            // The facts of level 0 may lose their reasons, which the analysis never asks for.
            let (first, kept) = self.clauses.forget_all_but(keep);
            self.watches.unwatch_from(first);
            for id in kept {
                self.watches.watch(id, &self.clauses);
            }
        }
    }

    /// The next decision: of the most active variables, the one with the most activity for the fewest alternatives.
    ///
    /// It guesses that a cell holds a digit, which decides far more than guessing that it does not.
    fn choose(&mut self) -> Option<Lit> {
        let (mut best, mut best_merit) = (None, -1.0);
        self.shortlist.clear();
        while self.shortlist.len() < SHORTLIST
            && let Some(variable) = self.activity.pop()
        {
            if self.trail.value(Lit::positive(variable)) != Value::Unassigned {
                continue;
            }
            self.shortlist.push(variable);
            let score = self.activity.score(variable);
            // A helper variable is in no group, and its one alternative is its negation.
            let alternatives = self.groups.tightest(variable).map_or(1, |open| open - 1);
            let merit = score / alternatives.pow(2) as f32;
            if merit > best_merit {
                (best, best_merit) = (Some(variable), merit);
            }
            // No later variable has a higher score, and none has a merit above its score.
            if best_merit >= score {
                break;
            }
        }
        for &variable in &self.shortlist {
            self.activity.insert(variable);
        }
        best.map(Lit::positive)
    }
}
