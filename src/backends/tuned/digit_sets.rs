//! The sets of digits that a cage may hold.

use super::masks::{Mask, digits_in, table_of_masks};
use crate::model::{CageSum, Cell, Digits, Model, Table};

/// The most sets that a cage may have, so that a choice of them fits in a `u64`. With digits up to 9, a cage with a sum
/// has at most 12.
const MOST_SETS: usize = u64::BITS as usize;

pub(super) struct DigitSets {
    pub(super) sets: Vec<Mask>,
    /// For each mask, the sets that share a digit with it. Bit `i` stands for `sets[i]`.
    meeting: Vec<u64>,
}

impl DigitSets {
    fn new(sets: Vec<Mask>, size: usize) -> Self {
        // For each digit, a bit set of the sets that contain it.
        let holding = |digit: usize| sets.iter().rev().fold(0, |bits, set| bits << 1 | u64::from(set >> digit & 1));
        let holding: Vec<u64> = (0..size).map(holding).collect();
        Self { meeting: table_of_masks(size, |bits: u64, digit| bits | holding[digit]), sets }
    }

    /// The sets of `count` distinct digits that add up to `total`.
    pub(super) fn with_sum(count: usize, total: u32, size: usize) -> Self {
        let sum = CageSum { count: count as i64, total: total.into(), digits: Digits::up_to(size) };
        let mut sets = Vec::new();
        sum.for_each_set(usize::MAX, |digits| sets.push(digits.0 as Mask));
        Self::new(sets, size)
    }

    /// The sets of digits for a cage with no sum, if the tables among its cells leave few, as a renban line's do.
    ///
    /// A set is dropped if it has two digits that no two cells of the cage may hold together.
    pub(super) fn within_tables(model: Model, cells: &[Cell]) -> Option<Self> {
        let size = model.size();
        // The digits that the tables between `a` and `b` allow in `b`, when `a` holds `digit`.
        let partners = |a: Cell, b: Cell, digit: u8| {
            let beside =
                model.relations_of(a).iter().filter_map(|&index| model.relations()[index].partners_beside(a, digit));
            beside.filter(|&(other, _)| other == b).fold(model.digits(), |all, (_, partners)| all & partners)
        };
        let pairs = || cells.iter().flat_map(|&a| cells.iter().filter(move |&&b| b != a).map(move |&b| (a, b)));
        // For each digit, the digits that may be in the cage together with it.
        let companions: Vec<Mask> = (model.digits().iter())
            .map(|digit| pairs().fold(Digits::only(digit), |all, (a, b)| all | partners(a, b, digit)).0 as Mask)
            .collect();
        let fits = |&set: &Mask| {
            set.count_ones() as usize == cells.len() && digits_in(set).all(|digit| set & !companions[digit] == 0)
        };
        let sets: Vec<Mask> = (0..1 << size).filter(fits).collect();
        (sets.len() <= MOST_SETS).then(|| Self::new(sets, size))
    }

    /// Whether the table allows every pair of different digits from the same set, in either order.
    pub(super) fn all_satisfy(&self, table: &Table) -> bool {
        let allowed_beside = |digit: usize| table.partners(0, digit as u8 + 1).0 as Mask | 1 << digit;
        self.sets.iter().all(|&set| digits_in(set).all(|digit| set & !allowed_beside(digit) == 0))
    }

    /// The sets that share a digit with `mask`. Bit `i` of the result stands for `sets[i]`.
    #[inline(always)]
    pub(super) fn meeting(&self, mask: Mask) -> u64 {
        self.meeting[usize::from(mask) & (self.meeting.len() - 1)]
    }
}
