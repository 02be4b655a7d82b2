//! The difficulty that a recipe asks for, as a range of ratings or as techniques, and the test of a puzzle against it.

use crate::board::Board;
use crate::logic::{self, Difficulty, RatingRange, Technique};
use crate::solver::Status;
use crate::support::deadline::Deadline;
use crate::support::words;

/// How hard the puzzles of a recipe are to be for a person. By default, any difficulty will do.
#[derive(Debug, Clone, Default)]
pub(crate) struct DifficultyTarget {
    pub(crate) rating: Option<RatingRange>,
    /// Each of these must be on the puzzle's path. Without a rating, nothing harder may be.
    pub(crate) needs: Vec<&'static Technique>,
}

/// How a puzzle misses the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DifficultyMiss {
    TooHard,
    /// It has this rating. Of two misses, the greater came nearer.
    TooEasy(Difficulty),
    LacksTechnique,
}

impl DifficultyTarget {
    pub(crate) fn is_empty(&self) -> bool {
        self.rating.is_none() && self.needs.is_empty()
    }

    /// No technique may be used whose simplest form is rated above this.
    fn ceiling(&self) -> Difficulty {
        let of_needs = self.needs.iter().map(|technique| technique.base).max();
        self.rating.map(|range| range.highest).or(of_needs).unwrap_or(Difficulty::MAX)
    }

    /// How a puzzle with one solution misses the target, if it does. If time runs out, it counts as too hard.
    pub(super) fn miss(&self, board: &Board, deadline: Deadline) -> Option<DifficultyMiss> {
        if self.is_empty() {
            return None;
        }
        let range = self.rating.unwrap_or(RatingRange::ANY);
        let ceiling = self.ceiling();
        if ceiling < Difficulty::MAX && !logic::is_solved_within(board, ceiling, deadline) {
            return Some(DifficultyMiss::TooHard);
        }
        let rating = logic::rate(board, deadline.left());
        let uses = |technique: &Technique| rating.techniques().any(|(name, _)| name == technique.name);
        let Some(difficulty) = rating.difficulty.filter(|_| rating.status() == Status::Unique) else {
            return Some(DifficultyMiss::TooHard);
        };
        let uses_harder_technique = || logic::techniques().any(|technique| technique.base > ceiling && uses(technique));
        if difficulty < range.lowest {
            Some(DifficultyMiss::TooEasy(difficulty))
        } else if !range.contains(difficulty) || uses_harder_technique() {
            Some(DifficultyMiss::TooHard)
        } else if !self.needs.iter().all(|technique| uses(technique)) {
            Some(DifficultyMiss::LacksTechnique)
        } else {
            None
        }
    }

    /// Why no puzzle can meet the target, if that is known.
    pub(super) fn contradiction(&self, is_unique: bool, is_variant: bool) -> Option<String> {
        if self.is_empty() {
            return None;
        }
        if !is_unique {
            return Some("only a puzzle with one solution has a rating and techniques".into());
        }
        if let Some(range) = self.rating.filter(|&range| !logic::can_be_rated(range)) {
            return Some(format!("no step is rated {range}; the easiest are 1.0, 1.2, 1.5, 1.7, 1.9, 2.0 and 2.3"));
        }
        self.needs.iter().find_map(|technique| match self.rating {
            Some(range) if technique.base > range.highest => {
                Some(format!("{technique} is rated at least {}, which is above {range}", technique.base))
            }
            _ if ["rule", "innies-and-outies"].contains(&technique.name) && !is_variant => {
                Some(format!("`{technique}` works on a variant's cages or lines, and these puzzles have none"))
            }
            _ => None,
        })
    }

    /// Says that the target is out of reach, given the miss that came nearest.
    pub(super) fn out_of_reach(&self, nearest: DifficultyMiss, attempts: u64, time: &str) -> String {
        let attempts = words::count(attempts, "attempt");
        let needs = words::list(self.needs.iter().map(|technique| technique.name));
        let wanted = self.rating.map_or_else(|| format!("a need for {needs}"), |range| format!("a rating of {range}"));
        match nearest {
            DifficultyMiss::TooHard => format!(
                "{wanted} is out of reach in {time}: in {attempts}, every puzzle was harder; ask for more givens, or allow more time"
            ),
            DifficultyMiss::TooEasy(rating) => format!(
                "{wanted} is out of reach in {time}: the nearest below it in {attempts} was {rating}; ask for a lower \
                 rating, or allow more time"
            ),
            DifficultyMiss::LacksTechnique => format!(
                "a need for {needs} is out of reach in {time}: none of {attempts} had it at the right rating; ask for a \
                 wider rating, or allow more time"
            ),
        }
    }
}
