//! Turns bytes into what the readers take: lines of text, or values. The first bytes of an input say which.

mod lines;
mod npy;
#[cfg(not(target_family = "wasm"))]
mod parquet;
#[cfg(not(target_family = "wasm"))]
mod workbook;

use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::block::Text;
use super::doubt::{About, Doubt, Doubts};
use super::fault::Fault;
use super::tree::Node;
pub(super) use lines::Lines;
use npy::NpyArray;

pub(super) type Bytes = Box<dyn Read + Send>;

pub(super) struct Source {
    pub(super) contents: Contents,
    /// A second handle on a file, which shares its position with the one being read and so shows the progress.
    file: Option<File>,
    /// Whether a read may block, as it may on a pipe or a terminal.
    may_block: bool,
}

pub(super) enum Contents {
    Unopened(Bytes),
    Text(Lines),
    Values(Values),
}

/// The parts of an array, or the rows of a Parquet file. Each one's number stands in place of its line.
pub(super) enum Values {
    Array(NpyArray),
    #[cfg(not(target_family = "wasm"))]
    Rows(Box<parquet::Rows>),
}

impl Iterator for Values {
    type Item = Result<Node<'static>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Array(array) => array.next_part(),
            #[cfg(not(target_family = "wasm"))]
            Self::Rows(rows) => rows.next_row().transpose(),
        }
    }
}

impl Source {
    pub(super) fn of_text(text: &str) -> Self {
        Self { contents: Contents::Text(Lines::of_text(text)), file: None, may_block: false }
    }

    pub(super) fn of_bytes(bytes: impl Read + Send + 'static, may_block: bool) -> Self {
        Self { contents: Contents::Unopened(Box::new(bytes)), file: None, may_block }
    }

    pub(super) fn of_file(file: File) -> Self {
        let handle = file.try_clone().ok().filter(|file| file.metadata().is_ok_and(|about| about.is_file()));
        Self { may_block: handle.is_none(), file: handle, contents: Contents::Unopened(Box::new(file)) }
    }

    pub(super) fn is_stream(&self) -> bool {
        self.may_block
    }

    /// Whether some words have come without their line end, so that more is surely on its way.
    pub(super) fn is_inside_a_remark(&self) -> bool {
        matches!(&self.contents, Contents::Text(lines) if lines.partial_line().iter().take(80).any(u8::is_ascii_alphabetic))
    }

    pub(super) fn share_read(&mut self) -> Option<f64> {
        let file = self.file.as_mut().filter(|_| matches!(self.contents, Contents::Text(_)))?;
        Some(file.stream_position().ok()? as f64 / file.metadata().ok()?.len().max(1) as f64)
    }

    /// The last bytes of a text, where they can be seen without reading up to them.
    pub(super) fn tail(&mut self) -> Option<Vec<u8>> {
        const LENGTH: usize = 4 << 10;
        let Contents::Text(lines) = &self.contents else { return None };
        let Text { rest, is_whole, .. } = lines.text();
        if is_whole {
            return Some(rest.as_bytes()[rest.len().saturating_sub(LENGTH)..].into());
        }
        let (file, mut tail) = (self.file.as_mut()?, Vec::new());
        let position = file.stream_position().ok()?;
        let read = file.seek(SeekFrom::End(-(LENGTH as i64))).and_then(|_| file.read_to_end(&mut tail));
        file.seek(SeekFrom::Start(position)).and(read).ok().map(|_| tail)
    }

    /// The doubt about whatever follows the last value.
    pub(super) fn leftover(&mut self) -> Option<Doubt> {
        let Contents::Values(Values::Array(array)) = &mut self.contents else { return None };
        array.has_data_left().then(|| About::Other("data that follows the array").on(1))
    }

    /// Reads the first bytes, which may wait, and sets up the contents. It gives the doubts about them all.
    pub(super) fn open(&mut self) -> Result<Doubts, Fault> {
        let Contents::Unopened(bytes) = &mut self.contents else { return Ok(Doubts::default()) };
        let (mut head, mut bytes) = sniff(std::mem::replace(bytes, Box::new(std::io::empty())))?;
        let is_gzip = head.starts_with(&[0x1f, 0x8b]);
        if is_gzip {
            (head, bytes) = sniff(Box::new(MultiGzDecoder::new(bytes)))?;
        }
        let other = |what, remedy| Err(Fault::OtherFile { what, remedy });
        let utf16 = |bytes, order| Box::new(DecodeReaderBytesBuilder::new().encoding(Some(order)).build(bytes));
        #[cfg_attr(target_family = "wasm", allow(unused_mut))]
        let mut doubts = Doubts::default();
        self.contents = match head[..] {
            [0x93, b'N', b'U', b'M'] => Contents::Values(Values::Array(NpyArray::open(bytes)?)),
            #[cfg(not(target_family = "wasm"))]
            [b'P', b'A', b'R', b'1'] => {
                Contents::Values(Values::Rows(Box::new(parquet::Rows::open(self.seekable(bytes, is_gzip)?)?)))
            }
            #[cfg(not(target_family = "wasm"))]
            [b'P', b'K', 3, 4] => {
                let text;
                (text, doubts) = workbook::as_csv(self.seekable(bytes, is_gzip)?)?;
                Contents::Text(Lines::of_text(&text))
            }
            [0xd0, 0xcf, 0x11, 0xe0] => return other("an old or encrypted Office file", "save it as .xlsx or CSV"),
            [b'%', b'P', b'D', b'F'] => return other("a PDF file", "copy the puzzle out of it as text"),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return other("UTF-32 text", "save it as UTF-8"),
            // UTF-16 shows itself by a byte-order mark, or by the zero byte in each ASCII character.
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => {
                Contents::Text(Lines::new(utf16(bytes, UTF_16LE), self.may_block))
            }
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => {
                Contents::Text(Lines::new(utf16(bytes, UTF_16BE), self.may_block))
            }
            _ => Contents::Text(Lines::new(bytes, self.may_block)),
        };
        Ok(doubts)
    }

    /// The input as a file, for a form that has its index at the end. A stream is copied to a temporary one.
    #[cfg(not(target_family = "wasm"))]
    fn seekable(&mut self, mut bytes: Bytes, is_gzip: bool) -> Result<File, Fault> {
        const LONGEST_COPY: u64 = 4 << 30;
        let mut file = match self.file.take().filter(|_| !is_gzip) {
            Some(file) => file,
            None => {
                let mut copy = tempfile::tempfile()?;
                if std::io::copy(&mut bytes.by_ref().take(LONGEST_COPY), &mut copy)? == LONGEST_COPY {
                    return Err(Fault::OverLimit { what: "this stream is longer", limit: "4 GiB" });
                }
                copy
            }
        };
        file.rewind()?;
        Ok(file)
    }
}

/// The first bytes of a source, and the source with them put back.
fn sniff(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes), Fault> {
    let mut head = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut head).map_err(lines::read_fault)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

/// Calls a library that may panic on a damaged file, and reports such a panic as that damage.
#[cfg(not(target_family = "wasm"))]
fn guarded<T>(kind: &'static str, call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    use std::panic;
    thread_local!(static IS_GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    static SILENCE: std::sync::Once = std::sync::Once::new();
    SILENCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    result.unwrap_or_else(|_| Err(Fault::damaged(kind, "its parts contradict each other")))
}
