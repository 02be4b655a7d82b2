//! One parser for JSON, and for lists and objects as Python, NumPy, C and MiniZinc write them.
//!
//! Commas are optional, any brackets will do, and comments may stand anywhere.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Content, Field, MAX_DEPTH, Node};
use crate::format::doubt::Doubts;
use crate::format::fault::Fault;
use crate::format::mentions;

/// The most values that are held in memory at once.
const MOST_VALUES: usize = 5_000_000;
/// The longest string, in bytes. It leaves room for a picture beside a puzzle.
const LONGEST_STRING: usize = 8 << 20;

pub(crate) struct Parser<'a> {
    /// The text that is left, and the line on which it starts.
    pub(crate) rest: &'a str,
    pub(crate) line: u64,
    /// The doubts that the comments so far have raised.
    pub(crate) doubts: Doubts,
    values: usize,
}

/// The items and fields of a bracket that is still open.
#[derive(Default)]
struct Group<'a> {
    /// The first items, for as long as each is a single digit.
    digits: SmallVec<[u8; 16]>,
    items: Vec<Node<'a>>,
    fields: Vec<Field<'a>>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str, line: u64) -> Self {
        Self { rest: text, line, doubts: Doubts::default(), values: 0 }
    }

    /// The next value. Where the text ends first, the fault is an unclosed bracket.
    pub(crate) fn value(&mut self) -> Result<Node<'a>, Fault> {
        self.nested_value(0)
    }

    /// The next item of a list that is open, or `None` at its closing bracket.
    pub(crate) fn item(&mut self) -> Result<Option<Node<'a>>, Fault> {
        while self.peek()? == b',' {
            self.skip(1);
        }
        if self.peek()? == b']' {
            self.skip(1);
            return Ok(None);
        }
        self.nested_value(1).map(Some)
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// The first byte after any spaces and comments.
    #[inline]
    fn peek(&mut self) -> Result<u8, Fault> {
        loop {
            match self.rest.as_bytes() {
                [] => return Err(Fault::UnclosedBracket),
                [b' ' | b'\t' | b'\x0b' | b'\x0c' | b'\r' | b'|' | b';', ..] => self.skip(1),
                [b'\n', ..] => (self.rest, self.line) = (&self.rest[1..], self.line + 1),
                [b'#' | b'%' | b'$', ..] | [b'/', b'/', ..] => {
                    self.skip_comment(self.rest.find('\n').unwrap_or(self.rest.len()))
                }
                [b'/', b'*', ..] => self.skip_comment(self.rest.find("*/").ok_or(Fault::UnclosedBracket)? + 2),
                &[byte @ ..0x80, ..] => return Ok(byte),
                &[byte, ..] => match self.rest.strip_prefix(|sign: char| sign.is_whitespace() || sign == '\u{200b}') {
                    Some(rest) => self.rest = rest,
                    None => return Ok(byte),
                },
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self, length: usize) {
        self.doubts.extend(mentions::in_words(&self.rest[..length], self.line));
        self.line += self.rest[..length].matches('\n').count() as u64;
        self.skip(length);
    }

    fn nested_value(&mut self, depth: usize) -> Result<Node<'a>, Fault> {
        let (first, line) = (self.peek()?, self.line);
        self.count_value()?;
        let content = match first {
            b'[' => self.group(b']', depth)?,
            b'{' => self.group(b'}', depth)?,
            b'(' => self.group(b')', depth)?,
            b']' | b'}' | b')' => return Err(Fault::Syntax("a bracket closes here that is not open")),
            b',' | b':' | b'=' => return Err(Fault::Syntax("a name or a value is missing here")),
            b'"' | b'\'' => Content::Text(self.string(first)?),
            _ if self.rest.starts_with(['“', '‘']) => Content::Text(self.curly_string()?),
            _ => {
                let word = self.word()?;
                // The `array` of `array([...])` is the name of a call, and no value.
                if first.is_ascii_alphabetic() && self.rest.starts_with(['(', '[']) {
                    return self.nested_value(depth);
                }
                Content::Word(word.into())
            }
        };
        Ok(Node { line, content })
    }

    fn count_value(&mut self) -> Result<(), Fault> {
        self.values += 1;
        if self.values > MOST_VALUES {
            return Err(Fault::OverLimit {
                what: "this document has more values",
                limit: "5 million; write a puzzle a line",
            });
        }
        Ok(())
    }

    fn group(&mut self, closer: u8, depth: usize) -> Result<Content<'a>, Fault> {
        if depth == MAX_DEPTH {
            return Err(Fault::OverLimit { what: "brackets are nested deeper", limit: "64 levels" });
        }
        self.skip(1);
        let (mut group, mut expects_value) = (Group::default(), true);
        loop {
            if group.items.is_empty() && self.take_digits(&mut group.digits) {
                expects_value = true;
            }
            match (self.peek()?, self.rest.as_bytes().get(1)) {
                (byte, _) if byte == closer => break,
                // Two commas in a row leave out a value, which is a blank.
                (b',', _) if expects_value && closer == b']' => {
                    self.count_value()?;
                    group.push(Node::text(self.line, ""));
                    self.skip(1);
                }
                (b',', _) => (self.rest, expects_value) = (&self.rest[1..], true),
                (digit @ b'0'..=b'9', Some(b']' | b',' | b' ' | b'\n')) if group.items.is_empty() && closer == b']' => {
                    group.digits.push(digit - b'0');
                    (self.rest, expects_value) = (&self.rest[1..], false);
                }
                _ => {
                    self.item_or_field(&mut group, depth + 1)?;
                    expects_value = false;
                }
            }
        }
        self.skip(1);
        Ok(group.into_content(closer))
    }

    /// Takes a run of digits that each have a comma after them, as most of a puzzle's list is, and says if it did.
    fn take_digits(&mut self, digits: &mut SmallVec<[u8; 16]>) -> bool {
        let mut rest = self.rest.as_bytes();
        while let [digit @ b'0'..=b'9', b',', b' ', after @ ..] | [digit @ b'0'..=b'9', b',', after @ ..] = rest {
            digits.push(digit - b'0');
            rest = after;
        }
        let length = self.rest.len() - rest.len();
        self.skip(length);
        length > 0
    }

    fn item_or_field(&mut self, group: &mut Group<'a>, depth: usize) -> Result<(), Fault> {
        let node = self.nested_value(depth)?;
        match node.content {
            Content::Word(name) | Content::Text(name) if matches!(self.peek()?, b':' | b'=') => {
                self.skip(1);
                group.fields.push(Field::new(name, self.nested_value(depth)?));
            }
            content => group.push(Node { line: node.line, content }),
        }
        Ok(())
    }

    fn word(&mut self) -> Result<&'a str, Fault> {
        let ends_word = |c: char| !c.is_ascii_alphanumeric() && (c.is_whitespace() || "[]{}(),:=|;\"'#%".contains(c));
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        check_length(word)
    }

    fn string(&mut self, quote: u8) -> Result<Cow<'a, str>, Fault> {
        let (bytes, mut end, mut has_escapes) = (self.rest.as_bytes(), 1, false);
        loop {
            let unread = bytes.get(end..).unwrap_or_default();
            end += memchr::memchr3(quote, b'\\', b'\n', unread).ok_or(Fault::Syntax(UNCLOSED_STRING))?;
            match bytes[end..] {
                [b'\n', ..] | [b'\\', b'\n', ..] => return Err(Fault::Syntax(UNCLOSED_STRING)),
                [b'\\', ..] => (end, has_escapes) = (end + 2, true),
                _ => break,
            }
        }
        let raw = check_length(&self.rest[1..end])?;
        self.skip(end + 1);
        let unescaped = has_escapes.then(|| serde_json::from_str::<String>(&format!("\"{raw}\"")).ok()).flatten();
        Ok(unescaped.map_or(raw.into(), Cow::from))
    }

    /// A string in the quotes of a word processor.
    fn curly_string(&mut self) -> Result<Cow<'a, str>, Fault> {
        let inside = &self.rest['“'.len_utf8()..];
        let closer = if self.rest.starts_with('“') { '”' } else { '’' };
        let end = inside.find([closer, '\n']).filter(|&end| inside[end..].starts_with(closer));
        let end = end.ok_or(Fault::Syntax(UNCLOSED_STRING))?;
        self.rest = &inside[end + closer.len_utf8()..];
        check_length(&inside[..end]).map(Cow::from)
    }
}

