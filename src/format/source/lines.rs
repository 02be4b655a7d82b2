//! Decodes bytes, once, into a buffer of whole lines.

use std::io::{self, ErrorKind};

use encoding_rs::WINDOWS_1252;

use super::Bytes;
use crate::format::block::Text;
use crate::format::fault::Fault;

/// How much is read at once: little enough to stay in the processor's cache.
const CHUNK: usize = 128 << 10;
/// A file is read on while less than this is left, so that a reader can see the lines after its block.
const LOOKAHEAD: usize = 4 << 10;
/// The longest line or block.
const LONGEST_BLOCK: usize = 64 << 20;
/// An unfinished block is read again from its start. A longer one is therefore tried only once it has doubled.
const LONGEST_RETRIED_AT_ONCE: usize = 256 << 10;

/// The lines of a source. Only `fill` reads from the source, so the caller knows which call may block.
#[derive(Default)]
pub(crate) struct Lines {
    /// `None` once the source has ended.
    source: Option<Bytes>,
    may_block: bool,
    /// The bytes that have been read, of which the first `partial` are the start of a line.
    raw: Vec<u8>,
    partial: usize,
    /// The last line ended in a carriage return, so a line feed that follows belongs to it.
    after_return: bool,
    /// The decoded lines, of which those from `start` on have not been taken.
    text: String,
    start: usize,
    lines_taken: u64,
}

impl Lines {
    pub(super) fn new(source: Bytes, may_block: bool) -> Self {
        Self { source: Some(source), may_block, ..Self::default() }
    }

    pub(super) fn of_text(text: &str) -> Self {
        let mut lines = Self::default();
        append(&mut lines.text, text);
        lines
    }

    /// The lines that have been read and not yet taken.
    #[inline]
    pub(crate) fn text(&self) -> Text<'_> {
        Text { rest: &self.text[self.start..], line: self.lines_taken + 1, is_whole: self.source.is_none() }
    }

    /// Takes so many bytes, with so many line ends among them.
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize, lines: u64) -> &str {
        (self.start, self.lines_taken) = (self.start + bytes, self.lines_taken + lines);
        &self.text[self.start - bytes..self.start]
    }

    /// Takes so many bytes.
    pub(crate) fn take(&mut self, bytes: usize) {
        let lines = memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.start..][..bytes]).count();
        self.advance(bytes, lines as u64);
    }

    pub(super) fn partial_line(&self) -> &[u8] {
        &self.raw[..self.partial]
    }

    /// Whether the source has given nothing at all.
    pub(crate) fn is_empty(&self) -> bool {
        self.lines_taken == 0 && self.text.is_empty()
    }

    /// The line to blame for a fault in reading on, unless that is the first.
    pub(crate) fn last_line(&self) -> Option<u64> {
        (self.lines_taken > 0).then_some(self.lines_taken + 1)
    }

    pub(crate) fn runs_low(&self) -> bool {
        !self.may_block && self.source.is_some() && self.text.len() - self.start < LOOKAHEAD
    }

    /// Reads from the source, which may wait.
    pub(crate) fn fill(&mut self) -> Result<(), Fault> {
        self.text.drain(..std::mem::take(&mut self.start));
        let unfinished = self.text.len();
        loop {
            if self.text.len() + self.partial > LONGEST_BLOCK {
                return Err(Fault::OverLimit { what: "this line or document is longer", limit: "64 MiB" });
            }
            self.read_once()?;
            // The writer of half a line is not waiting for an answer, and that line may belong to the grid above it.
            while self.may_block && self.partial > 0 && self.text.len() + self.partial < unfinished + CHUNK {
                self.read_once()?;
            }
            let has_doubled = self.text.len() >= (2 * unfinished).min(LONGEST_BLOCK - CHUNK);
            if unfinished < LONGEST_RETRIED_AT_ONCE || has_doubled || self.source.is_none() {
                return Ok(());
            }
        }
    }

    fn read_once(&mut self) -> Result<(), Fault> {
        let Some(source) = &mut self.source else { return Ok(()) };
        self.raw.resize(self.raw.len().max(self.partial + CHUNK), 0);
        let count = match source.read(&mut self.raw[self.partial..][..CHUNK]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result.map_err(read_fault)?,
        };
        let (fresh, end) = (&self.raw[self.partial..][..count], self.partial + count);
        if memchr::memchr(0, fresh).is_some() {
            return Err(Fault::OtherFile { what: "binary data", remedy: "give the puzzles as text" });
        }
        let whole =
            if count == 0 { end } else { memchr::memrchr2(b'\n', b'\r', fresh).map_or(0, |at| self.partial + at + 1) };
        if whole > 0 {
            let skipped = usize::from(self.after_return && self.raw[0] == b'\n');
            decode(&mut self.text, &self.raw[skipped..whole]);
            self.after_return = self.raw[whole - 1] == b'\r';
            self.raw.copy_within(whole..end, 0);
        }
        self.partial = end - whole;
        self.source.take_if(|_| count == 0);
        Ok(())
    }
}

pub(super) fn read_fault(error: io::Error) -> Fault {
    if error.kind() == ErrorKind::UnexpectedEof {
        Fault::damaged("gzip data", "it breaks off here")
    } else {
        error.into()
    }
}

/// Appends whole lines. One that is not UTF-8 is taken for the Windows encoding, in which any bytes are text.
fn decode(text: &mut String, bytes: &[u8]) {
    match str::from_utf8(bytes) {
        Ok(lines) => append(text, lines),
        Err(_) => {
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                append(text, &str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into));
            }
        }
    }
}

/// Appends lines without their byte-order marks, and with a line feed in the place of each lone carriage return.
fn append(text: &mut String, lines: &str) {
    let mut start = 0;
    for at in memchr::memchr2_iter(b'\r', 0xef, lines.as_bytes()) {
        let (length, replacement) = match &lines.as_bytes()[at..] {
            [0xef, 0xbb, 0xbf, ..] => (3, ""),
            [b'\r', b'\n', ..] | [0xef, ..] => continue,
            _ => (1, "\n"),
        };
        text.extend([&lines[start..at], replacement]);
        start = at + length;
    }
    text.push_str(&lines[start..]);
}
