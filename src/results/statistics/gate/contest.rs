//! A solver beside its baseline, which may be in another run of the same puzzles.

use super::ruling::{Ruling, RunVerdict};
use crate::results::statistics::scores::{Score, Scores};
use crate::results::storage::{Entrant, JudgedResult};
use crate::support::words::count;

#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub scores: &'a Scores<'a>,
    pub solver: usize,
}

/// One side's part in one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub row: usize,
    pub score: Score,
}

impl Side<'_> {
    pub(super) fn entrant(&self) -> &Entrant {
        &self.scores.header().solvers[self.solver]
    }

    fn attempt_at(&self, number: usize) -> Option<Attempt> {
        let &row = self.scores.rows_of(number..number + 1).first()?;
        Some(Attempt { row, score: self.scores.columns[self.solver][row]? })
    }
}

pub(super) struct Contest<'a> {
    pub solver: Side<'a>,
    pub baseline: Side<'a>,
    /// The highest ratio to the baseline that passes.
    pub allowed: f64,
}

impl Contest<'_> {
    /// The solver's attempt and the baseline's at each puzzle that the baseline answers.
    pub(super) fn answered_by_baseline(&self) -> impl Iterator<Item = (Attempt, Attempt)> {
        let numbers = self.solver.scores.puzzles.iter().map(|measured| measured.number);
        let both = numbers.filter_map(|number| self.solver.attempt_at(number).zip(self.baseline.attempt_at(number)));
        both.filter(|(_, theirs)| theirs.score.result == JudgedResult::Answered)
    }

    /// The ruling, if wrong or missing answers settle it whatever is measured.
    pub(super) fn on_answers(&self, is_on_time: bool) -> Option<Ruling> {
        let is_lost = |(ours, theirs): &(Attempt, Attempt)| match ours.score.result {
            JudgedResult::Answered | JudgedResult::Unconfirmed => false,
            // A time-out counts only if noise cannot explain it: the baseline, slowed as far as is allowed, would need
            // under half the limit.
            JudgedResult::Timeout => is_on_time && 2.0 * theirs.score.seconds * self.allowed < ours.score.seconds,
            _ => true,
        };
        let is_wrong = |side: Side| side.scores.disqualified[side.solver];
        let lost = self.answered_by_baseline().filter(is_lost).count();
        if is_wrong(self.solver) {
            Some(Ruling::new(RunVerdict::Fail, "it is wrong"))
        } else if is_wrong(self.baseline) {
            Some(Ruling::new(RunVerdict::Undecided, "the baseline is wrong"))
        } else if lost > 0 {
            let reason = format!("it left {} unanswered that the baseline answers", count(lost, "puzzle"));
            Some(Ruling::new(RunVerdict::Fail, reason))
        } else if self.answered_by_baseline().next().is_none() {
            Some(Ruling::new(RunVerdict::Undecided, "the baseline answered none of its puzzles"))
        } else {
            None
        }
    }
}
