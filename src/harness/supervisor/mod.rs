//! The supervisor gets a record for each board from one entrant, whatever that entrant does.
//!
//! A worker that overruns, crashes or passes the memory limit is killed and replaced, at the cost of the one puzzle
//! that it was on. Whatever else is seen of the entrant becomes a note, or a further attempt on a record.

mod batch_splitting;
mod note_log;
mod probe;
mod rehearsal;
mod renewal;
mod warm_up;
mod watchdog;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::error::Error;
use super::journal::Journal;
use super::launcher::Launcher;
use super::progress::ProgressListener;
use super::timed_call;
use super::worker_protocol::{Conditions, Pace, Turn};
use crate::board::Board;
use crate::results::{Entrant, EntrantKind, Note, NoteKind, Record, Timing};
use crate::solver::Stop;
use crate::support::duration;
pub(super) use batch_splitting::LARGEST_BATCH;
use batch_splitting::{BatchSize, FailedBatch};
use probe::Probe;
use rehearsal::Rehearsal;
use warm_up::WarmUp;
use watchdog::{EarlyEnd, Watchdog};

pub(super) struct Supervisor<'a> {
    watchdog: Watchdog<'a>,
    warm_up: WarmUp,
    rehearsal: Rehearsal,
    batch_size: BatchSize,
}

impl<'a> Supervisor<'a> {
    pub(super) fn new(launcher: Launcher, journal: Rc<RefCell<Journal>>, progress: &'a dyn ProgressListener) -> Self {
        Self {
            watchdog: Watchdog::new(launcher, journal, progress),
            warm_up: WarmUp::default(),
            rehearsal: Rehearsal::default(),
            batch_size: BatchSize::new(),
        }
    }

    pub(super) fn entrant(&self) -> &Entrant {
        &self.watchdog.launcher.entrant
    }

    /// Finds out whether the solver counts solutions. If it does not, a note says that every solver will be asked for
    /// just one solution.
    pub(super) fn probe(&mut self, samples: &[Board], conditions: &Conditions) -> Result<Probe, Error> {
        let probe = match self.watchdog.launcher.counts {
            Some(counts) => Probe { counts, answers: Vec::new() },
            None => probe::probe(&mut self.watchdog, &mut self.warm_up, samples, conditions)?,
        };
        if !probe.counts {
            let text = "gives no count, so every solver is asked for one solution; a limit of 2 insists on counts";
            self.watchdog.note_log.write(NoteKind::LoweredTask, text.into(), None);
        }
        Ok(probe)
    }

    /// Starts a round with a fresh process, if the solver starts quickly enough.
    pub(super) fn begin_round(&mut self, round: u32) {
        let kind = self.entrant().kind;
        let is_always_fresh = kind.starts_for_each_puzzle() || kind == EntrantKind::Batch;
        if self.warm_up.renewal.is_worth_a_start() && !is_always_fresh && !self.watchdog.launcher.is_thread() {
            self.watchdog.kill_worker();
        }
        if is_always_fresh || !self.watchdog.has_worker() {
            self.warm_up.renewal.begin(round);
        }
    }

    /// The round in which its process was started. A thread has no process of its own.
    pub(super) fn round(&self) -> Option<u32> {
        (!self.watchdog.launcher.is_thread()).then_some(self.warm_up.renewal.round)
    }

    /// A record for each board, in order; fewer if the run is interrupted.
    pub(super) fn take_turn(&mut self, boards: &[Board], conditions: &Conditions) -> Result<Vec<Record>, Error> {
        self.take_timed_turn(boards, conditions, Turn::default())
    }

    /// Like `take_turn`, on a chosen core and at a chosen pace.
    pub(super) fn take_timed_turn(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        turn: Turn,
    ) -> Result<Vec<Record>, Error> {
        self.watchdog.turn = turn;
        let mut records = Vec::with_capacity(boards.len());
        let mut failed_batches = Vec::new();
        while records.len() < boards.len() && !self.watchdog.progress.is_interrupted() {
            let done = records.len();
            self.warm_up_for(&boards[done..], conditions)?;
            match self.warm_up.failed_after.take() {
                Some(time) => records.extend(self.ask_with_extra_time(&boards[done], conditions, 2 * time)?),
                None => failed_batches.extend(self.ask_next(boards, conditions, &mut records)?),
            }
            if let Some(record) = records.get_mut(done)
                && let Some(seconds) = self.warm_up.startup_seconds.take()
            {
                record.extras_mut().startup_seconds = Some(seconds);
            }
        }
        // The smallest batches come last, and point most closely at the puzzle that is to blame.
        for mut batch in failed_batches.into_iter().rev() {
            if conditions.timing == Timing::Latency {
                batch.deduct_time_of(&records);
            }
            if self.watchdog.launcher.is_outside() {
                batch.add_time_to(&mut records);
            }
            batch.add_to(&mut records);
        }
        self.warm_up.renewal.observe_work(&records);
        self.rehearsal.remember(boards, &records);
        Ok(records)
    }

