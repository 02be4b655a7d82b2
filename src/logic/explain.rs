//! Explains a puzzle: each step of its solution in sentences, or else why it does not have exactly one solution.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::diagnose_multiple::Ambiguity;
use super::diagnose_unsolvable::MinimalConflict;
use super::position::Position;
use super::rate::{Rating, walk};
use super::step::{Highlight, Step};
use crate::board::{Alphabet, Board, Cell};
use crate::solver::{ChainLink, Event, Status};
use crate::support::deadline::Deadline;

/// The steps that solve a puzzle, or what is wrong with it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    rating: Rating,
    steps: Vec<ExplainedStep>,
    pub(crate) diagnosis: Option<Diagnosis>,
}

/// Why a puzzle does not have exactly one solution.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(crate) enum Diagnosis {
    Unsolvable(MinimalConflict),
    Multiple(Ambiguity),
}

/// One step, with its reason in words. It serialises as a line of the command `explain`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExplainedStep {
    technique: &'static str,
    rating: f64,
    text: String,
    placements: Vec<(Cell, u8)>,
    eliminations: Vec<(Cell, u8)>,
    cells: Vec<Cell>,
    candidates: Vec<(Cell, u8)>,
    #[serde(serialize_with = "serialize_links")]
    links: Vec<ChainLink>,
}

/// Solves a puzzle as a person would, and says why each step holds. A puzzle without one solution gets a diagnosis.
///
/// The sentences write digits as a [`Board`] prints them. [`Puzzle::explain`](crate::Puzzle::explain) keeps the
/// symbols of the puzzle's file.
///
/// ```
/// let explanation = sudoku_arena::explain(&"1.3434.221434321".parse()?, None);
/// assert_eq!(explanation.steps()[0].text(), "One cell of box 1 is empty, and only 2 is missing. So r1c2 is 2.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(board: &Board, timeout: Option<Duration>) -> Explanation {
    Explanation::new(board, Alphabet::usual(board.size()), timeout, usize::MAX)
}

/// The same as [`explain`], but it stops after the first step. Its rating is that of this step alone.
pub fn hint(board: &Board, timeout: Option<Duration>) -> Explanation {
    Explanation::new(board, Alphabet::usual(board.size()), timeout, 1)
}

impl Explanation {
    pub(crate) fn new(board: &Board, alphabet: Alphabet, timeout: Option<Duration>, most_steps: usize) -> Self {
        let deadline = Deadline::after(timeout);
        let mut steps = Vec::new();
        let rating = walk(board, alphabet, deadline, most_steps, |step, position| {
            steps.push(ExplainedStep::new(step, position))
        });
        let diagnosis = match rating.status() {
            Status::Unsolvable => Some(Diagnosis::Unsolvable(MinimalConflict::of(board, alphabet, deadline))),
            Status::Multiple => Ambiguity::of(board, deadline).map(Diagnosis::Multiple),
            _ => None,
        };
        Self { rating, steps, diagnosis }
    }

    /// The puzzle's status, and the rating of the steps.
    pub fn rating(&self) -> &Rating {
        &self.rating
    }

    /// The steps in order. A puzzle without one solution has none.
    pub fn steps(&self) -> &[ExplainedStep] {
        &self.steps
    }

    /// For a puzzle with no solution or several, what is wrong, in sentences. The serialised form has it as data too.
    pub fn diagnosis(&self) -> Option<&str> {
        self.diagnosis.as_ref().map(|diagnosis| match diagnosis {
            Diagnosis::Unsolvable(conflict) => &conflict.text[..],
            Diagnosis::Multiple(ambiguity) => &ambiguity.text,
        })
    }
}

impl ExplainedStep {
    /// Puts into words a step that is about to be taken in `position`.
    pub(super) fn new(step: &Step, position: &Position) -> Self {
        let Highlight { mut cells, mut candidates, mut links } = step.evidence.highlight(position.geometry);
        candidates.retain(|&candidate| position.has(candidate));
        candidates.sort_unstable();
        candidates.dedup();
        cells.sort_unstable();
        cells.dedup();
        links.retain(|link| position.has(link.from) && position.has(link.to));
        Self {
            technique: step.technique.name,
            rating: step.difficulty.number(),
            text: step.text(position.geometry),
            placements: step.placement.into_iter().collect(),
            eliminations: step.eliminations.to_vec(),
            cells,
            candidates,
            links,
        }
    }

    /// The technique's name, such as `x-wing`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// How hard this use of it is.
    pub fn rating(&self) -> f64 {
        self.rating
    }

    /// The reason and the conclusion.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The digits that it writes in. Each is also struck from the cell's peers, which [`Self::eliminations`] does not
    /// list.
    pub fn placements(&self) -> &[(Cell, u8)] {
        &self.placements
    }

    /// The candidates that it strikes.
    pub fn eliminations(&self) -> &[(Cell, u8)] {
        &self.eliminations
    }

    pub(super) fn event(&self) -> Event<'_> {
        let Self { technique: name, rating, text, placements, eliminations, cells, candidates, links } = self;
        Event::Technique { name, rating: *rating, text, placements, eliminations, cells, candidates, links }
    }
}

/// A link is `[from, to, strong]`, as in a trace.
fn serialize_links<S: Serializer>(links: &[ChainLink], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(links.iter().map(|link| (link.from, link.to, link.strong)))
}
