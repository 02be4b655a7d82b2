//! Batch splitting, for throughput. A batch that breaks down is cut up and asked again, down to the one puzzle that is
//! to blame.
//!
//! A wrong answer or a crash may not recur in the smaller batches, so those of the large batch are kept too.

use std::ops::Range;
use std::time::Duration;

use crate::duration;
use crate::harness::worker_protocol::{Conditions, FailedCall};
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
    /// The text of a note, if the program seems to have stored its answers: the batch ran out of time after some
    /// answers, and yet all its boards took under half of the limit when they were asked again.
    pub(super) fn caching_note(&self, records: &[Record], conditions: &Conditions) -> Option<String> {
        let retries = records.get(self.range.clone())?;
        let limit = conditions.timeout.as_secs_f64();
        let total: f64 = retries.iter().map(|record| record.seconds).sum();
        let was_cut_short = self.failed_call.record.stop == Stop::Time && !self.failed_call.answered.is_empty();
        let were_quick = total < limit / 2.0 && retries.iter().all(|record| record.status().is_answer());
        (was_cut_short && were_quick).then(|| {
            let [limit, total] = [limit, total].map(duration::show);
            format!(
                "did not finish a batch within {limit}, and took {total} when asked again, so it may remember answers"
            )
        })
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
