//! Warming up: an untimed practice puzzle, which lets a program start and a quick solver refill the caches.
//!
//! The answer to it is judged like any other.

use std::time::Duration;

use super::renewal::Renewal;
use super::watchdog::Watchdog;
use crate::board::Shape;
use crate::harness::error::Error;
use crate::harness::practice_puzzle;
use crate::harness::worker_protocol::Conditions;
use crate::results::{EntrantKind, JudgedResult, NoteKind, Record, judge_practice};
use crate::solver::Stop;
use crate::support::duration;

/// The least time that an outside program or a shared library gets to start and answer the practice puzzle.
pub(super) const TIME_TO_START: Duration = Duration::from_secs(5);
/// The most time that any other solver spends on the practice puzzle.
const LONGEST_IN_PROCESS: Duration = Duration::from_secs(1);
/// A solver that is quicker than this is measurably slowed by cold caches, so it warms up before each turn.
const QUICK_SECONDS: f64 = 1e-3;

/// When a solver gets the practice puzzle.
#[derive(Default, PartialEq)]
enum Schedule {
    EachTurn,
    #[default]
    EachStart,
    /// It hung on the practice puzzle, and would only slow the run by hanging again. Or it got the puzzle wrong, and a
    /// fault in the first answer of each process is best shown on a real puzzle.
    Never,
}

#[derive(Default)]
pub(super) struct WarmUp {
    schedule: Schedule,
    pub renewal: Renewal,
    /// How long the latest start of an outside program took. It is moved into the next record.
    pub startup_seconds: Option<f64>,
    /// How long an outside program ran before it broke down in the latest practice, if it did.
    pub failed_after: Option<Duration>,
}

impl WarmUp {
    pub(super) fn is_due(&self, watchdog: &Watchdog) -> bool {
        self.schedule == Schedule::EachTurn || self.schedule == Schedule::EachStart && !watchdog.has_worker()
    }

    /// Puts the practice puzzle to the solver, and notes what is amiss. It gives `None` if the run is interrupted.
    pub(super) fn practise(
        &mut self,
        watchdog: &mut Watchdog,
        shape: Shape,
        conditions: &Conditions,
    ) -> Result<Option<Record>, Error> {
        let is_outside = watchdog.launcher.is_outside();
        let is_own_code = watchdog.launcher.entrant.command.is_some();
        let is_fresh = !watchdog.has_worker();
        let timeout = if is_own_code {
            conditions.timeout.max(TIME_TO_START)
        } else {
            conditions.timeout.min(LONGEST_IN_PROCESS)
        };
        let board = practice_puzzle::board_for(watchdog.launcher.entrant.kind, shape);
        let Some(record) = watchdog.ask_in_practice(&board, &Conditions { timeout, ..*conditions })? else {
            return Ok(None);
        };

        if is_fresh {
            self.renewal.observe_start(&record);
        }

        let never_ran = watchdog.note_log.has(NoteKind::NotStarted) || watchdog.note_log.has(NoteKind::BuildFailed);
        let note = judge_practice(&record, &board, conditions.limit).filter(|_| !never_ran);
        let is_wrong = note.as_ref().is_some_and(|note| note.kind == NoteKind::WrongInPractice);
        if let Some(note) = note {
            watchdog.add_note(note)?;
        }
        let was_killed = record.stop == Stop::Time && !watchdog.has_worker();
        if was_killed && is_outside {
            note_silence(watchdog, timeout, &record);
        }
        if is_wrong {
            watchdog.kill_worker();
        }

        self.schedule = if is_wrong || was_killed {
            Schedule::Never
        } else if !is_outside && watchdog.has_worker() && record.seconds < QUICK_SECONDS {
            Schedule::EachTurn
        } else {
            Schedule::EachStart
        };
        let loading = record.extras.as_ref().and_then(|extras| extras.startup_seconds).unwrap_or(0.0);
        self.startup_seconds = (is_outside && watchdog.has_worker()).then_some(loading + record.seconds);
        self.failed_after =
            (is_outside && record.result() == JudgedResult::Failed).then(|| Duration::from_secs_f64(record.seconds));
        Ok(Some(record))
    }
}

fn note_silence(watchdog: &mut Watchdog, waited: Duration, record: &Record) {
    // Buffered output is the usual cause.
    let flush = ". It must flush its output after each line";
    let batch = watchdog.launcher.option_names.batch;
    let advice = match watchdog.launcher.entrant.kind {
        EntrantKind::External => format!("{flush}; if it answers only at the end of its input, enter it {batch}"),
        EntrantKind::Json | EntrantKind::Source => flush.into(),
        _ => String::new(),
    };
    let text = format!("stayed silent for {} on an easy puzzle{advice}", duration::show(waited.as_secs_f64()));
    watchdog.note_log.write(NoteKind::Silent, text, record.stderr.as_deref());
}
