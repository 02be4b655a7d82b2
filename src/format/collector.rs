//! The queue to which every reader adds its puzzles and errors.
//!
//! Typed text does not say what each grid is for. The collector remembers the puzzle before, so that it can tell a
//! new puzzle from that one's solution, from a map of its regions, or from a damaged line.

use std::collections::VecDeque;
use std::fmt::Display;

use super::cells::{RawCells, RawPuzzle, is_square, plain_line, regions};
use super::tree::one_hot::{self, DigitAxis};
use super::warnings::Warnings;
use super::{Alphabet, Notes, Puzzle, ReadError, ReadOptions};
use crate::board::{Board, Digits, Rules};

const MAP: &str = "this is a map of regions and not a puzzle";
const BESIDE_A_MAP: &str = "a map of regions stands beside this puzzle, and may belong to it";

/// A puzzle, or why it could not be read.
pub(super) type ReadResult = Result<Puzzle, ReadError>;

/// The last puzzle that took one line. It helps to decide whether a later line is a damaged puzzle or a title.
#[derive(Debug, Clone, Copy)]
pub(super) struct LastLine {
    pub(super) line: u64,
    pub(super) cells: usize,
}

/// The last puzzle that took several lines. It helps to decide whether a later line is a surplus row of that grid, the
/// start of the next grid, or a title.
#[derive(Debug, Clone)]
pub(super) struct LastGrid {
    pub(super) last_line: u64,
    pub(super) size: usize,
    pub(super) title: Option<String>,
}

/// What the comments of `forms::own_comments` have stated about the next puzzle.
#[derive(Default)]
pub(super) struct Announced {
    pub(super) solution: Option<RawCells>,
    pub(super) count: Option<u64>,
    /// Whether it is a puzzle of its own, whatever it looks like.
    pub(super) stands_alone: bool,
}

/// What the last entry was, as far as the next one needs to know.
#[derive(Default)]
enum Previous {
    /// A typed puzzle, and whether it is a full grid that solves the puzzle before it.
    Typed {
        board: Board,
        solves_the_one_before: bool,
    },
    Map,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct Collector {
    pub(super) options: ReadOptions,
    /// The rules of a plain 9x9 line, unless the options give such a line another meaning.
    pub(super) plain_rules: Option<Rules>,
    pub(super) queue: VecDeque<ReadResult>,
    pub(super) warnings: Warnings,
    /// How many entries there have been.
    pub(super) total: u64,
    /// How many of those could be read.
    pub(super) readable: u64,
    /// `None` if the last puzzle was not a line.
    pub(super) last_line: Option<LastLine>,
    /// `None` if the last puzzle was not a grid.
    pub(super) last_grid: Option<LastGrid>,
    pub(super) announced: Announced,
    /// Which axis runs over the digits in this input's one-hot arrays, once one of the arrays has revealed it.
    pub(super) digit_axis: Option<DigitAxis>,
    previous: Previous,
}

impl Collector {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { plain_rules: options.plain_rules(), options, ..Self::default() }
    }

