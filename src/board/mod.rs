//! The board that every solver reads: its shape, rules, givens and pencil marks. These words are used throughout.
//!
//! | Word | Meaning |
//! |---|---|
//! | cell | a square, numbered from 0 in reading order |
//! | digit | what a cell holds, from 1 to the board's size; 0 is a blank |
//! | house | cells that hold every digit once: a row, a column, a box, a diagonal |
//! | band | three boxes side by side, or one above the other |
//! | cage | cells with distinct digits and perhaps a sum |
//! | peer | a cell that must differ from this one |
//! | given | a digit that the puzzle states |
//! | candidate | a digit that a cell may still take |
//! | grid | a digit for every cell |
//! | rule | a kind of constraint, such as "digits rise along a thermometer"; each has a file in `rules` |
//! | rule as data | a rule that a puzzle defines for itself, as a table or an expression; see `data` |
//! | clue | one use of a rule on a board, such as one thermometer |
//! | primitive | one of the few constraints that every rule comes down to, which make up the board's [`Model`] |
//! | lowering | stating a clue as primitives |
//! | relation | a primitive that says more than that digits differ: a table, an equation or a regular constraint |

mod alphabet;
mod check;
mod clue;
mod clue_form;
mod data;
pub(crate) mod figures;
mod finished_grid;
mod isomorph;
#[cfg(test)]
mod random_clue;
mod ray;
mod rule;
mod rule_definition;
mod rule_json;
mod rule_set;
pub(crate) mod rules;
mod setting;
mod shape;
mod symmetries;
mod unsatisfiable_clue;

use std::fmt;

pub(crate) use alphabet::Alphabet;
pub use check::Fault;
pub(crate) use check::solves_classic;
pub use clue::Clue;
pub(crate) use clue::{all_pairs, each_once};
pub(crate) use clue_form::{Form, Number};
pub(crate) use data::{Automaton, DATA_DEFINITIONS};
use finished_grid::{Breach, FinishedGrid, require, require_sum};
pub(crate) use isomorph::Isomorphism;
#[cfg(test)]
pub(crate) use random_clue::random_clue;
pub(crate) use ray::Ray;
pub use rule::Rule;
pub(crate) use rule_definition::{Definition, Key};
pub(crate) use rule_json::definition_named;
pub use rule_set::Rules;
pub(crate) use rules::DEFINITIONS;
use setting::Setting;
pub use shape::Shape;
pub(crate) use shape::{named_cell, row_and_column};
use symmetries::{Renaming, Symmetries};

pub(crate) use crate::model::HouseKind;
pub use crate::model::{Cage, Cell, Digits, House};
use crate::model::{Model, ModelError};
use crate::support::deadline::Deadline;

/// A digit or a blank for each cell. A 9x9 grid needs no allocation.
pub(crate) type Grid = smallvec::SmallVec<[u8; 81]>;

/// Why a shape, a rule or a list of givens makes no board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

impl BoardError {
    fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// A puzzle: rules, givens and perhaps pencil marks. Givens may clash; the puzzle is then unsolvable.
///
/// ```
/// use sudoku_arena::{Board, Rules, Shape};
///
/// let rules = Rules::classic(Shape::new(2, 2)?);
/// let board = Board::new(rules, &[1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1])?;
/// assert!(board.check(&[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]).is_ok());
/// # Ok::<(), sudoku_arena::BoardError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    givens: Grid,
    marks: Option<Box<[Digits]>>,
}

impl Board {
    /// A board with these givens, row by row, 0 for a blank.
    #[inline]
    pub fn new(rules: Rules, givens: &[u8]) -> Result<Self, BoardError> {
        let shape = rules.shape();
        // The maximum vectorises, where a search for the first bad digit would not.
        if givens.len() != shape.cells() || usize::from(givens.iter().fold(0, |a, &b| a.max(b))) > shape.size() {
            return Err(invalid_givens(shape, givens));
        }
        Ok(Self { rules, givens: grid(givens), marks: None })
    }

    /// A 9x9 board from digits that the caller has checked. It cannot fail, so a list of boards is built without
    /// copies.
    #[inline]
    pub(crate) fn nine_by_nine(rules: Rules, givens: [u8; 81]) -> Self {
        debug_assert!(rules.shape().size() == 9 && givens.iter().all(|&digit| digit <= 9));
        Self { rules, givens: Grid::from_buf(givens), marks: None }
    }

    /// A board with no givens.
    pub fn empty(rules: Rules) -> Self {
        Self { givens: smallvec::smallvec![0; rules.shape().cells()], rules, marks: None }
    }

    /// The same board with pencil marks: for each cell, the digits that it may take.
    pub fn with_marks(mut self, marks: Vec<Digits>) -> Result<Self, BoardError> {
        let cells = self.shape().cells();
        let all = self.digits();
        if marks.len() != cells {
            return Err(BoardError::new(format!(
                "there are marks for {} cells, and the board has {cells}",
                marks.len()
            )));
        }
        for (cell, &set) in marks.iter().enumerate() {
            if let Some(digit) = (set - all).lowest() {
                return Err(digit_too_large(self.shape(), cell, digit));
            }
        }
        self.marks = marks.iter().any(|&set| set != all).then(|| marks.into());
        Ok(self)
    }

