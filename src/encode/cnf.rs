//! A board as SAT clauses in conjunctive normal form (CNF), and the DIMACS file format.
//!
//! The minimal and extended encodings are Lynce and Ouaknine's ("Sudoku as a SAT problem", 2006), house
//! by house, so two cells that share a line and a box get their clause twice. Leaving out what the
//! givens decide is Kwon and Jain's idea ("Optimized CNF encoding for Sudoku puzzles", 2006).

use std::io::{self, Write};
use std::ops::Range;

use super::at_most_one::{AtMostOne, pairwise_except};
use super::choice_variables::{Choices, GroupKind, Scope};
use super::clauses::{Clauses, variable};
use super::{cage_clauses, relation_clauses};
use crate::model::{Model, ModelError, Primitive};
use crate::solver::Owner;
use crate::support::deadline::Deadline;

/// In the reduced encoding, a group larger than this is not spelled out pair by pair: an empty 64x64
/// board would need 33 million clauses.
const MOST_PAIRWISE: usize = 16;

/// Which clauses say the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// The extended encoding over the candidates of blank cells alone, with no clause twice.
    Reduced,
    /// Each cell has a digit, and no house has one twice. That is enough to state the rules, but unit propagation
    /// cannot find hidden singles with it.
    Minimal,
    /// Also no cell has two digits, and each house has every digit. Unit propagation then finds both kinds of single.
    Extended,
}

impl Encoding {
    /// Each encoding by name, the default first.
    pub(crate) const NAMED: &[(&str, Self)] =
        &[("reduced", Self::Reduced), ("minimal", Self::Minimal), ("extended", Self::Extended)];

    /// How it says "at most one" of a group of this size, unless it is told.
    fn usual_at_most_one(self, size: usize) -> AtMostOne {
        if self == Self::Reduced && size > MOST_PAIRWISE { AtMostOne::Product } else { AtMostOne::Pairwise }
    }
}

/// A formula in conjunctive normal form. As in DIMACS, variables count from 1 and `-v` is "not v".
///
/// Choice `c` is variable `c + 1`. Helper variables follow the choices.
#[derive(Debug)]
pub(crate) struct Cnf<'a> {
    pub(crate) choices: Choices<'a>,
    pub(crate) clauses: Clauses,
    /// The parts that encode cages and rules, in the order of their clauses.
    pub(crate) parts: Vec<FormulaPart>,
}

/// The clauses and the helper variables that encode one cage's sum or one relation. Both count from 0.
#[derive(Debug)]
pub(crate) struct FormulaPart {
    pub(crate) owner: Owner,
    clauses: Range<usize>,
    pub(crate) helpers: Range<usize>,
}

impl FormulaPart {
    /// Calls `encode`, and notes what it adds to the clauses.
    fn new(
        owner: Owner,
        clauses: &mut Clauses,
        encode: impl FnOnce(&mut Clauses) -> Result<(), ModelError>,
    ) -> Result<Self, ModelError> {
        let (first_clause, first_helper) = (clauses.count(), clauses.variables());
        encode(clauses)?;
        Ok(Self { owner, clauses: first_clause..clauses.count(), helpers: first_helper..clauses.variables() })
    }
}

impl<'a> Cnf<'a> {
    pub(crate) fn new(model: Model<'a>, encoding: Encoding, deadline: Deadline) -> Result<Self, ModelError> {
        Self::with_at_most_one(model, encoding, None, deadline)
    }

    /// The formula with this encoding of "at most one" for every group, if one is given.
    pub(crate) fn with_at_most_one(
        model: Model<'a>,
        encoding: Encoding,
        at_most_one: Option<AtMostOne>,
        deadline: Deadline,
    ) -> Result<Self, ModelError> {
        Self::build(model, encoding, at_most_one, deadline, true)
    }

    /// The reduced encoding without its [basic groups](GroupKind::is_basic) and its linear equations, for an engine
    /// that keeps those by other means.
    pub(crate) fn without_groups_or_equations(model: Model<'a>, deadline: Deadline) -> Result<Self, ModelError> {
        Self::build(model, Encoding::Reduced, None, deadline, false)
    }

