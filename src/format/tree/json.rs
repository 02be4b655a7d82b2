//! Parses JSON with serde_json. Unlike its `Value`, our tree keeps the order of fields and the line of each value.

use std::cell::Cell;
use std::{fmt, io, iter};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::node::digit_text;
use super::{Content, Field, Node};

/// From here on, floating point drops digits. Such a number may be a puzzle without quotes.
const LARGEST_EXACT: f64 = 1e15;
/// Room for nine finished rows and the cells of another.
const STACK_CAPACITY: usize = 24;

/// The value that text holds, unless it is not JSON.
pub(super) fn parse(text: &str, first_line: u64) -> Option<Node> {
    fn whole<'de>(read: impl serde_json::de::Read<'de>, line: &Cell<u64>) -> Option<Node> {
        let mut deserializer = serde_json::Deserializer::new(read);
        let mut builder = TreeBuilder { line, stack: Vec::with_capacity(STACK_CAPACITY) };
        builder.deserialize(&mut deserializer).ok()?;
        deserializer.end().ok()?;
        builder.stack.pop()
    }
    let line = Cell::new(first_line);
    if text.contains('\n') {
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
}

impl TreeBuilder<'_> {
    #[inline]
    fn push<E>(&mut self, content: Content) -> Result<(), E> {
        self.stack.push(Node { line: self.line.get(), content });
        Ok(())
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
        self.push(Content::Word("null".into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push(Content::Word(if value { "true" } else { "false" }.into()))
    }

    #[inline]
    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        let Some(digit) = digit_text(value) else { return self.push(Content::number(value)) };
        // Nearly every value is a digit. `extend` builds it in place, where `push` would copy it there.
        let line = self.line.get();
        self.stack.extend(iter::once_with(|| Node { line, content: Content::Word(digit.into()) }));
        Ok(())
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.push(Content::Word(value.to_string().into()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if value.abs() >= LARGEST_EXACT {
            return Err(E::custom("the lenient parser keeps the digits of this number"));
        }
        self.push(Content::Word(serde_json::json!(value).to_string().into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.push(Content::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (line, start) = (self.line.get(), self.stack.len());
        while list.next_element_seed(&mut *self)?.is_some() {}
        let content = Content::List(self.stack.split_off(start));
        self.stack.push(Node { line, content });
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (line, mut fields) = (self.line.get(), Vec::new());
        while let Some(name) = object.next_key()? {
            object.next_value_seed(&mut *self)?;
            fields.push(Field::new(name, self.stack.pop().expect("each value is pushed")));
        }
        self.stack.push(Node { line, content: Content::Object(fields) });
        Ok(())
    }
}
