//! Parses brackets into a tree.
//!
//! JSON, Python, NumPy, C and MiniZinc write a list of lists in nearly the same way, so one lenient
//! parser serves them all. It takes a line at a time, and keeps the line of every value for messages.

use super::node::{Content, Node};
use super::{MAX_DEPTH, lists};
use crate::format::error::quoted;
use crate::format::found::Found;

/// How many values are held at once. The puzzles of an outermost list are handed in one by one.
const MOST_VALUES: usize = 5_000_000;

/// Where a line opens a document.
pub(super) fn opening(line: &str) -> Option<usize> {
    let head = &line.as_bytes()[..line.len().min(200)];
    memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
        let (before, rest) = (line[..at].trim(), line[at + 1..].trim_start());
        is_code(before) && if head[at] == b'(' { opens_tuples(before, rest) } else { opens_list(head[at], rest) }
    })
}

/// Whether the text before a bracket leads up to a value, and is not a title or a puzzle with a remark after it.
fn is_code(before: &str) -> bool {
    let leads_up = before.is_empty() || before.ends_with(['=', ':', '(', ',', '!', ']']) || before.ends_with("return");
    leads_up && before.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count() < 16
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
        Some('%' | '#' | '/') => stays_open,
        Some('(') => inside.contains(','),
        _ if bracket == b'{' && inside.contains(':') => true,
        Some(first) => (first.is_ascii_digit() || "-_.\"'N".contains(first)) && (stays_open || has_strings()),
    }
}

/// A list or an object that is still open.
struct Open {
    node: Node,
    items: Vec<Node>,
    closer: char,
    /// The name of the next item.
    key: Option<Box<str>>,
    /// Whether no item has come since the bracket or the last comma.
    expects_item: bool,
}

pub(crate) struct Parser {
    start: u64,
    /// The variable that the document is assigned to.
    variable: Option<Box<str>>,
    open: Vec<Open>,
    values: usize,
    /// Whether the outermost list has handed in any of its items.
    streamed: bool,
    /// Whether the text so far is the first line of JSON Lines, cut short.
    may_be_cut: bool,
}

impl Parser {
    pub(super) fn new(start: u64, before: &str) -> Self {
        let variable = before.split_once('=').and_then(|(left, _)| left.split_whitespace().last()).map(Box::from);
        Self { start, variable, open: Vec::new(), values: 0, streamed: false, may_be_cut: false }
    }

