//! Finders, which search a position for the steps of a technique, and the collector to which they hand those steps.

use super::difficulty_scale::Difficulty;
use super::position::Position;
use super::step::{Step, Technique};
use crate::board::Digits;
use crate::support::deadline::Deadline;

/// Why a finder stops early. It passes this up with `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quit {
    /// One step was wanted, and it is found.
    Found,
    OutOfTime,
}

/// What a finder returns: `Ok` if it looked through the whole position.
pub(super) type Flow = Result<(), Quit>;

/// A search of a position for one kind of pattern. It never changes the position.
pub(super) struct Finder {
    /// The techniques that its steps can belong to, the simplest first.
    pub(super) techniques: &'static [&'static Technique],
    pub(super) find: fn(&Position, &mut StepCollector) -> Flow,
    /// Whether it needs the puzzle to have exactly one solution, either to be sound or to terminate.
    pub(super) assumes_uniqueness: bool,
}

impl Finder {
    pub(super) const fn new(
        techniques: &'static [&'static Technique],
        find: fn(&Position, &mut StepCollector) -> Flow,
    ) -> Self {
        Self { techniques, find, assumes_uniqueness: false }
    }

    pub(super) const fn assuming_uniqueness(self) -> Self {
        Self { assumes_uniqueness: true, ..self }
    }

    /// The rating of its simplest technique.
    pub(super) fn base(&self) -> Difficulty {
        self.techniques[0].base
    }
}

/// The steps that a finder has handed in, and what is asked of it.
pub(super) struct StepCollector {
    pub(super) steps: Vec<Step>,
    /// The rating that the puzzle has reached. A chain rated no higher cannot raise that rating, so all such chains are
    /// collected at once.
    pub(super) reached: Difficulty,
    /// The digits that have changed since this finder last found nothing. A pattern of one digit can skip the others.
    pub(super) changed: Digits,
    /// Techniques whose base is above this are not allowed.
    hardest: Difficulty,
    /// Whether every step is wanted, and not only the easiest.
    wants_all: bool,
    /// The tie-break of the step that [`Self::offer`] holds.
    rank: usize,
    deadline: Deadline,
}

impl StepCollector {
    /// Asks for the easiest step.
    pub(super) fn new(reached: Difficulty, hardest: Difficulty, deadline: Deadline) -> Self {
        Self { steps: Vec::new(), reached, changed: Digits::up_to(64), hardest, wants_all: false, rank: 0, deadline }
    }

    /// Asks for every step, as a chain does of the techniques that it uses within itself.
    pub(super) fn inner(&self) -> Self {
        Self { wants_all: true, ..Self::new(Difficulty::MAX, Difficulty::MAX, self.deadline) }
    }

    /// The digits of the board among [`Self::changed`].
    pub(super) fn changed_digits(&self, position: &Position) -> impl Iterator<Item = u8> + use<> {
        (self.changed & Digits::up_to(position.geometry.size)).iter()
    }

    pub(super) fn allows(&self, technique: &Technique) -> bool {
        technique.base <= self.hardest
    }

    /// Takes a step from a finder that finds the easiest steps first. It stops the finder, unless every step is wanted.
    pub(super) fn add(&mut self, step: Step) -> Flow {
        if !self.allows(step.technique) {
            return Ok(());
        }
        self.steps.push(step);
        if self.wants_all { Ok(()) } else { Err(Quit::Found) }
    }

    /// Takes a step from a finder that finds steps in any order. Only the easiest is kept, and a tie goes to the lowest
    /// `rank`.
    pub(super) fn offer(&mut self, step: Step, rank: usize) {
        let is_better = self.steps.first().is_none_or(|best| (step.difficulty, rank) < (best.difficulty, self.rank));
        if is_better && self.allows(step.technique) {
            self.steps.clear();
            self.steps.push(step);
            self.rank = rank;
        }
    }

    /// Like [`Self::offer`], but a tie goes to the step that strikes more candidates.
    pub(super) fn offer_by_effect(&mut self, step: Step) {
        let rank = usize::MAX - step.eliminations.len();
        self.offer(step, rank);
    }

    pub(super) fn check_time(&self) -> Flow {
        if self.deadline.has_passed() { Err(Quit::OutOfTime) } else { Ok(()) }
    }
}
