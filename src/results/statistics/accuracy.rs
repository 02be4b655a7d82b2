//! The accuracy of stored answers, such as a learned solver's predictions.

use serde::Serialize;

use super::fraction::Fraction;
use super::scores::Scores;

/// The counters on the record of a stored answer: the puzzle's blank cells, and how many of them it has right.
pub(crate) const BLANKS: &str = "blanks";
pub(crate) const RIGHT_BLANKS: &str = "right_blanks";

/// Both shares run from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Accuracy {
    /// The share of the puzzles whose answer passes the checker.
    #[serde(rename = "accuracy")]
    pub by_puzzle: Option<f64>,
    /// The share of the blank cells that hold the solution's digit.
    #[serde(rename = "cell_accuracy")]
    pub by_cell: Option<f64>,
}

impl Accuracy {
    pub(super) fn new(scores: &Scores, solver: usize, rows: &[usize]) -> Self {
        let puzzles = scores.of(solver, rows).map(|score| Fraction::item(score.answer().map_or(0.0, |_| 1.0)));
        let cells = rows.iter().filter_map(|&row| {
            let counters = &scores.puzzles[row].repeats(solver).first()?.counters;
            Some(Fraction::new(counters.get(RIGHT_BLANKS)? as f64, counters.get(BLANKS)? as f64))
        });
        Self { by_puzzle: puzzles.sum::<Fraction>().value(), by_cell: cells.sum::<Fraction>().value() }
    }
}
