//! A puzzle as a reader found it, before its size, its alphabet and its neighbours have had their say.

use super::cells::{RawCells, Symbol, decode, plain_line, regions};
use super::doubt::{About, Doubts};
use super::fault::Fault;
use super::tree::one_hot::{self, DigitAxis};
use super::{Notes, Puzzle, ReadOptions};
use crate::board::{Alphabet, Board, Digits, Grid, Rule, Rules, Shape};

/// The cells of a grid.
#[derive(Debug)]
pub(crate) enum Cells {
    /// Digits, with 0 for a blank.
    Digits(Grid),
    Written(RawCells),
}

impl Cells {
    /// Reads a word. A plain one needs no decoding, unless the options give it another meaning.
    pub(super) fn of_word(word: &str, options: &ReadOptions) -> Self {
        match plain_line::digits_of(word).filter(|_| options.has_usual_digits()) {
            Some(digits) => Self::Digits(digits.into()),
            None => Self::Written(RawCells::of_chars(word)),
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Digits(digits) => digits.len(),
            Self::Written(cells) => cells.len(),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        match self {
            Self::Digits(digits) => !digits.contains(&0),
            Self::Written(cells) => cells.is_full(),
        }
    }

    pub(super) fn to_written(&self) -> RawCells {
        match self {
            Self::Digits(digits) => RawCells {
                symbols: digits.iter().map(|&digit| Symbol::Number(digit.into())).collect(),
                separated: true,
            },
            Self::Written(cells) => cells.clone(),
        }
    }
}

/// How a puzzle stands in its input, which says what its neighbours may mean for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// On one line of typed text, perhaps with a label that calls it a solution.
    Line { is_solution: bool },
    /// In rows of typed text. It runs on if the very next line may be a row too.
    Grid { runs_on: bool },
    /// In a list or a string that has no name.
    List,
    /// In a field of a record.
    Field,
    /// In a link, as f-puzzles JSON.
    Link,
    /// In any other form that has a definition, so that its cells are a puzzle whatever they look like.
    Defined,
}

#[derive(Debug)]
pub(crate) struct Draft {
    pub(super) cells: Cells,
    pub(super) solution: Option<Cells>,
    /// The box shape, where the file states or draws it.
    pub(super) shape: Option<Shape>,
    pub(super) rules: Vec<Rule>,
    pub(super) marks: Option<Vec<Digits>>,
    pub(super) notes: Notes,
    pub(super) doubts: Doubts,
    pub(super) place: Place,
    /// The axis that runs over the digits, if this is a one-hot array that shows it.
    pub(super) digit_axis: Option<DigitAxis>,
    /// The other reading of a one-hot array that does not show its axis, with the digits on the first one.
    pub(super) along_first_axis: Option<RawCells>,
}

impl Draft {
    pub(super) fn new(line: u64, cells: Cells, place: Place) -> Self {
        Self {
            notes: Notes::new(line, Alphabet::usual(cells.len().isqrt())),
            cells,
            solution: None,
            shape: None,
            rules: Vec::new(),
            marks: None,
            doubts: Doubts::default(),
            place,
            digit_axis: None,
            along_first_axis: None,
        }
    }

    /// A puzzle in a form that has a definition.
    pub(super) fn of_digits(line: u64, givens: &[u8]) -> Self {
        Self::new(line, Cells::Digits(givens.into()), Place::Defined)
    }

    pub(super) fn doubt(&mut self, about: About) {
        self.doubts.add(about.on(self.notes.line));
    }

    /// Doubts a stated solution that is no grid of different digits, since it may be a map of regions or of cages.
    pub(super) fn doubt_its_solution(&mut self) {
        let is_labels = match &self.solution {
            Some(Cells::Digits(digits)) => regions::may_be_labels(digits, 0) && regions::are_mostly_repeats(digits, 9),
            Some(Cells::Written(cells)) => !cells.are_nearly_a_puzzle() && cells.len() > 36,
            None => false,
        };
        if is_labels {
            self.doubt(About::Labels);
        }
    }

    /// The number of rows, if the cells make a square.
    pub(super) fn size(&self, options: &ReadOptions) -> Result<usize, Fault> {
        match &self.cells {
            Cells::Digits(digits) => Ok(digits.len().isqrt()),
            Cells::Written(cells) => decode::size(cells, options.shape.or(self.shape)),
        }
    }

    /// Makes the puzzle, and takes the notes into it. `plain_rules` are those of a 9x9 board that states none.
    pub(super) fn build(&mut self, options: &ReadOptions, plain_rules: Option<&Rules>) -> Result<Puzzle, Fault> {
        if let Cells::Written(cells) = &mut self.cells
            && let Some(decoded) = one_hot::cells_of_line(cells)
        {
            *cells = decoded?;
        }
        let size = self.size(options)?;
        let givens = match &self.cells {
            Cells::Digits(digits) => digits.clone(),
            Cells::Written(cells) => {
                let solution = self.solution.as_ref().map(Cells::to_written);
                let decoded = decode::givens(cells, solution.as_ref(), size, options)?;
                (self.notes.alphabet, self.marks) = (decoded.alphabet, decoded.marks.or(self.marks.take()));
                decoded.givens
            }
        };
        if regions::is_samurai(&givens) {
            return Err(Fault::Samurai);
        }
        let is_plain = size == 9 && self.rules.is_empty() && self.shape.is_none_or(|shape| shape == Shape::CLASSIC);
        let rules = match plain_rules.filter(|_| is_plain) {
            Some(rules) => rules.clone(),
            None => options.rules_for(size, self.shape, std::mem::take(&mut self.rules))?,
        };
        let mut board = Board::new(rules, &givens)?;
        if let Some(marks) = self.marks.take() {
            board = board.with_marks(marks)?;
        }
        match (self.solution.take(), &self.cells) {
            (Some(Cells::Digits(digits)), _) => self.notes.set_solution(digits),
            // Givens that came as digits say nothing of the alphabet of their solution.
            (Some(Cells::Written(cells)), Cells::Digits(_)) => {
                self.notes.set_solution(decode::usual_digits(&cells, size))
            }
            (Some(Cells::Written(cells)), Cells::Written(_)) => {
                self.notes.set_solution(decode::digits(&cells, self.notes.alphabet, size));
            }
            (None, _) => {}
        }
        let bare_notes = Notes::new(self.notes.line, self.notes.alphabet);
        Ok(Puzzle { board, notes: std::mem::replace(&mut self.notes, bare_notes) })
    }
}

/// A puzzle that has been read already, so that more can be added to it.
impl From<Puzzle> for Draft {
    fn from(Puzzle { board, notes }: Puzzle) -> Self {
        let is_usual = Shape::for_size(board.size()).ok().is_none_or(|usual| usual == board.shape());
        Self {
            shape: (!is_usual).then(|| board.shape()),
            rules: board.rules().clues().iter().cloned().map(Rule::from).collect(),
            marks: board.marks().map(Vec::from),
            notes,
            ..Self::of_digits(0, board.givens())
        }
    }
}