    /// Gives the practice puzzle and the rehearsal, where they are due. A failed rehearsal slows the turn's pace.
    fn warm_up_for(&mut self, coming: &[Board], conditions: &Conditions) -> Result<(), Error> {
        if self.warm_up.is_due(&self.watchdog) {
            self.warm_up.practise(&mut self.watchdog, coming[0].shape(), conditions)?;
        }
        if self.watchdog.turn.pace != Pace::OneByOne
            && !self.rehearsal.prepare(&mut self.watchdog, coming, conditions)?
        {
            self.watchdog.turn.pace = Pace::OneByOne;
            if !self.watchdog.has_worker() {
                return self.warm_up_for(coming, conditions);
            }
        }
        Ok(())
    }

    /// Whether the worker gets a checked proof that the board has exactly `count` solutions. Only the referee is asked.
    pub(super) fn proves(&mut self, board: &Board, count: u64, conditions: &Conditions) -> Result<bool, Error> {
        self.watchdog.proves(board, count, conditions)
    }

    /// Kills an outside program or a shared library's worker, so that it remembers nothing. The next turn starts it again.
    pub(super) fn restart(&mut self) {
        if self.entrant().command.is_some() {
            self.watchdog.kill_worker();
        }
    }

    /// Like `restart`, but the program may first end by itself, and a note says if it leaves processes behind.
    pub(super) fn finish(&mut self) {
        if self.watchdog.launcher.is_outside() {
            self.watchdog.finish();
        }
        self.restart();
    }

    /// Whether a note tells of a wrong answer or a crash.
    pub(super) fn has_misbehaved(&self) -> bool {
        self.watchdog.note_log.has_misconduct()
    }

    /// The notes made since this was last called.
    pub(super) fn take_notes(&mut self) -> Vec<Note> {
        self.watchdog.note_log.take_new()
    }

    /// Sends the boards that have no record yet, or one batch of them. If a batch of several boards fails, it is
    /// returned, and the boards that it must be asked again are left without records.
    fn ask_next(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        records: &mut Vec<Record>,
    ) -> Result<Option<FailedBatch>, Error> {
        let done = records.len();
        let is_batch = conditions.timing == Timing::Throughput;
        let range = done..if is_batch { boards.len().min(done + self.batch_size.get()) } else { boards.len() };
        let start = Instant::now();
        match self.watchdog.exchange(&boards[range.clone()], conditions, records)? {
            None => self.batch_size.after_success(start.elapsed(), conditions.timeout),
            Some(EarlyEnd::Interrupted) => {}
            Some(EarlyEnd::Failed(failed_call)) if is_batch && range.len() > 1 => {
                records.truncate(done);
                self.batch_size.after_failure(range.len());
                self.note_overrun(&failed_call.record, range.len(), conditions);
                let mut batch = FailedBatch { range, failed_call };
                records.extend(batch.take_timely_answers());
                return Ok(Some(batch));
            }
            // The worker cannot say which of the boards is to blame, so the rest of the turn goes one by one.
            Some(EarlyEnd::Failed(failed_call))
                if self.watchdog.turn.pace != Pace::OneByOne && records.len() + 1 < range.end =>
            {
                self.watchdog.turn.pace = Pace::OneByOne;
                return Ok(Some(FailedBatch { range: records.len()..range.end, failed_call }));
            }
            Some(EarlyEnd::Failed(failed_call)) => {
                self.note_overrun(&failed_call.record, 1, conditions);
                records.push(failed_call.into_record());
            }
        }
        Ok(None)
    }

    /// Waits `extra` past the limit for a program that has just failed in practice. Otherwise a slow start would
    /// turn each of its crashes into a time-out. An answer after the limit is still a time-out.
    fn ask_with_extra_time(
        &mut self,
        board: &Board,
        conditions: &Conditions,
        extra: Duration,
    ) -> Result<Option<Record>, Error> {
        let mut record =
            self.watchdog.ask(board, &Conditions { timeout: conditions.timeout + extra, ..*conditions })?;
        if let Some(record) = &mut record {
            timed_call::apply_limits(conditions, record);
        }
        Ok(record)
    }

    /// Notes a batch that passed the memory limit, or a time-out of an outside program. Neither is a finding, but the
    /// program's author wants its standard error.
    fn note_overrun(&mut self, record: &Record, boards: usize, conditions: &Conditions) {
        let note_log = &mut self.watchdog.note_log;
        if record.out_of_memory && boards > 1 {
            let text = format!("passed the memory limit on a batch of {boards}, and was asked again in smaller ones");
            note_log.write(NoteKind::BatchSplit, text, record.stderr.as_deref());
        }
        if record.stop != Stop::Time || !self.watchdog.launcher.is_outside() || note_log.has(NoteKind::Silent) {
            return;
        }
        let limit = duration::show(conditions.timeout.as_secs_f64());
        let (kind, text) = match boards {
            1 => (NoteKind::Killed, format!("gave no answer within {limit}, and was killed and restarted")),
            _ => (
                NoteKind::BatchSplit,
                format!(
                    "did not finish a batch of {boards} within {limit}; that time counts, and so does that of the smaller batches"
                ),
            ),
        };
        note_log.write(kind, text, record.stderr.as_deref());
    }
}
