//! One puzzle in memory, with the records of every solver on it.

use std::collections::BTreeMap;

use super::record::Record;
use super::stored_puzzle::{ExtraFields, RefereeReport, StatedAnswer, StoredPuzzle};

#[derive(Debug, Clone)]
pub(crate) struct MeasuredPuzzle {
    pub number: usize,
    pub base: usize,
    pub place: Box<str>,
    pub size: usize,
    pub givens: usize,
    /// The board of the first repeat. It is empty if the line that held it is lost.
    pub text: Box<str>,
    /// In order of solver, then repeat.
    pub records: Vec<Record>,
    rare: Option<Box<RareDetails>>,
}

/// The details that most puzzles do not have. They are boxed, so that a puzzle without them stays small.
#[derive(Debug, Clone, Default)]
struct RareDetails {
    fields: ExtraFields,
    stated: Option<StatedAnswer>,
    referee: Option<RefereeReport>,
    /// The boards of later repeats, where each has its own.
    later_texts: BTreeMap<u32, Box<str>>,
    doubles: Vec<Record>,
    attempts: Vec<Record>,
}

impl MeasuredPuzzle {
    /// No records yet, and room for `capacity` of them.
    pub(super) fn new(puzzle: &StoredPuzzle, capacity: usize) -> Self {
        let &StoredPuzzle { number, base, size, givens, .. } = puzzle;
        let place = puzzle.place.as_str().into();
        let records = Vec::with_capacity(capacity);
        Self { number, base, place, size, givens, text: Box::default(), records, rare: None }
    }

    /// What else the puzzle's file says of it, if anything.
    pub(crate) fn fields(&self) -> Option<&ExtraFields> {
        Some(&self.rare.as_ref()?.fields).filter(|fields| !fields.is_empty())
    }

    pub(crate) fn stated(&self) -> Option<&StatedAnswer> {
        self.rare.as_ref()?.stated.as_ref()
    }

    pub(crate) fn referee(&self) -> Option<&RefereeReport> {
        self.rare.as_ref()?.referee.as_ref()
    }

    /// The board that was first shown in this repeat, if the results hold it.
    pub(crate) fn text_of(&self, repeat: u32) -> Option<&str> {
        let text = if repeat == 0 { &self.text } else { self.rare.as_ref()?.later_texts.get(&repeat)? };
        Some(&**text).filter(|text| !text.is_empty())
    }

    /// Second copies of a measurement. Their answers are judged; their times are not counted.
    pub(crate) fn doubles(&self) -> &[Record] {
        self.rare.as_ref().map_or(&[], |rare| &rare.doubles)
    }

    /// The answers whose times do not count: from probing, broken batches, killed runs and spot checks.
    pub(crate) fn attempts(&self) -> &[Record] {
        self.rare.as_ref().map_or(&[], |rare| &rare.attempts)
    }

    /// Every answer that was seen, timed or not.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.iter().chain(self.doubles()).chain(self.attempts())
    }

    /// One solver's measurements.
    pub(crate) fn repeats(&self, solver: usize) -> &[Record] {
        let start = |solver: usize| self.records.partition_point(|record| record.solver < solver);
        &self.records[start(solver)..start(solver + 1)]
    }

    pub(super) fn position(&self, solver: usize, repeat: u32) -> Result<usize, usize> {
        self.records.binary_search_by_key(&(solver, repeat), |record| (record.solver, record.repeat))
    }

    /// Takes in the details that only some of a puzzle's lines carry. `repeat` is the first to show this board.
    pub(super) fn add_details(&mut self, puzzle: &StoredPuzzle, repeat: u32) {
        if !puzzle.text.is_empty() && self.text_of(repeat).is_none() {
            let text = puzzle.text.as_str().into();
            if repeat == 0 {
                self.text = text;
            } else {
                self.rare_mut().later_texts.insert(repeat, text);
            }
        }
        if !puzzle.fields.is_empty() && self.fields().is_none() {
            self.rare_mut().fields.clone_from(&puzzle.fields);
        }
        if puzzle.stated.is_some() && self.stated().is_none() {
            self.rare_mut().stated.clone_from(&puzzle.stated);
        }
        if let Some(new) = &puzzle.referee
            && self.referee().is_none_or(|old| new.proved && !old.proved)
        {
            self.rare_mut().referee = Some(new.clone());
        }
    }

    pub(super) fn add_attempt(&mut self, attempt: Record) {
        self.rare_mut().attempts.push(attempt);
    }

    pub(super) fn add(&mut self, record: Record) {
        match self.position(record.solver, record.repeat) {
            Ok(_) => self.rare_mut().doubles.push(record),
            Err(position) => self.records.insert(position, record),
        }
    }

    fn rare_mut(&mut self) -> &mut RareDetails {
        self.rare.get_or_insert_default()
    }
}
