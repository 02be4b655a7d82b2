//! A puzzle's solving path: at each step, use the first technique on the ladder that finds something.

use std::collections::VecDeque;

use super::difficulty_scale::Difficulty;
use super::finder::{Quit, StepCollector};
use super::geometry::Geometry;
use super::position::Position;
use super::step::Step;
use super::techniques::LADDER;
use crate::board::{Board, Digits};
use crate::support::deadline::{Deadline, OutOfTime};

/// A chain finder returns several steps at once, and the later ones wait in a queue. Techniques rated up to this are
/// tried before the queue, and harder ones after it.
///
/// Looking for every pattern and chain anew after each step would be several times slower, and seldom changes the
/// rating.
const BEFORE_WAITING_CHAINS: Difficulty = Difficulty(45);

/// Which techniques may be used.
#[derive(Debug, Clone, Copy)]
pub(super) struct Repertoire {
    /// Techniques whose simplest form is rated above this are left out.
    pub(super) hardest: Difficulty,
    /// Whether the puzzle is known to have exactly one solution.
    pub(super) is_unique: bool,
}

/// Why there is no next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PathEnd {
    Full,
    Stuck,
    OutOfTime,
}

impl From<OutOfTime> for PathEnd {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

/// A puzzle that is being solved step by step.
pub(super) struct SolvingPath<'a> {
    pub(super) position: Position<'a>,
    /// The rating of the hardest step so far.
    pub(super) reached: Difficulty,
    pub(super) repertoire: Repertoire,
    /// Steps that were found together with an earlier one, and are not taken yet.
    waiting: VecDeque<Step>,
    /// For each finder of the ladder, the digits that have changed since it last found nothing.
    changed: [Digits; LADDER.len()],
}

impl<'a> SolvingPath<'a> {
    pub(super) fn new(geometry: &'a Geometry, board: &Board, repertoire: Repertoire) -> Self {
        let position = Position::new(geometry, board);
        let changed = [board.digits(); LADDER.len()];
        Self { position, reached: Difficulty(0), repertoire, waiting: VecDeque::new(), changed }
    }

    /// Finds the next step, and leaves the position as it is.
    pub(super) fn find(&mut self, deadline: Deadline) -> Result<Step, PathEnd> {
        if self.position.blanks() == 0 {
            return Err(PathEnd::Full);
        }
        let Repertoire { hardest, is_unique } = self.repertoire;
        let mut collector = StepCollector::new(self.reached, hardest, deadline);
        deadline.check()?;
        for (rung, finder) in LADDER.iter().enumerate().filter(|(_, finder)| finder.base() <= hardest) {
            if finder.assumes_uniqueness && !is_unique {
                continue;
            }
            if finder.base() > BEFORE_WAITING_CHAINS {
                if let Some(step) = self.next_waiting() {
                    return Ok(step);
                }
                deadline.check()?;
            }
            collector.changed = self.changed[rung];
            if (finder.find)(&self.position, &mut collector) == Err(Quit::OutOfTime) {
                return Err(PathEnd::OutOfTime);
            }
            let mut steps = collector.steps.drain(..);
            if let Some(step) = steps.next() {
                self.waiting.extend(steps);
                return Ok(step);
            }
            self.changed[rung] = Digits::NONE;
        }
        Err(PathEnd::Stuck)
    }

    pub(super) fn take(&mut self, step: &Step) {
        step.apply(&mut self.position);
        let changed = self.position.take_changed();
        for digits in &mut self.changed {
            *digits |= changed;
        }
        self.reached = self.reached.max(step.difficulty);
    }

    fn next_waiting(&mut self) -> Option<Step> {
        while let Some(mut step) = self.waiting.pop_front() {
            if step.update(&self.position) {
                return Some(step);
            }
        }
        None
    }
}
