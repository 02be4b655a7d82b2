//! Decides whether a solver gets a fresh process for a new round.

use crate::results::Record;

/// A solver that starts within this time is started for every round. C and plain Python do. Java and Node.js do not,
/// and would be timed before their compilers had warmed up.
const QUICK_START_SECONDS: f64 = 0.02;
/// Any other is started again once it has worked this many times as long as it takes to start.
const WORK_PER_START: f64 = 50.0;
/// A busy machine stretches the wall time of a start, so its processor time counts, unless it waits this much longer.
const MOST_STRETCH: f64 = 10.0;

#[derive(Default)]
pub(super) struct Renewal {
    /// The round in which the current process was started, not counting starts after a crash or a time-out.
    pub round: u32,
    /// The cost of the quickest start so far.
    start_seconds: Option<f64>,
    worked_seconds: f64,
}

impl Renewal {
    /// Takes in the first answer of a process, whose time includes the start.
    pub(super) fn observe_start(&mut self, practice: &Record) {
        let loading = practice.extras.as_ref().and_then(|extras| extras.startup_seconds).unwrap_or(0.0);
        let processor = practice.cpu_seconds.map_or(practice.seconds, f64::from);
        let seconds = loading + processor.max(practice.seconds / MOST_STRETCH);
        self.start_seconds = Some(self.start_seconds.map_or(seconds, |quickest| quickest.min(seconds)));
    }

    pub(super) fn observe_work(&mut self, records: &[Record]) {
        self.worked_seconds += records.iter().map(|record| record.seconds).sum::<f64>();
    }

    pub(super) fn is_worth_a_start(&self) -> bool {
        self.start_seconds
            .is_none_or(|start| start < QUICK_START_SECONDS || self.worked_seconds > WORK_PER_START * start)
    }

    pub(super) fn begin(&mut self, round: u32) {
        (self.round, self.worked_seconds) = (round, 0.0);
    }
}
