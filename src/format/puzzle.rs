//! A board together with what its file says about it.

use std::collections::BTreeMap;

use super::ReadError;
use super::error::printable;
use crate::board::{Alphabet, Board, Grid};

/// One entry of an input: a board, with what its file says about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) notes: Notes,
}

impl Puzzle {
    /// A puzzle about which its file states nothing.
    pub(crate) fn bare(board: Board, line: u64) -> Self {
        Self { notes: Notes::new(line, Alphabet::usual(board.size())), board }
    }
}

/// Where a puzzle stands and what its file states about it. Most state nothing, and then need no allocation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Notes {
    /// The line on which the puzzle starts, from 1. Puzzles in a JSON list can share a line.
    pub(crate) line: u64,
    /// The symbols that the puzzle is written in.
    pub(crate) alphabet: Alphabet,
    stated: Option<Box<Stated>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Stated {
    name: Option<String>,
    solution: Option<Grid>,
    count: Option<u64>,
    fields: BTreeMap<String, String>,
}

impl Notes {
    pub(crate) const fn new(line: u64, alphabet: Alphabet) -> Self {
        Self { line, alphabet, stated: None }
    }

    /// The puzzle's name or title. It holds no control characters.
    pub(crate) fn name(&self) -> Option<&str> {
        self.stated.as_ref()?.name.as_deref()
    }

    /// The solution that the file states. Nothing has checked it, not even its length.
    pub(crate) fn solution(&self) -> Option<&[u8]> {
        self.stated.as_ref()?.solution.as_deref()
    }

    /// The number of solutions that the file states.
    pub(crate) fn count(&self) -> Option<u64> {
        self.stated.as_ref()?.count
    }

    /// The plain extra columns and fields beside the puzzle, such as `source` and `rating`: each name with its text.
    pub(crate) fn fields(&self) -> &BTreeMap<String, String> {
        static NONE: BTreeMap<String, String> = BTreeMap::new();
        self.stated.as_ref().map_or(&NONE, |stated| &stated.fields)
    }

    /// Whether the file states nothing but the puzzle.
    pub(super) fn is_bare(&self) -> bool {
        self.stated.is_none()
    }

    pub(crate) fn set_name(&mut self, name: &str) {
        let name = printable(name.trim_matches(|c: char| c.is_whitespace() || c.is_control()));
        if !name.is_empty() {
            self.stated.get_or_insert_default().name = Some(name);
        }
    }

    pub(crate) fn set_solution(&mut self, solution: Grid) {
        self.stated.get_or_insert_default().solution = Some(solution);
    }

    /// Keeps an extra field, unless it is empty.
    pub(crate) fn set_field(&mut self, name: &str, text: &str) {
        if !name.is_empty() && !text.is_empty() {
            self.stated.get_or_insert_default().fields.insert(printable(name), printable(text));
        }
    }

    /// The name and the fields as one comment: `Ann's first # {"rating":"2.5"}`.
    pub(super) fn label(&self) -> Option<String> {
        // A name that ends in `}` could be mistaken for the fields, so even empty fields are written after it.
        let needs_fields = !self.fields().is_empty() || self.name().is_some_and(|name| name.ends_with('}'));
        let fields = needs_fields.then(|| serde_json::json!(self.fields()).to_string());
        let parts: Vec<&str> = self.name().into_iter().chain(fields.as_deref()).collect();
        (!parts.is_empty()).then(|| parts.join(" # "))
    }

    /// Takes the name, and any fields after it, from a title or a comment.
    pub(super) fn set_label(&mut self, label: &str) {
        let label = label.trim_end();
        let fields_from = |start: usize| {
            let name = if start == 0 { "" } else { label[..start].strip_suffix(" # ")? };
            Some((name, serde_json::from_str::<BTreeMap<String, String>>(&label[start..]).ok()?))
        };
        let starts = memchr::memrchr_iter(b'{', label.as_bytes());
        let (name, fields) = starts.filter_map(fields_from).next().unwrap_or((label, BTreeMap::new()));
        self.set_name(name);
        for (name, text) in fields {
            self.set_field(&name, &text);
        }
    }

    pub(crate) fn set_count(&mut self, count: u64) {
        self.stated.get_or_insert_default().count = Some(count);
    }
}

/// Consecutive entries of an input, with the boards side by side as a batch solver takes them.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// A board for each `Ok` in `entries`, in the same order.
    pub(crate) boards: Vec<Board>,
    /// Every entry, readable or not. Only the last can be a fatal error.
    pub(crate) entries: Vec<Result<Notes, ReadError>>,
}

impl Batch {
    pub(super) fn push(&mut self, entry: Result<Puzzle, ReadError>) {
        self.entries.push(entry.map(|Puzzle { board, notes }| {
            self.boards.push(board);
            notes
        }));
    }
}

/// Consecutive classic 9x9 puzzles in the usual digits, as givens alone. This saves the time to build a `Board` and
/// `Notes` for each.
#[derive(Debug, Default)]
pub(crate) struct BareBatch {
    pub(crate) givens: Vec<[u8; 81]>,
    /// For each puzzle, the line on which it starts.
    pub(crate) lines: Vec<u64>,
}
