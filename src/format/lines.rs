//! Turns bytes into lines. It handles gzip, byte-order marks, UTF-16 and every kind of line end.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// After this many empty lines in a row, the rest are counted and skipped.
const MOST_EMPTY_LINES: usize = 16;
/// How much is read at once: little enough to stay in the processor's cache.
const CHUNK: usize = 128 << 10;

pub(super) type ByteSource = Box<dyn Read + Send>;

/// Where the bytes come from, which decides whether a read may wait.
pub(super) enum SourceKind {
    Memory,
    /// A file and its length. This second handle shares its position with the one being read, and so shows the
    /// progress.
    File(File, u64),
    /// A pipe or a terminal, on which a read may block.
    Stream,
}

impl SourceKind {
    pub(super) fn of(file: &File) -> Self {
        match (file.metadata(), file.try_clone()) {
            (Ok(about), Ok(handle)) if about.is_file() => Self::File(handle, about.len()),
            _ => Self::Stream,
        }
    }
}

/// The lines of a source. Only `fill` reads from the source, so the caller knows which call may block.
#[derive(Default)]
pub(super) struct Lines {
    /// `None` once the source has ended.
    source: Option<ByteSource>,
    has_read_head: bool,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`, and its first `searched` bytes hold no line end.
    start: usize,
    end: usize,
    searched: usize,
    /// The last line ended in a carriage return, so a line feed that follows belongs to it.
    after_return: bool,
    number: u64,
    /// How many of the last lines were empty.
    empty_lines: usize,
    /// Whether the last line had no line end.
    is_cut: bool,
}

/// What a read from the source gave.
pub(super) enum SourceRead {
    Text(usize),
    /// The source is a `.npy` file, and has no lines.
    Array(ByteSource),
}

impl Lines {
    pub(super) fn new(source: ByteSource) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    pub(super) fn of_text(text: &str) -> Self {
        Self { buffer: text.into(), end: text.len(), ..Self::default() }
    }

    /// The number of the last line taken, from 1.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn source_has_ended(&self) -> bool {
        self.source.is_none()
    }

    pub(super) fn last_is_cut(&self) -> bool {
        self.is_cut
    }

    /// The text that has been read and not yet taken.
    #[inline]
    pub(super) fn unread(&mut self) -> &[u8] {
        self.skip_line_feed();
        &self.buffer[self.start..self.end]
    }

    /// Takes some whole lines, which the caller has found in the unread text, and gives their bytes.
    #[inline]
    pub(super) fn advance(&mut self, lines: u64, bytes: usize) -> &[u8] {
        (self.start, self.searched, self.number, self.empty_lines) = (self.start + bytes, 0, self.number + lines, 0);
        &self.buffer[self.start - bytes..self.start]
    }

    /// The next line and its number, if all of it has been read.
    pub(super) fn take(&mut self) -> Option<(u64, &[u8])> {
        self.skip_line_feed();
        if self.empty_lines > MOST_EMPTY_LINES {
            self.skip_empty_lines();
        }
        let unread = &self.buffer[self.start..self.end];
        let length = match memchr::memchr2(b'\n', b'\r', &unread[self.searched..]) {
            Some(offset) => self.searched + offset,
            None if self.source.is_none() && !unread.is_empty() => unread.len(),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        self.after_return = unread.get(length) == Some(&b'\r');
        self.is_cut = length == unread.len();
        self.empty_lines = if length == 0 { self.empty_lines + 1 } else { 0 };
        let start = self.start;
        (self.start, self.searched, self.number) = (self.end.min(start + length + 1), 0, self.number + 1);
        Some((self.number, &self.buffer[start..start + length]))
    }

    fn skip_empty_lines(&mut self) {
        while let Some(&end @ (b'\n' | b'\r')) = self.buffer[..self.end].get(self.start) {
            (self.start, self.searched, self.number, self.after_return) =
                (self.start + 1, 0, self.number + 1, end == b'\r');
            self.skip_line_feed();
        }
    }

    #[inline]
    fn skip_line_feed(&mut self) {
        if self.after_return && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_return = false;
        }
    }

    /// Reads from the source once, which may wait.
    pub(super) fn fill(&mut self) -> io::Result<SourceRead> {
        let Some(mut source) = self.source.take() else { return Ok(SourceRead::Text(0)) };
        if !std::mem::replace(&mut self.has_read_head, true) {
            let head;
            (head, source) = unzipped(source)?;
            if head == b"\x93NUM" {
                return Ok(SourceRead::Array(source));
            }
            source = in_utf8(&head, source)?;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let count = read_some(&mut source, &mut self.buffer[self.end..])?;
        if memchr::memchr(0, &self.buffer[self.end..self.end + count]).is_some() {
            return Err(io::Error::other("this is binary data, not puzzle text"));
        }
        self.end += count;
        self.source = (count > 0).then_some(source);
        Ok(SourceRead::Text(count))
    }
}

fn read_some(source: &mut ByteSource, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// The first bytes of a source, and the source with them put back.
fn sniff(mut source: ByteSource) -> io::Result<(Vec<u8>, ByteSource)> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}

/// Sniffs a source as `sniff` does, after decompressing it if it is gzipped.
fn unzipped(source: ByteSource) -> io::Result<(Vec<u8>, ByteSource)> {
    let (head, source) = sniff(source)?;
    // Every gzip file starts with these two bytes.
    if head.starts_with(&[0x1f, 0x8b]) { sniff(Box::new(MultiGzDecoder::new(source))) } else { Ok((head, source)) }
}

/// The source in UTF-8, as its first bytes call for.
fn in_utf8(head: &[u8], source: ByteSource) -> io::Result<ByteSource> {
    let refuse = |what: &str| Err(io::Error::other(format!("this is {what}")));
    let encoding = match head {
        [b'P', b'K', 3, 4] => return refuse("a zip archive or a workbook; unpack it, or save the sheet as CSV"),
        [b'%', b'P', b'D', b'F'] => return refuse("a PDF file, not puzzle text"),
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return refuse("UTF-32 text; save it as UTF-8"),
        // UTF-16 shows itself by a byte-order mark, or by the zero byte in each ASCII character.
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => UTF_16BE,
        _ => return Ok(source),
    };
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source)))
}
