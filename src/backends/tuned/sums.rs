//! The propagator of linear equations, which bounds their cells.
//!
//! A cell has two *sides*: its digit counted up from the lowest, and counted down from the highest. An equation is then
//! two inequalities, each of which says that some sides, with positive weights, add up to at most a total. Sides whose
//! cells are peers cannot all take their least value, so bounding them as a group is far tighter than bounding one at a
//! time. The implied sums of a killer share many groups, and each is worked out once.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::masks::{CellList, CellSet, NibbleTables, below, list_of, set_of};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use crate::backends::simd::Lookup;
use crate::model::{Cell, Equation};
use crate::support::bits::bits;

/// The highest digit of a mask, as the largest of its entries.
static HIGHEST: LazyLock<NibbleTables> = LazyLock::new(|| NibbleTables::new(|mask| (mask | 1).ilog2() as u8));
/// The sum of a mask's digits, as the sum of its entries.
static SUM: LazyLock<NibbleTables> = LazyLock::new(|| NibbleTables::new(|mask| bits(mask.into()).sum::<usize>() as u8));

/// The groups of an equation, each with its weight. Group `2g` counts its cells up, and group `2g + 1` counts them down.
struct Inequalities {
    terms: SmallVec<[(u32, u16); 6]>,
    /// What the terms add up to at most, and what their other sides do.
    totals: [u16; 2],
    has_unit_weights: bool,
    culprit: Culprit,
}

pub(super) struct Sums {
    /// The largest value of a side.
    range: u16,
    cells: CellSet,
    /// Cells that are all peers of each other.
    groups: Vec<CellList>,
    known: FxHashMap<CellSet, u32>,
    equations: Vec<Inequalities>,
}

/// What one call works out for one side of a cell.
#[derive(Clone, Copy)]
struct Side<V> {
    /// The bit of its least value if the cell is open, and otherwise 0.
    open: V,
    /// Its value if the cell is settled, and otherwise 0.
    settled: V,
    least: V,
    most: V,
}

/// What one call works out for one side of a group.
#[derive(Clone, Copy)]
struct GroupSide<V> {
    least: V,
    /// The highest value that an open cell takes in that least sum.
    highest: V,
    /// How far above the least its sum may be.
    room: V,
}

/// The memory of one call.
pub(super) struct Bounds<V> {
    cells: PerCell<[Side<V>; 2]>,
    groups: Vec<GroupSide<V>>,
}

impl Sums {
    pub(super) fn new(size: usize) -> Self {
        let range = size as u16 - 1;
        Self { range, cells: 0, groups: Vec::new(), known: FxHashMap::default(), equations: Vec::new() }
    }

    /// Puts each term in the first group that has its weight and all of whose cells are among those that it `may_join`,
    /// or else in a new group. It says whether the equation's numbers fit in a lane.
    pub(super) fn add(&mut self, equation: &Equation, may_join: impl Fn(Cell) -> CellSet, scopes: &mut Scopes) -> bool {
        let range = i64::from(self.range);
        let span: i64 = equation.weights.iter().map(|weight| weight.abs() * range).sum();
        // What a term adds when its side is 0 is a constant, so it moves to the total.
        let constants: i64 =
            equation.weights.iter().map(|&weight| weight * if weight < 0 { range + 1 } else { 1 }).sum();
        let total = equation.total - constants;
        if span > i16::MAX.into() || !(0..=span).contains(&total) {
            return false;
        }
        let mut groups = SmallVec::<[(CellSet, i64); 8]>::new();
        for (cell, weight) in equation.terms() {
            let joinable = may_join(cell);
            match groups.iter_mut().find(|&&mut (cells, own)| own == weight && cells & !joinable == 0) {
                Some((cells, _)) => *cells |= 1 << cell,
                None => groups.push((1 << cell, weight)),
            }
        }
        let mut term = |&(cells, weight): &(CellSet, i64)| {
            let group = *self.known.entry(cells).or_insert_with(|| {
                self.groups.push(list_of(cells));
                self.groups.len() as u32 - 1
            });
            (2 * group + u32::from(weight < 0), weight.unsigned_abs() as u16)
        };
        self.equations.push(Inequalities {
            terms: groups.iter().map(&mut term).collect(),
            totals: [total as u16, (span - total) as u16],
            has_unit_weights: equation.weights.iter().all(|weight| weight.abs() == 1),
            culprit: scopes.add(set_of(&equation.cells)),
        });
        self.cells |= set_of(&equation.cells);
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.equations.is_empty()
    }

    pub(super) fn work(&self) -> usize {
        4 * self.cells.count_ones() as usize + 6 * self.groups.len() + 3 * self.equations.len()
    }

    #[inline(always)]
    pub(super) fn bounds<V: Lookup>(&self) -> Bounds<V> {
        let zero = V::splat(0);
        Bounds {
            cells: PerCell::filled([Side { open: zero, settled: zero, least: zero, most: zero }; 2]),
            groups: vec![GroupSide { least: zero, highest: zero, room: zero }; 2 * self.groups.len()],
        }
    }

