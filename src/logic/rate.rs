//! Rates a puzzle: its rating is the difficulty of the hardest step on its solving path.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::difficulty_scale::Difficulty;
use super::geometry::Geometry;
use super::position::Position;
use super::search::search;
use super::solving_path::{PathEnd, Repertoire, SolvingPath};
use super::step::Step;
use crate::board::{Alphabet, Board};
use crate::solver::{Limit, Status};
use crate::support::deadline::Deadline;

/// How hard a puzzle is for a person. It serialises as the JSON of the command `rate`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rating {
    status: Status,
    /// Absent unless the puzzle is known to have one solution.
    pub(crate) difficulty: Option<Difficulty>,
    hardest: Option<&'static str>,
    techniques: Vec<(&'static str, u32)>,
    reason: Option<String>,
}

/// Rates a puzzle on the scale of Sudoku Explainer, from 1.0 to about 12. For boards other than classic 9x9, the rating
/// is our own.
///
/// ```
/// let board = "008004710040600090000010000251030069800000003430050871000020000010005030093800100".parse()?;
/// let rating = sudoku_arena::rate(&board, None);
/// assert_eq!((rating.value(), rating.hardest()), (Some(1.5), Some("hidden-single")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(board: &Board, timeout: Option<Duration>) -> Rating {
    walk(board, Alphabet::usual(board.size()), Deadline::after(timeout), usize::MAX, |_, _| {})
}

/// Checks that a puzzle has one solution, and then takes up to `most_steps`, showing each to `visit` first.
pub(super) fn walk(
    board: &Board,
    alphabet: Alphabet,
    deadline: Deadline,
    most_steps: usize,
    mut visit: impl FnMut(&Step, &Position),
) -> Rating {
    let outcome = search(board, Limit::UNIQUE, deadline);
    let clash = if outcome.status() == Status::Unsolvable { board.clash() } else { None };
    let reason =
        outcome.reason().map(String::from).or(clash.map(|clash| clash.describe(|digit| alphabet.spell(digit))));
    let mut rating =
        Rating { status: outcome.status(), difficulty: None, hardest: None, techniques: Vec::new(), reason };
    if rating.status != Status::Unique {
        return rating;
    }
    let geometry = Geometry::spelling_digits(board.rules(), |digit| alphabet.spell(digit));
    let mut path = SolvingPath::new(&geometry, board, Repertoire { hardest: Difficulty::MAX, is_unique: true });
    for _ in 0..most_steps {
        match path.find(deadline) {
            Ok(step) => {
                visit(&step, &path.position);
                rating.count(&step, path.reached);
                path.take(&step);
            }
            Err(PathEnd::Full) => break,
            Err(PathEnd::OutOfTime) => {
                rating.status = Status::Timeout;
                break;
            }
            Err(PathEnd::Stuck) => {
                rating.status = Status::Unsupported;
                rating.reason = Some("no pattern applies, and too many candidates are left to look for chains".into());
                break;
            }
        }
    }
    Rating { difficulty: Some(path.reached), ..rating }
}

/// Whether the techniques up to `hardest` solve a puzzle that has one solution, before time runs out.
///
/// On most puzzles that are too hard this is far quicker than a rating, since it never tries the harder techniques.
pub(crate) fn is_solved_within(board: &Board, hardest: Difficulty, deadline: Deadline) -> bool {
    let geometry = Geometry::of(board.rules());
    let mut path = SolvingPath::new(&geometry, board, Repertoire { hardest, is_unique: true });
    loop {
        match path.find(deadline) {
            Ok(step) => path.take(&step),
            Err(end) => return end == PathEnd::Full,
        }
    }
}

impl Rating {
    fn count(&mut self, step: &Step, reached: Difficulty) {
        let name = step.technique.name;
        if step.difficulty > reached {
            self.hardest = Some(name);
        }
        match self.techniques.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => self.techniques.push((name, 1)),
        }
    }

    /// `Unique` if the puzzle was rated in full. Otherwise it has no solution or several, or the work was cut short.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The rating, in whole tenths. A puzzle that is not known to have one solution has none, and a full grid has 0.
    pub fn value(&self) -> Option<f64> {
        self.difficulty.map(Difficulty::number)
    }

    /// Whether the work was cut short, so that the true rating may be higher.
    pub fn is_lower_bound(&self) -> bool {
        self.difficulty.is_some() && self.status != Status::Unique
    }

    /// The technique of the step that set the rating.
    pub fn hardest(&self) -> Option<&'static str> {
        self.hardest
    }

    /// How often each technique was used, in the order of their first use.
    pub fn techniques(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.techniques.iter().copied()
    }

    /// The word for a whole rating: `easy`, `medium`, `hard` or `diabolical`.
    pub fn band(&self) -> Option<&'static str> {
        self.difficulty.filter(|_| !self.is_lower_bound()).map(Difficulty::band)
    }

    pub(crate) fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct RatingJson<'a> {
            status: Status,
            rating: Option<f64>,
            lower_bound: bool,
            band: Option<&'a str>,
            hardest: Option<&'a str>,
            techniques: BTreeMap<&'a str, u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'a str>,
        }
        RatingJson {
            status: self.status,
            rating: self.value(),
            lower_bound: self.is_lower_bound(),
            band: self.band(),
            hardest: self.hardest,
            techniques: self.techniques().collect(),
            reason: self.reason(),
        }
        .serialize(serializer)
    }
}
