//! The propagator of tables: two cells, and the pairs of digits that they may hold.

use rustc_hash::FxHashMap;

use super::masks::{LARGEST_SIZE, Mask, NibbleTables};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use crate::backends::simd::Lookup;
use crate::model::Cell;
use crate::support::bits::bits;

/// For each digit of one cell, the digits that the other cell may then hold.
pub(super) type Partners = [Mask; LARGEST_SIZE];

/// The digits that a mask in one cell leaves the other cell.
struct Supports {
    below_nine: NibbleTables,
    /// The digits that go with a 9 in the other cell.
    beside_nine: Mask,
}

#[derive(Default)]
pub(super) struct Tables {
    /// Two cells, and the index in `supports` for the first. That for the second is the next.
    tables: Vec<([u8; 2], usize, Culprit)>,
    supports: Vec<Supports>,
    /// Most tables of a board allow the same pairs, and so share their supports.
    known: FxHashMap<Partners, usize>,
}

impl Tables {
    pub(super) fn add(&mut self, [first, second]: [Cell; 2], partners: Partners, scopes: &mut Scopes) {
        let index = *self.known.entry(partners).or_insert_with(|| {
            let reversed = std::array::from_fn(|digit| holding(&partners, digit));
            self.supports.extend([&partners, &reversed].map(Supports::new));
            self.supports.len() - 2
        });
        self.tables.push(([first as u8, second as u8], index, scopes.add(1 << first | 1 << second)));
    }

    pub(super) fn work(&self) -> usize {
        3 * self.tables.len()
    }

    /// It narrows each second cell in order and then each first cell in reverse, so a change travels along a whole line.
    #[inline(always)]
    pub(super) fn propagate<V: Lookup>(&self, cells: &mut PerCell<V>, dead_ends: &mut DeadEnds<V>) {
        for &([first, second], index, culprit) in &self.tables {
            cells[second] = cells[second] & self.supports[index].of(cells[first]);
            dead_ends.require_any(cells[second], culprit);
        }
        for &([first, second], index, _) in self.tables.iter().rev() {
            cells[first] = cells[first] & self.supports[index + 1].of(cells[second]);
        }
    }
}

/// The digits that have `digit` among their partners.
fn holding(partners: &Partners, digit: usize) -> Mask {
    partners.iter().rev().fold(0, |digits, partners| digits << 1 | partners >> digit & 1)
}

impl Supports {
    fn new(partners: &Partners) -> Self {
        let of_mask = |mask: Mask| bits(mask.into()).fold(0, |all, digit| all | partners[digit] as u8);
        Self { below_nine: NibbleTables::new(of_mask), beside_nine: holding(partners, 8) }
    }

    #[inline(always)]
    fn of<V: Lookup>(&self, masks: V) -> V {
        let [low, middle, high] = self.below_nine.entries(masks);
        low | middle | high | V::splat(1 << 8).without((masks & V::splat(self.beside_nine)).is_zero())
    }
}
