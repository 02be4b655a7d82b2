//! Rules as data: the rules that a puzzle file defines for itself, as a table, an equation, an automaton, a regular
//! expression or an arithmetic expression.
//!
//! What such a clue says is its [`Content`], which speaks of the clue's first cell, its second and so on. So a mirrored
//! clue has other cells and the same content. The checker evaluates the content as it was written, and the solvers get
//! the table or graph that is made from it.

mod automaton;
mod expression;
mod json;
mod look;
mod pattern;
#[cfg(test)]
pub(super) mod random;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use automaton::Automaton;
use expression::Expression;
pub(super) use json::{read_clue, write_clue};
pub(super) use look::Palette;
use pattern::Pattern;
use table::Rows;

use super::{Breach, Cell, Clue, Definition, FinishedGrid, Form, Setting, require};
use crate::model::Lowering;
use crate::support::words;

/// The most characters in a rule's name.
const LONGEST_NAME: usize = 80;

/// The most that the terms of an equation, and its total, may add up to. Some engines compute in 32 bits.
const LARGEST_SUM: u64 = 100_000_000;

static TABLE: Definition = Definition { name: "table", noun: "table", ..ANY };
static LINEAR: Definition = Definition { name: "linear", noun: "equation", ..ANY };
static REGULAR: Definition = Definition { name: "regular", noun: "automaton", ..ANY };
static PATTERN: Definition = Definition { name: "pattern", noun: "pattern", ..ANY };
static HOLDS: Definition = Definition { name: "holds", noun: "condition", ..ANY };
static PAIRS: Definition = Definition { name: "pairs", noun: "line", ..ANY };

/// The parts that all rules as data share. Nothing shows that one keeps its meaning if the digits are renamed.
const ANY: Definition = Definition { form: Form::Data, check, lower, draw: look::draw, ..Definition::DEFAULTS };

pub(crate) static DATA_DEFINITIONS: &[&Definition] = &[&TABLE, &LINEAR, &REGULAR, &PATTERN, &HOLDS, &PAIRS];

/// What a clue of a rule as data holds beyond its cells.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Data {
    /// What its author calls it.
    pub(super) name: Option<String>,
    content: Content,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Content {
    Table(Rows),
    Linear { weights: Vec<i64>, total: i64 },
    Regular(Automaton),
    Pattern(Pattern),
    Holds(Expression),
    Pairs(Expression),
}

/// The makers of rules as data, on a board whose digits go up to `size`. Each error says what is wrong with the data.
impl Clue {
    /// The digits, in order, are one of the rows.
    pub(crate) fn table(cells: Vec<Cell>, rows: Vec<Vec<u8>>, size: usize) -> Result<Self, String> {
        let rows = Rows::new(rows, cells.len(), size)?;
        Ok(Self::of_content(&TABLE, cells, Content::Table(rows)))
    }

    /// The digits, each times its weight, add up to the total.
    pub(crate) fn linear(cells: Vec<Cell>, weights: Vec<i64>, total: i64, size: usize) -> Result<Self, String> {
        if weights.len() != cells.len() {
            let (cells, weights) = (words::count(cells.len(), "cell"), words::count(weights.len(), "weight"));
            return Err(format!("it has {cells} and {weights}"));
        }
        let reach: u128 = weights.iter().map(|weight| u128::from(weight.unsigned_abs()) * size as u128).sum();
        if reach.max(total.unsigned_abs().into()) > LARGEST_SUM.into() {
            return Err(format!("its total or its terms can pass {}, which is the limit", words::grouped(LARGEST_SUM)));
        }
        Ok(Self::of_content(&LINEAR, cells, Content::Linear { weights, total }))
    }

    /// The automaton accepts the digits, in order.
    pub(crate) fn regular(cells: Vec<Cell>, automaton: Automaton) -> Self {
        Self::of_content(&REGULAR, cells, Content::Regular(automaton))
    }

    /// The digits, in order, match the whole regular expression.
    pub(crate) fn pattern(cells: Vec<Cell>, regex: &str, size: usize) -> Result<Self, String> {
        Ok(Self::of_content(&PATTERN, cells, Content::Pattern(Pattern::new(regex, size)?)))
    }

    /// The expression is true of the cells that it names.
    pub(crate) fn holds(text: &str, size: usize) -> Result<Self, String> {
        let (expression, cells) = Expression::over_cells(text, size)?;
        Ok(Self::of_content(&HOLDS, cells, Content::Holds(expression)))
    }

    /// The expression is true of each cell `a` and the next, `b`.
    pub(crate) fn pairs(cells: Vec<Cell>, text: &str, size: usize) -> Result<Self, String> {
        Ok(Self::of_content(&PAIRS, cells, Content::Pairs(Expression::over_a_and_b(text, size)?)))
    }

    fn of_content(definition: &'static Definition, cells: Vec<Cell>, content: Content) -> Self {
        Self { data: Some(Arc::new(Data { name: None, content })), ..Self::new(definition, cells) }
    }

    /// Names a rule as data that has just been made. The name is cut to one short line.
    pub(crate) fn named(mut self, name: &str) -> Self {
        let name: String = words::plain(name.trim()).chars().take(LONGEST_NAME).collect();
        let data = self.data.as_mut().and_then(Arc::get_mut).expect("only a new rule as data is named");
        data.name = Some(name.trim_end().to_owned()).filter(|name| !name.is_empty());
        self
    }

    fn content(&self) -> &Content {
        &self.data.as_ref().expect("a rule as data has its data").content
    }
}

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let digits = grid.digits(&clue.cells);
    match clue.content() {
        Content::Table(rows) => require(rows.contains(&digits)),
        Content::Linear { weights, total } => {
            let terms = weights.iter().zip(digits).map(|(weight, digit)| weight * i64::from(digit));
            require(terms.sum::<i64>() == *total)
        }
        Content::Regular(automaton) => require(automaton.accepts(&digits)),
        Content::Pattern(pattern) => require(pattern.matches(&digits)),
        Content::Holds(expression) => require(expression.is_true_of(&digits)),
        Content::Pairs(expression) => grid.require_of_pairs(clue.steps(), |a, b| expression.is_true_of(&[a, b])),
    }
}

fn lower(clue: &Clue, _: &Setting, out: &mut Lowering) {
    let cells = &clue.cells;
    match clue.content() {
        Content::Table(rows) => rows.lower(cells, out),
        Content::Linear { weights, total } => out.linear(cells.iter().copied().zip(weights.iter().copied()), *total),
        Content::Regular(automaton) => automaton.lower(cells, out),
        Content::Pattern(pattern) => pattern.lower(cells, out),
        Content::Holds(expression) => expression.lower(cells, out),
        Content::Pairs(expression) => expression.lower_on_pairs(clue.steps(), out),
    }
}