    /// Reads a line. Once the document has ended, gives what is left of that line.
    pub(super) fn push<'a>(&mut self, number: u64, line: &'a str, found: &mut Found) -> Option<&'a str> {
        let starts_record = line.starts_with("{\"");
        if self.may_be_cut && starts_record {
            self.break_off(found);
            return Some(line);
        }
        self.may_be_cut = number == self.start && starts_record && !line.trim_end().ends_with('[');
        let mut rest = line;
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
            if rest.is_empty() || rest.starts_with(['#', '%']) || rest.starts_with("//") {
                return None;
            }
            match self.token(number, rest, found) {
                Ok(after) if self.open.is_empty() => return Some(after),
                Ok(after) => rest = after,
                // On its first line, the damage may be one record of many. Later, there is no telling where it ends.
                Err(cause) if number == self.start => {
                    found.push(number, Err(cause));
                    return Some("");
                }
                Err(cause) => {
                    found.give_up(Some(number), cause);
                    return Some("");
                }
            }
        }
    }

    pub(super) fn break_off(&self, found: &mut Found) {
        found.push(self.start, Err("the bracket that opens here is never closed".into()));
    }

    /// Takes one token from the front of `text`, and gives the rest.
    fn token<'a>(&mut self, line: u64, text: &'a str, found: &mut Found) -> Result<&'a str, String> {
        let mut chars = text.chars();
        let first = chars.next().unwrap_or(' ');
        let mut rest = chars.as_str();
        match first {
            '[' => self.begin(line, ']')?,
            '{' => self.begin(line, '}')?,
            '(' => self.begin(line, ')')?,
            ']' | '}' | ')' => self.end(first, found)?,
            ',' => self.comma(line, found)?,
            ':' | '=' => self.name_next()?,
            '|' | ';' => {}
            '"' | '\'' | '“' | '‘' => {
                let string;
                (string, rest) = string_at(first, rest)?;
                self.add(line, Content::Text(string.into()), found)?;
            }
            _ => {
                let end =
                    text.find(|c: char| c.is_whitespace() || "[]{}(),:=|;\"'#%".contains(c)).unwrap_or(text.len());
                rest = &text[end..];
                // The `array` of `array([...])` is the name of a call, not an item.
                if !(rest.starts_with(['(', '[']) && first.is_alphabetic()) {
                    self.add(line, Content::Atom(text[..end].into()), found)?;
                }
            }
        }
        Ok(rest)
    }

    fn begin(&mut self, line: u64, closer: char) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("brackets are nested deeper than the limit of {MAX_DEPTH}"));
        }
        let node = Node { line, key: None, content: Content::Group(Vec::new()) };
        self.open.push(Open { node, items: Vec::new(), closer, key: None, expects_item: true });
        Ok(())
    }

    fn end(&mut self, closer: char, found: &mut Found) -> Result<(), String> {
        let Some(mut open) = self.open.pop().filter(|open| open.closer == closer) else {
            return Err(format!("this `{closer}` does not match the bracket that is open"));
        };
        // Parentheses around one value are a call, as in `int64(5)` or `array([...], dtype=int)`.
        let is_call = closer == ')' && open.items.iter().filter(|item| item.key.is_none()).count() == 1;
        let content = if is_call { open.items.swap_remove(0).content } else { Content::Group(open.items) };
        if !self.open.is_empty() {
            return self.add(open.node.line, content, found);
        }
        let root = Node { key: self.variable.take(), content, ..open.node };
        if self.streamed {
            root.items().iter().for_each(|item| lists::read(item, &[], found));
        } else {
            lists::read_root(&root, found);
        }
        Ok(())
    }

    /// Two commas in a row leave out a value, which is a blank.
    fn comma(&mut self, line: u64, found: &mut Found) -> Result<(), String> {
        if self.open.last().is_some_and(|open| open.expects_item && open.closer == ']') {
            self.add(line, Content::Text("".into()), found)?;
        }
        self.open.last_mut().into_iter().for_each(|open| open.expects_item = true);
        Ok(())
    }

    fn name_next(&mut self) -> Result<(), String> {
        let open = self.open.last_mut().ok_or("a name stands outside the brackets")?;
        let name = open.items.pop().filter(|item| item.key.is_none()).and_then(|item| item.scalar().map(Box::from));
        open.key = Some(name.ok_or("a colon here has no name before it")?);
        Ok(())
    }

    fn add(&mut self, line: u64, content: Content, found: &mut Found) -> Result<(), String> {
        let outermost = self.open.len() == 1;
        let open = self.open.last_mut().ok_or("a value stands outside the brackets")?;
        let node = Node { line, key: open.key.take(), content };
        open.expects_item = false;
        if outermost && open.closer == ']' && (self.streamed || open.items.is_empty() && lists::is_whole(&node)) {
            lists::read(&node, &[], found);
            (self.streamed, self.values) = (true, 0);
            return Ok(());
        }
        open.items.push(node);
        self.values += 1;
        if self.values > MOST_VALUES {
            return Err(format!(
                "this document has more than the limit of {MOST_VALUES} values; write a puzzle a line"
            ));
        }
        Ok(())
    }
}

/// The string that `opener` has begun, and the text after it.
fn string_at(opener: char, text: &str) -> Result<(String, &str), String> {
    let closer = match opener {
        '“' => '”',
        '‘' => '’',
        quote => quote,
    };
    let mut escaped = false;
    let end = text.find(|c: char| {
        let ends = c == closer && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    });
    let end = end.ok_or_else(|| format!("the string {} is never closed", quoted(text)))?;
    let raw = &text[..end];
    let unescaped = raw.contains('\\').then(|| serde_json::from_str(&format!("\"{raw}\"")).ok()).flatten();
    Ok((unescaped.unwrap_or_else(|| raw.into()), &text[end + closer.len_utf8()..]))
}