    #[inline(always)]
    pub(super) fn propagate<V: Lookup>(
        &self,
        cells: &mut PerCell<V>,
        bounds: &mut Bounds<V>,
        dead_ends: &mut DeadEnds<V>,
    ) {
        let (one, range) = (V::splat(1), V::splat(self.range));
        let (highest, sum) = (&*HIGHEST, &*SUM);
        // This is `wide_bits` as plain loops, for the reason that `positions` gives.
        let halves = [(0, self.cells as u64), (64, (self.cells >> 64) as u64)];
        for (first, half) in halves {
            for cell in bits(half) {
                let cell = first + cell as u8;
                let rest = cells[cell].without_lowest();
                let (lowest, is_settled) = (cells[cell] ^ rest, rest.is_zero());
                let [up, down] = [largest(highest.entries(lowest)), range.minus(largest(highest.entries(cells[cell])))];
                bounds.cells[cell] = [
                    Side { open: lowest.without(is_settled), settled: up & is_settled, least: up, most: range },
                    Side {
                        open: below(down).plus(one).without(is_settled),
                        settled: down & is_settled,
                        least: down,
                        most: range,
                    },
                ];
            }
        }
        for (group, sides) in self.groups.iter().zip(bounds.groups.as_chunks_mut::<2>().0) {
            *sides = least_of_group(group, &bounds.cells, highest, sum, range);
        }
        for equation in &self.equations {
            equation.share_out_room(&mut bounds.groups, dead_ends);
        }
        for (group, [up, down]) in self.groups.iter().zip(bounds.groups.as_chunks::<2>().0) {
            let most = [up.highest.plus(up.room), down.highest.plus(down.room)];
            for &cell in group {
                let [up, down] = &mut bounds.cells[cell];
                (up.most, down.most) = (up.most.min(most[0]), down.most.min(most[1]));
            }
        }
        for (first, half) in halves {
            for cell in bits(half) {
                let cell = first + cell as u8;
                let [up, down] = &bounds.cells[cell];
                let up_to_most = below(up.most).plus(below(up.most)).plus(one);
                cells[cell] = cells[cell] & (up_to_most.without(below(range.minus(down.most))) | up.open.is_zero());
            }
        }
    }
}

#[inline(always)]
fn largest<V: Lookup>([a, b, c]: [V; 3]) -> V {
    a.max(b).max(c)
}

/// Both sides of a group, with all the `room` that they could use.
#[inline(always)]
fn least_of_group<V: Lookup>(
    group: &[u8],
    cells: &PerCell<[Side<V>; 2]>,
    highest: &NibbleTables,
    sum: &NibbleTables,
    room: V,
) -> [GroupSide<V>; 2] {
    let mut sides = [GroupSide { least: V::splat(0), highest: V::splat(0), room }; 2];
    if let [cell] = *group {
        for (side, own) in sides.iter_mut().zip(&cells[cell]) {
            (side.least, side.highest) = (own.least, own.least);
        }
        return sides;
    }
    let mut taken = [V::splat(0); 2];
    for &cell in group {
        for ((side, taken), own) in sides.iter_mut().zip(&mut taken).zip(&cells[cell]) {
            // The cell takes the first value not yet taken, from its own least upwards. Adding its bit finds that value,
            // because the carry runs through the taken ones.
            *taken = *taken | taken.plus(own.open);
            side.least = side.least.plus(own.settled);
        }
    }
    for (side, taken) in sides.iter_mut().zip(taken) {
        let [low, middle, high] = sum.entries(taken);
        side.least = side.least.plus(low).plus(middle).plus(high);
        side.highest = largest(highest.entries(taken));
    }
    sides
}

impl Inequalities {
    /// Tells each group how much room the least sums of the others leave it.
    #[inline(always)]
    fn share_out_room<V: Lookup>(&self, groups: &mut [GroupSide<V>], dead_ends: &mut DeadEnds<V>) {
        let mut least = [V::splat(0); 2];
        for &(group, weight) in &self.terms {
            for (side, least) in least.iter_mut().enumerate() {
                *least = least.plus(groups[group as usize ^ side].least.times(V::splat(weight)));
            }
        }
        let totals = [V::splat(self.totals[0]), V::splat(self.totals[1])];
        let excess = least[0].saturating_minus(totals[0]) | least[1].saturating_minus(totals[1]);
        dead_ends.require(excess.is_zero(), self.culprit);
        let rooms = [totals[0].saturating_minus(least[0]), totals[1].saturating_minus(least[1])];
        for &(group, weight) in &self.terms {
            for (side, &room) in rooms.iter().enumerate() {
                let steps = if self.has_unit_weights { room } else { steps_within(room, weight) };
                let group = &mut groups[group as usize ^ side];
                group.room = group.room.min(steps);
            }
        }
    }
}

/// How many steps of this weight fit in the room, up to 15. It is a long division, since vectors cannot divide.
#[inline(always)]
fn steps_within<V: Lookup>(mut room: V, weight: u16) -> V {
    let mut steps = V::splat(0);
    for count in [8, 4, 2, 1] {
        let length = V::splat(weight.saturating_mul(count));
        let fits = length.saturating_minus(room).is_zero();
        (room, steps) = (room.minus(length & fits), steps | (V::splat(count) & fits));
    }
    steps
}
