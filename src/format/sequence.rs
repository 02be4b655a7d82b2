//! Works out what the things that were found in one input mean for each other.
//!
//! A title names the grid below it, and a full grid may be the solution of the puzzle above it. Nothing says which
//! puzzle a doubt between the puzzles belongs to, so it holds for all that follow and all that are still held back.

use std::collections::VecDeque;

use super::block::{Found, Stub};
use super::cells::{is_square, regions};
use super::doubt::{About, Doubts};
use super::draft::{Cells, Draft, Place};
use super::fault::Fault;
use super::field_names::is_solution_title;
use super::tree::one_hot::DigitAxis;
use super::{Puzzle, ReadError, ReadOptions};
use crate::board::{Board, Digits, Rules, Shape};

/// So many entries at the start of an input are held back together, in case a doubt comes after them.
const HELD_AT_FIRST: u64 = 256;
/// After those, only a puzzle and what may be its solution are held back.
const HELD_LATER: usize = 2;
/// A smaller number above the lines may be a puzzle's number, and need not be their count.
const SMALLEST_COUNT: u64 = 100;
/// A line with fewer cells than this is a number or an ornament, unless its place says otherwise.
const FEWEST_CELLS_IN_A_ROW: usize = 7;

/// A puzzle with its doubts, or the error in its place.
pub(super) type Entry = Result<(Puzzle, Doubts), ReadError>;

struct Held {
    entry: Entry,
    /// `None` for a link that holds no puzzle.
    place: Option<Place>,
    /// The other reading of a one-hot array that does not show its axis.
    along_first_axis: Option<Box<Board>>,
}

/// What the text has said about the next puzzle.
#[derive(Default)]
struct Announced {
    title: Option<String>,
    is_solution: bool,
    solution: Option<Box<Cells>>,
    count: Option<u64>,
    stands_alone: bool,
}

#[derive(Default)]
pub(super) struct Sequence {
    pub(super) options: ReadOptions,
    /// The rules of a plain 9x9 puzzle, unless the options give it another meaning.
    plain_rules: Option<Rules>,
    held: VecDeque<Held>,
    /// The last puzzle, if it has been handed over already, as it is on a pipe.
    handed_over: Option<Board>,
    announced: Announced,
    shared_doubts: Doubts,
    /// The box shape that a header has stated.
    shape: Option<Shape>,
    digit_axis: Option<DigitAxis>,
    /// The line of the last entry and its number of cells, if that entry took one line.
    last_line: Option<(u64, usize)>,
    /// A number that stands alone before the first puzzle, and its line.
    leading_number: Option<(u64, u64)>,
    /// How many entries there have been, and how many of those could be read.
    total: u64,
    pub(super) readable: u64,
    /// Whether any puzzle was typed or stored, so that a link without one may name its source.
    has_own_puzzles: bool,
    first_address: Option<u64>,
    has_ended: bool,
}

