//! The propagators of cells whose digits all differ: houses and cages.

use std::rc::Rc;

use super::bits::{Mask, bits_in, is_settled};
use super::digit_sets::DigitSets;
use super::position::{CellMasks, DeadEnd, LANES, Position};
use super::stage::Propagator;
use crate::board::Cell;

/// Finds hidden singles and locked candidates.
pub(super) struct HousePropagator {
    pub(super) cells: Vec<Cell>,
}

impl Propagator for HousePropagator {
    #[inline(always)]
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let mut places = PlaceCounts::default();
        for &cell in &self.cells {
            places.add(position.mask(cell));
        }
        if places.some != (1 << self.cells.len()) - 1 {
            return Err(DeadEnd);
        }
        let hidden_singles = places.some & !places.several & !places.settled;
        if hidden_singles != 0 {
            for &cell in &self.cells {
                let forced = position.mask(cell) & hidden_singles;
                if !is_settled(forced) {
                    return Err(DeadEnd);
                }
                position.keep(cell, if forced == 0 { Mask::MAX } else { forced })?;
            }
        }
        strike_around(&self.cells, places.several & !places.settled, peers, position);
        Ok(())
    }
}

/// Keeps the candidates that one of the cage's sets of digits can use.
pub(super) struct CagePropagator {
    pub(super) cells: Vec<Cell>,
    pub(super) sets: Rc<DigitSets>,
}

impl Propagator for CagePropagator {
    #[inline(always)]
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        // Sixteen masks, the spare ones empty, make loops that the compiler turns into vector instructions.
        let mut masks: [Mask; 16] = [0; _];
        let mut places = PlaceCounts::default();
        let mut possible = u64::MAX;
        for (mask, &cell) in masks.iter_mut().zip(&self.cells) {
            *mask = position.mask(cell);
            places.add(*mask);
            possible &= self.sets.meeting(*mask);
        }
        possible &= !self.sets.meeting(!places.some);
        if places.some == places.settled {
            return if possible == 0 { Err(DeadEnd) } else { Ok(()) };
        }
        let (mut kept, mut needed) = ([0; 16], Mask::MAX);
        for index in bits_in(possible) {
            // A digit of the set that has one place must go there, and two cannot go to the same place.
            let set = self.sets.sets[index];
            let lone = set & !places.several;
            let mut taken = [0; 16];
            let mut clash = 0;
            for (taken, &mask) in taken.iter_mut().zip(&masks) {
                let forced = mask & lone;
                clash |= forced & forced.wrapping_sub(1);
                *taken = if forced != 0 { forced } else { mask & set };
            }
            if clash == 0 {
                needed &= set;
                for (kept, taken) in kept.iter_mut().zip(taken) {
                    *kept |= taken;
                }
            }
        }
        for (&cell, kept) in self.cells.iter().zip(kept) {
            position.keep(cell, kept)?;
        }
        strike_around(&self.cells, needed & places.several & !places.settled, peers, position);
        Ok(())
    }
}

/// The digits that have some place in a group of cells, those that have several, and those that a cell has settled on.
#[derive(Default)]
struct PlaceCounts {
    some: Mask,
    several: Mask,
    settled: Mask,
}

impl PlaceCounts {
    #[inline(always)]
    fn add(&mut self, mask: Mask) {
        self.several |= self.some & mask;
        self.some |= mask;
        self.settled |= if is_settled(mask) { mask } else { 0 };
    }
}

/// Strikes each digit that a group `needs` from the cells that see all its places in the group.
#[inline(always)]
fn strike_around(group: &[Cell], needs: Mask, peers: &[CellMasks], position: &mut Position) {
    if needs == 0 {
        return;
    }
    // For each cell of the board, the digits for which every cell of the group is either its peer or no place.
    let mut seen = CellMasks([Mask::MAX; LANES]);
    for &cell in group {
        let (absent, peers) = (!position.mask(cell), &peers[cell]);
        for other in 0..LANES {
            seen.0[other] &= peers.0[other] | absent;
        }
    }
    position.strike(needs, &seen);
}
