//! One measurement, and what is known of its puzzle. Agreement is judged from these alone.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::Board;
use crate::solver::{Outcome, Status, Stop};

/// What a report needs to know of a puzzle, so that it never opens the puzzle's file.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Puzzle {
    /// Its number in the whole plan, from 0: see [`Header::sets`](super::Header::sets).
    pub number: usize,
    /// Isomorphs of one puzzle share this number, and no other puzzle in the plan has it.
    pub base: usize,
    /// Where a person finds it, such as `top1465.txt:7`.
    pub place: String,
    /// The number of rows.
    pub size: usize,
    /// The number of givens.
    pub givens: usize,
    /// The board as the solvers saw it, on one line that `compare` takes as an argument.
    pub text: String,
    pub stated: Option<Stated>,
    /// This may be filled in late, so long as one of the puzzle's records is added after that.
    pub referee: Option<Referee>,
}

/// What the puzzle's file says about the answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stated {
    /// The exact number of solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Its solution, if that passes the checker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Fingerprint>,
    /// What the checker says of its solution, if that fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

impl Stated {
    /// Checks what a file states. The solution must be turned like the board, if that is an isomorph.
    pub(crate) fn checked(board: &Board, solution: Option<&[u8]>, count: Option<u64>) -> Option<Self> {
        let fault = solution.and_then(|grid| board.check(grid).err()).map(|fault| fault.to_string());
        let grid = solution.filter(|_| fault.is_none()).map(Fingerprint::of);
        (solution.is_some() || count.is_some()).then_some(Self { count, grid, fault })
    }
}

/// An untimed search for witnesses. Its grids can refute a solver; its count is one more claim.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Referee {
    pub stop: Stop,
    pub count: u64,
    #[serde(flatten)]
    pub witnesses: Witnesses,
}

/// One solver's answer to one puzzle, once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Its index in [`Header::solvers`](super::Header::solvers).
    pub solver: usize,
    /// From 0.
    pub repeat: u32,
    /// In throughput, the number of the first of the puzzles that were handed out together with this one.
    pub batch: Option<usize>,
    /// A worker killed at the time limit is `Time`; a crash, rubbish or a passed memory limit is `Failed`.
    pub stop: Stop,
    /// How many solutions it claims, also before a time-out.
    pub count: u64,
    /// The time that we measured, building included.
    pub seconds: f64,
    pub build_seconds: Option<f64>,
    /// The time that an outside solver gave for itself. It is shown, labelled, and never ranked.
    pub own_seconds: Option<f64>,
    pub counters: BTreeMap<String, u64>,
    pub witnesses: Witnesses,
    /// Why its answer is wrong whatever others say, such as `it changed the given at r2c4 from 6 to 1`.
    pub fault: Option<String>,
    /// Why it refused or failed, such as `it does not handle cages`.
    pub reason: Option<String>,
    /// The end of its standard error, after a failure.
    pub stderr: Option<String>,
    /// It passed the memory limit. Like a time-out, that is data and no finding.
    pub out_of_memory: bool,
    /// The most memory that its process has held so far. Any of a solver's records may carry it; the largest counts.
    pub peak_memory_bytes: Option<u64>,
    /// How long its process took to start, on any one record after each start.
    pub startup_seconds: Option<f64>,
    /// The cost of a round trip through the pipe, which `seconds` includes, on any one record after each start.
    pub pipe_seconds: Option<f64>,
}

impl Record {
    /// A record with no solution, counter or note yet.
    pub(crate) fn new(solver: usize, repeat: u32, stop: Stop, seconds: f64) -> Self {
        Self {
            solver,
            repeat,
            batch: None,
            stop,
            count: 0,
            seconds,
            build_seconds: None,
            own_seconds: None,
            counters: BTreeMap::new(),
            witnesses: Witnesses::default(),
            fault: None,
            reason: None,
            stderr: None,
            out_of_memory: false,
            peak_memory_bytes: None,
            startup_seconds: None,
            pipe_seconds: None,
        }
    }

    /// The record of an outcome, with every grid that it kept put through the checker.
    pub(crate) fn checked(solver: usize, repeat: u32, board: &Board, outcome: &Outcome) -> Self {
        let (witnesses, fault) = Witnesses::check(board, outcome.solutions());
        Self {
            count: outcome.count(),
            build_seconds: outcome.build_time().map(|time| time.as_secs_f64()),
            counters: outcome.counters().map(|(name, value)| (name.to_owned(), value)).collect(),
            witnesses,
            fault,
            reason: outcome.reason().map(str::to_owned),
            ..Self::new(solver, repeat, outcome.stop(), outcome.time().as_secs_f64())
        }
    }

    pub(crate) fn status(&self) -> Status {
        let mut outcome = Outcome::new(self.stop);
        outcome.count = self.count;
        outcome.status()
    }
}

/// Grids that passed the checker: the proof that a puzzle has at least so many solutions.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Witnesses {
    /// How many distinct valid grids were seen.
    pub valid: u64,
    /// The first [`KEPT`](Self::KEPT) of them, so that grids from different solvers can be told apart.
    pub grids: Vec<Fingerprint>,
}

impl Witnesses {
    pub(crate) const KEPT: usize = 4;

    /// Checks a solver's grids. The fault is that of the first grid that is invalid or given twice.
    pub(crate) fn check<'a>(board: &Board, grids: impl IntoIterator<Item = &'a [u8]>) -> (Self, Option<String>) {
        let (mut witnesses, mut later, mut fault) = (Self::default(), HashSet::new(), None);
        for grid in grids {
            let print = Fingerprint::of(grid);
            let is_kept = witnesses.grids.len() < Self::KEPT;
            if let Err(found) = board.check(grid) {
                fault.get_or_insert_with(|| found.to_string());
            } else if witnesses.grids.contains(&print) || !is_kept && !later.insert(grid) {
                fault.get_or_insert_with(|| "it counted the same solution twice".to_owned());
            } else {
                witnesses.valid += 1;
                witnesses.grids.extend(is_kept.then_some(print));
            }
        }
        (witnesses, fault)
    }
}

/// A grid's 64-bit FNV-1a hash, stored as 16 hexadecimal digits. Different prints prove different grids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(grid: &[u8]) -> Self {
        Self(
            grid.iter()
                .fold(0xcbf2_9ce4_8422_2325, |hash, &digit| (hash ^ u64::from(digit)).wrapping_mul(0x100_0000_01b3)),
        )
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map(Self).map_err(de::Error::custom)
    }
}
