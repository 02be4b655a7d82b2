//! Collects the chains that a technique finds, and keeps the shortest proof of each conclusion that is easy enough.
//!
//! The easiest proof is always kept. So is any other that is rated no higher than it, or than the puzzle's rating so
//! far.

use super::graph::{Graph, Statement};
use crate::logic::difficulty_scale::Difficulty;
use crate::logic::finder::StepCollector;
use crate::logic::step::Technique;

/// A proof that is known to exist. `plan` says how to write it out.
pub(in crate::logic) struct ShortlistEntry<P> {
    pub(in crate::logic) conclusion: Statement,
    pub(in crate::logic) difficulty: Difficulty,
    pub(in crate::logic) technique: &'static Technique,
    pub(in crate::logic) plan: P,
    length: u32,
    /// How many were entered before it, which breaks ties.
    order: usize,
}

pub(in crate::logic) struct Shortlist<P> {
    best: Vec<Option<ShortlistEntry<P>>>,
    /// The puzzle's rating so far.
    reached: Difficulty,
    /// Nothing rated above this is wanted any more.
    limit: Difficulty,
    entered: usize,
}

impl<P> Shortlist<P> {
    pub(in crate::logic) fn new(graph: &Graph, collector: &StepCollector) -> Self {
        let best = std::iter::repeat_with(|| None).take(graph.statements()).collect();
        Self { best, reached: collector.reached, limit: Difficulty::MAX, entered: 0 }
    }

    /// The longest proof by this technique that would still be entered for a conclusion.
    pub(in crate::logic) fn longest(&self, technique: &Technique, conclusion: Statement) -> u32 {
        let within_limit = technique.base.longest_within(self.limit);
        match &self.best[conclusion.index()] {
            Some(best) if best.technique.base == technique.base => within_limit.min(best.length - 1),
            _ => within_limit,
        }
    }

    pub(in crate::logic) fn enter(
        &mut self,
        technique: &'static Technique,
        conclusion: Statement,
        length: u32,
        plan: P,
    ) {
        let difficulty = technique.base.for_length(length);
        let best = &mut self.best[conclusion.index()];
        if difficulty <= self.limit
            && best.as_ref().is_none_or(|best| (difficulty, length) < (best.difficulty, best.length))
        {
            *best = Some(ShortlistEntry { conclusion, difficulty, technique, plan, length, order: self.entered });
            self.limit = self.limit.min(difficulty.max(self.reached));
            self.entered += 1;
        }
    }

    /// The wanted proofs, the easiest first.
    pub(in crate::logic) fn into_entries(self) -> Vec<ShortlistEntry<P>> {
        let mut entries: Vec<_> =
            self.best.into_iter().flatten().filter(|entry| entry.difficulty <= self.limit).collect();
        entries.sort_unstable_by_key(|entry| (entry.difficulty, entry.length, entry.order));
        entries
    }
}