    /// The same rules and marks with other givens.
    pub(crate) fn with_givens(&self, givens: &[u8]) -> Result<Self, BoardError> {
        Ok(Self { marks: self.marks.clone(), ..Self::new(self.rules.clone(), givens)? })
    }

    /// The same puzzle, whose cages and relations include the sums that follow from them.
    pub(crate) fn with_implied_sums(&self) -> Self {
        self.with_some_implied_sums(usize::MAX)
    }

    /// The same with only the `most` shortest of those sums.
    pub(crate) fn with_some_implied_sums(&self, most: usize) -> Self {
        Self { rules: self.rules.with_implied(most), ..self.clone() }
    }

    /// The board as cells, domains and constraints. It is worked out on first use, and shared by boards with the same
    /// [`Rules`]. A board whose rules pass the limit on a model's size has none.
    #[inline]
    pub fn model(&self) -> Result<Model<'_>, ModelError> {
        self.model_within(Deadline::NONE)
    }

    /// The model, unless lowering the rules takes past the deadline.
    #[inline]
    pub(crate) fn model_within(&self, deadline: Deadline) -> Result<Model<'_>, ModelError> {
        Ok(Model::new(self.rules.whole_network(deadline)?, &self.givens, self.marks()))
    }

    /// The board's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board's shape.
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The number of rows, of columns and of digits.
    pub fn size(&self) -> usize {
        self.shape().size()
    }

    /// Every digit of this board.
    pub fn digits(&self) -> Digits {
        Digits::up_to(self.size())
    }

    /// The givens, row by row, 0 for a blank.
    pub fn givens(&self) -> &[u8] {
        &self.givens
    }

    /// Whether it is the everyday board: 9x9, with no further rule and no marks.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.rules.is_classic() && self.marks.is_none()
    }

    pub(crate) fn given_count(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit != 0).count()
    }

    /// The pencil marks, if they strike any candidate.
    pub fn marks(&self) -> Option<&[Digits]> {
        self.marks.as_deref()
    }

    /// The digits that a cell's own given, marks and clues leave it, before any look at other cells.
    pub fn allowed(&self, cell: Cell) -> Digits {
        let domain = self.domain(cell);
        if self.givens[cell] == 0 { domain } else { domain & Digits::only(self.givens[cell]) }
    }

    /// The digits that a cell's marks, and clues such as "odd", leave it.
    pub(crate) fn domain(&self, cell: Cell) -> Digits {
        let marked = self.marks.as_ref().map_or(self.digits(), |marks| marks[cell]);
        if self.rules.is_classic() { marked } else { marked & self.rules.network().domains[cell] }
    }

    /// For each cell, the digits that it is allowed and that no peer is given.
    pub(crate) fn candidates(&self) -> Vec<Digits> {
        Model::new(self.rules.network(), &self.givens, self.marks()).candidates()
    }

    /// Two peers that are given the same digit, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        let network = self.rules.network();
        let givens = self.givens();
        let mut groups = network.houses.iter().map(House::cells).chain(network.cages.iter().map(Cage::cells));
        let in_pair = || network.pairs.iter().copied().find(|&(a, b)| givens[a] != 0 && givens[a] == givens[b]);
        let cells = groups.find_map(|cells| repeated_given(cells, givens)).or_else(in_pair)?;
        Some(Clash { shape: self.shape(), cells, digit: givens[cells.0] })
    }
}

/// The first two of these cells that are given the same digit.
fn repeated_given(cells: &[Cell], givens: &[u8]) -> Option<(Cell, Cell)> {
    let mut seen = Digits::NONE;
    for &second in cells {
        if seen.contains(givens[second]) {
            let &first = cells.iter().find(|&&cell| givens[cell] == givens[second])?;
            return Some((first, second));
        }
        seen |= Digits::only(givens[second]);
    }
    None
}

/// Copies digits into a [`Grid`]. The 9x9 case is apart because a copy of known length needs no call to `memcpy`.
#[inline]
pub(crate) fn grid(digits: &[u8]) -> Grid {
    <[u8; 81]>::try_from(digits).map_or_else(|_| Grid::from_slice(digits), Grid::from_buf)
}

#[cold]
fn invalid_givens(shape: Shape, givens: &[u8]) -> BoardError {
    match givens.iter().position(|&digit| usize::from(digit) > shape.size()) {
        Some(cell) if givens.len() == shape.cells() => digit_too_large(shape, cell, givens[cell]),
        _ => BoardError::new(format!("there are {} cells, and {shape} boxes make {}", givens.len(), shape.cells())),
    }
}

fn digit_too_large(shape: Shape, cell: Cell, digit: u8) -> BoardError {
    BoardError::new(format!("{} holds {digit}, and this board's digits end at {}", shape.cell_name(cell), shape.size()))
}

/// Two peers that are given the same digit. It prints as `r1c1 and r1c2 are both 1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clash {
    shape: Shape,
    cells: (Cell, Cell),
    digit: u8,
}

impl Clash {
    /// The two cells.
    pub fn cells(&self) -> (Cell, Cell) {
        self.cells
    }

    /// The clash in words, with its digit written as `spell` does.
    pub(crate) fn describe(&self, spell: impl Fn(u8) -> String) -> String {
        let (a, b) = (self.shape.cell_name(self.cells.0), self.shape.cell_name(self.cells.1));
        format!("{a} and {b} are both {}", spell(self.digit))
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}

#[cfg(test)]
mod tests;
