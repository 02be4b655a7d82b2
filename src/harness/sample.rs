//! Taking a seeded sample of a source's puzzles, as they are read.

use std::num::NonZeroUsize;

use super::error::Error;
use crate::board::Board;
use crate::format::Notes;
use crate::support::random::Random;

/// Every puzzle and its measurements are held in memory, at about half a kilobyte each.
pub(super) const MOST_PUZZLES: usize = 20_000_000;

/// A puzzle as its source has it.
pub(super) struct ReadPuzzle {
    pub board: Board,
    /// Its index in the source, from 0.
    pub index: usize,
    pub notes: Option<Notes>,
}

/// A uniform sample in the source's order, or all of it. It holds no more than the sample (Vitter's algorithm R).
pub(super) fn sample(
    entries: impl Iterator<Item = Result<ReadPuzzle, Error>>,
    size: Option<NonZeroUsize>,
    seed: u64,
) -> Result<Vec<ReadPuzzle>, Error> {
    let size = size.map_or(usize::MAX, usize::from);
    let mut random = Random::new(seed);
    let mut kept = Vec::new();
    for entry in entries {
        let entry = entry?;
        if kept.len() > MOST_PUZZLES {
            return Err(too_many());
        } else if kept.len() < size {
            kept.push(entry);
        } else if let Some(slot) = kept.get_mut(random.below(entry.index + 1)) {
            *slot = entry;
        }
    }
    kept.sort_unstable_by_key(|entry| entry.index);
    Ok(kept)
}

pub(super) fn too_many() -> Error {
    format!("a run holds at most {} million puzzles; take a sample", MOST_PUZZLES / 1_000_000).into()
}