    /// Whether nothing read so far affects the next puzzle.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        let Announced { solution, count, stands_alone } = &self.announced;
        solution.is_none() && count.is_none() && !stands_alone && !matches!(self.previous, Previous::Map)
    }

    /// How many of the last entries are typed text, which the lines after them may still add to.
    pub(super) fn open_entries(&self) -> usize {
        match self.previous {
            Previous::Typed { solves_the_one_before, .. } => 1 + usize::from(solves_the_one_before),
            Previous::Map | Previous::Other => 0,
        }
    }

    /// Counts plain lines that were taken straight from the buffer. The last of them is `line`.
    pub(super) fn count_plain_lines(&mut self, count: usize, line: u64) {
        self.total += count as u64;
        self.readable += count as u64;
        self.previous = Previous::Other;
        self.last_line = Some(LastLine { line, cells: 81 });
    }

    /// The puzzle on the line before this one, if there is one.
    pub(super) fn line_just_above(&self, line: u64) -> Option<LastLine> {
        self.last_line.filter(|last| last.line + 1 == line)
    }

    pub(super) fn decode(&mut self, mut raw: RawPuzzle) -> Result<Puzzle, String> {
        raw.solution = raw.solution.or(self.announced.solution.take());
        raw.cells = one_hot::cells_of_line(&raw.cells).unwrap_or(Ok(raw.cells))?;
        raw.decode(&self.options)
    }

    /// Decodes a puzzle and its solution from their text. Plain 9x9 ones take a short cut.
    pub(super) fn decode_text(&mut self, line: u64, puzzle: &str, solution: Option<&str>) -> Result<Puzzle, String> {
        match (&self.plain_rules, plain_line::digits_of(puzzle), solution.map(plain_line::digits_of)) {
            (Some(rules), Some(givens), stated @ (None | Some(Some(_)))) if self.announced.solution.is_none() => {
                let mut notes = Notes::new(line, Alphabet::FromOne);
                if let Some(Some(solution)) = stated {
                    notes.set_solution(solution.into());
                }
                Ok(Puzzle { board: Board::nine_by_nine(rules.clone(), givens), notes })
            }
            _ => {
                let solution = solution.map(RawCells::of_text);
                self.decode(RawPuzzle { solution, ..RawPuzzle::new(line, RawCells::of_text(puzzle)) })
            }
        }
    }

    /// Notes something that was not understood. Strict reading makes it an error.
    pub(super) fn warn_or_refuse(&mut self, line: u64, what: &str) -> Result<(), String> {
        if self.options.strict {
            return Err(format!(
                "{what} is not understood, and {}strict refuses to pass over it",
                self.options.spelling.before_name
            ));
        }
        self.warnings.passed_over(line, what);
        Ok(())
    }

    /// Notes something that was not understood and belongs to no puzzle. Strict reading queues an error for it.
    pub(super) fn pass_over(&mut self, line: u64, what: &str) {
        if let Err(cause) = self.warn_or_refuse(line, what) {
            self.push(line, Err(cause));
        }
    }

    /// Queues a puzzle, or the reason why it could not be read.
    pub(super) fn push(&mut self, line: u64, mut result: Result<Puzzle, String>) {
        if let (Ok(puzzle), Some(count)) = (&mut result, std::mem::take(&mut self.announced).count) {
            puzzle.notes.set_count(count);
        }
        (self.last_line, self.last_grid) = (None, None);
        self.previous = Previous::Other;
        self.total += 1;
        self.readable += u64::from(result.is_ok());
        self.queue.push_back(result.map_err(|cause| ReadError::entry(line, cause)));
    }

    /// Queues a puzzle from typed text. A map of regions is refused instead. If `may_be_solution` is set and the grid
    /// solves the last puzzle, it is stored as that puzzle's solution.
    pub(super) fn push_typed(&mut self, line: u64, result: Result<Puzzle, String>, may_be_solution: bool) {
        let Ok(Puzzle { board, .. }) = &result else { return self.push(line, result) };
        let may_belong = !self.announced.stands_alone;
        if may_belong && regions::look_like_a_map(board) {
            return self.refuse_map(line);
        }
        let solves = match &self.previous {
            Previous::Map => return self.push(line, Err(self.with_map_remedy(BESIDE_A_MAP))),
            Previous::Typed { board: puzzle, .. } => may_belong && is_solution_of(board, puzzle),
            Previous::Other => false,
        };
        if solves && may_be_solution {
            return self.state_solution(board);
        }
        let previous = Previous::Typed { board: board.clone(), solves_the_one_before: solves };
        self.push(line, result);
        self.previous = previous;
    }

    /// Makes the last puzzle the stated solution of the one before, if it solves that. It is called when later text
    /// shows that the grid was a solution.
    pub(super) fn take_last_as_solution(&mut self) {
        if matches!(self.previous, Previous::Typed { solves_the_one_before: true, .. })
            && let Some(Ok(full)) = self.queue.pop_back()
        {
            self.total -= 1;
            self.state_solution(&full.board);
        }
    }

    fn state_solution(&mut self, full: &Board) {
        // On a stream the puzzle may have left the queue already, so that it could be answered at once.
        if let Some(Ok(puzzle)) = self.queue.back_mut() {
            puzzle.notes.set_solution(full.givens().into());
        }
        self.previous = Previous::Other;
    }

    /// Turns the last puzzle into an error, if it is typed text and is still in the queue.
    pub(super) fn refuse_last(&mut self, cause: &str) -> bool {
        let (1.., Some(entry)) = (self.open_entries(), self.queue.back_mut()) else { return false };
        let Ok(puzzle) = entry else { return false };
        *entry = Err(ReadError::entry(puzzle.notes.line, cause));
        (self.previous, self.last_grid) = (Previous::Other, None);
        true
    }

    fn with_map_remedy(&self, cause: &str) -> String {
        let option = self.options.spelled("rules", "jigsaw=...");
        format!("{cause}; give a jigsaw's map as {option}, or after the puzzle on one line")
    }

    /// Refuses a map together with the puzzles beside it, since a verdict on those may be on the wrong rules.
    fn refuse_map(&mut self, line: u64) {
        self.refuse_last(BESIDE_A_MAP);
        self.push(line, Err(self.with_map_remedy(MAP)));
        self.previous = Previous::Map;
    }

    /// Queues a line of `cells` cells. If the line is unreadable or looks cut off, and its length differs from that of
    /// the lines before it, the error reports the two lengths.
    pub(super) fn push_line(&mut self, line: u64, cells: usize, result: Result<Puzzle, String>, is_solution: bool) {
        let before = self.last_line;
        let result = match (before, result) {
            (Some(before), Err(_)) if before.cells != cells && !is_square(cells) => Err(odd_length(cells, before)),
            (Some(before), Ok(puzzle)) if before.line + 1 == line && cells < before.cells && looks_cut_off(&puzzle) => {
                Err(odd_length(cells, before) + "; if it is a puzzle of its own, put an empty line before it")
            }
            (_, result) => result,
        };
        let cells = if result.is_ok() { Some(cells) } else { before.map(|before| before.cells) };
        self.push_typed(line, result, is_solution);
        self.last_line = cells.map(|cells| LastLine { line, cells });
    }

    /// Queues a row of a table. It counts as a one-line puzzle, so that a few digits on a later line are reported as a
    /// damaged row and not skipped as a title.
    pub(super) fn push_table_row(&mut self, line: u64, result: Result<Puzzle, String>) {
        let cells = result.as_ref().map_or(81, |puzzle| puzzle.board.shape().cells());
        self.push(line, result);
        self.last_line = Some(LastLine { line, cells });
    }

    /// Ends the reading with an error.
    pub(super) fn give_up(&mut self, line: Option<u64>, cause: impl Display) {
        self.total += 1;
        self.previous = Previous::Other;
        self.queue.push_back(Err(ReadError::fatal(line, cause)));
    }
}

/// Whether the givens of `full` are a finished grid that solves `puzzle`, and `puzzle` has something to solve.
pub(super) fn is_solution_of(full: &Board, puzzle: &Board) -> bool {
    !full.givens().contains(&0) && puzzle.givens().contains(&0) && puzzle.check(full.givens()).is_ok()
}

pub(super) fn odd_length(cells: usize, before: LastLine) -> String {
    format!("this line has {cells} cells, and the lines before it have {}", before.cells)
}

/// Whether a small puzzle is more likely the start of a longer line that was cut off at 16, 36 or 64 cells.
///
/// A proper puzzle lacks at most one digit among its givens. Two missing digits could be swapped in its solution. Nor
/// does it have two givens that clash.
pub(super) fn looks_cut_off(Puzzle { board, notes }: &Puzzle) -> bool {
    let digits = || board.givens().iter().copied().collect::<Digits>().len();
    notes.is_bare() && board.size() < 9 && ((1..board.size() - 1).contains(&digits()) || board.clash().is_some())
}
