//! Sixteen positions of one search, side by side: a vector holds the candidates of one cell in all of them.
//!
//! A propagator therefore has no branch. It cannot stop at a dead end either, so it only notes which lanes have met one.
//! Loops stand where iterators might, because a closure that is not inlined loses the vector's instructions.

use std::ops::{Index, IndexMut};

use super::masks::CellSet;
use crate::backends::simd::{Lookup, PADDED};

/// A vector for each cell. It has room to spare, so that an index needs no bounds check.
#[derive(Clone)]
pub(super) struct PerCell<V>([V; 128]);

impl<V: Copy> PerCell<V> {
    #[inline(always)]
    pub(super) fn filled(vector: V) -> Self {
        Self([vector; _])
    }

    #[inline(always)]
    pub(super) fn board(&mut self) -> &mut [V; PADDED] {
        self.0.first_chunk_mut().expect("there is room for a board")
    }
}

impl<V: Lookup> PerCell<V> {
    /// The digits that are a candidate of any of these cells.
    #[inline(always)]
    pub(super) fn union(&self, cells: &[u8]) -> V {
        let mut digits = V::splat(0);
        for &cell in cells {
            digits = digits | self[cell];
        }
        digits
    }
}

impl<V> Index<u8> for PerCell<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, cell: u8) -> &V {
        &self.0[usize::from(cell % 128)]
    }
}

impl<V> IndexMut<u8> for PerCell<V> {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut V {
        &mut self.0[usize::from(cell % 128)]
    }
}

/// The number of a constraint, by which a dead end is blamed on it.
pub(super) type Culprit = u16;

/// The cells of each constraint, and the share of a dead end's blame that each of them gets.
#[derive(Default)]
pub(super) struct Scopes(Vec<(CellSet, f32)>);

impl Scopes {
    pub(super) fn add(&mut self, cells: CellSet) -> Culprit {
        self.add_with_share(cells, 0.4)
    }

    /// A house fails for want of a digit that other constraints have struck, so its cells are hardly to blame.
    pub(super) fn add_house(&mut self, cells: CellSet) -> Culprit {
        self.add_with_share(cells, 0.03)
    }

    /// If there are too many constraints to number, the last ones share a number.
    fn add_with_share(&mut self, cells: CellSet, share: f32) -> Culprit {
        self.0.push((cells, share));
        Culprit::try_from(self.0.len() - 1).unwrap_or(Culprit::MAX)
    }

    pub(super) fn of(&self, culprit: Culprit) -> (CellSet, f32) {
        self.0[usize::from(culprit)]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = CellSet> {
        self.0.iter().map(|&(cells, _)| cells)
    }
}

/// Which lanes have met no dead end, and for each of the others the first constraint that it broke.
pub(super) struct DeadEnds<V> {
    pub(super) alive: V,
    pub(super) culprits: V,
}

impl<V: Lookup> DeadEnds<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { alive: V::splat(u16::MAX), culprits: V::splat(0) }
    }

    /// Notes a dead end in each lane where the comparison `holds` is false.
    #[inline(always)]
    pub(super) fn require(&mut self, holds: V, culprit: Culprit) {
        self.culprits = self.culprits | (self.alive.without(holds) & V::splat(culprit));
        self.alive = self.alive & holds;
    }

    /// Notes a dead end in each lane where `value` is zero.
    #[inline(always)]
    pub(super) fn require_any(&mut self, value: V, culprit: Culprit) {
        self.require(value.is_zero().is_zero(), culprit);
    }
}
