//! A run's measurements in memory, by puzzle, packed so that millions fit.

use std::collections::{BTreeMap, HashMap};

use smallvec::SmallVec;

use super::{Fingerprint, Header, Machine, Puzzle, Record, Referee, Shard, Stated, Witnesses};
use crate::solver::{Status, Stop};

/// The measurements of one plan, each held once.
#[derive(Debug, Clone)]
pub(crate) struct Results {
    pub(super) header: Header,
    /// Every machine that took part, in the order met.
    pub(super) machines: Vec<Machine>,
    /// Whether the last of them has measured nothing, like a cluster's login node. The next one met replaces it.
    last_is_idle: bool,
    /// One of the shards that were read, which tells how the run was split.
    pub(super) split: Option<Shard>,
    pub(super) trials: BTreeMap<usize, Box<Trial>>,
    /// By solver.
    pub(super) processes: Vec<Process>,
    /// Measurements name a counter by its number here.
    pub(super) counters: HashMap<String, u32>,
}

/// A [`Puzzle`] and all that was measured on it.
#[derive(Debug, Clone)]
pub(crate) struct Trial {
    pub(super) number: usize,
    pub(super) base: usize,
    pub place: Box<str>,
    pub size: usize,
    pub givens: usize,
    /// Empty if the line that held it is lost.
    pub text: Box<str>,
    /// In order of solver, then repeat.
    pub(super) measurements: Vec<Measurement>,
    /// The distinct valid grids that solvers showed, each with the first solver to show it.
    pub(super) grids: SmallVec<[(Fingerprint, u32); 1]>,
    rare: Option<Box<Rare>>,
}

#[derive(Debug, Clone, Default)]
struct Rare {
    stated: Option<Stated>,
    referee: Option<Referee>,
    doubles: Vec<Measurement>,
}

/// A [`Record`] without its rare and bulky parts.
#[derive(Debug, Clone)]
pub(super) struct Measurement {
    pub solver: u32,
    pub repeat: u32,
    /// 0 in latency.
    pub batch: u32,
    pub stop: Stop,
    pub status: Status,
    pub out_of_memory: bool,
    pub count: u64,
    pub valid: u64,
    pub seconds: f64,
    pub build_seconds: Option<f32>,
    pub own_seconds: Option<f32>,
    pub counters: Box<[(u32, u64)]>,
    pub trouble: Option<Box<Trouble>>,
}

#[derive(Debug, Clone)]
pub(super) struct Trouble {
    pub fault: Option<String>,
    pub reason: Option<String>,
    pub stderr: Option<String>,
}

/// What the records say of a solver's process.
#[derive(Debug, Clone, Default)]
pub(super) struct Process {
    pub peak_memory_bytes: Option<u64>,
    pub startup_seconds: Vec<f64>,
    pub pipe_seconds: Vec<f64>,
}

impl Results {
    /// No measurements yet. If the header names a shard, only that shard's are expected.
    pub(crate) fn new(header: Header) -> Self {
        Self {
            machines: vec![header.machine.clone()],
            last_is_idle: true,
            split: header.shard,
            trials: BTreeMap::new(),
            processes: vec![Process::default(); header.solvers.len()],
            counters: HashMap::new(),
            header,
        }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(super) fn meet(&mut self, machine: &Machine) {
        if self.last_is_idle {
            self.machines.pop();
        }
        self.last_is_idle = !self.machines.contains(machine);
        if self.last_is_idle {
            self.machines.push(machine.clone());
        }
    }

    /// Whether this measurement is already made.
    pub(crate) fn has(&self, puzzle: usize, solver: usize, repeat: u32) -> bool {
        self.trials.get(&puzzle).is_some_and(|trial| trial.position(solver as u32, repeat).is_ok())
    }

    /// How many measurements are still to make: in `shard`, or else in the whole plan.
    pub(crate) fn missing_in(&self, shard: Option<Shard>) -> usize {
        let puzzles = shard.map_or(self.header.puzzles(), |shard| shard.share_of(self.header.puzzles()));
        let trials = self.trials.values().filter(|trial| shard.is_none_or(|shard| shard.holds(trial.number)));
        let made: usize = trials.map(|trial| trial.measurements.len()).sum();
        puzzles.saturating_mul(self.header.solvers.len()).saturating_mul(self.header.repeats as usize) - made
    }

    /// Adds a measurement, which must lie within the header's plan.
    pub(crate) fn add(&mut self, puzzle: &Puzzle, record: Record) {
        self.last_is_idle = false;
        let process = &mut self.processes[record.solver];
        process.peak_memory_bytes = process.peak_memory_bytes.max(record.peak_memory_bytes);
        process.startup_seconds.extend(record.startup_seconds);
        process.pipe_seconds.extend(record.pipe_seconds);

        let room = self.header.solvers.len().saturating_mul(self.header.repeats as usize).min(16);
        let trial = self.trials.entry(puzzle.number).or_insert_with(|| Box::new(Trial::new(puzzle, room)));
        trial.learn(puzzle);
        trial.witness(&record);
        let measurement = Measurement::pack(record, &mut self.counters);
        match trial.position(measurement.solver, measurement.repeat) {
            Ok(_) => trial.rare.get_or_insert_default().doubles.push(measurement),
            Err(position) => trial.measurements.insert(position, measurement),
        }
    }
}

impl Trial {
    fn new(puzzle: &Puzzle, room: usize) -> Self {
        let &Puzzle { number, base, size, givens, .. } = puzzle;
        let (place, text) = (puzzle.place.as_str().into(), Box::default());
        let (measurements, grids) = (Vec::with_capacity(room), SmallVec::new());
        Self { number, base, place, size, givens, text, measurements, grids, rare: None }
    }

