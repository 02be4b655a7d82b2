//! Finds where a document in brackets starts and ends, a line at a time.
//!
//! A long outermost list is handed on in parts, so that it streams as JSON Lines do.

use super::tokens::{self, Token};
use super::{MAX_DEPTH, Node, parse};

/// How many values are held at once.
const MOST_VALUES: usize = 5_000_000;
/// An outermost list of more bytes than this is a list of puzzles, since no one puzzle takes so many.
const LONGEST_PART: usize = 1 << 20;
/// How far into a line an opening bracket is looked for.
const LONGEST_LEAD_IN: usize = 200;
/// The longest string, in bytes. It leaves room for a picture beside a puzzle.
const LONGEST_STRING: usize = 8 << 20;

/// What a document gives, once enough of it has been read.
pub(crate) enum DocumentPart {
    /// All of it, with the variable that it is assigned to.
    Whole(Node, Option<String>),
    /// Some items of the outermost list.
    Items(Node),
    /// The items of an outermost list that came before its damage.
    Salvaged(Node),
    /// Damage that may be to one record of many.
    Damaged(u64, String),
    /// Damage after which there is no telling where the document ends.
    Broken(u64, String),
}

/// A document that has begun and not yet ended.
#[derive(Default)]
pub(crate) struct DocumentScanner {
    start: u64,
    variable: Option<String>,
    /// The text that has not been handed on, with its first and last line.
    text: String,
    lines: (u64, u64),
    /// The brackets that are still to close, the innermost last.
    closers: Vec<char>,
    values: usize,
    after_comma: bool,
    /// How much of `text` is whole items of the outermost list.
    whole_items: usize,
    is_in_parts: bool,
    /// Whether the text so far is one line of JSON Lines, cut short.
    may_be_cut: bool,
}

