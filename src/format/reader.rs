//! The stream of puzzles in one input.
//!
//! Lines are pushed one by one into the recogniser, which queues each puzzle as soon as it is complete. The commonest
//! text, plain lines and plain grids, is taken straight from the buffer.

use std::io::{ErrorKind, Seek};
use std::ops::Range;

use super::cells::{plain_grid, plain_line};
use super::collector::ReadResult;
use super::forms::npy::NpyArray;
use super::lines::{Lines, SourceKind, SourceRead};
use super::recognise::Recogniser;
use super::records::find_puzzles;
use super::tree::DocumentPart;
use super::{Alphabet, BareBatch, Batch, Notes, Puzzle, ReadError, ReadOptions};
use crate::board::{Board, Rules, Shape};

/// The most bytes that may be read without finding a readable puzzle. It limits the length of a line or a document, and
/// the time spent on an input that is not a puzzle file.
const MOST_BYTES_WITHOUT_PUZZLE: usize = 64 << 20;

const NO_PUZZLE: &str =
    "there is no puzzle in it; write one as a line of 81 cells or as nine rows of nine, with `.` or `0` for a blank";

/// The puzzles of one input, in order and in constant memory.
///
/// A damaged puzzle is one `Err`, and reading goes on. A [fatal](ReadError::is_fatal) error is the
/// last item. An input without any puzzle gives one.
pub(crate) struct Reader {
    name: Option<String>,
    lines: Lines,
    /// What is read in place of lines, if the input is a `.npy` file.
    array: Option<NpyArray>,
    source_kind: SourceKind,
    recogniser: Recogniser,
    /// How many puzzles were readable at the last read from the source, and the bytes read since that changed.
    progress: (u64, usize),
    finished: bool,
    has_warned: bool,
}

impl Reader {
    pub(super) fn new(name: Option<String>, lines: Lines, source_kind: SourceKind, options: &ReadOptions) -> Self {
        let recogniser = Recogniser::new(options.clone());
        Self { name, lines, array: None, source_kind, recogniser, progress: (0, 0), finished: false, has_warned: false }
    }

    /// Reads the puzzles in a string.
    pub(crate) fn of_text(text: &str, options: &ReadOptions) -> Self {
        Self::new(None, Lines::of_text(text), SourceKind::Memory, options)
    }

    /// How much of the input has been read, from 0 to 1, if it is a file.
    pub(crate) fn share_read(&mut self) -> Option<f64> {
        let SourceKind::File(file, length) = &mut self.source_kind else { return None };
        Some(file.stream_position().ok()? as f64 / (*length).max(1) as f64)
    }

