//! The rule `table`: the digits of some cells, in order, are one of the listed rows. Any predicate can be made into one.

use crate::board::{BoardError, Cell, Clue, Rule, Shape};
use crate::model::Lowering;
use crate::support::words;

/// The most rows in one table.
const MOST_ROWS: usize = 100_000;

/// The most ways to fill its cells that a predicate is asked about.
const MOST_QUESTIONS: usize = 1_000_000;

/// The rows of a table, sorted and each once.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rows(pub(super) Vec<Vec<u8>>);

impl Rows {
    pub(super) fn new(mut rows: Vec<Vec<u8>>, width: usize, size: usize) -> Result<Self, String> {
        require_few_rows(rows.len())?;
        for (number, row) in (1..).zip(&rows) {
            if row.len() != width {
                let (digits, cells) = (words::count(row.len(), "digit"), words::count(width, "cell"));
                return Err(format!("row {number} has {digits}, and the table has {cells}"));
            } else if let Some(digit) = row.iter().find(|&&digit| digit == 0 || usize::from(digit) > size) {
                return Err(format!("row {number} holds {digit}, and the digits run from 1 to {size}"));
            }
        }
        rows.sort_unstable();
        rows.dedup();
        Ok(Self(rows))
    }

    pub(super) fn contains(&self, digits: &[u32]) -> bool {
        self.0.binary_search_by(|row| row.iter().map(|&digit| u32::from(digit)).cmp(digits.iter().copied())).is_ok()
    }

    /// The primitive table has two cells. A wider one becomes an automaton, whose state is the run of rows that begin
    /// with the digits read so far.
    pub(super) fn lower(&self, cells: &[Cell], out: &mut Lowering) {
        let next = |&(column, start, end): &(usize, usize, usize), digit: u32| {
            let first_from = |digit| start + self.0[start..end].partition_point(|row| u32::from(row[column]) < digit);
            let (start, end) = (first_from(digit), first_from(digit + 1));
            (start < end).then_some((column + 1, start, end))
        };
        match *cells {
            [cell] => out.domain(cell, |digit| self.contains(&[digit])),
            [first, second] => out.tables([(first, second)], |a, b| self.contains(&[a, b])),
            _ => out.regular(cells, (0, 0, self.0.len()), next, |_| true),
        }
    }
}

pub(super) fn require_few_rows(count: usize) -> Result<(), String> {
    if count > MOST_ROWS {
        return Err(format!("it has more than {} rows, which is the limit", words::grouped(MOST_ROWS)));
    }
    Ok(())
}

impl Rule {
    /// The rule that `holds` is true of the digits of a few cells, in order. The name is shown in captions.
    ///
    /// The predicate is asked once about each way to fill the cells, of which there may be a million. The rule is the
    /// table of up to 100,000 that it allows, so it can be stored, and every solver takes it.
    ///
    /// ```
    /// use sudoku_arena::{Board, Limit, Rule, Rules, Shape, Task, solver};
    ///
    /// let shape = Shape::new(2, 2)?;
    /// let rising = Rule::from_predicate("rising", shape, &[0, 1, 2], |digits| digits.is_sorted())?;
    /// let board = Board::empty(Rules::new(shape, [rising])?);
    /// assert_eq!(solver("auto")?.solve(&board, &Task::new().with_limit(Limit::ALL)).count(), 288 / 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_predicate(
        name: &str,
        shape: Shape,
        cells: &[Cell],
        mut holds: impl FnMut(&[u8]) -> bool,
    ) -> Result<Self, BoardError> {
        let size = shape.size();
        let refuse = |cause| BoardError::new(format!("the predicate cannot be made into a table: {cause}"));
        let questions = size.saturating_pow(u32::try_from(cells.len()).unwrap_or(u32::MAX));
        if questions > MOST_QUESTIONS {
            let most = MOST_QUESTIONS.ilog(size);
            return Err(refuse(format!("it has {} cells, and the limit on this board is {most}", cells.len())));
        }
        let mut rows = Vec::new();
        let mut digits = vec![0; cells.len()];
        for mut number in 0..questions {
            for digit in digits.iter_mut().rev() {
                *digit = (number % size) as u8 + 1;
                number /= size;
            }
            if holds(&digits) {
                rows.push(digits.clone());
                require_few_rows(rows.len()).map_err(refuse)?;
            }
        }
        Ok(Clue::table(cells.to_vec(), rows, size).map_err(refuse)?.named(name).into())
    }
}
