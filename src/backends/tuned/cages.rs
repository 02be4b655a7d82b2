//! The propagator of a cage: it goes through the sets of digits that the cage may hold, and keeps the candidates that
//! some set can use.

use super::digit_sets::DigitSets;
use super::locks::Lock;
use super::masks::{CellList, CellSet, LARGEST_SIZE, Mask, list_of};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use crate::backends::simd::Lookup;

pub(super) struct CagePropagator {
    cells: CellList,
    /// `None` if there are too many, so that only the singles are struck from the other cells.
    sets: Option<DigitSets>,
    locks: Vec<Lock>,
    /// For each house that has two of its cells or more, the other cells of that house, and those of the cage.
    rests: Vec<[CellList; 2]>,
    culprit: Culprit,
}

impl CagePropagator {
    pub(super) fn new(
        cells: CellSet,
        sets: Option<DigitSets>,
        houses: &[CellSet],
        peers: &[CellSet],
        scopes: &mut Scopes,
    ) -> Self {
        // More cells than there are digits can hold no set at all.
        let sets = if cells.count_ones() as usize > LARGEST_SIZE { Some(DigitSets::new()) } else { sets };
        let overlapping = houses.iter().filter(|&house| (cells & house).count_ones() >= 2);
        let rests = overlapping.map(|house| [house & !cells, cells & !house].map(list_of)).collect();
        Self { cells: list_of(cells), sets, locks: Lock::all_of(cells, peers), rests, culprit: scopes.add(cells) }
    }

    pub(super) fn work(&self) -> usize {
        self.cells.len() * (2 + self.sets.as_ref().map_or(0, |sets| sets.len()))
            + 2 * (self.locks.len() + self.rests.len())
    }

    #[inline(always)]
    pub(super) fn propagate<V: Lookup>(&self, all_digits: Mask, cells: &mut PerCell<V>, dead_ends: &mut DeadEnds<V>) {
        let zero = V::splat(0);
        let mut masks = [zero; LARGEST_SIZE];
        let masks = &mut masks[..self.cells.len().min(LARGEST_SIZE)];
        // A digit that has no place in the rest of a house must be in the cage, and there within the house.
        let mut required = zero;
        for [of_house, of_cage] in &self.rests {
            let confined = V::splat(all_digits).without(cells.union(of_house));
            required = required | confined;
            for &cell in of_cage {
                cells[cell] = cells[cell].without(confined);
            }
        }
        let (mut placed, mut total) = (zero, zero);
        for (&cell, single) in self.cells.iter().zip(&mut *masks) {
            *single = cells[cell].if_single();
            (placed, total) = (placed | *single, total.plus(*single));
        }
        let (mut anywhere, mut several) = (zero, zero);
        for (&cell, mask) in self.cells.iter().zip(&mut *masks) {
            *mask = cells[cell].without(placed) | *mask;
            (anywhere, several) = (anywhere | *mask, several | (anywhere & *mask));
        }
        dead_ends.require(total.equals(placed), self.culprit);
        let Some(sets) = &self.sets else {
            for (&cell, &mask) in self.cells.iter().zip(&*masks) {
                cells[cell] = mask;
            }
            return;
        };
        for &cell in &self.cells {
            cells[cell] = zero;
        }
        let (mut needed, mut any_fits) = (V::splat(all_digits), zero);
        let mut taken = [zero; LARGEST_SIZE];
        for &set in sets {
            let set = V::splat(set);
            let mut faults = set.without(anywhere) | (required | placed).without(set);
            if faults.is_zero().true_lanes() == 0 {
                continue;
            }
            // A digit of the set that has one place must go there, and two cannot go to the same place.
            let with_one_place = set.without(several);
            for (&mask, taken) in masks.iter().zip(&mut taken) {
                let forced = mask & with_one_place;
                *taken = (forced.is_zero() & mask & set) | forced;
                faults = faults | forced.without_lowest() | taken.is_zero();
            }
            let fits = faults.is_zero();
            for (&cell, &taken) in self.cells.iter().zip(&taken) {
                cells[cell] = cells[cell] | (taken & fits);
            }
            (needed, any_fits) = (needed.without(fits.without(set)), any_fits | fits);
        }
        dead_ends.require(any_fits, self.culprit);
        for lock in &self.locks {
            lock.strike(needed, cells);
        }
    }
}
