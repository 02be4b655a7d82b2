//! Sends boards to one entrant's worker, and kills that worker if it overruns, crashes or passes the memory limit.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::note_log::NoteLog;
use crate::board::Board;
use crate::harness::error::Error;
use crate::harness::journal::Journal;
use crate::harness::launcher::Launcher;
use crate::harness::memory_limit;
use crate::harness::progress::ProgressListener;
use crate::harness::timed_call::unanswered;
use crate::harness::user_model::WrittenModel;
use crate::harness::worker_handle::{POLL_INTERVAL, WorkerHandle};
use crate::harness::worker_protocol::{Conditions, FailedCall, Turn, WorkerReply, WorkerRequest};
use crate::os;
use crate::results::{Note, NoteKind, Record, Timing};
use crate::solver::Stop;

/// How long after the limit a worker is killed. It is short, because some engines stop in no other way.
const GRACE: Duration = Duration::from_millis(100);
/// The worker of an outside program enforces the time limit itself. After a batch it needs time to check and send the
/// answers that came before the limit.
const BATCH_GRACE: Duration = Duration::from_secs(1);
/// The time that a worker gets beyond the limit for encoding a board, where that does not count towards the limit.
const ENCODING_GRACE: Duration = Duration::from_secs(1);
/// A thread cannot be killed, so it gets far longer to come back before it is given up.
const THREAD_GRACE: Duration = Duration::from_secs(2);
/// The time that a worker gets to start and unpack its boards, which is enough on a busy machine.
const TIME_TO_UNPACK: Duration = Duration::from_secs(60);
/// The time that an outside program gets to end once its input is closed, and its worker to say so.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);

pub(super) struct Watchdog<'a> {
    pub launcher: Launcher,
    pub note_log: NoteLog<'a>,
    pub progress: &'a dyn ProgressListener,
    /// How the boards that are sent now are timed.
    pub turn: Turn,
    journal: Rc<RefCell<Journal>>,
    /// How many workers it has started.
    starts: u32,
    worker: Option<WorkerHandle>,
    /// A thread that overran and may still be searching.
    runaway: Option<JoinHandle<()>>,
}

/// Why an exchange with the worker ended early. The worker is then gone.
pub(super) enum EarlyEnd {
    Failed(Box<FailedCall>),
    Interrupted,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(launcher: Launcher, journal: Rc<RefCell<Journal>>, progress: &'a dyn ProgressListener) -> Self {
        let note_log = NoteLog::new(&launcher.entrant.name, progress);
        Self { launcher, note_log, progress, turn: Turn::default(), journal, starts: 0, worker: None, runaway: None }
    }

    pub(super) fn has_worker(&self) -> bool {
        self.worker.is_some()
    }

    pub(super) fn starts(&self) -> u32 {
        self.starts
    }

    /// Keeps a note, and sees to it that one which is a finding outlasts a kill.
    pub(super) fn add_note(&mut self, note: Note) -> Result<(), Error> {
        self.journal.borrow_mut().write_note(&Note { solver: self.launcher.entrant.name.clone(), ..note.clone() })?;
        self.note_log.add(note);
        Ok(())
    }

    /// Kills the worker. The next exchange starts another.
    pub(super) fn kill_worker(&mut self) {
        self.worker = None;
    }

    /// Lets an outside program end by itself, then kills what is left.
    pub(super) fn finish(&mut self) {
        let Some(mut worker) = self.worker.take() else { return };
        worker.send(WorkerRequest::Finish);
        if let Ok(WorkerReply::Finished(left @ 1..)) = worker.receive(TIME_TO_FINISH) {
            let text = format!("left {left} {} running, now killed", if left == 1 { "process" } else { "processes" });
            self.note_log.write(NoteKind::LeftProcesses, text, worker.end().stderr.as_deref());
        }
    }

    /// The record for one board, whether the call succeeds or fails. `None` if the run is interrupted.
    pub(super) fn ask(&mut self, board: &Board, conditions: &Conditions) -> Result<Option<Record>, Error> {
        let boards = std::slice::from_ref(board);
        self.one_record(self.solve_request(boards, conditions), boards, conditions)
    }

    /// Like `ask`, for a board that is none of the run's, so that the journal need not keep its answer.
    pub(super) fn ask_in_practice(&mut self, board: &Board, conditions: &Conditions) -> Result<Option<Record>, Error> {
        self.one_record(self.solve_request(std::slice::from_ref(board), conditions), &[], conditions)
    }

