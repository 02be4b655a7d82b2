//! The ways to group the terms of an equation, and their bounds as a propagator that human logic can call too.

use std::sync::Arc;

use smallvec::smallvec;

use super::masks::Mask;
use super::position::{LARGEST_SIZE, Position};
use super::stage::Propagator;
use super::sums::{GroupedSum, MaskTables};
use crate::model::{Cell, Digits, Equation, HouseKind, Model, Supported};

/// The terms of an equation grouped by rows, by columns, by boxes and by extra houses. Any of those may give the
/// tightest bounds of a sum that is longer than a house.
pub(super) fn groupings_by_house(model: Model, equation: &Equation, tables: &Arc<MaskTables>) -> Vec<GroupedSum> {
    let grouped_by = |kind: HouseKind| {
        let houses =
            |cell: Cell| model.houses_of(cell).iter().filter(move |&&house| model.houses()[house].kind() == kind);
        let share_one = |a: Cell, b: Cell| houses(a).any(|house| model.houses_of(b).contains(house));
        GroupedSum::new(equation, share_one, tables)
    };
    [HouseKind::Row, HouseKind::Column, HouseKind::Box, HouseKind::Extra].into_iter().filter_map(grouped_by).collect()
}

/// An equation under all its groupings.
pub(crate) struct SumBounds {
    cells: Vec<Cell>,
    groupings: Vec<GroupedSum>,
}

impl SumBounds {
    /// It is `None` on a board that is too large for this backend, or if the terms fall into too many groups.
    pub(crate) fn new(model: Model, equation: &Equation) -> Option<Self> {
        let tables = (model.size() <= LARGEST_SIZE).then(|| Arc::new(MaskTables::new(model.size())))?;
        let mut groupings = groupings_by_house(model, equation, &tables);
        groupings.extend(GroupedSum::new(equation, |a, b| model.peers()[a].binary_search(&b).is_ok(), &tables));
        (!groupings.is_empty()).then(|| Self { cells: equation.cells.clone(), groupings })
    }

    /// For each cell of the equation, those of its `candidates` that are within the bounds.
    pub(crate) fn supported(&self, candidates: &[Digits]) -> Supported {
        let mut position = Position::new(candidates.iter().map(|digits| digits.0 as Mask));
        let is_alive = self.cells.iter().all(|&cell| position.mask(cell) != 0)
            && self.groupings.iter().all(|sum| sum.propagate(&[], &mut position).is_ok());
        if !is_alive {
            return smallvec![Digits::NONE; self.cells.len()];
        }
        self.cells.iter().map(|&cell| Digits(position.mask(cell).into())).collect()
    }
}
