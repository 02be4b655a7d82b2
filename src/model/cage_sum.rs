//! Lists the sets of distinct digits that add up to a cage's sum.

use super::{Cell, Digits};

/// What is still to do in a cage: choose `count` of `digits` that add up to `total`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CageSum {
    pub(crate) count: i64,
    pub(crate) total: i64,
    pub(crate) digits: Digits,
}

impl CageSum {
    /// The sum that remains for the blanks among `cells`, chosen from `digits`, if all the cells are to add up to
    /// `total`.
    pub(crate) fn remaining_in(cells: &[Cell], total: u32, grid: &[u8], digits: Digits) -> Self {
        let placed = cells.iter().map(|&cell| i64::from(grid[cell]));
        let count = placed.clone().filter(|&digit| digit == 0).count() as i64;
        Self { count, total: i64::from(total) - placed.sum::<i64>(), digits }
    }

    /// The sum that remains after the smallest digit is either `used` or skipped. It is `None` if the total is then out
    /// of reach.
    pub(crate) fn after_lowest(mut self, used: bool) -> Option<Self> {
        let digit = self.digits.pop()?;
        if used {
            self.count -= 1;
            self.total -= i64::from(digit);
        }
        self.is_in_reach().then_some(self)
    }

    /// Whether the total lies between the sum of the smallest digits and the sum of the largest.
    pub(crate) fn is_in_reach(self) -> bool {
        let Ok(count) = usize::try_from(self.count) else { return false };
        let Some(spare) = self.digits.len().checked_sub(count) else { return false };
        let digits = self.digits.iter().map(i64::from);
        let least: i64 = digits.clone().take(count).sum();
        let greatest: i64 = digits.skip(spare).sum();
        (least..=greatest).contains(&self.total)
    }

    /// Visits each set of digits that makes the total. It returns false if it stops early, which it does after about
    /// `limit` sets or dead ends.
    pub(crate) fn for_each_set(self, limit: usize, mut visit: impl FnMut(Digits)) -> bool {
        let mut allowance = limit;
        !self.is_in_reach() || self.extend(Digits::NONE, &mut allowance, &mut visit).is_some()
    }

    /// Completes `chosen` in every way, first with the smallest digit and then without. `None` says that the allowance
    /// is spent.
    fn extend(self, chosen: Digits, allowance: &mut usize, visit: &mut impl FnMut(Digits)) -> Option<()> {
        let (with, without) = (self.after_lowest(true), self.after_lowest(false));
        if self.count == 0 || with.or(without).is_none() {
            *allowance = allowance.checked_sub(1)?;
        }
        if self.count == 0 {
            visit(chosen);
            return Some(());
        }
        if let Some(rest) = with {
            let lowest = self.digits - rest.digits;
            rest.extend(chosen | lowest, allowance, visit)?;
        }
        if let Some(rest) = without {
            rest.extend(chosen, allowance, visit)?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sets(count: i64, total: i64, digits: Digits) -> Vec<Vec<u8>> {
        let mut sets = Vec::new();
        assert!(CageSum { count, total, digits }.for_each_set(100, |set| sets.push(set.iter().collect())));
        sets
    }

    #[test]
    fn the_sets_are_those_of_the_killer_tables() {
        let nine = Digits::up_to(9);
        assert_eq!(sets(3, 8, nine), [[1, 2, 5], [1, 3, 4]]);
        assert_eq!(sets(5, 25, nine).len(), 12);
        assert_eq!(sets(2, 10, nine - Digits::only(3)), [[1, 9], [2, 8], [4, 6]]);
        assert_eq!(sets(0, 0, Digits::NONE).len(), 1);
        assert!(sets(2, 18, nine).is_empty() && sets(0, 1, nine).is_empty());
    }

    #[test]
    fn listing_gives_up_on_a_huge_cage() {
        assert!(!CageSum { count: 32, total: 1040, digits: Digits::up_to(64) }.for_each_set(100, |_| {}));
    }
}
