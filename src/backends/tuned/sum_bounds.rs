//! The ways to group the terms of an equation, and their bounds as a propagator that human logic can call too.

use smallvec::smallvec;

use super::masks::{CellSet, LARGEST_SIZE, Mask, set_of};
use super::positions::{DeadEnds, PerCell, Scopes};
use super::sums::Sums;
use crate::model::{Cell, Digits, Equation, HouseKind, Model, Supported};

/// For each cell, the cells that must differ from it.
pub(super) fn peer_sets(model: Model) -> Vec<CellSet> {
    let mut peers = vec![0; model.cells()];
    let mut join = |cells: &[Cell]| {
        let group = set_of(cells);
        cells.iter().for_each(|&cell| peers[cell] |= group & !(1 << cell));
    };
    model.houses().iter().for_each(|house| join(house.cells()));
    model.cages().iter().for_each(|cage| join(cage.cells()));
    model.pairs().iter().for_each(|&(a, b)| join(&[a, b]));
    peers
}

/// Adds an equation with its terms grouped by rows, by columns, by boxes and by extra houses. Any of those may give the
/// tightest bounds of a sum that is longer than a house.
pub(super) fn add_by_house(sums: &mut Sums, model: Model, equation: &Equation, scopes: &mut Scopes) {
    for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box, HouseKind::Extra] {
        let mut housemates = vec![0; model.cells()];
        for house in model.houses().iter().filter(|house| house.kind() == kind) {
            house.cells().iter().for_each(|&cell| housemates[cell] |= set_of(house.cells()));
        }
        if housemates.iter().any(|&cells| cells != 0) {
            sums.add(equation, |cell| housemates[cell], scopes);
        }
    }
}

/// An equation under all its groupings.
pub(crate) struct SumBounds {
    cells: Vec<Cell>,
    sums: Sums,
}

impl SumBounds {
    /// It is `None` if the board or the equation's numbers are too large for this backend.
    pub(crate) fn new(model: Model, equation: &Equation) -> Option<Self> {
        let peers = (model.size() <= LARGEST_SIZE).then(|| peer_sets(model))?;
        let (mut sums, mut scopes) = (Sums::new(model.size()), Scopes::default());
        add_by_house(&mut sums, model, equation, &mut scopes);
        sums.add(equation, |cell| peers[cell], &mut scopes).then(|| Self { cells: equation.cells.clone(), sums })
    }

    /// For each cell of the equation, those of its `candidates` that are within the bounds.
    pub(crate) fn supported(&self, candidates: &[Digits]) -> Supported {
        let (mut masks, mut dead_ends) = (PerCell::<Mask>::filled(0), DeadEnds::new());
        for &cell in &self.cells {
            masks[cell as u8] = candidates[cell].0 as Mask;
        }
        self.sums.propagate(&mut masks, &mut self.sums.bounds(), &mut dead_ends);
        if dead_ends.alive == 0 {
            return smallvec![Digits::NONE; self.cells.len()];
        }
        self.cells.iter().map(|&cell| Digits(masks[cell as u8].into())).collect()
    }
}
