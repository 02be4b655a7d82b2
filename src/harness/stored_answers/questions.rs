//! The puzzles that stored answers are for: all that the inputs hold, whether or not a sample takes them.

use std::sync::Arc;

use serde_json::Value;

use super::free_text::Symbols;
use super::values::Asked;
use crate::format::Puzzle;
use crate::harness::sample::ReadPuzzle;

/// The most kinds of board on which a value is tried, to see whether its column holds grids.
const MOST_KINDS: usize = 16;

pub(super) struct Question {
    pub puzzle: Puzzle,
    source: Arc<str>,
    /// Its number in its source, from 1.
    number: usize,
    /// Whether the run takes it.
    pub is_asked: bool,
}

impl Question {
    pub(super) fn asked(&self) -> Asked<'_> {
        let Puzzle { board, notes } = &self.puzzle;
        Asked { board, symbols: Symbols { size: board.size(), alphabet: notes.alphabet } }
    }

    /// Where a person finds it, such as `puzzle 6 at test.csv:7`. The puzzles of a list or an array share a line.
    pub(super) fn place(&self) -> String {
        format!("puzzle {} at {}:{}", self.number, self.source, self.puzzle.notes.line)
    }
}

#[derive(Default)]
pub(in crate::harness) struct Questions {
    pub(super) all: Vec<Question>,
    /// For each puzzle of the plan, its question. The isomorphs of one puzzle share theirs.
    pub(super) of_planned: Vec<usize>,
    /// The first question of each size and alphabet.
    kinds: Vec<usize>,
}

impl Questions {
    /// Adds the next puzzle of the inputs.
    pub(in crate::harness) fn add(&mut self, ReadPuzzle { board, index, notes }: &ReadPuzzle, source: &Arc<str>) {
        let puzzle = match notes {
            Some(notes) => Puzzle { board: board.clone(), notes: notes.clone() },
            None => Puzzle::bare(board.clone(), *index as u64 + 1),
        };
        let question = Question { puzzle, source: Arc::clone(source), number: index + 1, is_asked: false };
        if self.kinds.len() < MOST_KINDS && self.kinds().all(|kind| kind.symbols != question.asked().symbols) {
            self.kinds.push(self.all.len());
        }
        self.all.push(question);
    }

    pub(in crate::harness) fn len(&self) -> usize {
        self.all.len()
    }

    /// Notes that the plan's next `copies` puzzles stand for this question.
    pub(in crate::harness) fn ask(&mut self, index: usize, copies: usize) {
        self.all[index].is_asked = true;
        self.of_planned.extend(std::iter::repeat_n(index, copies));
    }

    /// One question of each size and alphabet.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Asked<'_>> {
        self.kinds.iter().map(|&index| self.all[index].asked())
    }

    /// Whether a value holds a grid without a blank, for a board of any of the sizes.
    pub(super) fn may_be_answered_by(&self, value: &Value) -> bool {
        self.kinds().any(|kind| kind.samples_in(value).iter().flatten().any(|grid| !grid.contains(&0)))
    }
}
