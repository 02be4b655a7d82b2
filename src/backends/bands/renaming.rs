//! Free digits: renaming them turns one solution into another, so only one of each set of renamings need be counted.
//!
//! That one is the choice of deals in which the free digits are in order by their columns: by those in the first stack,
//! where that ties by those in the second, and so on.

use std::cmp::Ordering;

use crate::model::Digits;

/// How one deal orders each free digit and the next. Bit `i` is about free digit `i` and free digit `i + 1`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct DigitOrder {
    rising: u16,
    falling: u16,
}

impl DigitOrder {
    pub(super) fn by<Key: Ord>(free: Digits, key: impl Fn(u8) -> Key) -> Self {
        let mut order = Self::default();
        for (index, (digit, next)) in free.iter().zip(free.iter().skip(1)).enumerate() {
            match key(digit).cmp(&key(next)) {
                Ordering::Less => order.rising |= 1 << index,
                Ordering::Greater => order.falling |= 1 << index,
                Ordering::Equal => {}
            }
        }
        order
    }
}

/// A bit for each free digit that no deal has yet told apart from the next.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ties(u16);

impl Ties {
    /// With no ties, every choice of deals is in order.
    pub(super) const NONE: Self = Self(0);

    pub(super) fn all(free: Digits) -> Self {
        Self((1 << (free.len() - 1)) - 1)
    }

    /// The ties that one more deal leaves, unless it puts tied digits out of order.
    pub(super) fn after(self, order: DigitOrder) -> Option<Self> {
        (self.0 & order.falling == 0).then_some(Self(self.0 & !order.rising))
    }

    /// How many different choices of deals the renamings make of one with these ties: a multinomial coefficient.
    pub(super) fn renamings(self, free: Digits) -> u64 {
        let (mut renamings, mut tied) = (1, 1);
        for digits in 2..=free.len() as u64 {
            tied = if self.0 >> (digits - 2) & 1 == 1 { tied + 1 } else { 1 };
            renamings = renamings * digits / tied;
        }
        renamings
    }
}
