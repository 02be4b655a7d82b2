//! The propagators of houses and pairs: naked and hidden singles, and locked candidates.

use super::masks::{CellList, CellSet, LARGEST_SIZE, Mask, list_of, set_of};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use crate::backends::simd::Lookup;
use crate::model::Model;

/// An overlap of two cells seldom strikes a candidate that singles would not.
const LEAST_OVERLAP: u32 = 3;

pub(super) struct Houses {
    all_digits: Mask,
    houses: Vec<(CellList, Culprit)>,
    /// Each cell that is in a pair, with the cells that it must differ from.
    pairs: Vec<(u8, CellList)>,
    /// For two houses that overlap, the cells that only the first has, and those that only the second has.
    leftovers: Vec<[CellList; 2]>,
}

impl Houses {
    pub(super) fn new(model: Model, houses: &[CellSet], scopes: &mut Scopes) -> Self {
        let mut partners = vec![0; model.cells()];
        for &(a, b) in model.pairs() {
            partners[a] |= set_of(&[b]);
            partners[b] |= set_of(&[a]);
        }
        let mut leftovers = Vec::new();
        for (index, &first) in houses.iter().enumerate() {
            let overlapping = houses[..index].iter().filter(|&second| (first & second).count_ones() >= LEAST_OVERLAP);
            leftovers.extend(overlapping.map(|second| [first & !second, second & !first].map(list_of)));
        }
        Self {
            all_digits: model.digits().0 as Mask,
            houses: houses.iter().map(|&house| (list_of(house), scopes.add_house(house))).collect(),
            pairs: (0..).zip(partners).filter(|&(_, set)| set != 0).map(|(cell, set)| (cell, list_of(set))).collect(),
            leftovers,
        }
    }

    #[inline(always)]
    pub(super) fn find_singles<V: Lookup>(&self, cells: &mut PerCell<V>, dead_ends: &mut DeadEnds<V>) {
        let zero = V::splat(0);
        for (cell, partners) in &self.pairs {
            let mut taken = zero;
            for &partner in partners {
                taken = taken | cells[partner].if_single();
            }
            cells[*cell] = cells[*cell].without(taken);
        }
        let mut singles = [zero; LARGEST_SIZE];
        for (house, culprit) in &self.houses {
            let (mut once, mut twice, mut placed, mut total) = (zero, zero, zero, zero);
            for (&cell, single) in house.iter().zip(&mut singles) {
                *single = cells[cell].if_single();
                (placed, total) = (placed | *single, total.plus(*single));
                (once, twice) = (once | cells[cell], twice | (once & cells[cell]));
            }
            // Two digits cannot both have the same cell as their only place.
            let mut crowded = zero;
            for (&cell, &single) in house.iter().zip(&singles) {
                let hidden = cells[cell].without(twice);
                crowded = crowded | hidden.without_lowest();
                cells[cell] = hidden.is_zero().select(cells[cell].without(placed) | single, hidden);
            }
            // Bits add up to their union only if they all differ.
            let faults = crowded | (total ^ placed) | (once ^ V::splat(self.all_digits));
            dead_ends.require(faults.is_zero(), *culprit);
        }
    }

    /// Where two houses overlap, the rest of one holds the same digits as the rest of the other.
    #[inline(always)]
    pub(super) fn match_leftovers<V: Lookup>(&self, cells: &mut PerCell<V>) {
        for [firsts, seconds] in &self.leftovers {
            let (mut in_first, mut in_second) = (V::splat(0), V::splat(0));
            for (&first, &second) in firsts.iter().zip(seconds) {
                (in_first, in_second) = (in_first | cells[first], in_second | cells[second]);
            }
            for (&first, &second) in firsts.iter().zip(seconds) {
                cells[first] = cells[first] & in_second;
                cells[second] = cells[second] & in_first;
            }
        }
    }
}
