//! The current assignment: which literals are true, in what order, and why.

use super::clauses::{ClauseId, ClauseStore, ExplanationId};
use crate::backends::lit::Lit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    False,
    Unassigned,
    True,
}

/// Why a literal is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Antecedent {
    /// It was guessed, or it is a fact that needs no reason.
    Decision,
    /// It shares a binary clause with this false literal. A group stands for many such clauses.
    Binary(Lit),
    /// Every other literal of this clause is false.
    Clause(ClauseId),
    /// A matching or an equation forced it, because of these false literals.
    Explained(ExplanationId),
}

impl Antecedent {
    /// The false literals that forced the assignment. A clause also lists the literal that it forced.
    #[inline]
    pub(super) fn literals<'a>(&'a self, clauses: &'a ClauseStore) -> &'a [Lit] {
        match self {
            Self::Decision => &[],
            Self::Binary(other) => std::slice::from_ref(other),
            Self::Clause(id) => clauses.literals(*id),
            Self::Explained(id) => clauses.explanation(*id),
        }
    }
}

/// A clause whose literals are all false.
#[derive(Debug, Clone, Copy)]
pub(super) enum Conflict {
    Binary([Lit; 2]),
    Clause(ClauseId),
    Explained(ExplanationId),
}

impl Conflict {
    pub(super) fn literals<'a>(&'a self, clauses: &'a ClauseStore) -> &'a [Lit] {
        match self {
            Self::Binary(pair) => pair,
            Self::Clause(id) => clauses.literals(*id),
            Self::Explained(id) => clauses.explanation(*id),
        }
    }
}

/// How a variable came by its value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Origin {
    /// The number of decisions that were open.
    pub(super) level: u32,
    pub(super) reason: Antecedent,
}

pub(super) struct Trail {
    /// The true literals, oldest first.
    pub(super) literals: Vec<Lit>,
    /// For each open decision, its position in `literals`.
    pub(super) decisions: Vec<usize>,
    /// For each variable, the values of its two literals.
    values: Vec<[Value; 2]>,
    /// For each variable, its origin. That of an unassigned variable is stale.
    pub(super) origins: Vec<Origin>,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            values: vec![[Value::Unassigned; 2]; variables],
            origins: vec![Origin { level: 0, reason: Antecedent::Decision }; variables],
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Lit) -> Value {
        self.values.as_flattened()[literal.index()]
    }

    /// The number of open decisions.
    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Lit) -> u32 {
        self.origins[literal.variable()].level
    }

    /// Makes an unassigned literal true.
    #[inline]
    pub(super) fn push(&mut self, literal: Lit, reason: Antecedent) {
        self.values[literal.variable()] =
            if literal.is_positive() { [Value::True, Value::False] } else { [Value::False, Value::True] };
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    /// Undoes every decision after the first `level`, and calls `undone` with each variable that loses its value.
    #[inline]
    pub(super) fn backtrack(&mut self, level: u32, mut undone: impl FnMut(usize)) {
        let Some(&start) = self.decisions.get(level as usize) else { return };
        self.decisions.truncate(level as usize);
        for &literal in &self.literals[start..] {
            self.values[literal.variable()] = [Value::Unassigned; 2];
            undone(literal.variable());
        }
        self.literals.truncate(start);
    }
}
