//! The figures of a comparison, from the judged results to the [`Summary`] that every format of the report shows.
//!
//! | File | Its job |
//! |---|---|
//! | `scores` | one score for each solver on each puzzle: the judged result and the time |
//! | `coverage`, `common_ground` | which refusals are no fault, and which puzzles are left to compare solvers on |
//! | `fraction`, `quantile`, `bootstrap`, `ratio` | means, medians, confidence intervals and ratios of times |
//! | `typical_time`, `critical_values`, `pipe_share` | the paired ratio, its interval over puzzles and processes, and when none is given |
//! | `work_done`, `accuracy`, `solver_figures` | one solver's figures |
//! | `ranking`, `by_field` | all solvers' figures on some puzzles: all of them, one set, or one value of a field |
//! | `seed_luck`, `cut_off` | with several seeds: their share of an interval, and the best restart cut-off |
//! | `sweep` | the solvers that differ only in their options, and the best of them on held-out puzzles |
//! | `gate` | whether a solver is slower than the baseline by more than is allowed |
//! | `completeness`, `caveats`, `warnings` | what is missing, what the ranks leave out, and what else makes the figures doubtful |

mod accuracy;
mod bootstrap;
mod by_field;
mod caveats;
mod common_ground;
mod completeness;
mod coverage;
mod critical_values;
mod cut_off;
mod fraction;
mod gate;
mod level_order;
mod pipe_share;
mod quantile;
mod ranking;
mod ratio;
mod scores;
mod seed_luck;
mod solver_figures;
mod summary;
mod sweep;
mod typical_time;
mod warnings;
mod work_done;

pub(crate) use accuracy::{Accuracy, SampleCounts, UNREADABLE};
pub(crate) use by_field::{FIELDS_OF_EVERY_PUZZLE, FieldBreakdown, PuzzleGroup};
pub use gate::{Gate, GateResult};
pub(crate) use gate::{GateMeasure, RunVerdict, change, find_baseline};
pub(crate) use quantile::{Quantile, quantile};
pub(crate) use ranking::Ranking;
pub(crate) use ratio::{Difference, FEWEST_FOR_PAR2, FEWEST_FOR_TYPICAL, Ratio};
pub(crate) use scores::{ClockKind, Score, Scores};
pub use solver_figures::Standing;
pub(crate) use summary::{Summary, SummaryOptions};
pub(crate) use sweep::{Setting, Sweep};
