//! Probing: asking an outside program, before the run, whether it counts solutions.
//!
//! A program that gives a grid without a count does not, and every solver is then asked for just one solution. A
//! program that gives no grid at all leaves the task as it is.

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
    /// The answers to the first of the samples, in order. They are of real puzzles, and must be judged.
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
    for sample in samples {
        let has_hung =
            watchdog.note_log.has(NoteKind::Silent) || answers.iter().any(|answer| answer.stop == Stop::Time);
        if has_hung || latest.as_ref().is_none_or(|record| record.count > 0) {
            break;
        }
        latest = watchdog.ask(sample, &conditions)?;
        answers.extend(latest.clone());
    }
    // The program was told the limit when it started, and the run's may differ.
    watchdog.kill_worker();
    let gives_no_count = latest.is_some_and(|record| record.count > 0 && record.stop == Stop::Unsupported);
    Ok(Probe { counts: !gives_no_count, answers })
}
