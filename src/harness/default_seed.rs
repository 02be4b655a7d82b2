//! Chooses the seed of a run for which the user gave none.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::entrants::Entrants;
use crate::results::ResultsFile;

/// A fresh seed has no more bits than every reader of JSON keeps exactly.
const FRESH_BITS: u32 = f64::MANTISSA_DIGITS;

/// The seed is 0, except in a class. Homework could rebuild the isomorphs of a seed that its author can guess, so a
/// class gets a fresh one, or that of the stored run in `out` which it resumes.
pub(crate) fn default_seed(entrants: &Entrants, out: Option<&Path>) -> u64 {
    if !entrants.has_homework() {
        return 0;
    }
    match out.and_then(ResultsFile::first_header) {
        Some(stored) => stored.seed,
        // The standard library draws the keys of this hash from the system's randomness.
        None => RandomState::new().hash_one(()) >> (u64::BITS - FRESH_BITS),
    }
}
