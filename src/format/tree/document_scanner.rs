//! Finds where a document in brackets starts and ends, a line at a time.
//!
//! A long outermost list is emitted in parts, so that it streams as JSON Lines do.

use super::tokens::{self, Token};
use super::{MAX_DEPTH, Node, parse};

/// The most values that are held in memory at once.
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
    /// The items of an outermost list that came before a syntax error.
    Salvaged(Node),
    /// A syntax error that may affect only one record of many, with its line. Reading goes on after it.
    Damaged(u64, String),
    /// A syntax error or an exceeded limit, with its line. The document's end cannot be found, so reading stops.
    Broken(u64, String),
}

/// A document that has begun and not yet ended.
#[derive(Default)]
pub(crate) struct DocumentScanner {
    start: u64,
    variable: Option<String>,
    /// The text that has not been emitted, with its first and last line.
    text: String,
    lines: (u64, u64),
    /// The brackets that are still to close, the innermost last.
    closers: Vec<char>,
    values: usize,
    after_comma: bool,
    /// How many bytes at the start of `text` are complete items of the outermost list.
    whole_items: usize,
    is_in_parts: bool,
    /// Whether the text so far may be one record of JSON Lines that was cut short.
    may_be_cut: bool,
}

impl DocumentScanner {
    /// The document that a line opens, and the line from there on.
    pub(crate) fn opening(number: u64, line: &str) -> Option<(Self, &str)> {
        let head = &line.as_bytes()[..line.len().min(LONGEST_LEAD_IN)];
        let start = memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
            let (before, rest) = (line[..at].trim(), line[at + 1..].trim_start());
            leads_up_to_value(before)
                && if head[at] == b'(' { opens_tuples(before, rest) } else { opens_list(head[at], rest) }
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
        emit: &mut impl FnMut(DocumentPart),
    ) -> Option<&'a str> {
        let starts_record = line.starts_with("{\"");
        if self.may_be_cut && starts_record {
            self.break_off(emit);
            return Some(line);
        }
        self.may_be_cut = number == self.start && starts_record && !line.trim_end().ends_with('[');
        self.text.extend((self.lines.1..number).map(|_| '\n'));
        self.lines.1 = number;
        self.read(line, emit).unwrap_or_else(|syntax_error| {
            self.salvage(emit);
            emit(syntax_error);
            Some("")
        })
    }

    /// Ends a document whose brackets are still open.
    pub(crate) fn break_off(&mut self, emit: &mut impl FnMut(DocumentPart)) {
        self.salvage(emit);
        emit(DocumentPart::Damaged(self.start, "the bracket that opens here is never closed".into()));
    }

    fn read<'a>(
        &mut self,
        line: &'a str,
        emit: &mut impl FnMut(DocumentPart),
    ) -> Result<Option<&'a str>, DocumentPart> {
        let number = self.lines.1;
        // The line goes into `text` in pieces, and `uncopied` is what is left of it.
        let (mut rest, mut uncopied) = (line, line);
        loop {
            let before = rest;
            let Some(token) = tokens::take(&mut rest).map_err(|cause| self.syntax_error(number, cause))? else { break };
            if self.closers == [']'] && token.starts_value() {
                self.text += &uncopied[..uncopied.len() - before.len()];
                (uncopied, self.whole_items) = (before, self.text.len());
                if self.text.len() > LONGEST_PART {
                    emit(DocumentPart::Items(self.take_items()?));
                    (self.text, self.lines.0, self.values, self.is_in_parts) = ("[".into(), number, 0, true);
                }
            }
            self.check_limits(token).map_err(|cause| DocumentPart::Broken(number, cause))?;
            match token {
                Token::Open(closer) => self.closers.push(closer),
                Token::Close(closer) if self.closers.last() != Some(&closer) => {
                    return Err(
                        self.syntax_error(number, format!("this `{closer}` does not match the bracket that is open"))
                    );
                }
                Token::Close(_) => self.closers.truncate(self.closers.len() - 1),
                _ => {}
            }
            if self.closers.is_empty() {
                self.text += &uncopied[..uncopied.len() - rest.len()];
                let node = self.take_tree()?;
                emit(if self.is_in_parts {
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

    /// Counts a token, and checks the limits on depth, string length and number of values before any tree is built.
    fn check_limits(&mut self, token: Token) -> Result<(), String> {
        // Two commas in a row enclose an empty value, which counts too.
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
        parse(&std::mem::take(&mut self.text), self.lines.0).map_err(|(line, cause)| self.syntax_error(line, cause))
    }

    /// Closes the outermost list after its last whole item.
    fn take_items(&mut self) -> Result<Node, DocumentPart> {
        let items = self.text[..self.whole_items].trim_end();
        self.text.truncate(items.strip_suffix(',').unwrap_or(items).len());
        // The last line may end in a comment, which would swallow a bracket on the same line.
        self.text += if self.lines.0 == self.lines.1 { "]" } else { "\n]" };
        self.take_tree()
    }

    /// Emits the complete items of the outermost list, so that an error after them does not lose them.
    fn salvage(&mut self, emit: &mut impl FnMut(DocumentPart)) {
        if self.whole_items > 0
            && let Ok(node) = self.take_items()
        {
            emit(DocumentPart::Salvaged(node));
        }
    }

    /// An error on the document's first line may be one bad record of JSON Lines. An error on a later line is fatal.
    fn syntax_error(&self, line: u64, cause: String) -> DocumentPart {
        if line == self.start { DocumentPart::Damaged(line, cause) } else { DocumentPart::Broken(line, cause) }
    }
}

/// Whether the text before a bracket leads up to a value, and is not a title or a puzzle with a remark after it.
fn leads_up_to_value(before: &str) -> bool {
    let leads_up = before.is_empty() || before.ends_with(['=', ':', '(', ',', '!', ']']) || before.ends_with("return");
    leads_up
        && !before.contains(" # ")
        && !before.ends_with(" #")
        && before.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count() < 16
}

/// Whether a `(` opens a tuple of rows, as in `((5, 3, ...` or in a line that ends in `= (`.
fn opens_tuples(before: &str, rest: &str) -> bool {
    match rest.strip_prefix('(') {
        Some(inner) => !inner.trim_start().starts_with(char::is_alphabetic),
        None => rest.is_empty() && before.ends_with('='),
    }
}

/// Whether a `[` or `{` opens a document, judging by the `rest` of its line. A flat list of cells that closes on the
/// same line does not, since it may be one row of a grid.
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
