//! The generator of seeded puzzles: fill a grid, then take givens away for as long as the solution stays unique.
//!
//! Puzzle `index` under a seed depends on nothing else: not on the platform, the threads, or how many
//! are made. An attempt that misses the recipe is followed by the next of a seeded series, so the time
//! limit decides only whether a puzzle is made, never which.
//!
//! To read it, start with `seeded_attempts.rs`, then `remove_givens.rs` and `full_grid.rs`.

mod cages;
mod difficulty;
mod errors;
mod full_grid;
mod grid_search;
mod hard_for_solver;
mod jigsaw_regions;
mod latin_square;
mod recipe;
mod recipe_rule;
mod remove_givens;
mod seeded_attempts;
mod solved_puzzle;
mod symmetry;
mod variant_clues;

pub(crate) use difficulty::DifficultyTarget;
pub(crate) use errors::GenerateError;
pub(crate) use hard_for_solver::{Contest, Measure, Winner};
pub use recipe::Recipe;
pub(crate) use recipe::{Givens, Solutions};
pub(crate) use recipe_rule::RecipeRule;
pub(crate) use seeded_attempts::{puzzle, puzzles};
pub(crate) use symmetry::Symmetry;
