//! A run's results in memory: its records by puzzle, its notes, and the machines that took part.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::header::Header;
use super::machine::Machine;
use super::measured_puzzle::MeasuredPuzzle;
use super::note::{Note, NoteKind};
use super::record::{Extras, Record};
use super::shard::Shard;
use super::stored_puzzle::{RefereeReport, StoredPuzzle};

/// Room is reserved for at most so many records on a puzzle, since the header may promise any number.
const MOST_RESERVED: usize = 16;

/// The measurements of one plan, each held once.
#[derive(Debug, Clone)]
pub(crate) struct Results {
    pub(in crate::results) header: Header,
    /// Every machine that took part, in the order met.
    pub(in crate::results) machines: Vec<Machine>,
    /// Whether the last of them has measured nothing, like a cluster's login node. The next one met replaces it.
    last_is_idle: bool,
    /// One of the shards that were read, which tells how the run was split.
    pub(in crate::results) split: Option<Shard>,
    /// By the puzzle's number.
    pub(in crate::results) puzzles: BTreeMap<usize, Box<MeasuredPuzzle>>,
    /// By solver.
    pub(in crate::results) processes: Vec<ProcessFigures>,
    /// In the order made. Judging adds those that follow from the records.
    pub(in crate::results) notes: Vec<Note>,
    counter_names: HashSet<Arc<str>>,
}

/// What the records say of a solver's process.
#[derive(Debug, Clone, Default)]
pub(in crate::results) struct ProcessFigures {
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
            puzzles: BTreeMap::new(),
            processes: vec![ProcessFigures::default(); header.solvers.len()],
            notes: Vec::new(),
            counter_names: HashSet::new(),
            header,
        }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// Takes in another header of the same plan, under which the next records were made. It notes a changed program.
    pub(super) fn add_header(&mut self, header: &Header) {
        if self.last_is_idle {
            self.machines.pop();
        }
        self.last_is_idle = !self.machines.contains(&header.machine);
        if self.last_is_idle {
            self.machines.push(header.machine.clone());
        }

        let differ =
            |ours: &Option<String>, theirs: &Option<String>| ours.is_some() && theirs.is_some() && ours != theirs;
        for (index, theirs) in header.solvers.iter().enumerate() {
            let ours = &mut self.header.solvers[index];
            // The first release stored no digest.
            ours.digest = ours.digest.take().or_else(|| theirs.digest.clone());
            if differ(&ours.digest, &theirs.digest) || differ(&ours.version, &theirs.version) {
                let text = "has changed since part of these results was measured; \
                    to measure it afresh, write to a new results file";
                self.note(Note::new(&theirs.name, NoteKind::ProgramChanged, text));
            }
        }
    }

    /// Keeps a note unless there is one like it, and says whether it did.
    pub(crate) fn note(&mut self, note: Note) -> bool {
        let is_new = !self.notes.iter().any(|old| old.is_like(&note));
        if is_new {
            self.notes.push(note);
        }
        is_new
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether nothing is measured yet.
    pub(crate) fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    pub(crate) fn referee_on(&self, puzzle: usize) -> Option<&RefereeReport> {
        self.puzzles.get(&puzzle)?.referee()
    }

    /// Whether this measurement is already made.
    pub(crate) fn has(&self, puzzle: usize, solver: usize, repeat: u32) -> bool {
        self.puzzles.get(&puzzle).is_some_and(|measured| measured.position(solver, repeat).is_ok())
    }

    /// How many measurements are still to make: in `shard`, or else in the whole plan.
    pub(crate) fn missing_in(&self, shard: Option<Shard>) -> usize {
        let puzzles = shard.map_or(self.header.puzzles(), |shard| shard.share_of(self.header.puzzles()));
        let in_shard = self.puzzles.values().filter(|measured| shard.is_none_or(|shard| shard.holds(measured.number)));
        let made: usize = in_shard.map(|measured| measured.records.len()).sum();
        puzzles.saturating_mul(self.records_per_puzzle()) - made
    }

    fn records_per_puzzle(&self) -> usize {
        self.header.solvers.len().saturating_mul(self.header.repeats as usize)
    }

    /// Adds a measurement, which must lie within the header's plan.
    pub(crate) fn add(&mut self, puzzle: &StoredPuzzle, mut record: Record) {
        self.last_is_idle = false;
        let extras = record.extras.take().map_or_else(Extras::default, |extras| *extras);
        let process = &mut self.processes[record.solver];
        process.peak_memory_bytes = process.peak_memory_bytes.max(extras.peak_memory_bytes);
        process.startup_seconds.extend(extras.startup_seconds);
        process.pipe_seconds.extend(extras.pipe_seconds);
        for note in extras.notes {
            self.note(note);
        }

        if extras.phases.is_some() {
            record.extras_mut().phases = extras.phases;
        }
        record.counters.intern(&mut self.counter_names);
        let capacity = self.records_per_puzzle().min(MOST_RESERVED);
        let measured =
            self.puzzles.entry(puzzle.number).or_insert_with(|| Box::new(MeasuredPuzzle::new(puzzle, capacity)));
        measured.describe(puzzle, self.header.first_with_boards_of(record.repeat));
        measured.add(record, extras.attempts);
    }
}
