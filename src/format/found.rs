//! Where every reader hands in its puzzles, and what is remembered of those that came before.

use std::collections::VecDeque;

use super::decode::{Draft, is_plain, plain_digits};
use super::keys::Key;
use super::symbol::Cells;
use super::{Alphabet, Notes, Puzzle, ReadError, ReadOptions, regions};
use crate::board::{Board, Digits, Rules};

const STRAY_REGIONS: &str = "this is a map of regions and not a puzzle, and it is not applied to its neighbours; \
    give it as `--rules jigsaw=...`, or after the puzzle on one line";

/// A puzzle, or why it could not be read.
pub(super) type Entry = Result<Puzzle, ReadError>;

/// The last puzzle that took one line. It tells a damaged line from a title.
#[derive(Debug, Clone, Copy)]
pub(super) struct LastLine {
    pub(super) line: u64,
    pub(super) cells: usize,
}

pub(super) struct Found {
    pub(super) options: ReadOptions,
    /// The rules of a plain 9x9 line, unless the options give such a line another meaning.
    pub(super) plain_rules: Option<Rules>,
    pub(super) queue: VecDeque<Entry>,
    /// How many entries there have been.
    pub(super) total: u64,
    /// `None` if the last puzzle was not a line.
    pub(super) last_line: Option<LastLine>,
    /// The last puzzle, if it was a grid or a labelled line with blanks, whose solution may follow.
    pub(super) last_grid: Option<Board>,
    /// What comments have stated about the next puzzle.
    pub(super) next_solution: Option<Cells>,
    pub(super) next_count: Option<u64>,
}

impl Found {
    pub(super) fn new(options: ReadOptions) -> Self {
        let (plain_rules, queue) = (options.plain_rules(), VecDeque::new());
        Self {
            options,
            plain_rules,
            queue,
            total: 0,
            last_line: None,
            last_grid: None,
            next_solution: None,
            next_count: None,
        }
    }

    /// Counts plain lines that bypassed the readers, of which the last is `line`.
    pub(super) fn count_plain_lines(&mut self, count: usize, line: u64) {
        if count > 0 {
            self.total += count as u64;
            self.last_grid = None;
            self.last_line = Some(LastLine { line, cells: 81 });
        }
    }

    /// The puzzle on the line before this one, if there is one.
    pub(super) fn line_just_above(&self, line: u64) -> Option<LastLine> {
        self.last_line.filter(|last| last.line + 1 == line)
    }

    pub(super) fn decode(&mut self, mut draft: Draft) -> Result<Puzzle, String> {
        draft.solution = draft.solution.or(self.next_solution.take());
        draft.decode(&self.options)
    }

    /// Decodes a puzzle and its solution that are a piece of text each. Plain 9x9 ones take a short cut.
    pub(super) fn decode_text(&mut self, line: u64, puzzle: &str, solution: Option<&str>) -> Result<Puzzle, String> {
        let plain =
            |text: &str| <&[u8; 81]>::try_from(text.as_bytes()).ok().filter(|text| is_plain(text)).map(plain_digits);
        match (&self.plain_rules, plain(puzzle), solution.map(plain)) {
            (Some(rules), Some(givens), stated @ (None | Some(Some(_)))) if self.next_solution.is_none() => {
                let mut notes = Notes::new(line, Alphabet::FromOne);
                if let Some(Some(solution)) = stated {
                    notes.set_solution(solution.into());
                }
                Ok(Puzzle { board: Board::nine_by_nine(rules.clone(), givens), notes })
            }
            _ => self
                .decode(Draft { solution: solution.map(Cells::of_text), ..Draft::new(line, Cells::of_text(puzzle)) }),
        }
    }

    /// Hands in a puzzle, or the cause of its damage.
    pub(super) fn push(&mut self, line: u64, mut result: Result<Puzzle, String>) {
        if let (Ok(puzzle), Some(count)) = (&mut result, self.next_count.take()) {
            puzzle.notes.set_count(count);
        }
        self.next_solution = None;
        self.last_line = None;
        self.last_grid = None;
        self.total += 1;
        self.queue.push_back(result.map_err(|cause| ReadError::entry(line, cause)));
    }

    /// Hands in a grid, unless it is titled as a solution and completes the grid before it.
    pub(super) fn push_grid(&mut self, line: u64, result: Result<Puzzle, String>) {
        let Ok(Puzzle { board, notes }) = &result else { return self.push(line, result) };
        if regions::mapped(board.givens()).is_some() {
            return self.push(line, Err(STRAY_REGIONS.into()));
        }
        let is_solution = |title: &str| Key::of_title(title) == Key::Solution;
        if let Some(before) = self.last_grid.take()
            && notes.name().is_some_and(is_solution)
            && before.check(board.givens()).is_ok()
        {
            // On a stream the puzzle has already left, so as to be answered at once.
            if let Some(Ok(puzzle)) = self.queue.back_mut() {
                puzzle.notes.set_solution(board.givens().into());
            }
            return;
        }
        let unsolved = (board.givens().contains(&0) && notes.solution().is_none()).then(|| board.clone());
        self.push(line, result);
        self.last_grid = unsolved;
    }

    /// Hands in a line of `cells` cells. A line of another length than those before it gets a closer look.
    pub(super) fn push_line(&mut self, line: u64, cells: usize, result: Result<Puzzle, String>) {
        let before = self.last_line;
        let result = match (before, result) {
            (Some(before), Err(_)) if before.cells != cells && !is_square(cells) => Err(odd_length(cells, before)),
            (Some(before), Ok(puzzle)) if before.line + 1 == line && cells < before.cells && is_stump(&puzzle) => {
                Err(odd_length(cells, before) + "; if it is a puzzle of its own, put an empty line before it")
            }
            (_, result) => result,
        };
        let cells = if result.is_ok() { Some(cells) } else { before.map(|before| before.cells) };
        let is_label = |name: &str| name.len() < 16 && matches!(Key::of_title(name), Key::Puzzle(_) | Key::Solution);
        match &result {
            // `Puzzle: ...` may have `Solution: ...` under it.
            Ok(puzzle) if puzzle.notes.name().is_some_and(is_label) => self.push_grid(line, result),
            _ => self.push(line, result),
        }
        self.last_line = cells.map(|cells| LastLine { line, cells });
    }

    /// Hands in a row of a table, after which a scrap of digits is a damaged row and not a title.
    pub(super) fn push_table_row(&mut self, line: u64, result: Result<Puzzle, String>) {
        let cells = result.as_ref().map_or(81, |puzzle| puzzle.board.shape().cells());
        self.push(line, result);
        self.last_line = Some(LastLine { line, cells });
    }

    /// Ends the reading with an error.
    pub(super) fn give_up(&mut self, line: Option<u64>, cause: impl std::fmt::Display) {
        self.total += 1;
        self.last_grid = None;
        self.queue.push_back(Err(ReadError::fatal(line, cause)));
    }
}

pub(super) fn is_square(cells: usize) -> bool {
    cells >= 16 && cells.isqrt().pow(2) == cells
}

pub(super) fn odd_length(cells: usize, before: LastLine) -> String {
    format!("this line has {cells} cells, and the lines before it have {}", before.cells)
}

/// Whether a small puzzle is more likely the start of a longer line that was cut off at 16, 36 or 64 cells.
///
/// A real one has all its digits but one, without which it would have two solutions.
fn is_stump(Puzzle { board, notes }: &Puzzle) -> bool {
    let digits: Digits = board.givens().iter().copied().collect();
    notes.is_bare() && board.size() < 9 && (1..board.size() - 1).contains(&digits.len())
}
