//! The propagators of cells whose digits all differ: houses and cages.
//!
//! A house finds hidden singles. A cage goes through the sets of digits that it may hold, and keeps the candidates that
//! some set can use. Both then find locked candidates: a digit that the group must hold is struck from every cell that
//! is a peer of all its places in the group.

use std::sync::Arc;

use super::digit_sets::DigitSets;
use super::masks::{Mask, is_settled};
use super::position::{CellMasks, DeadEnd, LANES, Position};
use super::stage::Propagator;
use crate::model::Cell;
use crate::support::bits::bits;

/// Finds hidden singles and locked candidates.
pub(super) struct HousePropagator {
    pub(super) cells: Vec<Cell>,
}

impl Propagator for HousePropagator {
    #[inline(always)]
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let mut places = DigitPlaces::default();
        for &cell in &self.cells {
            places.add(position.mask(cell));
        }
        // A house must have a place for every digit.
        if places.anywhere != (1 << self.cells.len()) - 1 {
            return Err(DeadEnd);
        }
        let hidden_singles = places.anywhere & !places.several & !places.settled;
        if hidden_singles != 0 {
            for &cell in &self.cells {
                let forced = position.mask(cell) & hidden_singles;
                // Two digits that both have this cell as their only place cannot both be placed.
                if !is_settled(forced) {
                    return Err(DeadEnd);
                }
                position.keep(cell, if forced == 0 { Mask::MAX } else { forced })?;
            }
        }
        strike_locked_candidates(&self.cells, places.several & !places.settled, peers, position);
        Ok(())
    }
}

/// Keeps the candidates that one of the cage's sets of digits can use.
pub(super) struct CagePropagator {
    pub(super) cells: Vec<Cell>,
    pub(super) sets: Arc<DigitSets>,
}

impl Propagator for CagePropagator {
    #[inline(always)]
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        // Sixteen masks, the spare ones empty, make loops that the compiler turns into vector instructions.
        let mut masks: [Mask; 16] = [0; _];
        let mut places = DigitPlaces::default();
        // This is no mask of digits: bit `i` stands for the cage's set `i`. A set is possible only if it has a
        // candidate of every cell.
        let mut possible_sets = u64::MAX;
        for (mask, &cell) in masks.iter_mut().zip(&self.cells) {
            *mask = position.mask(cell);
            places.add(*mask);
            possible_sets &= self.sets.meeting(*mask);
        }
        // Drop the sets that use a digit which no cell can hold.
        possible_sets &= !self.sets.meeting(!places.anywhere);
        if places.anywhere == places.settled {
            return if possible_sets == 0 { Err(DeadEnd) } else { Ok(()) };
        }
        // `kept` gathers the candidates of each cell that some set uses, and `needed` the digits that every set has.
        let (mut kept, mut needed) = ([0; 16], Mask::MAX);
        for index in bits(possible_sets) {
            // A digit of the set that has one place must go there, and two cannot go to the same place.
            let set = self.sets.sets[index];
            let with_one_place = set & !places.several;
            let mut taken = [0; 16];
            let mut clash = 0;
            for (taken, &mask) in taken.iter_mut().zip(&masks) {
                let forced = mask & with_one_place;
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
        strike_locked_candidates(&self.cells, needed & places.several & !places.settled, peers, position);
        Ok(())
    }
}

/// Three masks that sum up where the digits can go in a group of cells.
#[derive(Default)]
struct DigitPlaces {
    /// The digits that are a candidate of at least one cell.
    anywhere: Mask,
    /// The digits that are a candidate of at least two cells.
    several: Mask,
    /// The digits that are the only candidate of a cell.
    settled: Mask,
}

impl DigitPlaces {
    #[inline(always)]
    fn add(&mut self, mask: Mask) {
        self.several |= self.anywhere & mask;
        self.anywhere |= mask;
        self.settled |= if is_settled(mask) { mask } else { 0 };
    }
}

/// Strikes each digit that a group `needs` from the cells that see all its places in the group.
#[inline(always)]
pub(super) fn strike_locked_candidates(group: &[Cell], needs: Mask, peers: &[CellMasks], position: &mut Position) {
    if needs == 0 {
        return;
    }
    // For each cell of the board, the digits whose places in the group are all peers of that cell. It starts with every
    // digit, and each cell of the group removes its candidates from the cells that are not its peers.
    let mut sees_all_places = CellMasks([Mask::MAX; LANES]);
    for &cell in group {
        let (absent, peers) = (!position.mask(cell), &peers[cell]);
        for other in 0..LANES {
            sees_all_places.0[other] &= peers.0[other] | absent;
        }
    }
    position.strike(needs, &sees_all_places);
}
