//! Parses JSON with serde_json. Unlike its `Value`, our tree keeps the order of fields and the lines of values.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use smallvec::SmallVec;

use super::{Content, Field, Node};

/// From this magnitude on, floating point may drop digits. Such a number may be a puzzle without quotes, so it is left
/// to the lenient parser.
const LARGEST_EXACT: f64 = 1e15;
/// Room for the rows of a grid, or the digits of a row.
const CAPACITY: usize = 16;

/// The value that text holds, unless it is not JSON.
pub(super) fn parse(text: &str, first_line: u64) -> Option<Node> {
    fn whole<'de>(read: impl serde_json::de::Read<'de>, line: &Cell<u64>) -> Option<Node> {
        let mut deserializer = serde_json::Deserializer::new(read);
        let mut builder =
            TreeBuilder { line, stack: Vec::with_capacity(CAPACITY), digits: Vec::with_capacity(CAPACITY) };
        builder.deserialize(&mut deserializer).ok()?;
        deserializer.end().ok()?;
        builder.pop()
    }
    let line = Cell::new(first_line);
    if memchr::memchr(b'\n', text.as_bytes()).is_some() {
        whole(serde_json::de::IoRead::new(LineCounter { rest: text.bytes(), line: &line }), &line)
    } else {
        whole(serde_json::de::StrRead::new(text), &line)
    }
}

/// Gives text a byte at a time, so that `line` is always the line that the parser has reached.
struct LineCounter<'a> {
    rest: std::str::Bytes<'a>,
    line: &'a Cell<u64>,
}

impl io::Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(place) = buffer.first_mut() else { return Ok(0) };
        let Some(byte) = self.rest.next() else { return Ok(0) };
        *place = byte;
        self.line.set(self.line.get() + u64::from(byte == b'\n'));
        Ok(1)
    }
}

/// Pushes each value on a stack, from which the list or object around it takes it.
///
/// A list is thus allocated once, when its length is known.
struct TreeBuilder<'a> {
    line: &'a Cell<u64>,
    stack: Vec<Node>,
    /// The digits that have come since the last other value. They get no nodes if they turn out to be a whole list.
    digits: Vec<u8>,
}

impl TreeBuilder<'_> {
    /// Moves the pending digits onto the stack, as a node each.
    #[inline]
    fn flush_digits(&mut self) {
        if !self.digits.is_empty() {
            let line = self.line.get();
            self.stack.extend(self.digits.drain(..).map(|digit| Node::digit(line, digit)));
        }
    }

    fn push<E>(&mut self, line: u64, content: Content) -> Result<(), E> {
        self.flush_digits();
        self.stack.push(Node { line, content });
        Ok(())
    }

    /// Pushes a value as a word. It is never inlined, so that the loop over a list of digits stays small.
    #[inline(never)]
    fn push_word<E>(&mut self, word: impl fmt::Display) -> Result<(), E> {
        self.push(self.line.get(), Content::Word(word.to_string().into()))
    }

    fn pop(&mut self) -> Option<Node> {
        self.flush_digits();
        self.stack.pop()
    }
}

impl<'de> DeserializeSeed<'de> for &mut TreeBuilder<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut TreeBuilder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(self.line.get(), Content::Word("null".into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push_word(value)
    }

    #[inline]
    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        if value > 9 {
            return self.push_word(value);
        }
        self.digits.push(value as u8);
        Ok(())
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.push_word(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if value.abs() >= LARGEST_EXACT {
            return Err(E::custom("the lenient parser keeps the digits of this number"));
        }
        self.push_word(serde_json::json!(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.push(self.line.get(), Content::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.flush_digits();
        let (line, start) = (self.line.get(), self.stack.len());
        while list.next_element_seed(&mut *self)?.is_some() {}
        let content = if self.stack.len() == start && !self.digits.is_empty() {
            let digits = SmallVec::from_slice(&self.digits);
            self.digits.clear();
            Content::Digits(digits)
        } else {
            self.flush_digits();
            Content::List(self.stack.split_off(start))
        };
        self.push(line, content)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (line, mut fields) = (self.line.get(), Vec::new());
        while let Some(name) = object.next_key()? {
            object.next_value_seed(&mut *self)?;
            fields.push(Field::new(name, self.pop().expect("each value is pushed")));
        }
        self.push(line, Content::Object(fields))
    }
}
