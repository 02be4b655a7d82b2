//! A measurement as a library user gets it: a record with its puzzle and its judged result.

use serde::Serialize;

use super::judging::judged_results;
use super::storage::{ExtraFields, JudgedResult, Record, Results};
use crate::solver::Status;

/// One solver's answer to one puzzle, once. It serialises as a line of a results file does.
#[derive(Debug, Clone, Serialize)]
pub struct Measurement<'a> {
    solver: &'a str,
    set: &'a str,
    puzzle: usize,
    place: &'a str,
    result: JudgedResult,
    status: Status,
    seed: u64,
    #[serde(flatten)]
    record: &'a Record,
    size: usize,
    givens: usize,
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<&'a ExtraFields>,
}

impl Measurement<'_> {
    /// The solver's name.
    pub fn solver(&self) -> &str {
        self.solver
    }

    /// The puzzle's number in the whole run, from 0.
    pub fn puzzle(&self) -> usize {
        self.puzzle
    }

    /// Where a person finds the puzzle, such as `top1465.txt:7`.
    pub fn place(&self) -> &str {
        self.place
    }

    /// The seed that the solver got.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What the solver claims.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it did the task, and nothing speaks against its answer.
    pub fn is_answered(&self) -> bool {
        self.result == JudgedResult::Answered
    }

    /// How many solutions it claims.
    pub fn count(&self) -> u64 {
        self.record.count
    }

    /// The wall time that it took.
    pub fn seconds(&self) -> f64 {
        self.record.seconds
    }

    /// One of its counters, such as `guesses`.
    pub fn counter(&self, name: &str) -> Option<u64> {
        self.record.counters.get(name)
    }
}

impl Results {
    /// Every measurement, by puzzle, then solver, then repeat.
    pub(crate) fn measurements(&self) -> impl Iterator<Item = Measurement<'_>> {
        self.header.ranges().flat_map(move |(set, numbers)| {
            self.puzzles.range(numbers).flat_map(move |(&number, measured)| {
                let judged = judged_results(self, number, &measured.records);
                measured.records.iter().zip(judged).map(move |(record, result)| Measurement {
                    solver: &self.header.solvers[record.solver].name,
                    set: &set.name,
                    puzzle: number,
                    place: &measured.place,
                    result,
                    status: record.status(),
                    seed: self.header.seed_of(record.repeat),
                    record,
                    size: measured.size,
                    givens: measured.givens,
                    text: measured.text_of(self.header.first_with_boards_of(record.repeat)),
                    fields: measured.fields(),
                })
            })
        })
    }
}
