//! The record of one measurement. It has this one shape in a worker, in memory and in the results file.

use serde::{Deserialize, Serialize};

use super::checked_grids::Witnesses;
use super::counters::Counters;
use super::engine_phases::Phases;
use super::note::Note;
use crate::board::Board;
use crate::solver::{Outcome, Status, Stop};

/// One solver's answer to one puzzle, once. A run holds millions, which is why the lesser fields have narrow types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Its index in [`Header::solvers`](super::Header::solvers). The file has the solver's name instead.
    #[serde(skip)]
    pub solver: usize,
    /// From 0. A gate's extra passes have numbers past those of the plan.
    pub repeat: u32,
    /// The round in which its process was started. Measurements of one round share the luck of that process.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// If its time is a share, the number of the first of the puzzles that were handed out together with this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<u32>,
    /// A kill at the time limit is `Time`. A crash, an unreadable answer or a passed memory limit is `Failed`.
    pub stop: Stop,
    /// How many solutions it claims, also before a time-out.
    pub count: u64,
    /// The wall time that we measured, building included.
    pub seconds: f64,
    /// The processor time of the same call, over all its threads and child processes, where the system tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build_seconds: Option<f32>,
    /// The time that an outside solver gave for itself. It is shown, labelled, and never ranked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_seconds: Option<f32>,
    #[serde(default, rename = "stats")]
    pub counters: Counters,
    #[serde(flatten)]
    pub witnesses: Witnesses,
    /// Why its answer is wrong whatever others say, such as `it changed the given at r2c4 from 6 to 1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Box<str>>,
    /// Why it refused or failed, such as `it does not handle cages`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Box<str>>,
    /// The end of its standard error, after a failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Box<str>>,
    /// It passed the memory limit. Like a time-out, that is data and no finding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub out_of_memory: bool,
    #[serde(flatten, deserialize_with = "Extras::unless_empty")]
    pub extras: Option<Box<Extras>>,
}

/// What only a few records carry.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Extras {
    /// The most memory that the solver's process has held so far. The largest on any of its records counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_memory_bytes: Option<u64>,
    /// How long its process took to start, on one record after each start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_seconds: Option<f64>,
    /// The cost of a round trip through the pipe, which `seconds` includes, on one record after each start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pipe_seconds: Option<f64>,
    /// What is left of that cost for each puzzle of a block, on the block's first record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_pipe_seconds: Option<f64>,
    /// The time that went into writing its model. It is here only beside a user's model, and no other time includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding_seconds: Option<f32>,
    /// Where the time of an outside engine went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phases: Option<Phases>,
    /// The solver's other answers to the same board, from probing, a broken batch or a killed run. They are judged
    /// like this one, and their times do not count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Record>,
    /// It is no measurement, but the answer that a resumed run got when it asked a stored puzzle again.
    #[serde(rename = "asked_again", skip_serializing_if = "std::ops::Not::not")]
    pub is_asked_again: bool,
    /// The notes made since the last record was stored, on any entrant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}

impl Extras {
    fn unless_empty<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Box<Self>>, D::Error> {
        let extras = Self::deserialize(deserializer)?;
        Ok((extras != Self::default()).then(|| Box::new(extras)))
    }
}

/// The judged result of a measurement, from best to worst. Only judging gives `Unconfirmed` and the last two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JudgedResult {
    Answered,
    Timeout,
    OutOfMemory,
    /// It claims more than its grids show, and neither the referee nor another solver could check that.
    Unconfirmed,
    Unsupported,
    Failed,
    /// Its count and the referee's cannot both be true, and no grid or proof says which is.
    Disputed,
    Wrong,
}

impl Record {
    /// A record with no solution or counter yet. The caller sets its solver and its repeat, which start as 0.
    pub(crate) fn new(stop: Stop, seconds: f64) -> Self {
        Self {
            solver: 0,
            repeat: 0,
            round: None,
            batch: None,
            stop,
            count: 0,
            seconds,
            cpu_seconds: None,
            build_seconds: None,
            own_seconds: None,
            counters: Counters::default(),
            witnesses: Witnesses::default(),
            fault: None,
            reason: None,
            stderr: None,
            out_of_memory: false,
            extras: None,
        }
    }

    /// The record of an outcome, with every grid that it kept put through the checker.
    pub(crate) fn checked(board: &Board, outcome: &Outcome) -> Self {
        let (witnesses, fault) = Witnesses::check(board, outcome.solutions());
        Self {
            count: outcome.count(),
            build_seconds: outcome.build_time().map(|time| time.as_secs_f32()),
            counters: outcome.counters().collect(),
            witnesses,
            fault,
            reason: outcome.reason().map(Box::from),
            ..Self::new(outcome.stop(), outcome.time().as_secs_f64())
        }
    }

    /// What the solver claims, in one word.
    pub(crate) fn status(&self) -> Status {
        let mut outcome = Outcome::new(self.stop);
        outcome.count = self.count;
        outcome.status()
    }

    /// Its result, so long as judging finds nothing against the answer.
    pub(crate) fn result(&self) -> JudgedResult {
        if self.out_of_memory {
            return JudgedResult::OutOfMemory;
        }
        match self.status() {
            Status::Timeout => JudgedResult::Timeout,
            Status::Unsupported => JudgedResult::Unsupported,
            Status::Failed => JudgedResult::Failed,
            _ => JudgedResult::Answered,
        }
    }

    /// Whether both come to the same verdict on a board, whichever grids they give.
    pub(crate) fn claims_the_same(&self, other: &Self) -> bool {
        (self.stop, self.count, &self.fault) == (other.stop, other.count, &other.fault)
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Keeps another answer of this solver to the same board, if it could add to the judgement.
    pub(crate) fn add_attempt(&mut self, mut attempt: Self) {
        let inner = attempt.extras.take().map_or(Vec::new(), |extras| extras.attempts);
        let is_evidence =
            attempt.fault.is_some() || attempt.status().is_answer() || attempt.result() == JudgedResult::Failed;
        let is_like = |old: &Self| old.claims_the_same(&attempt) && old.witnesses == attempt.witnesses;
        if is_evidence && !self.with_attempts().any(is_like) {
            self.extras_mut().attempts.push(attempt);
        }
        for attempt in inner {
            self.add_attempt(attempt);
        }
    }

    /// This record, and then the other attempts that it carries.
    pub(crate) fn with_attempts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.extras.iter().flat_map(|extras| &extras.attempts))
    }
}