impl Sequence {
    pub(super) fn new(options: ReadOptions) -> Self {
        let plain_rules = options.has_usual_digits().then(|| options.rules_for(9, None, Vec::new()).ok()).flatten();
        Self { options, plain_rules, ..Self::default() }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Whether there are too many entries to hold them all back until the input ends.
    pub(super) fn is_long(&self) -> bool {
        self.total > HELD_AT_FIRST
    }

    /// The number of cells of the puzzle on the line above this one, if there is one.
    pub(super) fn cells_above(&self, line: u64) -> Option<usize> {
        self.last_line.filter(|&(last, _)| last + 1 == line).map(|(_, cells)| cells)
    }

    /// The rules of a plain line, if nothing so far bears on such a line, so that it need not pass through here.
    pub(super) fn rules_of_undoubted_lines(&self) -> Option<&Rules> {
        let Announced { is_solution, solution, count, stands_alone, .. } = &self.announced;
        let is_idle = !is_solution && solution.is_none() && count.is_none() && !stands_alone && !self.has_ended;
        let rules = self.plain_rules.as_ref().filter(|_| is_idle && self.is_long())?;
        (!self.shared_doubts.iter().any(|doubt| doubt.about.bears_on(rules, &self.options))).then_some(rules)
    }

    /// Counts such lines, the last of which has this number.
    pub(super) fn count_undoubted_lines(&mut self, count: u64, line: u64) {
        (self.total, self.readable) = (self.total + count, self.readable + count);
        (self.last_line, self.handed_over, self.announced.title) = (Some((line, 81)), None, None);
    }

    pub(super) fn push(&mut self, found: Found) {
        match found {
            _ if self.has_ended => {}
            Found::Puzzle(draft) => self.push_draft(*draft),
            Found::Damaged(line, fault) => self.hold(Err(ReadError::entry(line, fault)), Some(Place::Defined)),
            Found::Link(line, fault) => self.hold(Err(ReadError::entry(line, fault)), None),
            Found::Fatal(line, fault) => {
                self.hold(Err(ReadError::fatal(line, fault)), Some(Place::Defined));
                self.has_ended = true;
            }
            Found::Address(line) => self.first_address = self.first_address.or(Some(line)),
            Found::Doubt(doubt) => self.shared_doubts.add(doubt),
            Found::Stub(stub) => self.push_stub(&stub),
            Found::Title { text, is_comment } => {
                (self.announced.is_solution, self.announced.title) =
                    (!is_comment && is_solution_title(&text), Some(text));
            }
            Found::Gap => self.announced.title = None,
            Found::Statistics => self.take_last_as_solution(),
            Found::Shape(shape) => self.shape = Some(shape),
            Found::Solution(cells) => self.announced.solution = Some(cells),
            Found::Count(count) => self.announced.count = Some(count),
            Found::StandsAlone => self.announced.stands_alone = true,
        }
    }

    /// Ends the input, with the fault to report if it held no entry.
    pub(super) fn finish(&mut self, if_empty: Fault) {
        match (self.leading_number, self.last_line) {
            _ if self.total == 0 && self.held.is_empty() => match self.first_address {
                Some(line) => self.push(Found::Fatal(Some(line), Fault::OtherLink)),
                None => self.push(Found::Fatal(None, if_empty)),
            },
            (Some((line, stated @ SMALLEST_COUNT..)), Some(_)) if stated != self.total => {
                self.push(Found::Fatal(Some(line), Fault::WrongCount { stated, found: self.total }));
            }
            _ => self.has_ended = true,
        }
    }

    /// The first entry, once it has been held long enough or `cannot_wait`.
    pub(super) fn pop(&mut self, cannot_wait: bool) -> Option<Entry> {
        let is_due = self.has_ended || cannot_wait || self.is_long() && self.held.len() > HELD_LATER;
        while self.has_own_puzzles && self.held.front().is_some_and(|held| held.place.is_none()) {
            self.held.pop_front();
        }
        let runs_on = |held: &Held| held.place == Some(Place::Grid { runs_on: true });
        let run_is_open = !self.has_ended && self.held.back().is_some_and(runs_on);
        let held = self.held.pop_front_if(|_| is_due)?;
        let may_be_shifted = run_is_open && runs_on(&held);
        Some(held.entry.map(|(mut puzzle, mut doubts)| {
            let line = puzzle.notes.line;
            match (held.along_first_axis, self.digit_axis) {
                (Some(board), Some(DigitAxis::First)) => puzzle.board = *board,
                (Some(_), None) => doubts.add(About::Other("a second reading of a one-hot array").on(line)),
                _ => {}
            }
            doubts.extend(may_be_shifted.then(|| About::UnseparatedGrids.on(line)));
            doubts.extend(self.shared_doubts.iter().cloned());
            doubts.retain(|about| about.bears_on(puzzle.board.rules(), &self.options));
            self.handed_over = self.held.is_empty().then(|| puzzle.board.clone());
            (puzzle, doubts)
        }))
    }

    fn hold(&mut self, entry: Entry, place: Option<Place>) {
        self.total += u64::from(place.is_some());
        self.readable += u64::from(entry.is_ok());
        self.held.push_back(Held { entry, place, along_first_axis: None });
        (self.last_line, self.handed_over, self.announced) = (None, None, Announced::default());
    }

    fn push_draft(&mut self, mut draft: Draft) {
        let (line, place, cells) = (draft.notes.line, draft.place, draft.cells.len());
        let announced = std::mem::take(&mut self.announced);
        let may_be_solution = announced.calls_solution(place);
        let stands_alone = announced.stands_alone || matches!(place, Place::Defined | Place::Link);
        announced.add_to(&mut draft);
        let header = self.shape.filter(|shape| shape.cells() == cells && draft.shape.is_none());
        draft.shape = draft.shape.or(header);
        self.digit_axis = self.digit_axis.or(draft.digit_axis);
        self.has_own_puzzles |= place != Place::Link;

        let mut built = draft.build(&self.options, self.plain_rules.as_ref());
        let line_before = self.last_line.filter(|_| matches!(place, Place::Line { .. }));
        if let Some((last, before)) = line_before {
            built = compared_with_line_before(built, cells, before, last + 1 == line);
        }
        let cells = if built.is_ok() { Some(cells) } else { line_before.map(|(_, before)| before) };
        match built {
            Ok(puzzle) if may_be_solution && !stands_alone && self.take_as_solution(&puzzle.board, &draft.doubts) => {}
            Ok(puzzle) => self.hold_puzzle(puzzle, draft, header.is_some(), stands_alone),
            Err(fault) => {
                if place != Place::Field && !stands_alone && !draft.cells.to_written().are_nearly_a_puzzle() {
                    self.shared_doubts.add(About::DamagedNeighbour.on(line));
                }
                self.hold(Err(ReadError::entry(line, fault)), Some(place));
            }
        }
        self.last_line = cells.filter(|_| matches!(place, Place::Line { .. })).map(|cells| (line, cells));
    }

    /// Holds a puzzle, with the doubts that its own givens raise.
    fn hold_puzzle(&mut self, puzzle: Puzzle, mut draft: Draft, has_header: bool, stands_alone: bool) {
        let board = &puzzle.board;
        match regions::doubt_on_sight(board).filter(|_| !stands_alone) {
            Some(About::Labels) if draft.place != Place::Field => {
                self.shared_doubts.add(About::Labels.on(puzzle.notes.line))
            }
            Some(about) => draft.doubt(about),
            None => {}
        }
        if matches!(&draft.cells, Cells::Written(cells) if cells.have_two_blanks()) {
            let doubts = if board.given_count() == 0 { &mut self.shared_doubts } else { &mut draft.doubts };
            doubts.add(About::Other("a second sign for a blank").on(puzzle.notes.line));
        }
        // A header does not say which of its numbers is the height.
        if let Some(turned) = board.shape().turned().filter(|_| has_header)
            && regions::clash_in_a_box(board.givens(), board.shape())
            && !regions::clash_in_a_box(board.givens(), turned)
        {
            draft.doubt(About::Shape(turned));
        }
        let other_reading = draft.along_first_axis.take().and_then(|cells| {
            let other = Draft::new(0, Cells::Written(cells), draft.place).build(&self.options, None).ok()?;
            board.with_givens(other.board.givens()).ok().map(Box::new)
        });
        self.hold(Ok((puzzle, draft.doubts)), Some(draft.place));
        self.held.back_mut().expect("it was just pushed").along_first_axis = other_reading;
    }

    /// Makes a full grid the stated solution of the last puzzle, if it solves that.
    fn take_as_solution(&mut self, full: &Board, its_doubts: &Doubts) -> bool {
        match self.held.back_mut() {
            Some(Held { entry: Ok((puzzle, doubts)), .. }) if is_solution_of(full, &puzzle.board) => {
                puzzle.notes.set_solution(full.givens().into());
                doubts.extend(its_doubts.iter().cloned());
                true
            }
            Some(_) => false,
            None => self.handed_over.take().is_some_and(|puzzle| is_solution_of(full, &puzzle)),
        }
    }

    fn take_last_as_solution(&mut self) {
        let Some(last) = self.held.pop_back() else { return };
        match &last.entry {
            Ok((full, doubts)) if self.take_as_solution(&full.board, doubts) => self.total -= 1,
            _ => self.held.push_back(last),
        }
    }

    /// Tells a count, a size or a serial number from what is left of a puzzle.
    fn push_stub(&mut self, &Stub { line, cells, number, has_digits, is_cut }: &Stub) {
        let above = self.cells_above(line);
        let is_surplus_row = self.held.back().is_some_and(|held| {
            let size = held.entry.as_ref().map_or(0, |(puzzle, _)| puzzle.board.size());
            held.place == Some(Place::Grid { runs_on: true }) && size == cells
        });
        match (number, above) {
            (Some(number), _) if self.total == 0 => {
                self.leading_number = Some((line, number));
                self.shared_doubts.extend((2..=3).contains(&number).then(|| About::BoxSide.on(line)));
            }
            _ if is_surplus_row => self.push_stray(line, Fault::RowCount { rows: cells + 1, width: cells }),
            _ if is_cut
                && self.total > 0
                && (self.announced.title.is_some() || number.is_none() && above.is_none() && has_digits) =>
            {
                self.push(Found::Damaged(line, Fault::CutGrid));
            }
            (Some(number), _) if number <= self.total + 1 => {}
            (_, Some(before)) if has_digits => {
                self.push(Found::Damaged(line, Fault::OddLine { cells, before }));
                self.last_line = Some((line, before));
            }
            _ if has_digits && cells >= FEWEST_CELLS_IN_A_ROW => self.push_stray(line, Fault::LoneRow(cells)),
            _ => {}
        }
    }

    fn push_stray(&mut self, line: u64, fault: Fault) {
        Found::stray(line, fault).into_iter().for_each(|found| self.push(found));
    }
}

impl Announced {
    /// Whether a full grid in this place is meant as the solution of the puzzle above it.
    fn calls_solution(&self, place: Place) -> bool {
        match place {
            Place::Line { is_solution } => is_solution || self.is_solution,
            Place::Grid { .. } => self.title.as_deref().is_none_or(is_solution_title),
            Place::List => self.is_solution,
            Place::Field | Place::Link | Place::Defined => false,
        }
    }

