//! The figures of a comparison, from the judged results to the [`Summary`] that every format of the report shows.
//!
//! | File | Its job |
//! |---|---|
//! | `scores` | one score for each solver on each puzzle: the judged result and the time |
//! | `coverage`, `common_ground` | which refusals are no fault, and which puzzles are left to compare solvers on |
//! | `quantile`, `bootstrap`, `ratio` | medians, confidence intervals, and one solver's time over another's |
//! | `work`, `accuracy`, `standing` | one solver's figures |
//! | `ranking`, `breakdown` | all solvers' figures on some puzzles: all of them, one set, or one value of a field |
//! | `gate` | the regression gate |
//! | `completeness`, `warnings` | what is missing, and what else makes the figures doubtful |

mod accuracy;
mod bootstrap;
mod breakdown;
mod common_ground;
mod completeness;
mod coverage;
mod gate;
mod quantile;
mod ranking;
mod ratio;
mod scores;
mod standing;
mod summary;
mod warnings;
mod work;

pub(crate) use accuracy::{BLANKS, RIGHT_BLANKS};
pub(crate) use breakdown::{FIELDS_OF_EVERY_PUZZLE, FieldBreakdown, PuzzleGroup};
pub(crate) use gate::{Gate, GateMeasure, Ruling, RunVerdict};
pub(crate) use quantile::Quantile;
pub(crate) use ranking::Ranking;
pub(crate) use ratio::{Difference, FEWEST_FOR_PAR2, FEWEST_FOR_TYPICAL, Ratio};
pub(crate) use scores::{ClockKind, Score, Scores};
pub use standing::Standing;
pub(crate) use summary::{Baseline, Summary, SummaryOptions};
