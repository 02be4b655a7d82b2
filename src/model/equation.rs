//! A linear equation: the digits of some cells, each times a weight, add up to a total. Digits may repeat.

use super::{Budget, Cell, Digits, ModelError, Regular, Supported, cell_name};

/// The digits that unrolling one equation may try.
const MOST_TRIES: usize = 4_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Equation {
    /// One cell or more, each once.
    pub(crate) cells: Vec<Cell>,
    /// The weight of each cell, which is never 0.
    pub(crate) weights: Vec<i64>,
    pub(crate) total: i64,
}

impl Equation {
    /// The digits of the cells add up to `total`.
    pub(crate) fn plain_sum(cells: &[Cell], total: i64) -> Self {
        Self { cells: cells.to_vec(), weights: vec![1; cells.len()], total }
    }

    /// Each cell with its weight.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (Cell, i64)> + Clone {
        self.cells.iter().copied().zip(self.weights.iter().copied())
    }

    /// Whether the total lies between the least and the most that the blanks could make it.
    pub(super) fn could_hold(&self, grid: &[u8], size: usize) -> bool {
        let digits = |cell: Cell| if grid[cell] == 0 { Digits::up_to(size) } else { Digits::only(grid[cell]) };
        let (least, most) = range(self.terms().map(|(cell, weight)| (digits(cell), weight)));
        (least..=most).contains(&self.total)
    }

    pub(super) fn supported(&self, candidates: &[Digits]) -> Supported {
        let mut kept: Supported = self.cells.iter().map(|&cell| candidates[cell]).collect();
        Self::keep_within_bounds(&mut kept, self.weights.iter().copied(), self.total);
        kept
    }

    /// Bounds consistency: a term is at most the total minus the least sum of the other terms, and at least the total
    /// minus their greatest sum.
    pub(super) fn keep_within_bounds(sets: &mut [Digits], weights: impl Iterator<Item = i64> + Clone, total: i64) {
        let (least, most) = range(sets.iter().copied().zip(weights.clone()));
        for (set, weight) in sets.iter_mut().zip(weights) {
            let (own_least, own_most) = range([(*set, weight)]);
            let room = total - (most - own_most)..=total - (least - own_least);
            if !room.contains(&own_least) || !room.contains(&own_most) {
                *set = set.iter().filter(|&digit| room.contains(&(weight * i64::from(digit)))).collect();
            }
        }
    }

    /// The cost for local search: the error in the sum divided by the board's size and rounded up, but at most the
    /// number of cells.
    pub(super) fn cost(&self, grid: &[u8], size: usize) -> u32 {
        let sum: i64 = self.terms().map(|(cell, weight)| weight * i64::from(grid[cell])).sum();
        sum.abs_diff(self.total).div_ceil(size as u64).min(self.cells.len() as u64) as u32
    }

    /// What the terms from each position on can add up to, at least and at most. The last entry is for no terms.
    pub(super) fn ranges_from_each_term(&self, candidates: &[Digits]) -> Vec<(i64, i64)> {
        let mut rest = vec![(0, 0); self.cells.len() + 1];
        for position in (0..self.cells.len()).rev() {
            let (least, most) = range([(candidates[self.cells[position]], self.weights[position])]);
            rest[position] = (rest[position + 1].0 + least, rest[position + 1].1 + most);
        }
        rest
    }

    /// The same equation over these candidates, as a graph whose nodes are the running totals.
    pub(crate) fn to_regular(&self, candidates: &[Digits], budget: &Budget) -> Result<Regular, ModelError> {
        let rest = self.ranges_from_each_term(candidates);
        let next = |&(position, left): &(usize, i64), digit: u32, _: &mut usize| {
            let left = left - self.weights[position] * i64::from(digit);
            let (least, most) = rest[position + 1];
            (least..=most).contains(&left).then_some((position + 1, left))
        };
        Regular::unroll(&self.cells, candidates, (0, self.total), next, |_| true, &mut budget.for_part(MOST_TRIES))
    }
}

/// An equation as people write it, such as `r1c6 - 2 × r2c9 = 2`.
pub(crate) fn written_equation(terms: impl Iterator<Item = (Cell, i64)>, total: i64, size: usize) -> String {
    let written = |(cell, weight): (Cell, i64)| {
        let times = if weight.abs() == 1 { String::new() } else { format!("{} × ", weight.abs()) };
        format!("{} {times}{} ", if weight < 0 { '-' } else { '+' }, cell_name(cell, size))
    };
    let terms: String = terms.map(written).collect();
    format!("{}= {total}", terms.trim_start_matches("+ "))
}

/// The least and the most that weighted sets of digits add up to.
fn range(terms: impl IntoIterator<Item = (Digits, i64)>) -> (i64, i64) {
    terms.into_iter().fold((0, 0), |(least, most), (set, weight)| {
        let [low, high] = [set.lowest(), set.highest()].map(|digit| weight * i64::from(digit.unwrap_or(0)));
        (least + low.min(high), most + low.max(high))
    })
}
