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

/// Room is reserved for at most this many records on a puzzle, since the header may promise any number.
const MOST_RESERVED: usize = 16;

/// The measurements of one plan, each held once.
#[derive(Debug, Clone)]
pub(crate) struct Results {
    pub(in crate::results) header: Header,
    /// Every machine that took part, in the order met.
    pub(in crate::results) machines: Vec<Machine>,
    /// Whether the last of `machines` has measured nothing yet. If another header comes first, that machine is dropped,
    /// so one that only submits jobs, such as a cluster's login node, is not listed.
    last_machine_is_provisional: bool,
    /// One of the shards that were read, which tells how the run was split.
    pub(in crate::results) split: Option<Shard>,
    /// The measured puzzles, keyed by their numbers.
    pub(in crate::results) puzzles: BTreeMap<usize, Box<MeasuredPuzzle>>,
    /// The figures of each solver's process, in the order of the header's solvers.
    pub(in crate::results) processes: Vec<ProcessFigures>,
    /// The notes, in the order in which they were made. Judging adds those that follow from the records.
    pub(in crate::results) notes: Vec<Note>,
    /// One copy of each counter's name, which all the records share.
    counter_names: HashSet<Arc<str>>,
}

/// What the records say of a solver's process.
#[derive(Debug, Clone, Default)]
pub(in crate::results) struct ProcessFigures {
    pub peak_memory_bytes: Option<u64>,
    pub startup_seconds: Vec<f64>,
    pub pipe_seconds: Vec<f64>,
    pub block_pipe_seconds: Vec<f64>,
}

impl Results {
    /// No measurements yet. If the header names a shard, only that shard's are expected.
    pub(crate) fn new(header: Header) -> Self {
        Self {
            machines: vec![header.machine.clone()],
            last_machine_is_provisional: true,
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

    /// Takes in a further header of the same plan, which applies to the records that follow it. If a program's digest
    /// or version has changed, it adds a note.
    pub(crate) fn add_header(&mut self, header: &Header) {
        if self.last_machine_is_provisional {
            self.machines.pop();
        }
        self.last_machine_is_provisional = !self.machines.contains(&header.machine);
        if self.last_machine_is_provisional {
            self.machines.push(header.machine.clone());
        }

        let differ = |known: &Option<String>, incoming: &Option<String>| {
            known.is_some() && incoming.is_some() && known != incoming
        };
        for (index, incoming) in header.solvers.iter().enumerate() {
            let known = &mut self.header.solvers[index];
            // An earlier count must not stand for a program that has changed since.
            let earlier = known.instructions.take().filter(|_| !differ(&known.digest, &incoming.digest));
            known.instructions = incoming.instructions.clone().or(earlier);
            // The first release stored no digest.
            known.digest = known.digest.take().or_else(|| incoming.digest.clone());
            if differ(&known.digest, &incoming.digest) || differ(&known.version, &incoming.version) {
                let text = "has changed since part of these results was measured; \
                    to measure it afresh, write to a new results file";
                self.note(Note::new(&incoming.name, NoteKind::ProgramChanged, text));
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

    /// The referee's report on a puzzle, if it has examined that puzzle.
    pub(crate) fn referee_report(&self, puzzle: usize) -> Option<&RefereeReport> {
        self.puzzles.get(&puzzle)?.referee()
    }

    /// Whether this measurement is already made.
    pub(crate) fn has(&self, puzzle: usize, solver: usize, repeat: u32) -> bool {
        self.puzzles.get(&puzzle).is_some_and(|measured| measured.position(solver, repeat).is_ok())
    }

    /// Whether the results already have this measurement, or this answer to a puzzle that was asked again.
    pub(crate) fn holds(&self, puzzle: usize, record: &Record) -> bool {
        if !record.extras.as_ref().is_some_and(|extras| extras.is_asked_again) {
            return self.has(puzzle, record.solver, record.repeat);
        }
        let mut attempts = self.puzzles.get(&puzzle).into_iter().flat_map(|measured| measured.attempts());
        attempts.any(|attempt| attempt.solver == record.solver && attempt.claims_the_same(record))
    }

    /// A solver's first record on each puzzle that it has met, with the puzzle's number.
    pub(crate) fn first_records_of(&self, solver: usize) -> impl Iterator<Item = (usize, &Record)> {
        self.puzzles.values().filter_map(move |measured| Some((measured.number, measured.repeats(solver).first()?)))
    }

    /// How many measurements are still to make: in `shard`, or else in the whole plan.
    pub(crate) fn missing_in(&self, shard: Option<Shard>) -> usize {
        let puzzles = shard.map_or(self.header.puzzles(), |shard| shard.share_of(self.header.puzzles()));
        let in_shard = self.puzzles.values().filter(|measured| shard.is_none_or(|shard| shard.holds(measured.number)));
        let made: usize = in_shard
            .flat_map(|measured| &measured.records)
            .filter(|record| record.repeat < self.header.repeats)
            .count();
        puzzles.saturating_mul(self.records_per_puzzle()) - made
    }

    /// How many passes over the puzzles have been begun, a gate's extra ones among them.
    pub(crate) fn passes(&self) -> u32 {
        self.records().map(|record| record.repeat + 1).max().unwrap_or(0)
    }

    /// The first number that no stored round has.
    pub(crate) fn next_round(&self) -> u32 {
        self.records().filter_map(|record| record.round).max().map_or(0, |round| round.wrapping_add(1))
    }

    /// The sum of all the times.
    pub(crate) fn measured_seconds(&self) -> f64 {
        self.records().map(|record| record.seconds).sum()
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.puzzles.values().flat_map(|measured| &measured.records)
    }

    fn records_per_puzzle(&self) -> usize {
        self.header.solvers.len().saturating_mul(self.header.repeats as usize)
    }

    /// Adds a measurement, which must lie within the header's plan.
    pub(crate) fn add(&mut self, puzzle: &StoredPuzzle, mut record: Record) {
        self.last_machine_is_provisional = false;
        let extras = record.extras.take().map_or_else(Extras::default, |extras| *extras);
        let process = &mut self.processes[record.solver];
        process.peak_memory_bytes = process.peak_memory_bytes.max(extras.peak_memory_bytes);
        process.startup_seconds.extend(extras.startup_seconds);
        process.pipe_seconds.extend(extras.pipe_seconds);
        process.block_pipe_seconds.extend(extras.block_pipe_seconds);
        for note in extras.notes {
            self.note(note);
        }

        if extras.phases.is_some() || extras.encoding_seconds.is_some() {
            record.extras_mut().phases = extras.phases;
            record.extras_mut().encoding_seconds = extras.encoding_seconds;
        }
        record.counters.intern(&mut self.counter_names);
        let capacity = self.records_per_puzzle().min(MOST_RESERVED);
        let measured =
            self.puzzles.entry(puzzle.number).or_insert_with(|| Box::new(MeasuredPuzzle::new(puzzle, capacity)));
        let first_repeat_with_board = self.header.first_with_boards_of(record.repeat);
        measured.add_details(puzzle, first_repeat_with_board);
        for attempt in extras.attempts {
            measured.add_attempt(Record { solver: record.solver, repeat: record.repeat, ..attempt });
        }
        if extras.is_asked_again { measured.add_attempt(record) } else { measured.add(record) }
    }
}