    /// With `is_whole` false, it leaves out the basic groups and the linear equations.
    fn build(
        model: Model<'a>,
        encoding: Encoding,
        at_most_one: Option<AtMostOne>,
        deadline: Deadline,
        is_whole: bool,
    ) -> Result<Self, ModelError> {
        let mut budget = super::budget(model, deadline);
        let choices = Choices::new(model, if encoding == Encoding::Reduced { Scope::Reduced } else { Scope::Full });
        let mut clauses = Clauses::new(choices.list().len());
        for (choice, on) in choices.pinned() {
            clauses.add([if on { variable(choice) } else { -variable(choice) }]);
        }
        let houses_of = |choice: usize| model.houses_of(choices.list()[choice].0);
        let share_earlier_house = |a: usize, b: usize, house: usize| {
            let mut earlier = houses_of(a).iter().take_while(|&&other| other < house);
            earlier.any(|other| houses_of(b).contains(other))
        };
        let mut literals = Vec::new();
        choices.try_for_each_group(|kind, group| {
            if !is_whole && kind.is_basic(model) {
                return Ok(());
            }
            let needs_at_least_one = match encoding {
                Encoding::Minimal => matches!(kind, GroupKind::Cell(_)),
                Encoding::Reduced | Encoding::Extended => kind.is_required(),
            };
            literals.clear();
            literals.extend(group.iter().copied().map(variable));
            if needs_at_least_one {
                clauses.add(literals.iter().copied());
            }
            match (encoding, kind, at_most_one.unwrap_or(encoding.usual_at_most_one(group.len()))) {
                (Encoding::Minimal, GroupKind::Cell(_), _) => {}
                (Encoding::Reduced, GroupKind::House(house, _), AtMostOne::Pairwise) => {
                    pairwise_except(&mut clauses, &literals, |a, b| share_earlier_house(group[a], group[b], house));
                }
                (_, _, at_most_one) => at_most_one.add(&mut clauses, &literals),
            }
            budget.allow(clauses.literals.len())
        })?;
        let mut parts = Vec::new();
        for (index, cage) in model.cages().iter().enumerate() {
            let encode = |clauses: &mut Clauses| cage_clauses::add_sum(clauses, &choices, cage, &mut budget);
            parts.push(FormulaPart::new(Owner::Cage(index), &mut clauses, encode)?);
        }
        for relation in model.relations() {
            if is_whole || !matches!(relation.primitive, Primitive::Linear(_)) {
                let encode = |clauses: &mut Clauses| relation_clauses::add(clauses, &choices, relation, &budget);
                parts.push(FormulaPart::new(Owner::Rule(relation.rule), &mut clauses, encode)?);
            }
            budget.allow(clauses.literals.len())?;
        }
        Ok(Self { choices, clauses, parts })
    }

    /// The cage or rule that the clause with this index encodes, if any.
    pub(crate) fn owner_of(&self, clause: usize) -> Option<Owner> {
        let part = self.parts.get(self.parts.partition_point(|part| part.clauses.end <= clause))?;
        part.clauses.contains(&clause).then_some(part.owner)
    }

    /// The grid that an assignment stands for, given its literals in any order.
    pub(crate) fn decode(&self, assignment: impl IntoIterator<Item = i32>) -> Vec<u8> {
        self.choices.grid(assignment.into_iter().filter_map(|literal| self.choice_made_by(literal)))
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
        let model = self.choices.model;
        writeln!(out, "c A {0}x{0} Sudoku. `c var 5 r1c2=3`: variable 5 is true when r1c2 holds 3.", model.size())?;
        writeln!(out, "c Givens with no variable are listed as `c given`. Variables not listed are helpers.")?;
        for (cell, digit) in self.choices.grid([]).into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
            writeln!(out, "c given {}={digit}", model.cell_name(cell))?;
        }
        for (choice, &(cell, digit)) in self.choices.list().iter().enumerate() {
            writeln!(out, "c var {} {}={digit}", variable(choice), model.cell_name(cell))?;
        }
        writeln!(out, "p cnf {} {}", self.clauses.variables(), self.clauses.count())?;
        let end = |literal| if literal == 0 { '\n' } else { ' ' };
        for &literal in &self.clauses.literals {
            write!(out, "{literal}{}", end(literal))?;
        }
        Ok(())
    }
}
