//! Linear equations, propagated on the bounds of their cells, with a reason for each bound that they tighten.
//!
//! As clauses, an equation takes a variable for each running total, and a killer's implied sums come to 50,000. Here
//! each cell in an equation gets a variable for each bound "its digit is at least k", and a clause over those variables
//! is made only when it forces something (Ohrimenko, Stuckey and Codish's lazy clause generation, 2009). An equation is
//! two inequalities.

use super::clauses::{ClauseStore, ExplanationId};
use super::groups::Groups;
use super::queue::WorkQueue;
use super::trail::{Antecedent, Trail};
use crate::backends::lit::Lit;
use crate::encode::Choices;
use crate::model::{Cell, Primitive};

/// One of two views of a cell's digit, both counted from 0: the even side is `digit - 1`, and the odd side is `size -
/// digit`. An upper bound on one side is a lower bound on the other.
///
/// The two sides of a cell are neighbours in `Equations::sides`. A term with a negative weight uses the odd side, so
/// every weight in an inequality is positive.
struct Side {
    /// Bit `k` is set while the side is known to be at least `k`.
    known: u64,
    inequalities: Vec<u32>,
}

/// Weighted sides that add up to at most `total`.
struct Inequality {
    terms: Vec<(usize, i64)>,
    total: i64,
}

#[derive(Default)]
pub(super) struct Equations {
    /// The cells that are in any equation. Each has two sides, and `range` variables from `first_variable` on.
    cells: Vec<Cell>,
    first_variable: usize,
    /// The largest value of a side: the largest digit minus the smallest.
    range: u32,
    sides: Vec<Side>,
    /// For each literal of a bound variable, the side whose lower bound it raises, and the new bound.
    raises: Vec<(u32, u32)>,
    inequalities: Vec<Inequality>,
    queue: WorkQueue,
    /// The trail's literals up to here are reflected in the sides.
    seen: usize,
    /// How many terms have been looked at.
    pub(super) terms_visited: u64,
}

impl Equations {
    /// The equations of a board, with their variables numbered from `first_variable`.
    pub(super) fn new(choices: &Choices, first_variable: usize) -> Self {
        let model = choices.model;
        let mut slots = vec![None; model.cells()];
        let mut this = Self { first_variable, range: model.size() as u32 - 1, ..Self::default() };
        for relation in model.relations() {
            let Primitive::Linear(equation) = &relation.primitive else { continue };
            for sign in [1, -1] {
                let (mut terms, mut total) = (Vec::new(), sign * equation.total);
                for (cell, weight) in equation.terms().map(|(cell, weight)| (cell, sign * weight)) {
                    let side = 2 * *slots[cell].get_or_insert_with(|| this.add_cell(cell)) + usize::from(weight < 0);
                    this.sides[side].inequalities.push(this.inequalities.len() as u32);
                    terms.push((side, weight.abs()));
                    // What the term adds when its side is 0 is a constant, so it moves to the total.
                    total -= weight * if weight < 0 { model.size() as i64 } else { 1 };
                }
                this.inequalities.push(Inequality { terms, total });
            }
        }
        this.queue = WorkQueue::full(this.inequalities.len());
        this
    }

    fn add_cell(&mut self, cell: Cell) -> usize {
        let side = self.sides.len() as u32;
        self.sides.extend([(); 2].map(|()| Side { known: 1, inequalities: Vec::new() }));
        self.raises.extend((1..=self.range).flat_map(|least| [(side, least), (side + 1, self.range + 1 - least)]));
        self.cells.push(cell);
        self.cells.len() - 1
    }

    /// The total number of variables, including those before `first_variable`.
    pub(super) fn variables(&self) -> usize {
        self.first_variable + self.cells.len() * self.range as usize
    }

    /// The literal which says that a side is at least `least`, from 1 to the range.
    fn at_least(&self, side: usize, least: u32) -> Lit {
        let variable =
            |least: u32| Lit::positive(self.first_variable + side / 2 * self.range as usize + least as usize - 1);
        if side.is_multiple_of(2) { variable(least) } else { !variable(self.range + 1 - least) }
    }

    /// The greatest lower bound that is known for a side.
    fn least(&self, side: usize) -> u32 {
        (self.sides[side].known | 1).ilog2()
    }

