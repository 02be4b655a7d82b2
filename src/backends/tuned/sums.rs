//! The propagator of linear equations.
//!
//! Each digit is read as an offset from 0: up from the lowest digit if its weight is positive, and down from the
//! highest if its weight is negative. Every term then adds something from 0 upwards. Terms whose cells are peers cannot
//! all take their least value, so bounding them as a group is far tighter than bounding one term at a time.

use std::sync::Arc;

use super::masks::{Mask, digits_in, is_settled, table_of_masks};
use super::position::{CellMasks, DeadEnd, Position};
use super::stage::Propagator;
use crate::model::{Cell, Equation};

/// The most groups of terms in one equation. An equation with more is left to the shared propagator.
const MOST_GROUPS: usize = 16;

/// Look-up tables with an entry for every mask.
pub(super) struct MaskTables {
    /// The mirror image of the mask, in which the lowest digit and the highest have changed places.
    reversed: Vec<Mask>,
    /// The sum of the digits, each counted from 0.
    sums: Vec<u8>,
    size: i32,
}

impl MaskTables {
    pub(super) fn new(size: usize) -> Self {
        let reversed = table_of_masks(size, |mask: Mask, digit| mask | 1 << (size - 1 - digit));
        let sums = table_of_masks(size, |sum: u8, digit| sum + digit as u8);
        Self { reversed, sums, size: size as i32 }
    }

    #[inline(always)]
    fn reversed(&self, mask: Mask) -> Mask {
        self.reversed[usize::from(mask) & (self.reversed.len() - 1)]
    }

    /// The mask as offsets: mirrored for a term that counts down. Applying it twice gives the mask back.
    #[inline(always)]
    fn oriented(&self, mask: Mask, counts_down: bool) -> Mask {
        if counts_down { self.reversed(mask) } else { mask }
    }
}

/// Terms of one weight whose cells all see each other.
struct TermGroup {
    cells: Vec<Cell>,
    /// Whether the weight is negative.
    counts_down: bool,
    /// The weight without its sign.
    scale: i32,
}

/// An equation with its terms put in groups.
pub(super) struct GroupedSum {
    groups: Vec<TermGroup>,
    total: i32,
    /// Whether every weight is 1 or -1.
    has_unit_weights: bool,
    tables: Arc<MaskTables>,
}

impl GroupedSum {
    /// Puts each term in the first group that has its weight and whose cells it `may_join`, or else in a new group. It
    /// gives `None` if there are too many groups, or if a weight or the total is too large.
    pub(super) fn new(
        equation: &Equation,
        may_join: impl Fn(Cell, Cell) -> bool,
        tables: &Arc<MaskTables>,
    ) -> Option<Self> {
        let (mut groups, mut total): (Vec<TermGroup>, i64) = (Vec::new(), equation.total);
        for (cell, weight) in equation.terms() {
            let (counts_down, scale) = (weight < 0, i32::from(i16::try_from(weight.abs()).ok()?));
            // What the term adds at offset 0 is a constant, so it moves to the total's side of the equation.
            total -= weight * if counts_down { i64::from(tables.size) } else { 1 };
            let fits = |group: &&mut TermGroup| {
                (group.counts_down, group.scale) == (counts_down, scale)
                    && group.cells.iter().all(|&other| may_join(cell, other))
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.cells.push(cell),
                None => groups.push(TermGroup { cells: vec![cell], counts_down, scale }),
            }
        }
        let (total, has_unit_weights) = (i32::try_from(total).ok()?, groups.iter().all(|group| group.scale == 1));
        (groups.len() <= MOST_GROUPS).then(|| Self { groups, total, has_unit_weights, tables: Arc::clone(tables) })
    }

