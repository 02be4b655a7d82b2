//! The stream of puzzles in one input: from the source, through the readers and the sequence, to the gate.
//!
//! A long run of plain lines that nothing casts doubt on is taken straight from the buffer.

use std::ops::Range;
use std::sync::OnceLock;

use super::block::{self, Ahead, Block, Found, Within};
use super::cells::plain_line;
use super::fault::Fault;
use super::gate::Gate;
use super::records::search;
use super::sequence::{Entry, Sequence};
use super::source::{Contents, Source};
use super::{BareBatch, Batch, Notes, Puzzle, ReadError, ReadOptions, typed};
use crate::board::{Alphabet, Board, Rules, Shape};
use crate::support::words;

/// The most bytes and blocks that may pass without a readable puzzle. They bound the time that is spent on an input
/// which is not a puzzle file.
const MOST_IDLE_BYTES: usize = 1 << 20;
const MOST_IDLE_BLOCKS: usize = 10_000;

static WARNING_SINK: OnceLock<fn(&str)> = OnceLock::new();

/// Has every input report its warning to `sink` once it has been read. The library itself never prints.
pub(crate) fn send_warnings_to(sink: fn(&str)) {
    WARNING_SINK.get_or_init(|| sink);
}

/// The puzzles of one input, in order and in constant memory.
///
/// A damaged or refused puzzle is one `Err`, and reading goes on. A [fatal](ReadError::is_fatal) error is the last
/// item. An input without any puzzle gives one.
pub(crate) struct PuzzleStream {
    name: Option<String>,
    source: Source,
    within: Within,
    sequence: Sequence,
    gate: Gate,
    /// Whether nothing more can be cut from the text that has been read so far.
    needs_text: bool,
    /// The bytes and the blocks since the last readable puzzle.
    idle: (usize, usize),
    has_warned: bool,
}

impl PuzzleStream {
    pub(super) fn new(name: Option<String>, source: Source, options: &ReadOptions) -> Self {
        let (within, sequence, gate) = (Within::Nothing, Sequence::new(options.clone()), Gate::default());
        Self { name, source, within, sequence, gate, needs_text: false, idle: (0, 0), has_warned: false }
    }

    /// Reads the puzzles in a string.
    pub(crate) fn of_text(text: &str, options: &ReadOptions) -> Self {
        Self::new(None, Source::of_text(text), options)
    }

    /// How much of the input has been read, from 0 to 1, if it is a file.
    pub(crate) fn share_read(&mut self) -> Option<f64> {
        self.source.share_read()
    }

