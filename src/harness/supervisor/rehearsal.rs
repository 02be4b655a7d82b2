//! The rehearsal: before a quick solver is timed on many puzzles at once, each of its processes takes a turn untimed.
//!
//! The practice puzzle needs no guess, so it leaves much of a solver's code and memory untouched, and a fresh page costs
//! as much as a whole puzzle. A rehearsal is on isomorphs of puzzles that the solver has just answered. It also shows
//! whether a program can take many lines at once, which the protocol does not ask of it.

use std::time::Duration;

use super::watchdog::{EarlyEnd, Watchdog};
use crate::board::Board;
use crate::harness::error::Error;
use crate::harness::practice_puzzle;
use crate::harness::worker_protocol::{Conditions, Pace};
use crate::results::{JudgedResult, Record, Timing, judge_practice};

const BOARDS_KEPT: usize = 16;
/// An isomorph can be far harder than its puzzle, and is not worth a long wait.
const LONGEST_CALL: Duration = Duration::from_millis(100);
/// A rehearsal has as many boards as the coming turn, or as should take this long.
const MOST_SECONDS: f64 = 0.01;
/// After this many failed rehearsals in a row, the solver is timed one puzzle at a time for the rest of the run.
const MOST_FAILURES: u32 = 3;

#[derive(Default)]
pub(super) struct Rehearsal {
    /// Puzzles of the latest turn, on each of which the solver found one solution.
    boards: Vec<Board>,
    /// The watchdog's count of starts when the last rehearsal succeeded.
    done_after_start: Option<u32>,
    failures: u32,
    /// The mean time of a puzzle in the latest turn.
    mean_seconds: f64,
}

impl Rehearsal {
    pub(super) fn remember(&mut self, boards: &[Board], records: &[Record]) {
        let is_sound = |record: &Record| record.result() == JudgedResult::Answered && record.fault.is_none();
        let solved = boards.iter().zip(records).filter(|(_, record)| record.count == 1 && is_sound(record));
        self.boards = solved.take(BOARDS_KEPT).map(|(board, _)| board.clone()).collect();
        self.mean_seconds = records.iter().map(|record| record.seconds).sum::<f64>() / records.len() as f64;
    }

    /// Rehearses a turn on boards like `coming`, unless this process has, and says whether the turn may keep its pace.
    pub(super) fn prepare(
        &mut self,
        watchdog: &mut Watchdog,
        coming: &[Board],
        conditions: &Conditions,
    ) -> Result<bool, Error> {
        if self.failures >= MOST_FAILURES || !watchdog.has_worker() {
            return Ok(false);
        } else if self.done_after_start == Some(watchdog.starts()) {
            return Ok(true);
        }
        if self.boards.is_empty() {
            self.boards.push(practice_puzzle::board_for(watchdog.launcher.entrant.kind, coming[0].shape()));
        }
        let first_seed = u64::from(watchdog.starts()) << 32;
        let seeded = self.boards.iter().cycle().zip(first_seed..).take(BOARDS_KEPT);
        let isomorphs: Vec<Board> = seeded.map(|(board, seed)| board.isomorph(seed)).collect();
        let conditions = Conditions { timeout: conditions.timeout.min(LONGEST_CALL), ..*conditions };
        // The allocator gives a large batch's memory back to the system once, before it learns to keep it.
        let times = if conditions.timing == Timing::Throughput { 2 } else { 1 };
        let size = coming.len().min(BOARDS_KEPT.max((MOST_SECONDS / self.mean_seconds) as usize));
        let boards: Vec<Board> = isomorphs.iter().cycle().take(size).cloned().collect();
        for _ in 0..times {
            if !goes_well(watchdog, &boards, &conditions)? {
                self.failures += 1;
                find_fault(watchdog, &isomorphs, &conditions)?;
                return Ok(false);
            }
        }
        (self.done_after_start, self.failures) = (Some(watchdog.starts()), 0);
        Ok(true)
    }
}

/// Whether the solver gets through the boards with no fault.
fn goes_well(watchdog: &mut Watchdog, boards: &[Board], conditions: &Conditions) -> Result<bool, Error> {
    let mut records = Vec::new();
    let early_end = watchdog.exchange_in_practice(boards, conditions, &mut records)?;
    let mut notes =
        boards.iter().zip(&records).filter_map(|(board, record)| judge_practice(record, board, conditions.limit));
    let Some(note) = notes.next() else { return Ok(early_end.is_none()) };
    // A program may only have lost its place among the lines, but a call's answer is to its own board.
    if !watchdog.launcher.is_outside() {
        watchdog.add_note(note)?;
    }
    Ok(false)
}

/// Asks a fresh process for each board alone, and notes the first wrong answer or crash.
fn find_fault(watchdog: &mut Watchdog, boards: &[Board], conditions: &Conditions) -> Result<(), Error> {
    watchdog.kill_worker();
    watchdog.turn.pace = Pace::OneByOne;
    for board in boards {
        let mut records = Vec::new();
        match watchdog.exchange_in_practice(std::slice::from_ref(board), conditions, &mut records)? {
            Some(EarlyEnd::Failed(failed_call)) => records.push(failed_call.into_record()),
            Some(EarlyEnd::Interrupted) | None => {}
        }
        if let Some(note) = records.first().and_then(|record| judge_practice(record, board, conditions.limit)) {
            watchdog.kill_worker();
            watchdog.add_note(note)?;
        }
        if !watchdog.has_worker() {
            break;
        }
    }
    Ok(())
}
