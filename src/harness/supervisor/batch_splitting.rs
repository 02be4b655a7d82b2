//! Batch splitting, for throughput. A batch that breaks down is cut up and asked again, down to the one puzzle that is
//! to blame. A quick solver's block of latencies breaks down in the same way, and is asked again one by one.
//!
//! A wrong answer or a crash may not recur in the smaller batches, so those of the large batch are kept too. So is the
//! time that an outside program spent on it, since the program may have stored the work that it did.

use std::ops::Range;
use std::time::Duration;

use crate::harness::worker_protocol::FailedCall;
use crate::results::{JudgedResult, Record};
use crate::solver::Stop;

pub(in crate::harness) const LARGEST_BATCH: usize = 4096;
/// Into how many parts a broken batch is cut.
const PARTS: usize = 8;

/// How many boards a solver gets in one call.
pub(super) struct BatchSize(usize);

impl BatchSize {
    pub(super) fn new() -> Self {
        Self(LARGEST_BATCH)
    }

    pub(super) fn get(&self) -> usize {
        self.0
    }

    /// Doubles the size after a batch that ended well within the time limit.
    pub(super) fn after_success(&mut self, time: Duration, timeout: Duration) {
        if time < timeout / 4 {
            self.0 = LARGEST_BATCH.min(self.0 * 2);
        }
    }

    pub(super) fn after_failure(&mut self, boards: usize) {
        self.0 = boards.div_ceil(PARTS);
    }
}

/// A batch whose call failed or overran.
pub(super) struct FailedBatch {
    /// The positions of its boards in the turn.
    pub range: Range<usize>,
    pub failed_call: Box<FailedCall>,
}

impl FailedBatch {
    /// Takes out the answers that came before the time ran out. They stand, with their times, and the batch is left with
    /// the other boards and the rest of the time. After a crash none stands, since any of them may have caused it.
    pub(super) fn take_timely_answers(&mut self) -> Vec<Record> {
        let FailedCall { answered, record: failure } = &mut *self.failed_call;
        if failure.stop != Stop::Time {
            return Vec::new();
        }
        for answer in answered.iter() {
            failure.seconds = (failure.seconds - answer.seconds).max(0.0);
            failure.cpu_seconds = failure.cpu_seconds.map(|total| (total - answer.cpu_seconds.unwrap_or(0.0)).max(0.0));
        }
        self.range.start += answered.len();
        std::mem::take(answered)
    }

    /// Leaves it only the time that the turn's records of its boards do not account for. A block is given up so soon that
    /// its whole time would distort that of the one hard puzzle in it.
    pub(super) fn deduct_time_of(&mut self, records: &[Record]) {
        let repeated: f64 = records.iter().skip(self.range.start).map(|record| record.seconds).sum();
        let failure = &mut self.failed_call.record;
        (failure.seconds, failure.cpu_seconds) = ((failure.seconds - repeated).max(0.0), None);
    }

    /// Shares its time out among the turn's records of its boards, in proportion to their own times. The part of a
    /// puzzle that ran out of time again is not added, since a time-out has its own penalty.
    pub(super) fn add_time_to(&self, records: &mut [Record]) {
        let Record { seconds, cpu_seconds, .. } = self.failed_call.record;
        let Some(records) = records.get_mut(self.range.clone()) else { return };
        let total: f64 = records.iter().map(|record| record.seconds).sum();
        for record in records.iter_mut().filter(|record| record.status().is_answer() && record.seconds > 0.0) {
            let share = record.seconds / total;
            record.seconds += share * seconds;
            if let Some(own) = &mut record.cpu_seconds {
                *own += (share * cpu_seconds.map_or(seconds, f64::from)) as f32;
            }
        }
    }

    /// Adds its answers and its crash to the turn's records, as untimed attempts.
    /// Their `batch` is the position in the turn at which it starts.
    pub(super) fn add_to(self, records: &mut [Record]) {
        let FailedCall { answered, record: failure } = *self.failed_call;
        let size = self.range.len();
        let batch = Some(self.range.start as u32);
        let end = self.range.end.min(records.len());
        let Some(records) = records.get_mut(self.range.start..end) else { return };

        let is_crash = |record: &Record| record.result() == JudgedResult::Failed;
        if is_crash(&failure) && !records.iter().flat_map(Record::with_attempts).any(is_crash) {
            // The first puzzle without an answer carries the crash, or else the batch's first.
            let reason = format!("{}, on a batch of {size}", failure.reason.as_deref().unwrap_or_default());
            if let Some(record) = records.get_mut(answered.len() % size) {
                record.add_attempt(Record { batch, reason: Some(reason.into()), ..failure });
            }
        }
        for (record, answer) in records.iter_mut().zip(answered) {
            record.add_attempt(Record { batch, ..answer });
        }
    }
}
