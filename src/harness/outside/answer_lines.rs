//! The lines with which a program answers one call.
//!
//! They are parsed once the clock has stopped. But a kill must not lose the answers of a batch that runs for long, so
//! those are also reported now and then, while we wait for the program.

use std::time::{Duration, Instant};

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

pub(super) struct AnswerLines<'a> {
    lines: Vec<String>,
    last_arrival: Instant,
    /// It is called with each line and its index.
    listener: &'a mut dyn FnMut(usize, &str),
    reported: usize,
    last_report: Instant,
}

impl<'a> AnswerLines<'a> {
    pub(super) fn new(listener: &'a mut dyn FnMut(usize, &str)) -> Self {
        let now = Instant::now();
        Self { lines: Vec::with_capacity(1), last_arrival: now, listener, reported: 0, last_report: now }
    }

    pub(super) fn push(&mut self, line: String) {
        self.lines.push(line);
        self.last_arrival = Instant::now();
    }

    pub(super) fn all(&self) -> &[String] {
        &self.lines
    }

    pub(super) fn last_arrival(&self) -> Instant {
        self.last_arrival
    }

    /// When the next report is due, if there is anything to report.
    pub(super) fn next_report(&self) -> Option<Instant> {
        (self.reported < self.lines.len()).then(|| self.last_report + TIME_BETWEEN_REPORTS)
    }

    pub(super) fn report(&mut self) {
        for (index, line) in self.lines.iter().enumerate().skip(self.reported) {
            (self.listener)(index, line);
        }
        self.reported = self.lines.len();
        self.last_report = Instant::now();
    }
}
