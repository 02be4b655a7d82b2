//! A board as clauses, and the DIMACS format.
//!
//! The minimal and extended encodings are Lynce and Ouaknine's ("Sudoku as a SAT problem", 2006), house
//! by house, so two cells that share a line and a box get their clause twice. Leaving out what the
//! givens decide is Kwon and Jain's idea ("Optimized CNF encoding for Sudoku puzzles", 2006).

use std::convert::Infallible;
use std::io::{self, Write};

use super::{Choices, Kind, Scope};
use crate::board::Board;

/// Which clauses say the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// The extended encoding over the candidates of blank cells alone, with no clause twice.
    Reduced,
    /// Each cell has a digit, and no house has one twice. That is enough, but it hides every single.
    Minimal,
    /// Also no cell has two digits, and each house has every digit. Unit propagation then finds both kinds of single.
    Extended,
}

impl Encoding {
    /// Each encoding by name, the default first.
    pub(crate) const NAMED: &[(&str, Self)] =
        &[("reduced", Self::Reduced), ("minimal", Self::Minimal), ("extended", Self::Extended)];
}

/// In the reduced encoding, a group larger than this is not spelled out pair by pair: an empty 64x64
/// board would need 33 million clauses.
const MOST_PAIRWISE: usize = 16;

/// A formula in conjunctive normal form. As in DIMACS, variables count from 1 and `-v` is "not v".
///
/// Choice `c` is variable `c + 1`. Helper variables follow the choices.
#[derive(Debug)]
pub(crate) struct Cnf<'a> {
    pub(crate) choices: Choices<'a>,
    pub(crate) clauses: Clauses,
}

/// A list of clauses that grows.
#[derive(Debug)]
pub(crate) struct Clauses {
    /// Each clause ends in 0.
    literals: Vec<i32>,
    count: usize,
    variables: i32,
}

pub(super) fn variable(choice: usize) -> i32 {
    choice as i32 + 1
}

impl<'a> Cnf<'a> {
    pub(crate) fn new(board: &'a Board, encoding: Encoding) -> Self {
        let Ok(cnf) = Self::watched(board, encoding, || Ok::<(), Infallible>(()));
        cnf
    }

    /// The same, unless `go_on` fails. It is asked before each cage, since large cages make huge formulas.
    pub(crate) fn watched<E>(
        board: &'a Board,
        encoding: Encoding,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let choices = Choices::new(board, if encoding == Encoding::Reduced { Scope::Reduced } else { Scope::Full });
        let mut clauses = Clauses { literals: Vec::new(), count: 0, variables: choices.list().len() as i32 };
        for (choice, on) in choices.pinned() {
            clauses.add([if on { variable(choice) } else { -variable(choice) }]);
        }
        let houses_of = |choice: usize| &board.rules().layout().houses_of[choices.list()[choice].0];
        choices.for_each_group(|kind, group| {
            let (is_cell, minimal) = (matches!(kind, Kind::Cell(_)), encoding == Encoding::Minimal);
            if is_cell || kind.is_required() && !minimal {
                clauses.add(group.iter().copied().map(variable));
            }
            match (encoding, kind) {
                (Encoding::Minimal, Kind::Cell(_)) => {}
                (Encoding::Reduced, _) if group.len() > MOST_PAIRWISE => clauses.at_most_one_by_product(group),
                (Encoding::Reduced, Kind::House(house, _)) => clauses.at_most_one(group, |a, b| {
                    houses_of(a)
                        .iter()
                        .take_while(|&&earlier| earlier < house)
                        .any(|earlier| houses_of(b).contains(earlier))
                }),
                _ => clauses.at_most_one(group, |_, _| false),
            }
        });
        for cage in board.rules().cages() {
            go_on()?;
            super::cage_clauses::add_sum(&mut clauses, &choices, cage);
        }
        Ok(Self { choices, clauses })
    }

    /// The grid that a model stands for, given its literals in any order.
    pub(crate) fn decode(&self, model: impl IntoIterator<Item = i32>) -> Vec<u8> {
        self.choices.grid(model.into_iter().filter_map(|literal| self.choice_made_by(literal)))
    }

    /// The choice that a literal makes, unless it is negative or a helper.
    pub(crate) fn choice_made_by(&self, literal: i32) -> Option<usize> {
        usize::try_from(literal).ok()?.checked_sub(1).filter(|&choice| choice < self.choices.list().len())
    }

    /// The clause that forbids this solution and no other.
    pub(crate) fn blocking_clause(&self, grid: &[u8]) -> Vec<i32> {
        self.choices.made_in(grid).map(|choice| -variable(choice)).collect()
    }

    /// Forbids a solution, so that a solver must find another.
    pub(crate) fn block(&mut self, grid: &[u8]) {
        self.clauses.add(self.blocking_clause(grid));
    }

    /// Writes the formula as DIMACS, after comments that say what each variable means.
    pub(crate) fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = self.choices.board.shape();
        writeln!(out, "c A {0}x{0} Sudoku. `c var 5 r1c2=3`: variable 5 is true when r1c2 holds 3.", shape.size())?;
        writeln!(out, "c Givens with no variable are listed as `c given`. Variables not listed are helpers.")?;
        for (cell, digit) in self.choices.grid([]).into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
            writeln!(out, "c given {}={digit}", shape.cell_name(cell))?;
        }
        for (choice, &(cell, digit)) in self.choices.list().iter().enumerate() {
            writeln!(out, "c var {} {}={digit}", variable(choice), shape.cell_name(cell))?;
        }
        writeln!(out, "p cnf {} {}", self.clauses.variables, self.clauses.count)?;
        let end = |literal| if literal == 0 { '\n' } else { ' ' };
        self.clauses.literals.iter().try_for_each(|&literal| write!(out, "{literal}{}", end(literal)))
    }
}

impl Clauses {
    pub(crate) fn variables(&self) -> usize {
        self.variables as usize
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.count)
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.literals.push(0);
        self.count += 1;
    }

    pub(super) fn new_variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    /// "Not both" for each pair of choices, but for those `said` already.
    fn at_most_one(&mut self, group: &[usize], said: impl Fn(usize, usize) -> bool) {
        for (index, &a) in group.iter().enumerate() {
            group[..index].iter().filter(|&&b| !said(a, b)).for_each(|&b| self.add([-variable(b), -variable(a)]));
        }
    }

    /// Chen's product encoding: lay the choices out in a square, and allow one row and one column of it.
    fn at_most_one_by_product(&mut self, group: &[usize]) {
        let width = group.len().isqrt();
        let mut lines = |count| -> Vec<usize> { (0..count).map(|_| self.new_variable() as usize - 1).collect() };
        let (rows, columns) = (lines(group.len().div_ceil(width)), lines(width));
        for (index, &choice) in group.iter().enumerate() {
            self.add([-variable(choice), variable(rows[index / width])]);
            self.add([-variable(choice), variable(columns[index % width])]);
        }
        self.at_most_one(&rows, |_, _| false);
        self.at_most_one(&columns, |_, _| false);
    }
}