const UNCLOSED_STRING: &str = "a string that opens here is never closed";

fn check_length(text: &str) -> Result<&str, Fault> {
    if text.len() > LONGEST_STRING {
        Err(Fault::OverLimit { what: "a string is longer", limit: "8 MiB" })
    } else {
        Ok(text)
    }
}

impl<'a> Group<'a> {
    fn push(&mut self, node: Node<'a>) {
        self.items.extend(self.digits.drain(..).map(|digit| Node { line: node.line, content: Content::digit(digit) }));
        self.items.push(node);
    }

    fn into_content(mut self, closer: u8) -> Content<'a> {
        if closer == b')' && self.items.len() == 1 {
            // Parentheses around one value are a call, as in `int64(5)` or `array([...], dtype=int)`.
            self.items.remove(0).content
        } else if !self.fields.is_empty() || closer == b'}' && self.items.is_empty() && self.digits.is_empty() {
            let digits = (!self.digits.is_empty()).then(|| Node { line: 0, content: Content::Digits(self.digits) });
            self.fields.extend(digits.into_iter().chain(self.items).map(|node| Field::new("", node)));
            Content::Object(self.fields)
        } else if self.digits.is_empty() {
            Content::List(self.items)
        } else {
            Content::Digits(self.digits)
        }
    }
}