    /// Whether the worker gets a checked proof, within the limits, that the board has exactly `count` solutions.
    pub(super) fn proves(&mut self, board: &Board, count: u64, conditions: &Conditions) -> Result<bool, Error> {
        let record = self.one_record(WorkerRequest::Prove(*conditions, count, vec![board.clone()]), &[], conditions)?;
        Ok(record.is_some_and(|record| record.stop == Stop::Exhausted && record.count == count))
    }

    /// Sends boards to the worker, and adds its records to `records`.
    pub(super) fn exchange(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        records: &mut Vec<Record>,
    ) -> Result<Option<EarlyEnd>, Error> {
        self.request(self.solve_request(boards, conditions), boards, conditions, records)
    }

    /// Like `exchange`, for boards that are none of the run's.
    pub(super) fn exchange_in_practice(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        records: &mut Vec<Record>,
    ) -> Result<Option<EarlyEnd>, Error> {
        self.request(self.solve_request(boards, conditions), &[], conditions, records)
    }

    fn solve_request(&self, boards: &[Board], conditions: &Conditions) -> WorkerRequest {
        WorkerRequest::Solve(*conditions, self.turn, boards.to_vec())
    }

    fn one_record(
        &mut self,
        request: WorkerRequest,
        journalled: &[Board],
        conditions: &Conditions,
    ) -> Result<Option<Record>, Error> {
        let mut records = Vec::new();
        Ok(match self.request(request, journalled, conditions, &mut records)? {
            Some(EarlyEnd::Failed(failed_call)) => Some(failed_call.into_record()),
            Some(EarlyEnd::Interrupted) | None => records.pop(),
        })
    }

    /// A time-out is no finding, so only a note can tell an encoder's author of one.
    fn note_stalled_encoder(&mut self, models: &[WrittenModel]) {
        for model in models {
            if let WrittenModel::Missing(record) = model
                && let (Stop::Time, Some(reason)) = (record.stop, &record.reason)
            {
                self.note_log.write(
                    NoteKind::EncoderStalled,
                    format!("got no model: {reason}"),
                    record.stderr.as_deref(),
                );
            }
        }
    }

    fn write_to_journal(&self, board: Option<&Board>, record: &Record) -> Result<(), Error> {
        board.map_or(Ok(()), |board| self.journal.borrow_mut().write_answer(&self.launcher.entrant, board, record))
    }

    /// Starts a worker if need be, and waits for a record on each of the request's boards. If those are
    /// given as `journalled`, each answer goes to the journal as it comes.
    fn request(
        &mut self,
        request: WorkerRequest,
        journalled: &[Board],
        conditions: &Conditions,
        records: &mut Vec<Record>,
    ) -> Result<Option<EarlyEnd>, Error> {
        if self.runaway.as_ref().is_some_and(|thread| !thread.is_finished()) {
            let reason = "it ignored the time limit on an earlier puzzle, and is still searching";
            return Ok(Some(EarlyEnd::Failed(FailedCall::of(unanswered(Stop::Failed, Duration::ZERO, reason)))));
        }
        let started = match self.worker.take() {
            Some(worker) => Ok(worker),
            None => {
                self.starts += 1;
                self.launcher.start(self.progress)?
            }
        };
        let mut worker = match started {
            Ok(worker) => worker,
            Err(_) if self.progress.is_interrupted() => return Ok(Some(EarlyEnd::Interrupted)),
            Err(failed_build) => {
                let record = unanswered(Stop::Failed, Duration::ZERO, format!("it {}", failed_build.text));
                self.note_log.add(failed_build);
                return Ok(Some(EarlyEnd::Failed(FailedCall::of(record))));
            }
        };
        if let (Some(model), WorkerRequest::Solve(conditions, _, boards)) = (self.launcher.model.clone(), &request) {
            let Some(models) = model.write(boards, conditions, &|| self.progress.is_interrupted())? else {
                return Ok(Some(EarlyEnd::Interrupted));
            };
            self.note_stalled_encoder(&models);
            worker.send(WorkerRequest::Models(models));
        }
        let (first, expected) = (records.len(), request.boards());
        worker.send(request);
        let grace = match worker.process_id() {
            None => conditions.timeout + THREAD_GRACE,
            Some(_) if self.launcher.is_outside() && conditions.timing == Timing::Throughput => BATCH_GRACE,
            Some(_) if conditions.excludes_encoding => ENCODING_GRACE,
            Some(_) => GRACE,
        };
        let mut longest_wait = TIME_TO_UNPACK;
        let mut waited = Duration::ZERO;
        while records.len() < first + expected {
            let due = journalled.get(records.len() - first..).unwrap_or_default();
            let reply = self.wait(&mut worker, &mut waited, longest_wait, conditions);
            if !matches!(reply, Some(WorkerReply::Seen(..))) {
                waited = Duration::ZERO;
            }
            match reply {
                Some(WorkerReply::Measured(record)) => {
                    self.write_to_journal(due.first(), &record)?;
                    records.push(record);
                }
                Some(WorkerReply::Seen(position, record)) => self.write_to_journal(due.get(position), &record)?,
                Some(WorkerReply::Noted(note)) => self.add_note(note)?,
                Some(WorkerReply::Started | WorkerReply::Finished(_)) => longest_wait = conditions.timeout + grace,
                Some(WorkerReply::Failed(mut failed_call)) => {
                    self.kill(worker, &mut failed_call.record);
                    for (board, record) in due.iter().zip(failed_call.answered.iter().chain([&failed_call.record])) {
                        self.write_to_journal(Some(board), record)?;
                    }
                    return Ok(Some(EarlyEnd::Failed(failed_call)));
                }
                None => return Ok(Some(EarlyEnd::Interrupted)),
            }
        }
        self.worker = Some(worker);
        Ok(None)
    }

