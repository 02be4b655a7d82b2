//! Tells what each line of an input is.

use std::collections::VecDeque;

use super::reader::Entry;
use super::{Alphabet, BoardJson, Notes, Puzzle, ReadError, ReadOptions};
use crate::board::Board;

pub(super) struct Scanner(ReadOptions);

impl Scanner {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self(options)
    }

    pub(super) fn is_idle(&self) -> bool {
        true
    }

    pub(super) fn saw_line_puzzle(&mut self, _line: u64, _cells: usize) {}

    pub(super) fn push(&mut self, number: u64, line: &[u8], out: &mut VecDeque<Entry>) {
        let text = String::from_utf8_lossy(line);
        if !text.trim().is_empty() && !text.starts_with('#') {
            out.push_back(self.read(number, text.trim()).map_err(|cause| ReadError::entry(number, cause)));
        }
    }

    fn read(&self, number: u64, text: &str) -> Result<Puzzle, String> {
        if text.starts_with('{') {
            return serde_json::from_str::<BoardJson>(text).map_err(|e| e.to_string())?.to_puzzle(number, &self.0);
        }
        let (cells, name) = text.split_once([' ', ':', ',']).unwrap_or((text, ""));
        let digit = |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(36).map(|digit| digit as u8) };
        let givens: Vec<u8> = cells.chars().map(digit).collect::<Option<_>>().ok_or("a stray character")?;
        let rules = self.0.rules_for(givens.len().isqrt(), None, Vec::new())?;
        let mut notes = Notes::new(number, Alphabet::FromOne);
        notes.set_name(name);
        Ok(Puzzle { board: Board::new(rules, &givens).map_err(|error| error.to_string())?, notes })
    }

    pub(super) fn finish(&mut self, _out: &mut VecDeque<Entry>) {}
}
