//! The trail: the literals that are true, in the order in which they became so, each with its level and its reason.
//!
//! The reasons are the edges of the implication graph, so the graph needs no storage of its own.

use crate::backends::lit::Lit;

/// A clause's place in the store.
pub(super) type ClauseId = u32;

pub(crate) struct Trail {
    pub(super) literals: Vec<Lit>,
    /// Where in `literals` each decision stands. Their number is the current level.
    decisions: Vec<usize>,
    /// How many of `literals` have had their consequences drawn.
    propagated: usize,
    /// For each literal, whether it is on the trail.
    is_true: Vec<bool>,
    /// For each variable on the trail, its level, and the clause that forced it. A decision has no such clause.
    origins: Vec<(u32, Option<ClauseId>)>,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            propagated: 0,
            is_true: vec![false; 2 * variables],
            origins: vec![(0, None); variables],
        }
    }

    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.is_true[literal.index()]
    }

    pub(super) fn is_false(&self, literal: Lit) -> bool {
        self.is_true(!literal)
    }

    pub(super) fn is_unassigned(&self, literal: Lit) -> bool {
        !self.is_true(literal) && !self.is_false(literal)
    }

    /// The level at which the literal's variable got its value.
    pub(super) fn level_of(&self, literal: Lit) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    /// The clause that gave the literal's variable its value.
    pub(super) fn reason_of(&self, literal: Lit) -> Option<ClauseId> {
        self.origins[literal.variable()].1
    }

    /// Opens a level, in which `literal` is assumed.
    pub(super) fn decide(&mut self, literal: Lit) {
        self.decisions.push(self.literals.len());
        self.push(literal, None);
    }

    /// Makes `literal` true because every other literal of `reason` is false.
    pub(super) fn imply(&mut self, literal: Lit, reason: ClauseId) {
        self.push(literal, Some(reason));
    }

    fn push(&mut self, literal: Lit, reason: Option<ClauseId>) {
        debug_assert!(self.is_unassigned(literal));
        self.is_true[literal.index()] = true;
        self.origins[literal.variable()] = (self.level() as u32, reason);
        self.literals.push(literal);
    }

    /// The oldest literal whose consequences are still to be drawn.
    pub(super) fn next_to_propagate(&mut self) -> Option<Lit> {
        let literal = *self.literals.get(self.propagated)?;
        self.propagated += 1;
        Some(literal)
    }

    /// Takes back every level above `level`, and hands each of their literals to `undone`.
    pub(super) fn undo_above(&mut self, level: usize, mut undone: impl FnMut(Lit)) {
        let Some(&kept) = self.decisions.get(level) else { return };
        for literal in self.literals.drain(kept..) {
            self.is_true[literal.index()] = false;
            undone(literal);
        }
        self.decisions.truncate(level);
        self.propagated = kept;
    }
}