    /// What has been passed over so far, in sentences. A reader with a name also sends them to the sink that
    /// `send_warnings_to` has set.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.recogniser.collector.warnings.sentences()
    }

    /// Reads up to `most` entries. The batch is empty only at the end of the input.
    ///
    /// It waits for the first entry and for no other, so whoever feeds a line at a time gets a batch for each.
    pub(crate) fn read_batch(&mut self, most: usize) -> Batch {
        let mut batch = Batch { boards: Vec::with_capacity(most), entries: Vec::with_capacity(most) };
        self.extend_batch(&mut batch, most);
        batch
    }

    /// Reads as [`read_batch`](Self::read_batch) does, but gives the leading classic 9x9 puzzles as bare givens.
    pub(crate) fn read_bare_first(&mut self, most: usize) -> (BareBatch, Batch) {
        let mut bare = BareBatch { givens: Vec::with_capacity(most), lines: Vec::with_capacity(most) };
        let mut rest = Batch::default();
        let lines_are_classic = self.recogniser.collector.plain_rules.as_ref() == Some(&Rules::classic(Shape::CLASSIC));
        while bare.givens.len() < most && rest.entries.is_empty() {
            let room = most - bare.givens.len();
            if let Some(entry) = self.dequeue() {
                match entry {
                    Ok(Puzzle { board, notes }) if board.is_plain() && notes.alphabet == Alphabet::FromOne => {
                        bare.givens.push(board.givens().try_into().expect("a plain board has 81 cells"));
                        bare.lines.push(notes.line);
                    }
                    other => {
                        rest.push(other);
                        self.extend_batch(&mut rest, room);
                    }
                }
            } else if lines_are_classic && let Some((numbers, givens)) = self.take_plain_lines(room) {
                bare.givens.extend(givens);
                bare.lines.extend(numbers);
            } else if !self.step(bare.givens.is_empty()) {
                break;
            }
        }
        (bare, rest)
    }

    fn extend_batch(&mut self, batch: &mut Batch, most: usize) {
        let rules = self.recogniser.collector.plain_rules.clone();
        while batch.entries.len() < most {
            if let Some(entry) = self.dequeue() {
                batch.push(entry);
            } else if let Some(rules) = &rules
                && let Some((numbers, givens)) = self.take_plain_lines(most - batch.entries.len())
            {
                // Extending by a known number builds each item in place. Pushing would copy it, and take twice as long.
                batch.boards.extend(givens.map(|givens| Board::nine_by_nine(rules.clone(), givens)));
                batch.entries.extend(numbers.map(|line| Ok(Notes::new(line, Alphabet::FromOne))));
            } else if !self.step(batch.entries.is_empty()) {
                break;
            }
        }
    }

    /// Takes a run of plain lines, as their numbers and their givens, if nothing before them bears on their meaning.
    #[inline]
    fn take_plain_lines(&mut self, most: usize) -> Option<(Range<u64>, impl Iterator<Item = [u8; 81]>)> {
        if self.finished || !self.recogniser.takes_plain_lines() || !self.recogniser.collector.queue.is_empty() {
            return None;
        }
        // The last line of a run is left to the recogniser, since what follows it may be its solution or its map. If
        // it is a full grid, it may itself be the solution of the line above, and so both are left.
        let (found, stride) = plain_line::puzzle_lines(self.lines.unread(), most + 1);
        let last = plain_line::cells_of(&self.lines.unread()[found.checked_sub(1)? * stride..]);
        let left = if plain_line::digits(last).contains(&0) { 1 } else { 2 };
        let count = found.checked_sub(left).filter(|&count| count > 0)?;
        let (before, last) = (self.lines.number(), self.lines.number() + count as u64);
        self.recogniser.collector.count_plain_lines(count, last);
        let lines = self.lines.advance(count as u64, count * stride).chunks_exact(stride);
        Some((before + 1..last + 1, lines.map(|line| plain_line::digits(plain_line::cells_of(line)))))
    }

    fn dequeue(&mut self) -> Option<ReadResult> {
        let collector = &self.recogniser.collector;
        if (1..=collector.open_entries()).contains(&collector.queue.len()) && self.last_entry_may_change() {
            return None;
        }
        let entry = self.recogniser.collector.queue.pop_front()?;
        if entry.as_ref().is_err_and(ReadError::is_fatal) {
            self.finished = true;
            self.recogniser.collector.queue.clear();
        }
        Some(entry.map_err(|error| error.in_input(self.name.as_deref())))
    }

    /// Whether to hold back the last puzzle, since the next lines may be its solution or its map of regions.
    ///
    /// It is not held on a stream with no further line, whose writer may be waiting for the answer.
    fn last_entry_may_change(&mut self) -> bool {
        if self.finished {
            return false;
        }
        let has_ended = self.lines.source_has_ended();
        let unread = self.lines.unread();
        let would_wait = matches!(self.source_kind, SourceKind::Stream)
            && !has_ended
            && memchr::memchr2(b'\n', b'\r', unread).is_none();
        let plain_lines_follow = self.recogniser.takes_plain_lines() && plain_line::puzzle_lines(unread, 2).0 == 2;
        !would_wait && !plain_lines_follow
    }

    /// Reads one more line, grid or part of an array, or refills the buffer. It gives `false` at the end of the input,
    /// or if a stream could block and `wait` is not set.
    fn step(&mut self, wait: bool) -> bool {
        if self.finished {
            return false;
        }
        let collector = &mut self.recogniser.collector;
        if let Some(array) = &mut self.array {
            match array.next_part() {
                Some(Ok(part)) => find_puzzles::read(DocumentPart::Whole(part, None), false, collector),
                Some(Err(cause)) => collector.give_up(None, cause),
                None => {
                    if array.has_data_left() {
                        collector.pass_over(1, "data that follows the array");
                    }
                    self.finish();
                }
            }
        } else if self.recogniser.takes_plain_grids()
            && let Some(grid) = plain_grid::read(self.lines.unread())
        {
            self.recogniser.push_plain_grid(self.lines.number(), &grid);
            self.lines.advance(grid.lines, grid.bytes);
        } else if let Some((number, line)) = self.lines.take() {
            self.recogniser.push(number, line);
        } else if self.lines.source_has_ended() {
            self.finish();
        } else if matches!(self.source_kind, SourceKind::Stream) && !wait {
            return false;
        } else if let Err(cause) = self.fill() {
            let line = (self.lines.number() > 0).then(|| self.lines.number() + 1);
            self.recogniser.collector.give_up(line, cause);
        }
        true
    }

    fn fill(&mut self) -> Result<(), String> {
        let readable = self.recogniser.collector.readable;
        let bytes_without_puzzle = if readable == self.progress.0 { self.progress.1 } else { 0 };
        if bytes_without_puzzle > MOST_BYTES_WITHOUT_PUZZLE {
            return Err(format!(
                "this line or document is longer than the limit of {} MiB, or that much holds no puzzle",
                MOST_BYTES_WITHOUT_PUZZLE >> 20
            ));
        }
        match self.lines.fill() {
            Ok(SourceRead::Text(bytes)) => self.progress = (readable, bytes_without_puzzle + bytes),
            Ok(SourceRead::Array(source)) => self.array = Some(NpyArray::open(source)?),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                return Err("the gzip data breaks off here".into());
            }
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.finished = true;
        self.recogniser.finish(self.lines.last_is_cut());
        if self.recogniser.collector.total == 0 {
            let is_empty = self.lines.number() == 0 && self.array.is_none();
            self.recogniser
                .collector
                .give_up(None, if is_empty { "there is no puzzle: it is empty" } else { NO_PUZZLE });
        }
        self.warn();
    }

    fn warn(&mut self) {
        if let (Some(name), false) = (&self.name, std::mem::replace(&mut self.has_warned, true)) {
            self.recogniser.collector.warnings.send(name);
        }
    }
}

/// Sends the warnings of an input that was not read to its end, as when a command takes only one puzzle.
impl Drop for Reader {
    fn drop(&mut self) {
        self.warn();
    }
}

impl Iterator for Reader {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.dequeue() {
                return Some(entry);
            } else if !self.step(true) {
                return None;
            }
        }
    }
}
