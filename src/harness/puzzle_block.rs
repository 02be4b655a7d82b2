//! Stores a block: the few puzzles on which every solver takes a turn before the run moves on.

use super::error::Error;
use crate::board::Board;
use crate::results::{Note, Record, Results, ResultsFile, StoredPuzzle, judged_results};

/// The first puzzle of a turn meets cold caches, so a turn has at least a few.
pub(super) const SMALLEST_BLOCK: usize = 4;

/// One puzzle of a block, and what has been measured on it.
pub(super) struct BlockPuzzle {
    pub puzzle: StoredPuzzle,
    /// As the solvers see it in this repeat.
    pub board: Board,
    pub records: Vec<Record>,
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
