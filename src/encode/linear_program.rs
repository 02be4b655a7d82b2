//! A board as a 0/1 linear program, and the CPLEX LP format.

use std::io::{self, Write};

use super::choice_variables::{Choices, Scope};
use super::linear_row::Row;
use super::relation_rows;
use crate::model::{Model, ModelError};
use crate::support::deadline::Deadline;

/// A term takes as much memory as this many literals, which are what the budget counts.
const COST_OF_A_TERM: usize = 4;

/// A long row is written over several lines, since some readers stop at 255 characters a line.
const TERMS_PER_LINE: usize = 10;

/// A variable for each choice, and rows. There is nothing to optimise: any feasible point is a solution.
#[derive(Debug)]
pub(crate) struct Linear<'a> {
    pub(crate) choices: Choices<'a>,
    /// How many helper variables follow the choices. Each lies from 0 to 1, and need not be whole.
    pub(crate) helpers: usize,
    pub(crate) rows: Vec<Row>,
}

impl<'a> Linear<'a> {
    pub(crate) fn new(model: Model<'a>, scope: Scope, deadline: Deadline) -> Result<Self, ModelError> {
        let mut budget = super::budget(model, deadline);
        let choices = Choices::new(model, scope);
        let mut rows = Vec::new();
        let mut entries = 0;
        let mut add = |row: Row| {
            entries += COST_OF_A_TERM * (row.terms.len() + 1);
            if !row.terms.is_empty() || row.is_infeasible() {
                rows.push(row);
            }
            budget.allow(entries)
        };
        for (choice, on) in choices.pinned() {
            add(Row::pin(choice, on))?;
        }
        choices.try_for_each_group(|kind, group| {
            let says_something = kind.is_required() || group.len() > 1;
            if says_something { add(Row::of(group.iter().copied(), kind.is_required(), 1)) } else { Ok(()) }
        })?;
        for cage in model.cages() {
            let Some(sum) = cage.sum() else { continue };
            add(Row::weighted_sum(&choices, cage.cells().iter().map(|&cell| (cell, 1)), sum.into()))?;
        }
        let mut columns = choices.list().len();
        for relation in model.relations() {
            for row in relation_rows::rows(&choices, relation, &mut columns) {
                add(row)?;
            }
        }
        Ok(Self { helpers: columns - choices.list().len(), choices, rows })
    }

    /// A no-good cut: the choices of this solution cannot all be made again.
    pub(crate) fn forbidding(&self, grid: &[u8]) -> Row {
        let made: Vec<usize> = self.choices.made_in(grid).collect();
        Row::of(made.iter().copied(), false, made.len() as i64 - 1)
    }

    /// Writes the program in CPLEX LP format.
    pub(crate) fn write_lp(&self, out: &mut dyn Write) -> io::Result<()> {
        let model = self.choices.model;
        let choices = self.choices.list();
        let name = |column: usize| match choices.get(column) {
            Some(_) => self.choices.name(column),
            None => format!("flow{}", column - choices.len() + 1),
        };
        writeln!(out, "\\ A {0}x{0} Sudoku. The variable r1c2_3 is 1 when r1c2 holds 3.", model.size())?;
        if self.helpers > 0 {
            writeln!(out, "\\ The variables flow1 to flow{} are helpers, which need not be whole.", self.helpers)?;
        }
        for (cell, digit) in self.choices.grid([]).into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
            writeln!(out, "\\ given {}={digit}", model.cell_name(cell))?;
        }
        // The format allows no empty objective, row or list of rows, so a variable fixed at 0 fills them.
        writeln!(out, "Minimize\n nothing: zero\nSubject To\n fixed: zero = 0")?;
        for (index, row) in self.rows.iter().enumerate() {
            write!(out, " row{}:{}", index + 1, if row.terms.is_empty() { " zero" } else { "" })?;
            for (position, &(column, weight)) in row.terms.iter().enumerate() {
                let gap = if (position + 1) % TERMS_PER_LINE == 0 { "\n  " } else { " " };
                let sign = if weight < 0 { '-' } else { '+' };
                let weight = if weight.abs() == 1 { String::new() } else { format!("{} ", weight.abs()) };
                write!(out, "{gap}{sign} {weight}{}", name(column))?;
            }
            writeln!(out, " {} {}", if row.exact { "=" } else { "<=" }, row.bound)?;
        }
        writeln!(out, "Binary\n zero")?;
        for choice in 0..choices.len() {
            writeln!(out, " {}", name(choice))?;
        }
        writeln!(out, "End")
    }
}
