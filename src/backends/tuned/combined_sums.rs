//! Adds up long sums that share no cell, such as parallel little killers.
//!
//! Each alone may leave its cells much room. Together they put many cells in one house, where the digits must differ, so
//! their common total may be close to the most or the least that is possible. Interactive Sudoku Solver has this idea.

use super::masks::{CellSet, set_of};
use crate::model::{Equation, HouseKind, Model, Primitive};

/// A shorter sum is tight by itself, if at all.
const FEWEST_CELLS: usize = 5;

/// The most combinations that are looked at.
const MOST_TRIED: usize = 1024;

/// The most combinations that are kept.
const MOST_KEPT: usize = 2;

/// Some cells, and what their digits add up to.
#[derive(Clone, Copy)]
struct Sum {
    cells: CellSet,
    total: i64,
}

/// The tightest totals of two or more of the model's plain sums.
pub(super) fn combined_sums(model: Model) -> Vec<Equation> {
    let mut single: Vec<Sum> = Vec::new();
    let mut combined: Vec<Sum> = Vec::new();
    for sum in long_sums(model) {
        let apart = single.iter().chain(&combined).filter(|other| other.cells & sum.cells == 0);
        let joined = apart.map(|other| Sum { cells: other.cells | sum.cells, total: other.total + sum.total });
        let joined: Vec<Sum> = joined.take(MOST_TRIED - combined.len()).collect();
        combined.extend(joined);
        single.push(sum);
    }
    if combined.is_empty() {
        return Vec::new();
    }
    let partitions = [HouseKind::Row, HouseKind::Column, HouseKind::Box].map(|kind| {
        let houses = model.houses().iter().filter(|house| house.kind() == kind);
        houses.map(|house| set_of(house.cells())).collect::<Vec<_>>()
    });
    let size = model.size() as i64;
    let least_room = |sum: &Sum| partitions.iter().map(|houses| sum.room(houses, size)).min();
    combined.retain(|sum| least_room(sum) < Some(size));
    combined.sort_by_cached_key(least_room);
    combined.iter().take(MOST_KEPT).map(|sum| sum.equation(model)).collect()
}

/// The clues' equations in which every weight is 1, if they are long.
fn long_sums(model: Model<'_>) -> impl Iterator<Item = Sum> {
    let of_clues = model.relations().iter().filter(move |relation| model.source(relation.rule).is_some());
    of_clues.filter_map(|relation| match &relation.primitive {
        Primitive::Linear(Equation { cells, weights, total }) if weights.iter().all(|&weight| weight == 1) => {
            (cells.len() >= FEWEST_CELLS).then(|| Sum { cells: set_of(cells), total: *total })
        }
        _ => None,
    })
}

impl Sum {
    /// How far the total is from the least or the most that its cells can make, if those in each house differ.
    fn room(self, houses: &[CellSet], size: i64) -> i64 {
        let counts = houses.iter().map(|house| i64::from((house & self.cells).count_ones()));
        let least: i64 = counts.map(|count| count * (count + 1) / 2).sum();
        let most = i64::from(self.cells.count_ones()) * (size + 1) - least;
        (self.total - least).min(most - self.total)
    }

    fn equation(self, model: Model) -> Equation {
        let cells: Vec<_> = (0..model.cells()).filter(|&cell| self.cells & set_of(&[cell]) != 0).collect();
        Equation { weights: vec![1; cells.len()], cells, total: self.total }
    }
}