    fn add_to(self, draft: &mut Draft) {
        if let (Some(title), Place::Grid { .. }) = (self.title, draft.place) {
            draft.notes.set_label(&title);
        }
        if let Some(count) = self.count {
            draft.notes.set_count(count);
        }
        if let (Some(solution), None) = (self.solution, &draft.solution) {
            draft.solution = Some(*solution);
        }
    }
}

/// Reports a line by its length, if that differs from the length of the lines before it and the line looks damaged.
fn compared_with_line_before(
    built: Result<Puzzle, Fault>,
    cells: usize,
    before: usize,
    is_just_below: bool,
) -> Result<Puzzle, Fault> {
    match built {
        Err(Fault::CellCount { .. }) if cells != before && !is_square(cells) => Err(Fault::OddLine { cells, before }),
        Ok(puzzle) if is_just_below && cells < before && looks_cut_off(&puzzle) => {
            Err(Fault::CutLine { cells, before })
        }
        built => built,
    }
}

/// Whether the givens of `full` are a finished grid that solves `puzzle`, and `puzzle` has something to solve.
pub(super) fn is_solution_of(full: &Board, puzzle: &Board) -> bool {
    !full.givens().contains(&0) && puzzle.givens().contains(&0) && puzzle.check(full.givens()).is_ok()
}

/// Whether a small puzzle is more likely the start of a longer line that was cut off at 16, 36 or 64 cells.
///
/// A proper puzzle lacks at most one digit among its givens. Two missing digits could be swapped in its solution. Nor
/// does it have two givens that clash.
pub(super) fn looks_cut_off(Puzzle { board, notes }: &Puzzle) -> bool {
    let digits = || board.givens().iter().copied().collect::<Digits>().len();
    notes.is_bare() && board.size() < 9 && ((1..board.size() - 1).contains(&digits()) || board.clash().is_some())
}
