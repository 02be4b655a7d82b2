//! Exact cover by Knuth's Algorithm X ("Dancing links", 2000): always branch on the column that has the fewest rows
//! left.
//!
//! Cells and places for a digit are all just columns, so one rule finds both kinds of single, and the
//! search may guess where a digit goes as readily as what a cell holds. It pays for that in building
//! and chasing links, and like all plain backtracking it learns nothing from a dead end.
//!
//! Exact cover can say which digits go together, but cannot add. It takes a cage by listing its sets of digits, and
//! a longer rule as a path of edges, which it can follow only as the cells are filled. So it is weak on sums and lines.

mod links;
mod narrator;

use crate::board::Board;
use crate::encode::{Choices, Column, Cover, GroupKind, Scope};
use crate::model::Model;
use crate::solver::{Abilities, Cause, Halt, Reason, Run, Solver};
use links::DancingLinks;
use narrator::Narrator;

pub(crate) struct Dlx;

impl Solver for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let mut search = run.building(|run| CoverSearch::new(model, run))?;
        run.add("guesses", 0);
        run.add("rows", search.cover.rows as u64);
        run.add("columns", search.cover.columns.len() as u64);
        if run.is_observed() {
            Narrator { choices: &search.choices, cover: &search.cover }.begin(run);
        }
        search.explore(run)
    }
}

struct CoverSearch<'a> {
    choices: Choices<'a>,
    cover: Cover,
    links: DancingLinks,
    /// The choices that are in the solution so far.
    made: Vec<usize>,
}

impl<'a> CoverSearch<'a> {
    fn new(model: Model<'a>, run: &mut Run) -> Result<Self, Halt> {
        let choices = run.encoding(|_| Choices::new(model, Scope::Reduced));
        let cover = run.encoding(|deadline| Cover::new(&choices, deadline))?;
        Ok(Self { links: DancingLinks::new(&cover), choices, cover, made: Vec::new() })
    }

    /// Takes a row into the solution, and tells an observer what candidates that strikes.
    fn select(&mut self, column: usize, node: usize, run: &mut Run) {
        if run.is_observed() {
            Narrator { choices: &self.choices, cover: &self.cover }.select(&mut self.links, column, node, run);
        } else {
            self.links.select(node);
        }
    }

    /// Follows the forced rows, then tries each row of the shortest column. It leaves the links as it found them.
    fn explore(&mut self, run: &mut Run) -> Result<(), Halt> {
        let made_before = self.made.len();
        let mut forced = Vec::new();
        loop {
            let Some(column) = self.shortest_column() else {
                run.found(&self.choices.grid(self.made.iter().copied()))?;
                break;
            };
            let (reason, cause) = explain(self.cover.columns[column].0);
            match (self.links.size(column), self.links.next_in_column(column)) {
                (_, None) => run.fail(cause),
                (1, Some(node)) => {
                    if let Some(&(cell, digit)) = self.choices.list().get(self.links.row(node)) {
                        run.deduce(cell, digit, reason);
                        self.made.push(self.links.row(node));
                    }
                    self.select(column, node, run);
                    forced.push(node);
                    continue;
                }
                _ => self.branch(column, run)?,
            }
            break;
        }
        for node in forced.into_iter().rev() {
            self.links.deselect(node);
        }
        self.made.truncate(made_before);
        Ok(())
    }

    fn branch(&mut self, column: usize, run: &mut Run) -> Result<(), Halt> {
        let mut node = column;
        let mut untried = self.links.size(column);
        let house = if let Column::Group(GroupKind::House(house, _)) = self.cover.columns[column].0 {
            Some(house)
        } else {
            None
        };
        while let Some(next) = self.links.next_in_column(node) {
            node = next;
            untried -= 1;
            let (cell, digit) = self.choices.list()[self.links.row(node)];
            run.guess_among(house, cell, digit, untried)?;
            self.made.push(self.links.row(node));
            self.select(column, node, run);
            self.explore(run)?;
            self.links.deselect(node);
            self.made.pop();
            run.backtrack();
        }
        Ok(())
    }

    /// The first column with one row or none, or else the shortest column. The columns of sums and paths are never
    /// branched on, since their rows are not placements.
    fn shortest_column(&self) -> Option<usize> {
        let mut best = (usize::MAX, None);
        for column in self.links.uncovered() {
            match self.links.size(column) {
                0 | 1 => return Some(column),
                size if size < best.0 && matches!(self.cover.columns[column].0, Column::Group(_)) => {
                    best = (size, Some(column));
                }
                _ => {}
            }
        }
        best.1
    }
}

/// The column in Sudoku's terms: the reason for a placement if it has one row left, and the cause of a dead end if it
/// has none.
fn explain(column: Column) -> (Reason, Cause) {
    match column {
        Column::Group(GroupKind::Cell(cell)) => (Reason::NakedSingle, Cause::NoDigit(cell)),
        Column::Group(GroupKind::House(house, digit)) => (Reason::HiddenSingle(house), Cause::NoPlace(house, digit)),
        Column::Sum(cage) => (Reason::CageSum(cage), Cause::CageSum(cage)),
        Column::Layer(rule) => (Reason::Rule(rule), Cause::Rule(rule)),
        Column::Group(GroupKind::Cage(..) | GroupKind::Pair) => unreachable!("only required columns are ever chosen"),
    }
}