    /// The clauses that tie each cell's bounds to each other and to its choices.
    pub(super) fn channel(&self, choices: &Choices) -> Vec<Vec<Lit>> {
        let mut clauses = Vec::new();
        for (slot, &cell) in self.cells.iter().enumerate() {
            for value in 0..=self.range {
                let from = (value > 0).then(|| self.at_least(2 * slot, value));
                let up_to = (value < self.range).then(|| !self.at_least(2 * slot, value + 1));
                if let (Some(from), Some(up_to)) = (from, up_to) {
                    clauses.push(vec![from, up_to]);
                }
                let (digit, bounds) = (value as u8 + 1, from.into_iter().chain(up_to));
                let choice = choices.number(cell, digit).map(Lit::positive);
                if choices.settled(cell) == digit {
                    clauses.extend(bounds.map(|bound| vec![bound]));
                    continue;
                } else if let Some(choice) = choice {
                    clauses.extend(bounds.clone().map(|bound| vec![!choice, bound]));
                }
                clauses.push(bounds.map(|bound| !bound).chain(choice).collect());
            }
        }
        clauses
    }

    /// Looks at inequalities until one tightens a bound, or none is left to look at. Unit propagation must have ended.
    ///
    /// The error lists the bounds that make a sum too large.
    pub(super) fn propagate(
        &mut self,
        trail: &mut Trail,
        groups: &mut Groups,
        clauses: &mut ClauseStore,
    ) -> Result<(), ExplanationId> {
        self.catch_up(trail);
        while self.seen == trail.literals.len()
            && let Some(index) = self.queue.pop()
        {
            let Inequality { terms, total } = &self.inequalities[index];
            self.terms_visited += terms.len() as u64;
            let slack = total - terms.iter().map(|&(side, weight)| weight * i64::from(self.least(side))).sum::<i64>();
            if slack < 0 {
                return Err(self.explain(terms.iter(), 0, trail, clauses));
            }
            for &(side, weight) in terms {
                let (least, most) = (self.least(side), self.range - self.least(side ^ 1));
                if weight * i64::from(most - least) > slack {
                    let others = terms.iter().filter(|term| term.0 != side);
                    let reason = self.explain(others, weight - 1 - slack % weight, trail, clauses);
                    let too_much = self.at_least(side, least + (slack / weight) as u32 + 1);
                    groups.assign(!too_much, Antecedent::Explained(reason), trail, clauses);
                }
            }
        }
        Ok(())
    }

    /// Stores the lower bounds of these terms as an explanation. It lowers them by up to `spare` in all, since a weaker
    /// reason applies more often.
    fn explain<'a>(
        &self,
        terms: impl Iterator<Item = &'a (usize, i64)>,
        mut spare: i64,
        trail: &Trail,
        clauses: &mut ClauseStore,
    ) -> ExplanationId {
        clauses.add_explanation(terms.filter_map(|&(side, weight)| {
            let mut least = self.least(side);
            while least > 0 && spare >= weight && trail.level_of(self.at_least(side, least)) > 0 {
                (least, spare) = (least - 1, spare - weight);
            }
            (least > 0).then(|| !self.at_least(side, least))
        }))
    }

    /// Takes back the trail's literals from `start` on, which are about to be undone.
    pub(super) fn backtrack(&mut self, start: usize, trail: &Trail) {
        if self.sides.is_empty() {
            return;
        }
        for &literal in trail.literals.get(start..self.seen).unwrap_or_default() {
            if let Some((side, least)) = self.raised_by(literal) {
                self.sides[side as usize].known &= !(1 << least);
            }
        }
        self.seen = self.seen.min(start);
        self.queue.clear();
    }

    /// Raises the sides by the new literals, and queues their inequalities.
    fn catch_up(&mut self, trail: &Trail) {
        if self.sides.is_empty() {
            return;
        }
        for &literal in &trail.literals[self.seen..] {
            let Some((side, least)) = self.raised_by(literal) else { continue };
            let side = &mut self.sides[side as usize];
            if side.known >> least == 0 {
                self.queue.push_all(&side.inequalities);
            }
            side.known |= 1 << least;
        }
        self.seen = trail.literals.len();
    }

    fn raised_by(&self, literal: Lit) -> Option<(u32, u32)> {
        self.raises.get(literal.index().wrapping_sub(2 * self.first_variable)).copied()
    }
}