    pub(super) fn stated(&self) -> Option<&Stated> {
        self.rare.as_ref()?.stated.as_ref()
    }

    pub(super) fn referee(&self) -> Option<&Referee> {
        self.rare.as_ref()?.referee.as_ref()
    }

    /// Second copies of a measurement. Their answers are judged; their times are not counted.
    pub(super) fn doubles(&self) -> &[Measurement] {
        self.rare.as_ref().map_or(&[], |rare| &rare.doubles)
    }

    /// One solver's measurements.
    pub(super) fn repeats(&self, solver: usize) -> &[Measurement] {
        let start = |solver: usize| self.measurements.partition_point(|made| (made.solver as usize) < solver);
        &self.measurements[start(solver)..start(solver + 1)]
    }

    fn position(&self, solver: u32, repeat: u32) -> Result<usize, usize> {
        self.measurements.binary_search_by_key(&(solver, repeat), |made| (made.solver, made.repeat))
    }

    /// Takes in what only some of a puzzle's records carry.
    fn learn(&mut self, puzzle: &Puzzle) {
        if self.text.is_empty() {
            self.text = puzzle.text.as_str().into();
        }
        if puzzle.stated.is_some() && self.stated().is_none() {
            self.rare.get_or_insert_default().stated.clone_from(&puzzle.stated);
        }
        if puzzle.referee.is_some() && self.referee().is_none() {
            self.rare.get_or_insert_default().referee.clone_from(&puzzle.referee);
        }
    }

    fn witness(&mut self, record: &Record) {
        for &print in &record.witnesses.grids {
            if self.grids.len() < 4 * Witnesses::KEPT && self.grids.iter().all(|&(known, _)| known != print) {
                self.grids.push((print, record.solver as u32));
            }
        }
    }
}

impl Measurement {
    pub(super) fn counter(&self, number: u32) -> Option<u64> {
        self.counters.iter().find(|&&(other, _)| other == number).map(|&(_, value)| value)
    }

    /// Why it refused or failed.
    pub(super) fn reason(&self) -> Option<&str> {
        self.trouble.as_ref()?.reason.as_deref()
    }

    fn pack(record: Record, numbers: &mut HashMap<String, u32>) -> Self {
        let status = record.status();
        let Record { fault, reason, stderr, .. } = record;
        let number = |(name, value)| {
            let next = numbers.len() as u32;
            (*numbers.entry(name).or_insert(next), value)
        };
        Self {
            solver: record.solver as u32,
            repeat: record.repeat,
            batch: record.batch.unwrap_or(0) as u32,
            stop: record.stop,
            status,
            out_of_memory: record.out_of_memory,
            count: record.count,
            valid: record.witnesses.valid,
            seconds: record.seconds,
            build_seconds: record.build_seconds.map(|seconds| seconds as f32),
            own_seconds: record.own_seconds.map(|seconds| seconds as f32),
            counters: record.counters.into_iter().map(number).collect(),
            trouble: (fault.is_some() || reason.is_some() || stderr.is_some())
                .then(|| Box::new(Trouble { fault, reason, stderr })),
        }
    }
}
