//! Probing: asking an outside program, before the run, whether it counts solutions.
//!
//! The program gets the practice puzzle, and then the first puzzle of each set, until it answers with a grid. If that
//! grid comes without a count, the program does not count. A program that never gives a grid is assumed to count.

use super::warm_up::{TIME_TO_START, WarmUp};
use super::watchdog::Watchdog;
use crate::board::Board;
use crate::harness::error::Error;
use crate::harness::worker_protocol::Conditions;
use crate::results::{NoteKind, Record};
use crate::solver::{Limit, Stop};

/// What probing showed.
pub(in crate::harness) struct Probe {
    pub counts: bool,
    /// The answers to the samples that were tried, in order. The samples are puzzles of the run, so these must be
    /// judged.
    pub answers: Vec<Record>,
}

/// Tries the practice puzzle and then each sample, until the program gives a grid.
pub(super) fn probe(
    watchdog: &mut Watchdog,
    warm_up: &mut WarmUp,
    samples: &[Board],
    conditions: &Conditions,
) -> Result<Probe, Error> {
    let conditions = Conditions { limit: Limit::UNIQUE, timeout: conditions.timeout.max(TIME_TO_START), ..*conditions };
    let mut latest = warm_up.practise(watchdog, samples[0].shape(), &conditions)?;
    let mut answers: Vec<Record> = Vec::new();
    let gave_a_grid = |record: &Record| record.count > 0;
    for sample in samples {
        let has_hung =
            watchdog.note_log.has(NoteKind::Silent) || answers.iter().any(|answer| answer.stop == Stop::Time);
        if has_hung || latest.as_ref().is_none_or(gave_a_grid) {
            break;
        }
        latest = watchdog.ask(sample, &conditions)?;
        answers.extend(latest.clone());
    }
    // A program reads the solution limit when it starts. The run may use another limit, so the program must start
    // again.
    watchdog.kill_worker();
    let gives_no_count = latest.is_some_and(|record| gave_a_grid(&record) && record.stop == Stop::Unsupported);
    Ok(Probe { counts: !gives_no_count, answers })
}
