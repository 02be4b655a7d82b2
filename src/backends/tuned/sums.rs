//! The propagator of linear equations.
//!
//! A digit with a negative weight is counted down from the highest, so that every term adds from 0 upwards. Terms whose
//! cells see each other cannot all take their least value, which makes the bounds far tighter than one term at a time.

use std::rc::Rc;

use super::bits::{Mask, digits_in, is_settled, table_of_masks};
use super::position::{CellMasks, DeadEnd, Position};
use super::stage::Propagator;
use crate::board::{Cell, Equation};

const MOST_GROUPS: usize = 16;

/// What the propagator looks up about each mask.
pub(super) struct MaskFacts {
    /// The same digits counted down from the highest.
    reversed: Vec<Mask>,
    /// The sum of the digits, each counted from 0.
    sums: Vec<u8>,
    size: i32,
}

impl MaskFacts {
    pub(super) fn new(size: usize) -> Self {
        let reversed = table_of_masks(size, |mask: Mask, digit| mask | 1 << (size - 1 - digit));
        let sums = table_of_masks(size, |sum: u8, digit| sum + digit as u8);
        Self { reversed, sums, size: size as i32 }
    }

    #[inline(always)]
    fn reversed(&self, mask: Mask) -> Mask {
        self.reversed[usize::from(mask) & (self.reversed.len() - 1)]
    }

    #[inline(always)]
    fn oriented(&self, mask: Mask, counts_down: bool) -> Mask {
        if counts_down { self.reversed(mask) } else { mask }
    }
}

/// Terms of one weight whose cells all see each other.
struct TermGroup {
    cells: Vec<Cell>,
    counts_down: bool,
    /// The weight without its sign.
    scale: i32,
}

/// An equation with its terms put in groups.
pub(super) struct GroupedSum {
    groups: Vec<TermGroup>,
    total: i32,
    /// Whether every weight is 1 or -1.
    is_plain: bool,
    facts: Rc<MaskFacts>,
}

impl GroupedSum {
    /// Puts each term in the first group with whose every cell it `may_join`, unless that makes too many groups.
    pub(super) fn new(
        equation: &Equation,
        may_join: impl Fn(Cell, Cell) -> bool,
        facts: &Rc<MaskFacts>,
    ) -> Option<Self> {
        let (mut groups, mut total): (Vec<TermGroup>, i64) = (Vec::new(), equation.total);
        for (cell, weight) in equation.terms() {
            let (counts_down, scale) = (weight < 0, i32::from(i16::try_from(weight.abs()).ok()?));
            total -= weight * if counts_down { i64::from(facts.size) } else { 1 };
            let fits = |group: &&mut TermGroup| {
                (group.counts_down, group.scale) == (counts_down, scale)
                    && group.cells.iter().all(|&other| may_join(cell, other))
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.cells.push(cell),
                None => groups.push(TermGroup { cells: vec![cell], counts_down, scale }),
            }
        }
        let (total, is_plain) = (i32::try_from(total).ok()?, groups.iter().all(|group| group.scale == 1));
        (groups.len() <= MOST_GROUPS).then(|| Self { groups, total, is_plain, facts: Rc::clone(facts) })
    }

    /// With up to three terms open, a candidate stays only if the other two can make up the rest.
    #[inline(always)]
    fn keep_exact(&self, open: &[(Cell, bool)], left: i32, position: &mut Position) -> Result<(), DeadEnd> {
        let facts = &*self.facts;
        let mut masks = [1; 3];
        for (mask, &(cell, counts_down)) in masks.iter_mut().zip(open) {
            *mask = facts.oriented(position.mask(cell), counts_down);
        }
        // The digits that make `total` with those of a mask.
        let partners =
            |mask: Mask, total: i32| ((u64::from(facts.reversed(mask)) << (total + 16)) >> (facts.size + 15)) as Mask;
        let mut kept = [0; 3];
        for third in digits_in(masks[2]) {
            let first = masks[0] & partners(masks[1], left - third as i32);
            kept[0] |= first;
            kept[1] |= partners(first, left - third as i32);
            kept[2] |= Mask::from(first != 0) << third;
        }
        open.iter()
            .zip(kept)
            .try_for_each(|(&(cell, counts_down), kept)| position.keep(cell, facts.oriented(kept, counts_down)))
    }
}

impl Propagator for GroupedSum {
    #[inline(always)]
    fn propagate(&self, _: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let facts = &*self.facts;
        // For each group, the lowest distinct digits that its open cells can take, and the highest, reversed.
        let mut extremes: [[Mask; 2]; MOST_GROUPS] = [[0; 2]; _];
        let (mut open, mut open_count) = ([(0, false); 4], 0);
        let (mut left, mut least, mut most) = (self.total, 0, 0);
        for (group, extremes) in self.groups.iter().zip(&mut extremes) {
            let (mut lowest, mut highest, open_before): (Mask, Mask, _) = (0, 0, open_count);
            for &cell in &group.cells {
                let mask = facts.oriented(position.mask(cell), group.counts_down);
                if is_settled(mask) {
                    left -= group.scale * mask.trailing_zeros() as i32;
                    continue;
                }
                // The carry of the addition finds the first free digit from the cell's own lowest upwards.
                let reversed = facts.reversed(mask);
                lowest |= lowest.wrapping_add(mask & mask.wrapping_neg());
                highest |= highest.wrapping_add(reversed & reversed.wrapping_neg());
                open[open_count % open.len()] = (cell, group.counts_down);
                open_count += 1;
            }
            let sum_of = |digits: Mask| facts.sums.get(usize::from(digits)).map(|&sum| i32::from(sum)).ok_or(DeadEnd);
            least += group.scale * sum_of(lowest)?;
            most += group.scale * ((open_count - open_before) as i32 * (facts.size - 1) - sum_of(highest)?);
            *extremes = [lowest, highest];
        }
        let (room_above_least, room_below_most) = (left - least, most - left);
        if room_above_least < 0 || room_below_most < 0 {
            return Err(DeadEnd);
        } else if self.is_plain && (1..=3).contains(&open_count) {
            return self.keep_exact(&open[..open_count], left, position);
        } else if self.is_plain && room_above_least.min(room_below_most) >= facts.size - 1 {
            return Ok(());
        }
        for (group, [lowest, highest]) in self.groups.iter().zip(extremes) {
            let steps = |room: i32| if self.is_plain { room } else { room / group.scale };
            let allowed =
                smear(lowest, steps(room_above_least)) & facts.reversed(smear(highest, steps(room_below_most)));
            for &cell in &group.cells {
                if !is_settled(position.mask(cell)) {
                    position.keep(cell, facts.oriented(allowed, group.counts_down))?;
                }
            }
        }
        Ok(())
    }
}

/// The digits that lie at most `steps` above one of these.
#[inline(always)]
fn smear(mask: Mask, steps: i32) -> Mask {
    (0..steps.min(Mask::BITS as i32)).fold(mask, |smeared, _| smeared | smeared << 1)
}
