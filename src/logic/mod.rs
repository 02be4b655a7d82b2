//! Solving as people do, by deduction and with no guess. The same steps give a solver, ratings and explanations.
//!
//! | Word | Meaning |
//! |---|---|
//! | position | a puzzle part way through, with its pencil marks |
//! | technique | a way of reasoning with a name, such as the X-wing; each idea has a file in `techniques` |
//! | step | one use of a technique: what it places or strikes, and its evidence |
//! | finder | a function that looks for the steps of one or more techniques |
//! | ladder | the order in which the finders are tried |
//! | path | the steps that the ladder gives, from the givens to the solution |
//! | rating | the difficulty of a step; that of a puzzle is the highest on its path |
//! | see | two cells see each other if they are peers |
//!
//! To read it, start with `solving_path.rs`, then `techniques/singles.rs` and `techniques/fish.rs`.

mod choices;
mod diagnose_multiple;
mod diagnose_unsolvable;
mod difficulty_scale;
mod explain;
mod finder;
mod geometry;
mod implication;
mod position;
mod propagator;
mod rate;
mod search;
mod solver;
mod solving_path;
mod step;
mod techniques;
mod variant_constraint;
mod wording;

pub(crate) use diagnose_unsolvable::MinimalConflict;
pub(crate) use difficulty_scale::{Difficulty, RatingRange};
pub(crate) use explain::Diagnosis;
pub use explain::{ExplainedStep, Explanation, explain, hint};
pub(crate) use rate::is_solved_within;
pub use rate::{Rating, rate};
pub(crate) use search::search;
pub(crate) use solver::Logic;
pub(crate) use step::Technique;
pub(crate) use techniques::{can_be_rated, technique_named, techniques};

#[cfg(test)]
mod tests;