    /// The sentence that names the doubts of the puzzles so far, if they had any. A reader with a name also sends it
    /// to the sink that `send_warnings_to` has set.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.gate.warning().into_iter().collect()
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
        while bare.givens.len() < most {
            let room = most - bare.givens.len();
            if self.sequence.rules_of_undoubted_lines() == Some(&Rules::classic(Shape::CLASSIC))
                && let Some((numbers, givens)) = self.take_plain_lines(room)
            {
                bare.givens.extend(givens);
                bare.lines.extend(numbers);
                continue;
            }
            match self.next_settled(bare.givens.is_empty()) {
                Some(Ok(Puzzle { board, notes })) if board.is_plain() && notes.alphabet == Alphabet::FromOne => {
                    bare.givens.push(board.givens().try_into().expect("a plain board has 81 cells"));
                    bare.lines.push(notes.line);
                }
                Some(other) => {
                    rest.push(other);
                    self.extend_batch(&mut rest, room);
                    break;
                }
                None => break,
            }
        }
        (bare, rest)
    }

    fn extend_batch(&mut self, batch: &mut Batch, most: usize) {
        while batch.entries.len() < most {
            if let Some(rules) = self.sequence.rules_of_undoubted_lines().cloned()
                && let Some((numbers, givens)) = self.take_plain_lines(most - batch.entries.len())
            {
                // Extending by a known number builds each item in place. Pushing would copy it, and take twice as long.
                batch.boards.extend(givens.map(|givens| Board::nine_by_nine(rules.clone(), givens)));
                batch.entries.extend(numbers.map(|line| Ok(Notes::new(line, Alphabet::FromOne))));
                continue;
            }
            let Some(entry) = self.next_settled(batch.entries.is_empty()) else { break };
            batch.push(entry);
        }
    }

    /// How many of the next lines, up to `most`, are plain and need not pass through the sequence, and how many bytes
    /// each takes. The last two of a run must pass, since what follows may be a solution or a doubt.
    #[inline]
    fn plain_lines_ahead(&mut self, most: usize) -> Option<(usize, usize)> {
        let (Contents::Text(lines), Within::Nothing) = (&mut self.source.contents, &self.within) else { return None };
        self.sequence.rules_of_undoubted_lines()?;
        let (found, stride) = plain_line::puzzle_lines(lines.text().rest.as_bytes(), most + 2);
        (found > 2).then(|| (found - 2, stride))
    }

    /// Takes a run of such lines, as their numbers and their givens.
    #[inline]
    fn take_plain_lines(&mut self, most: usize) -> Option<(Range<u64>, impl Iterator<Item = [u8; 81]>)> {
        let (count, stride) = self.sequence.is_empty().then(|| self.plain_lines_ahead(most))??;
        let Contents::Text(lines) = &mut self.source.contents else { return None };
        let numbers = lines.text().line..lines.text().line + count as u64;
        self.sequence.count_undoubted_lines(count as u64, numbers.end - 1);
        let taken = lines.advance(count * stride, count as u64).as_bytes().chunks_exact(stride);
        Some((numbers, taken.map(|line| plain_line::digits(plain_line::cells_of(line)))))
    }

    /// The next entry that the gate has seen. Unless `wait` is set, there is none if a stream could block.
    fn next_settled(&mut self, wait: bool) -> Option<Result<Puzzle, ReadError>> {
        let Some(entry) = self.next_unsettled(wait) else {
            if self.sequence.has_ended() {
                self.warn();
            }
            return None;
        };
        let settled = entry.and_then(|(puzzle, doubts)| self.gate.settle(puzzle, doubts, &self.sequence.options));
        Some(settled.map_err(|error| error.in_input(self.name.as_deref())))
    }

    /// The next entry with its doubts, before the gate.
    pub(super) fn next_unsettled(&mut self, wait: bool) -> Option<Entry> {
        loop {
            // Whoever writes to a stream may be waiting for the answer.
            let would_block = self.needs_text && self.source.is_stream();
            let cannot_wait = would_block && !self.source.is_inside_a_remark() || self.plain_lines_ahead(1).is_some();
            if let Some(entry) = self.sequence.pop(cannot_wait) {
                return Some(entry);
            } else if self.sequence.has_ended() || would_block && !wait {
                return None;
            } else if let Err((line, fault)) = self.step() {
                self.sequence.push(Found::Fatal(line, fault));
            }
        }
    }

    /// Reads one more block, record or part of an array, or else more of the source.
    fn step(&mut self) -> Result<(), (Option<u64>, Fault)> {
        let found = match &mut self.source.contents {
            Contents::Unopened(_) => Found::doubts(self.source.open().map_err(|fault| (None, fault))?),
            Contents::Text(lines) if std::mem::take(&mut self.needs_text) || lines.runs_low() => {
                let line = lines.last_line();
                return lines.fill().map_err(|fault| (line, fault));
            }
            Contents::Text(_) => return self.cut_block(),
            Contents::Values(values) => match values.next().transpose().map_err(|fault| (None, fault))? {
                Some(value) => search::in_value(&value, &self.sequence.options),
                None => {
                    self.source.leftover().into_iter().for_each(|doubt| self.sequence.push(Found::Doubt(doubt)));
                    self.sequence.finish(Fault::NoPuzzle);
                    Vec::new()
                }
            },
        };
        found.into_iter().for_each(|found| self.sequence.push(found));
        Ok(())
    }

    fn cut_block(&mut self) -> Result<(), (Option<u64>, Fault)> {
        let Contents::Text(lines) = &mut self.source.contents else { return Ok(()) };
        let text = lines.text();
        if text.rest.is_empty() && text.is_whole && !matches!(self.within, Within::List(_)) {
            self.sequence.finish(if lines.is_empty() { Fault::Empty } else { Fault::NoPuzzle });
            return Ok(());
        }
        let ahead = Ahead::new(text, &self.within, self.sequence.cells_above(text.line), &self.sequence.options);
        let block = if text.rest.is_empty() && !text.is_whole { Block::Unfinished } else { block::cut(&ahead) };
        let Block::Whole { length, found, opens } = block else {
            self.needs_text = true;
            return Ok(());
        };
        let (line, readable, was_long) = (text.line, self.sequence.readable, self.sequence.is_long());
        lines.take(length);
        found.into_iter().for_each(|found| self.sequence.push(found));
        if self.sequence.is_long() && !was_long {
            self.look_at_footer();
        }
        if let Some(within) = opens {
            self.within = within;
        }
        // One long block alone does not end the reading.
        let was_idle_too_long = self.idle.0 > MOST_IDLE_BYTES || self.idle.1 > MOST_IDLE_BLOCKS;
        self.idle = if self.sequence.readable > readable { (0, 0) } else { (self.idle.0 + length, self.idle.1 + 1) };
        if was_idle_too_long && self.idle != (0, 0) {
            let (what, limit) = ("this stretch with no puzzle is longer", "1 MiB or 10,000 lines");
            return Err((Some(line), Fault::OverLimit { what, limit }));
        }
        Ok(())
    }

    /// A note at the end of a long input bears on puzzles that are handed over long before it is read.
    fn look_at_footer(&mut self) {
        let tail = self.source.tail().unwrap_or_default();
        for doubt in typed::doubts_in_footer(&String::from_utf8_lossy(&tail)) {
            self.sequence.push(Found::Doubt(doubt));
        }
    }

    fn warn(&mut self) {
        if !std::mem::replace(&mut self.has_warned, true)
            && let (Some(name), Some(sink), Some(warning)) = (&self.name, WARNING_SINK.get(), self.gate.warning())
        {
            sink(&words::plain(&format!("{name}: {warning}")));
        }
    }
}

/// Sends the warning of an input that was not read to its end, as when a command takes only one puzzle.
impl Drop for PuzzleStream {
    fn drop(&mut self) {
        self.warn();
    }
}

impl Iterator for PuzzleStream {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(rules) = self.sequence.rules_of_undoubted_lines().cloned()
            && let Some((numbers, mut givens)) = self.take_plain_lines(1)
        {
            return Some(Ok(Puzzle::bare(Board::nine_by_nine(rules, givens.next()?), numbers.start)));
        }
        self.next_settled(true)
    }
}
