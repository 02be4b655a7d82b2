//! NumPy's `.npy` files, of versions 1 to 3: a header in Python's syntax, and then the numbers of one array.
//!
//! The array means what the same nested lists would. A long one is read a puzzle at a time.

use std::io::{self, BufReader, Read};

use super::Bytes;
use crate::format::fault::Fault;
use crate::format::tree::{self, Content, Node};

const KIND: &str = ".npy file";
const LONGEST_HEADER: usize = 1 << 16;
/// The most values that one puzzle can have, which is a one-hot 64x64 board with a class for the blank.
const LARGEST_PUZZLE: usize = 64 * 64 * 65;
/// The most bytes that are held at once. An array in Fortran's order must be held whole.
const MOST_BYTES: usize = 64 << 20;

/// Some bytes of the file. Those of one number need no allocation.
type ArrayBytes = smallvec::SmallVec<[u8; 8]>;

pub(crate) struct NpyArray {
    source: BufReader<Bytes>,
    element: ElementType,
    /// The lengths of the axes, without those of length 1.
    shape: Vec<usize>,
    /// All the data of an array whose first axis varies fastest.
    fortran_data: Option<ArrayBytes>,
    /// Whether the array is too long for one puzzle, so that each step along its first axis is read alone.
    is_in_parts: bool,
    parts_read: usize,
}

/// A type such as `<i8`: its byte order, its kind and its width in bytes.
struct ElementType {
    is_big_endian: bool,
    kind: char,
    width: usize,
}

impl NpyArray {
    /// Reads the header.
    pub(crate) fn open(source: Bytes) -> Result<Self, Fault> {
        let mut source = BufReader::new(source);
        // Six bytes of signature precede the major version, which says how many bytes the header's length takes.
        let length_bytes = match take(&mut source, 8)?[6] {
            1 => 2,
            2 | 3 => 4,
            other => return Err(Fault::LaterVersion { what: "this .npy file", version: other.to_string(), latest: 3 }),
        };
        let length =
            take(&mut source, length_bytes)?.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        let header = take(&mut source, length.min(LONGEST_HEADER))?;
        let damaged = || Fault::damaged(KIND, "its header cannot be read");
        let header = String::from_utf8_lossy(&header);
        let header = tree::parse(&header, 1).ok_or_else(damaged)?;
        let element = header.get("descr").and_then(Node::scalar).and_then(ElementType::parse);
        let (what, remedy) = ("an array of neither numbers nor strings", "save it with `astype(int)`");
        let element = element.ok_or(Fault::OtherFile { what, remedy })?;
        let shape = header.get("shape").ok_or_else(damaged)?;
        let lengths = shape.scalar().into_iter().chain(shape.items().filter_map(Node::scalar));
        let shape = lengths.filter(|&length| length != "1").map(|length| length.trim_end_matches('L').parse().ok());
        let shape: Vec<usize> = shape.collect::<Option<_>>().ok_or_else(damaged)?;
        let values = |axes: &[usize]| axes.iter().fold(1usize, |values, &length| values.saturating_mul(length));
        let is_in_parts = values(&shape) > LARGEST_PUZZLE;
        let is_fortran = header.get("fortran_order").and_then(Node::truth) == Some(true);
        let part = values(&shape[usize::from(is_in_parts)..]);
        let bytes_held = if is_fortran { values(&shape) } else { part }.saturating_mul(element.width);
        let overflows = values(&shape) == usize::MAX;
        if part == 0 || part > LARGEST_PUZZLE || overflows || is_in_parts && part == 1 && !element.is_text() {
            return Err(Fault::ArrayShape(shape));
        } else if bytes_held > MOST_BYTES {
            let what = "this array is in Fortran's order or has very long items, and is larger";
            return Err(Fault::OverLimit { what, limit: "64 MiB" });
        }
        let fortran_data = is_fortran.then(|| take(&mut source, bytes_held)).transpose()?;
        Ok(Self { source, element, shape, fortran_data, is_in_parts, parts_read: 0 })
    }

