//! Adds up the solutions, counters and times of an engine's runs on one board.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::output::EngineAnswer;
use crate::board::Board;
use crate::results::{Phases, Record, Witnesses};
use crate::solver::Stop;

pub(super) struct EngineRuns {
    pub(super) grids: Vec<Vec<u8>>,
    counters: BTreeMap<&'static str, u64>,
    phases: Phases,
    pub(super) deadline: Instant,
    /// Whether the time spent on writing models postpones the deadline.
    excludes_writing: bool,
}

impl EngineRuns {
    pub(super) fn new(deadline: Instant, excludes_writing: bool) -> Self {
        Self { grids: Vec::new(), counters: BTreeMap::new(), phases: Phases::default(), deadline, excludes_writing }
    }

    /// Does `work`, and adds its time to the phase of writing the model.
    pub(super) fn writing<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let done = work();
        let time = start.elapsed();
        *self.phases.writing.get_or_insert(0.0) += time.as_secs_f32();
        if self.excludes_writing {
            self.deadline += time;
        }
        done
    }

    /// Keeps the counters of the model's size, as it was before any solution was excluded.
    pub(super) fn note_size(&mut self, size: &[(&'static str, usize)]) {
        for &(name, value) in size {
            self.counters.entry(name).or_insert(value as u64);
        }
    }

    /// Adds one run's counters, and splits its time into phases by the engine's own clocks.
    pub(super) fn add_run(&mut self, answer: &EngineAnswer, time: Duration) {
        self.note_size(&answer.size);
        for &(name, value) in &answer.counters {
            let total = self.counters.entry(name).or_default();
            *total = total.saturating_add(value);
        }
        let Phases { startup, flattening, search, .. } = &mut self.phases;
        let mut rest = time.as_secs_f32();
        for (phase, seconds) in [(flattening, answer.flattening_seconds), (search, answer.search_seconds)] {
            // The engine's clocks are coarse, and may round up past what we measured.
            if let Some(seconds) = seconds.map(|seconds| rest.min(seconds as f32)) {
                *phase.get_or_insert(0.0) += seconds;
                rest -= seconds;
            }
        }
        if answer.search_seconds.is_some() {
            *startup.get_or_insert(0.0) += rest;
        }
    }

    /// The record of a search that came to its end, with every grid put through the checker.
    pub(super) fn into_record(self, board: &Board, time: Duration) -> Record {
        let mut record = Record::new(Stop::Exhausted, time.as_secs_f64());
        (record.witnesses, record.fault) = Witnesses::check(board, self.grids.iter().map(Vec::as_slice));
        record.count = self.grids.len() as u64;
        record.counters = self.counters.into_iter().collect();
        record.build_seconds = self.phases.writing;
        record.extras_mut().phases = Some(self.phases);
        record
    }
}