impl DocumentScanner {
    /// The document that a line opens, and the line from there on.
    pub(crate) fn opening(number: u64, line: &str) -> Option<(Self, &str)> {
        let head = &line.as_bytes()[..line.len().min(LONGEST_LEAD_IN)];
        let start = memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
            let (before, rest) = (line[..at].trim(), line[at + 1..].trim_start());
            is_code(before) && if head[at] == b'(' { opens_tuples(before, rest) } else { opens_list(head[at], rest) }
        })?;
        let variable = line[..start].split_once('=').and_then(|(left, _)| left.split_whitespace().last());
        let document =
            Self { start: number, variable: variable.map(String::from), lines: (number, number), ..Self::default() };
        Some((document, &line[start..]))
    }

    /// Reads a line. Once the document has ended, gives what is left of that line.
    pub(crate) fn push<'a>(
        &mut self,
        number: u64,
        line: &'a str,
        hand_on: &mut impl FnMut(DocumentPart),
    ) -> Option<&'a str> {
        let starts_record = line.starts_with("{\"");
        if self.may_be_cut && starts_record {
            self.break_off(hand_on);
            return Some(line);
        }
        self.may_be_cut = number == self.start && starts_record && !line.trim_end().ends_with('[');
        self.text.extend((self.lines.1..number).map(|_| '\n'));
        self.lines.1 = number;
        self.read(line, hand_on).unwrap_or_else(|damage| {
            self.salvage(hand_on);
            hand_on(damage);
            Some("")
        })
    }

    /// Ends a document whose brackets are still open.
    pub(crate) fn break_off(&mut self, hand_on: &mut impl FnMut(DocumentPart)) {
        self.salvage(hand_on);
        hand_on(DocumentPart::Damaged(self.start, "the bracket that opens here is never closed".into()));
    }

    fn read<'a>(
        &mut self,
        line: &'a str,
        hand_on: &mut impl FnMut(DocumentPart),
    ) -> Result<Option<&'a str>, DocumentPart> {
        let number = self.lines.1;
        // The line goes into `text` in pieces, and `uncopied` is what is left of it.
        let (mut rest, mut uncopied) = (line, line);
        loop {
            let before = rest;
            let Some(token) = tokens::take(&mut rest).map_err(|cause| self.damage(number, cause))? else { break };
            if self.closers == [']'] && token.starts_value() {
                self.text += &uncopied[..uncopied.len() - before.len()];
                (uncopied, self.whole_items) = (before, self.text.len());
                if self.text.len() > LONGEST_PART {
                    hand_on(DocumentPart::Items(self.take_items()?));
                    (self.text, self.lines.0, self.values, self.is_in_parts) = ("[".into(), number, 0, true);
                }
            }
            self.count(token).map_err(|cause| DocumentPart::Broken(number, cause))?;
            match token {
                Token::Open(closer) => self.closers.push(closer),
                Token::Close(closer) if self.closers.last() != Some(&closer) => {
                    return Err(self.damage(number, format!("this `{closer}` does not match the bracket that is open")));
                }
                Token::Close(_) => self.closers.truncate(self.closers.len() - 1),
                _ => {}
            }
            if self.closers.is_empty() {
                self.text += &uncopied[..uncopied.len() - rest.len()];
                let node = self.take_tree()?;
                hand_on(if self.is_in_parts {
                    DocumentPart::Items(node)
                } else {
                    DocumentPart::Whole(node, self.variable.take())
                });
                return Ok(Some(rest));
            }
        }
        self.text += uncopied;
        if self.closers == [']'] {
            self.whole_items = self.text.len();
        }
        Ok(None)
    }

    /// Holds the document to its limits, before any tree is built.
    fn count(&mut self, token: Token) -> Result<(), String> {
        // Two commas in a row leave out a value.
        self.values += usize::from(token.starts_value() || self.after_comma && token == Token::Comma);
        self.after_comma = token == Token::Comma;
        match token {
            Token::Open(_) if self.closers.len() == MAX_DEPTH => {
                Err(format!("brackets are nested deeper than the limit of {MAX_DEPTH}"))
            }
            Token::Text(text) | Token::Word(text) if text.len() > LONGEST_STRING => {
                Err(format!("a string is longer than the limit of {} MiB", LONGEST_STRING >> 20))
            }
            _ if self.values > MOST_VALUES => {
                Err(format!("this document has more than the limit of {MOST_VALUES} values; write a puzzle a line"))
            }
            _ => Ok(()),
        }
    }

    fn take_tree(&mut self) -> Result<Node, DocumentPart> {
        self.whole_items = 0;
        parse(&std::mem::take(&mut self.text), self.lines.0).map_err(|(line, cause)| self.damage(line, cause))
    }

    /// Closes the outermost list after its last whole item.
    fn take_items(&mut self) -> Result<Node, DocumentPart> {
        let items = self.text[..self.whole_items].trim_end();
        self.text.truncate(items.strip_suffix(',').unwrap_or(items).len());
        // The last line may end in a comment.
        self.text += if self.lines.0 == self.lines.1 { "]" } else { "\n]" };
        self.take_tree()
    }

    fn salvage(&mut self, hand_on: &mut impl FnMut(DocumentPart)) {
        if self.whole_items > 0
            && let Ok(node) = self.take_items()
        {
            hand_on(DocumentPart::Salvaged(node));
        }
    }

    fn damage(&self, line: u64, cause: String) -> DocumentPart {
        if line == self.start { DocumentPart::Damaged(line, cause) } else { DocumentPart::Broken(line, cause) }
    }
}

/// Whether the text before a bracket leads up to a value, and is not a title or a puzzle with a remark after it.
fn is_code(before: &str) -> bool {
    let leads_up = before.is_empty() || before.ends_with(['=', ':', '(', ',', '!', ']']) || before.ends_with("return");
    leads_up
        && !before.contains(" # ")
        && !before.ends_with(" #")
        && before.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count() < 16
}

fn opens_tuples(before: &str, rest: &str) -> bool {
    match rest.strip_prefix('(') {
        Some(inner) => !inner.trim_start().starts_with(char::is_alphabetic),
        None => rest.is_empty() && before.ends_with('='),
    }
}

/// A flat list of cells that closes on its line opens nothing: it may be one row of a grid.
fn opens_list(bracket: u8, rest: &str) -> bool {
    let inside = rest.split([']', '}']).next().unwrap_or_default();
    let stays_open = inside.len() == rest.len();
    let has_strings = || inside.split(['"', '\'']).skip(1).step_by(2).any(|text| text.len() >= 4);
    match rest.chars().next() {
        None | Some('[' | '{' | '|') => true,
        Some('%' | '#' | '/' | '$') => stays_open,
        Some('(') => inside.contains(','),
        _ if bracket == b'{' && inside.contains(':') => true,
        Some(first) => (first.is_ascii_digit() || "-_.\"'N".contains(first)) && (stays_open || has_strings()),
    }
}
