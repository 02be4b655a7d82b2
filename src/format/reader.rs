//! The stream of puzzles in one input.
//!
//! Lines are pushed one by one into a scanner, which queues each puzzle as soon as it is complete.
//! The commonest line, 81 digits and dots, bypasses the scanner.

use super::decode::{is_plain, may_be_rounded, plain_digits};
use super::found::Entry;
use std::io::Seek;

use super::scan::Scanner;
use super::source::{Lines, Supply};
use super::{Alphabet, Batch, Notes, Puzzle, ReadError, ReadOptions};
use crate::board::Board;

/// The puzzles of one input, in order and in constant memory.
///
/// A damaged puzzle is one `Err`, and reading goes on. A [fatal](ReadError::is_fatal) error is the
/// last item. An input without any puzzle gives one.
pub(crate) struct Reader {
    name: Option<String>,
    lines: Lines,
    supply: Supply,
    scanner: Scanner,
    finished: bool,
}

impl Reader {
    pub(super) fn new(name: Option<String>, lines: Lines, supply: Supply, options: &ReadOptions) -> Self {
        Self { name, lines, supply, scanner: Scanner::new(options.clone()), finished: false }
    }

    /// Reads the puzzles in a string.
    pub(crate) fn of_text(text: &str, options: &ReadOptions) -> Self {
        Self::new(None, Lines::of_text(text), Supply::Memory, options)
    }

    /// How much of the input has been read, from 0 to 1, if it is a file.
    pub(crate) fn share_read(&mut self) -> Option<f64> {
        let Supply::File(file, length) = &mut self.supply else { return None };
        Some(file.stream_position().ok()? as f64 / (*length).max(1) as f64)
    }

    /// Reads up to `most` entries. The batch is empty only at the end of the input.
    ///
    /// It waits for the first entry and for no other, so whoever feeds a line at a time gets a batch for each.
    pub(crate) fn read_batch(&mut self, most: usize) -> Batch {
        let mut batch = Batch { boards: Vec::with_capacity(most), entries: Vec::with_capacity(most) };
        while batch.entries.len() < most {
            if self.read_plain_lines(most - batch.entries.len(), &mut batch) > 0 {
                continue;
            } else if let Some(entry) = self.dequeue() {
                batch.entries.push(entry.map(|Puzzle { board, notes }| {
                    batch.boards.push(board);
                    notes
                }));
            } else if !self.step(batch.entries.is_empty()) {
                break;
            }
        }
        batch
    }

    /// Moves a run of plain lines straight into the batch, if nothing before them bears on their meaning.
    fn read_plain_lines(&mut self, most: usize, batch: &mut Batch) -> usize {
        let is_open = !self.finished && self.scanner.is_idle();
        let Some(rules) = self.scanner.found.plain_rules.as_ref().filter(|_| is_open) else { return 0 };
        let first = self.lines.number() + 1;
        let lines = self.lines.take_run(most, |line| is_plain(line) & !may_be_rounded(line));
        let count = lines.len();
        // Extending by a known number builds each item in place. Pushing would copy it, and take twice as long.
        batch.boards.extend(lines.map(|line| Board::nine_by_nine(rules.clone(), plain_digits(line))));
        batch.entries.extend((0..count).map(|index| Ok(Notes::new(first + index as u64, Alphabet::FromOne))));
        self.scanner.found.count_plain_lines(count, self.lines.number());
        count
    }

    fn dequeue(&mut self) -> Option<Entry> {
        let found = &mut self.scanner.found;
        // A grid waits for a solution that may follow it, except where someone may be waiting for its answer.
        let may_wait = !self.finished && !matches!(self.supply, Supply::Stream);
        if may_wait && found.queue.len() == 1 && found.last_grid.is_some() {
            return None;
        }
        let entry = found.queue.pop_front()?;
        if entry.as_ref().is_err_and(ReadError::is_fatal) {
            self.finished = true;
            self.scanner.found.queue.clear();
        }
        Some(entry.map_err(|error| error.in_input(self.name.as_deref())))
    }

    /// Scans a line or reads more. It gives `false` at the end, or where it would have to wait and may not.
    fn step(&mut self, wait: bool) -> bool {
        if self.finished {
            return false;
        }
        if let Some((number, line)) = self.lines.take() {
            self.scanner.push(number, line);
        } else if self.lines.source_has_ended() {
            self.finish();
        } else if matches!(self.supply, Supply::Stream) && !wait {
            return false;
        } else if let Err(error) = self.lines.fill() {
            let line = (self.lines.number() > 0).then(|| self.lines.number() + 1);
            let is_cut = error.kind() == std::io::ErrorKind::UnexpectedEof;
            self.scanner
                .found
                .give_up(line, if is_cut { "the gzip data breaks off here".into() } else { error.to_string() });
        }
        true
    }

    fn finish(&mut self) {
        self.finished = true;
        self.scanner.finish();
        if self.scanner.found.total == 0 {
            let cause = if self.lines.number() == 0 { "there is no puzzle: it is empty" } else { NO_PUZZLE };
            self.scanner.found.give_up(None, cause);
        }
    }
}

const NO_PUZZLE: &str =
    "there is no puzzle in it; write one as a line of 81 cells or as nine rows of nine, with `.` or `0` for a blank";

impl Iterator for Reader {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = self.read_batch(1);
        let notes = batch.entries.pop()?;
        Some(notes.map(|notes| Puzzle { board: batch.boards.swap_remove(0), notes }))
    }
}