    /// The worker's next reply, or a `Failed` reply in its place if it dies, overruns or exceeds the memory limit. It
    /// gives `None` if the run is interrupted. `waited` adds up the time that the current call has taken.
    fn wait(
        &self,
        worker: &mut WorkerHandle,
        waited: &mut Duration,
        longest_wait: Duration,
        conditions: &Conditions,
    ) -> Option<WorkerReply> {
        loop {
            let start = Instant::now();
            let received = worker.receive(POLL_INTERVAL);
            // Time in which we were suspended, as by Ctrl-Z, is not charged to the worker, so one poll adds only so
            // much.
            *waited += start.elapsed().min(10 * POLL_INTERVAL);
            if self.progress.is_interrupted() {
                return None;
            }
            let bare = |stop, time: Duration| Record::new(stop, time.as_secs_f64());
            let failed_call = match received {
                Ok(reply) => return Some(reply),
                Err(RecvTimeoutError::Disconnected) => FailedCall::of(bare(Stop::Failed, *waited)),
                Err(_) if self.is_over_memory(worker, conditions) => {
                    let mut record = memory_limit::out_of_memory(bare(Stop::Failed, *waited));
                    record.extras_mut().peak_memory_bytes = self.peak_bytes(worker);
                    Box::new(FailedCall { answered: self.answers_so_far(worker, conditions), record })
                }
                Err(_) if *waited >= longest_wait => FailedCall::of(bare(Stop::Time, conditions.timeout)),
                Err(_) => continue,
            };
            return Some(WorkerReply::Failed(failed_call));
        }
    }

    /// Kills an outside program in the middle of a batch, so that its worker hands over the answers that it has read.
    fn answers_so_far(&self, worker: &mut WorkerHandle, conditions: &Conditions) -> Vec<Record> {
        let is_batch = self.launcher.is_outside() && conditions.timing == Timing::Throughput;
        let Some(process) = worker.process_id().filter(|_| is_batch) else { return Vec::new() };
        os::kill_descendants(process);
        let mut answers = Vec::new();
        loop {
            match worker.receive(BATCH_GRACE) {
                Ok(WorkerReply::Failed(failed_call)) => return failed_call.answered,
                Ok(WorkerReply::Measured(record)) => answers.push(record),
                Ok(_) => {}
                Err(_) => return answers,
            }
        }
    }

    /// Reading the memory is slow, so it is read only if there is a limit.
    fn is_over_memory(&self, worker: &WorkerHandle, conditions: &Conditions) -> bool {
        conditions.memory_bytes.is_some() && memory_limit::is_over(self.peak_bytes(worker), conditions)
    }

    fn peak_bytes(&self, worker: &WorkerHandle) -> Option<u64> {
        let process = worker.process_id()?;
        if self.launcher.is_outside() { os::peak_bytes_below(process) } else { os::peak_bytes_of(process) }
    }

    /// Kills the worker, and adds its exit status, standard error and peak memory to the record.
    fn kill(&mut self, worker: WorkerHandle, record: &mut Record) {
        let peak = &mut record.extras_mut().peak_memory_bytes;
        *peak = self.peak_bytes(&worker).max(*peak);
        let ended = worker.end();
        if record.stop == Stop::Failed && record.reason.is_none() {
            let status = ended.status.map(|status| format!(" ({status})")).unwrap_or_default();
            record.reason = Some(format!("it crashed{status}").into());
        }
        record.stderr = ended.stderr.map(Box::from);
        self.runaway = ended.thread.filter(|_| record.stop == Stop::Time);
    }
}
