//! Sizes and stores a block: the few puzzles on which every solver takes a turn before the run moves on.

use std::time::Duration;

use super::error::Error;
use crate::board::Board;
use crate::results::{Note, Record, Results, ResultsFile, StoredPuzzle, judged_results};

/// Blocks are sized so that the slowest solver's turn takes about this long.
const TARGET_TURN_TIME: Duration = Duration::from_millis(20);
/// The first puzzle of a turn meets cold caches, so a turn has at least a few.
pub(super) const SMALLEST_BLOCK: usize = 4;
const LARGEST_BLOCK: usize = 1024;
/// A short run gets smaller blocks. Otherwise one disturbance would fall on a large part of one solver's times.
const FEWEST_BLOCKS: usize = 64;

/// One puzzle of a block, and what has been measured on it.
pub(super) struct BlockPuzzle {
    pub puzzle: StoredPuzzle,
    /// As the solvers see it in this repeat.
    pub board: Board,
    pub records: Vec<Record>,
}

/// The size of the next block, given the last block's size and longest turn, and the number of puzzles in this pass.
pub(super) fn next_size(size: usize, longest_turn: Duration, puzzles: usize) -> usize {
    // Times are heavy-tailed, so a block at most doubles, however quick the last one was.
    let growth = TARGET_TURN_TIME.div_duration_f64(longest_turn).min(2.0);
    ((size as f64 * growth) as usize).min(puzzles / FEWEST_BLOCKS).clamp(SMALLEST_BLOCK, LARGEST_BLOCK)
}

/// Adds a block to the results and to their file. Any new notes are stored on the block's first record.
pub(super) fn add_to_results(
    mut block: Vec<BlockPuzzle>,
    mut notes: Vec<Note>,
    results: &mut Results,
    mut store: Option<&mut ResultsFile>,
) -> Result<(), Error> {
    notes.retain(|note| results.note(note.clone()));
    if !notes.is_empty()
        && let Some(first) = block.iter_mut().flat_map(|entry| &mut entry.records).next()
    {
        first.extras_mut().notes = notes;
    }
    for BlockPuzzle { puzzle, records, .. } in block {
        for record in &records {
            results.add(&puzzle, record.clone());
        }
        if let Some(store) = &mut store {
            for (record, result) in records.iter().zip(judged_results(results, puzzle.number, &records)) {
                store.append(&puzzle, record, result);
            }
        }
    }
    if let Some(store) = store {
        store.flush()?;
    }
    Ok(())
}
