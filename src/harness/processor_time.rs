//! Measures processor time, which is recorded beside wall time.
//!
//! The two differ when a solver uses threads, waits, or must share its core.

use std::process;
use std::sync::LazyLock;
use std::time::Duration;

use super::timed_call::Answers;
use crate::os;
use crate::results::Record;

/// The cost of one reading of the clock, which is subtracted from each measurement. A reading is a system call, as slow
/// as an easy puzzle.
static COST_OF_READING: LazyLock<Duration> = LazyLock::new(|| {
    let between_readings = |_| {
        let first = os::own_cpu_time()?;
        os::own_cpu_time()?.checked_sub(first)
    };
    (0..32).filter_map(between_readings).min().unwrap_or_default()
});

/// Does `work`, and gives the processor time that this process spent meanwhile, over all its threads.
pub(super) fn of_this_process<T>(work: impl FnOnce() -> T) -> (T, Option<Duration>) {
    let reading = *COST_OF_READING;
    let before = os::own_cpu_time();
    let done = work();
    let time = os::own_cpu_time().zip(before).map(|(after, before)| after.saturating_sub(before + reading));
    (done, time)
}

/// Follows the processor time of the processes that this one has started, ended or not.
#[derive(Default)]
pub(super) struct ChildrenMeter {
    total: Duration,
}

impl ChildrenMeter {
    /// The processor time that all of them have used since the last reading. It is `None` except on Linux.
    pub(super) fn read_all(&mut self) -> Option<Duration> {
        Some(self.advance_to(os::ended_children_cpu_time()? + os::cpu_time_below(process::id())?))
    }

    /// Like `read_all`, but only for the processes that have ended, which is far cheaper to ask.
    pub(super) fn read_ended(&mut self) -> Option<Duration> {
        Some(self.advance_to(os::ended_children_cpu_time()?))
    }

    /// Returns how much the total has grown. It can also dip, since Linux rounds an ended process's time down when it
    /// adds it to that of its parent.
    fn advance_to(&mut self, total: Duration) -> Duration {
        let used = total.saturating_sub(self.total);
        self.total += used;
        used
    }
}

/// Adds processor time, if it is known, to a call's records. If the call broke down, its failure has all of that time,
/// and the answers before it have a share as large as their share of the wall time.
pub(super) fn add(time: Option<Duration>, answers: &mut Answers) {
    match (time, answers) {
        (None, _) => {}
        (Some(time), Ok(records)) => share_out(time, records),
        (Some(time), Err(failed_call)) => {
            let answered: f64 = failed_call.answered.iter().map(|record| record.seconds).sum();
            let whole = failed_call.record.seconds;
            let share = if answered < whole { answered / whole } else { 1.0 };
            share_out(time.mul_f64(share), &mut failed_call.answered);
            share_out(time, std::slice::from_mut(&mut failed_call.record));
        }
    }
}

/// Adds a call's processor time to its records, in the proportions of their wall times.
pub(super) fn share_out(time: Duration, records: &mut [Record]) {
    let wall: f64 = records.iter().map(|record| record.seconds).sum();
    for record in records {
        let share = if wall > 0.0 { record.seconds / wall } else { 0.0 };
        *record.cpu_seconds.get_or_insert(0.0) += (time.as_secs_f64() * share) as f32;
    }
}

/// Adds the processor time of calls that were made back to back to their records.
///
/// If it falls short of their wall time, the process was paused, and a pause makes its call one of the longest. So the
/// longest calls are cut down to one length, at which the times add up.
pub(super) fn share_out_over_calls(time: Duration, records: &mut [Record]) {
    let mut walls: Vec<f64> = records.iter().map(|record| record.seconds).collect();
    walls.sort_unstable_by(f64::total_cmp);
    let mut left = time.as_secs_f64();
    for (index, wall) in walls.iter().enumerate() {
        let longest = left / (walls.len() - index) as f64;
        if *wall > longest {
            for record in records {
                *record.cpu_seconds.get_or_insert(0.0) += record.seconds.min(longest) as f32;
            }
            return;
        }
        left -= wall;
    }
    share_out(time, records);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Stop;

    #[test]
    fn a_pause_is_taken_from_the_call_that_it_fell_on() {
        let processor_times = |seconds: u64| {
            let mut records = [1.0, 100.0, 2.0].map(|wall| Record::new(Stop::Exhausted, wall));
            share_out_over_calls(Duration::from_secs(seconds), &mut records);
            records.map(|record| record.cpu_seconds.unwrap())
        };
        assert_eq!(processor_times(6), [1.0, 3.0, 2.0]);
        assert_eq!(processor_times(206), [2.0, 200.0, 4.0]);
    }
}
