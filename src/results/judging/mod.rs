//! Judging: the one place that decides who is wrong, from the stored results alone.
//!
//! `one_puzzle` weighs the answers to one puzzle, and gives raw findings. `whole_run` gathers those, adds the ones that
//! follow from the notes, and turns each into a [`Finding`] with names, a place and a command. `confirmation`
//! withholds credit from the answers that nobody could check.

mod claimant;
mod confirmation;
mod count_claim;
mod finding;
mod one_puzzle;
mod practice_puzzle;
mod quick_repeats;
mod raw_finding;
mod reproducing_command;
mod whole_run;

pub(crate) use claimant::RESERVED_NAMES;
pub(super) use claimant::VIRTUAL_BEST;
pub use finding::{Finding, FindingKind};
pub(crate) use practice_puzzle::{PRACTICE_PLACE, judge_practice};
pub(super) use whole_run::Judgement;
pub(crate) use whole_run::{judged_results, show_a_fault};