    /// Filters exactly when at most three terms are `open`: a candidate stays only if the other terms have candidates
    /// that bring the sum to `remaining`.
    #[inline(always)]
    fn keep_exact(&self, open: &[(Cell, bool)], remaining: i32, position: &mut Position) -> Result<(), DeadEnd> {
        let tables = &*self.tables;
        // A missing term is a mask whose only offset is 0.
        let mut masks = [1; 3];
        for (mask, &(cell, counts_down)) in masks.iter_mut().zip(open) {
            *mask = tables.oriented(position.mask(cell), counts_down);
        }
        // The offsets `total - d`, for each offset `d` of the mask. Mirroring puts `d` at `size - 1 - d`, so what is
        // left is a shift by `total - (size - 1)`. Both shifts are 16 longer, so that neither is negative.
        let partners =
            |mask: Mask, total: i32| ((u64::from(tables.reversed(mask)) << (total + 16)) >> (tables.size + 15)) as Mask;
        let mut kept = [0; 3];
        for third in digits_in(masks[2]) {
            let first = masks[0] & partners(masks[1], remaining - third as i32);
            kept[0] |= first;
            kept[1] |= partners(first, remaining - third as i32);
            kept[2] |= Mask::from(first != 0) << third;
        }
        open.iter()
            .zip(kept)
            .try_for_each(|(&(cell, counts_down), kept)| position.keep(cell, tables.oriented(kept, counts_down)))
    }
}

impl Propagator for GroupedSum {
    #[inline(always)]
    fn propagate(&self, _: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd> {
        let tables = &*self.tables;
        // For each group, the lowest distinct offsets that its open cells can take together, and the highest
        // (mirrored).
        let mut extremes: [[Mask; 2]; MOST_GROUPS] = [[0; 2]; _];
        // The open terms are listed for `keep_exact`. With more than three, only their number is used.
        let (mut open, mut open_count) = ([(0, false); 4], 0);
        let (mut remaining, mut least, mut most) = (self.total, 0, 0);
        for (group, extremes) in self.groups.iter().zip(&mut extremes) {
            let (mut lowest, mut highest, open_before): (Mask, Mask, _) = (0, 0, open_count);
            for &cell in &group.cells {
                let mask = tables.oriented(position.mask(cell), group.counts_down);
                if is_settled(mask) {
                    remaining -= group.scale * mask.trailing_zeros() as i32;
                    continue;
                }
                // The cell takes the first offset not yet taken, from its own lowest upwards. Adding its lowest bit
                // finds that offset, because the carry runs through the taken ones.
                let reversed = tables.reversed(mask);
                lowest |= lowest.wrapping_add(mask & mask.wrapping_neg());
                highest |= highest.wrapping_add(reversed & reversed.wrapping_neg());
                open[open_count % open.len()] = (cell, group.counts_down);
                open_count += 1;
            }
            // A mask beyond the table means that the cells ran out of distinct digits.
            let sum_of = |digits: Mask| tables.sums.get(usize::from(digits)).map(|&sum| i32::from(sum)).ok_or(DeadEnd);
            least += group.scale * sum_of(lowest)?;
            most += group.scale * ((open_count - open_before) as i32 * (tables.size - 1) - sum_of(highest)?);
            *extremes = [lowest, highest];
        }
        let (room_above_least, room_below_most) = (remaining - least, most - remaining);
        if room_above_least < 0 || room_below_most < 0 {
            return Err(DeadEnd);
        } else if self.has_unit_weights && (1..=3).contains(&open_count) {
            return self.keep_exact(&open[..open_count], remaining, position);
        } else if self.has_unit_weights && room_above_least.min(room_below_most) >= tables.size - 1 {
            return Ok(());
        }
        for (group, [lowest, highest]) in self.groups.iter().zip(extremes) {
            // A digit may be only as far above the group's lowest digits, and below its highest, as the room allows.
            let steps = |room: i32| if self.has_unit_weights { room } else { room / group.scale };
            let allowed =
                smear(lowest, steps(room_above_least)) & tables.reversed(smear(highest, steps(room_below_most)));
            for &cell in &group.cells {
                if !is_settled(position.mask(cell)) {
                    position.keep(cell, tables.oriented(allowed, group.counts_down))?;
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