    /// The whole array as nested lists, or its next part. The file has no lines, so each puzzle's number serves as its
    /// line number.
    pub(crate) fn next_part(&mut self) -> Option<Result<Node<'static>, Fault>> {
        let (index, parts) = (self.parts_read, if self.is_in_parts { self.shape[0] } else { 1 });
        self.parts_read += 1;
        let (axis, stride) = if self.is_in_parts { (1, parts) } else { (0, 1) };
        (index < parts).then(|| self.read(axis, index, stride, index as u64 + 1))
    }

    /// Has each step along the first axis read alone, however short the array is.
    pub(crate) fn split_into_parts(&mut self) {
        self.is_in_parts = !self.shape.is_empty();
    }

    /// Whether bytes follow the array, as they do when a second one has been saved to the same file.
    pub(crate) fn has_data_left(&mut self) -> bool {
        take(&mut self.source, 1).is_ok()
    }

    /// Reads the sub-array that spans the axes from `axis` on. In Fortran's order its first element has the index
    /// `offset`, and one step along `axis` adds `stride` to the index.
    fn read(&mut self, axis: usize, offset: usize, stride: usize, line: u64) -> Result<Node<'static>, Fault> {
        let width = self.element.width;
        let content = match (self.shape.get(axis), &self.fortran_data) {
            (Some(&length), _) => {
                let line = |index: usize| if axis == 0 { index as u64 + 1 } else { line };
                let item = |index: usize| self.read(axis + 1, offset + index * stride, stride * length, line(index));
                Content::List((0..length).map(item).collect::<Result<_, _>>()?)
            }
            (None, Some(data)) => self.element.decode(&mut data[offset * width..][..width].to_vec()),
            (None, None) => self.element.decode(&mut take(&mut self.source, width)?),
        };
        Ok(Node { line, content })
    }
}

impl ElementType {
    fn parse(text: &str) -> Option<Self> {
        let mut letters = text.chars();
        let (is_big_endian, kind) = (letters.next()? == '>', letters.next()?);
        let width = match (kind, letters.as_str().parse::<u16>().ok()?.into()) {
            ('b', 1) => 1,
            ('i' | 'u', width @ (1 | 2 | 4 | 8)) | ('f', width @ (2 | 4 | 8)) | ('S', width @ 1..) => width,
            ('U', characters @ 1..) => 4 * characters,
            _ => return None,
        };
        Some(Self { is_big_endian, kind, width })
    }

    fn is_text(&self) -> bool {
        matches!(self.kind, 'S' | 'U')
    }

    fn decode(&self, bytes: &mut [u8]) -> Content<'static> {
        let unit = match self.kind {
            'S' => 1,
            'U' => 4,
            _ => self.width,
        };
        let mut units = bytes.chunks_mut(unit).map(|bytes| {
            if !self.is_big_endian {
                bytes.reverse();
            }
            bytes.iter().fold(0u64, |number, &byte| number << 8 | u64::from(byte))
        });
        if self.is_text() {
            let letters = units.take_while(|&code| code != 0).filter_map(|code| char::from_u32(code as u32));
            return Content::Text(letters.collect::<String>().into());
        }
        let (bits, unused) = (units.next().unwrap_or(0), 64 - 8 * self.width);
        let number = match (self.kind, self.width) {
            ('f', 8) => f64::from_bits(bits),
            ('f', 4) => f32::from_bits(bits as u32).into(),
            // The sign, exponent and fraction of a half-precision number move to their places in an `f64`. The factor
            // corrects for the exponent's bias, which is 15 in the one and 1023 in the other.
            ('f', _) => f64::from_bits((bits & 0x8000) << 48 | (bits & 0x7fff) << 42) * 2f64.powi(1023 - 15),
            // Shifting left and then right extends the sign.
            ('i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        };
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        match number as u64 {
            digit @ 0..10 if is_whole => Content::digit(digit as u8),
            whole if is_whole => Content::Word(whole.to_string().into()),
            _ => Content::Word(number.to_string().into()),
        }
    }
}

fn take(source: &mut impl Read, count: usize) -> Result<ArrayBytes, Fault> {
    let mut bytes = smallvec::smallvec![0; count];
    source.read_exact(&mut bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Fault::damaged(KIND, "it breaks off before its array ends"),
        _ => error.into(),
    })?;
    Ok(bytes)
}
