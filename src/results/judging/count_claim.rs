//! A claim about how many solutions a puzzle has.

use super::claimant::Claimant;
use crate::solver::Stop;
use crate::support::words::count;

/// "There are `count` solutions": exactly, or at least.
#[derive(Debug, Clone, Copy)]
pub(super) struct CountClaim {
    pub claimant: Claimant,
    pub count: u64,
    pub exact: bool,
}

impl CountClaim {
    /// A search that ran out of time claims only what it had found, and counts matter only up to the limit.
    pub(super) fn of(claimant: Claimant, stop: Stop, count: u64, limit: u64) -> Option<Self> {
        let exact = stop == Stop::Exhausted && count < limit;
        let is_claim = matches!((stop, count), (Stop::Exhausted | Stop::Limit, _) | (Stop::Time, 1..));
        is_claim.then_some(Self { claimant, count: count.min(limit), exact })
    }

    pub(super) fn contradicts(self, other: Self) -> bool {
        self.exact && self.count < other.count || other.exact && other.count < self.count
    }

    /// Whether `other` must be true if this claim is.
    pub(super) fn implies(self, other: Self) -> bool {
        if other.exact { self.exact && self.count == other.count } else { self.count >= other.count }
    }

    pub(super) fn words(self) -> String {
        match (self.exact, self.count) {
            (true, 0) => "no solution".into(),
            (true, number) => format!("exactly {}", count(number, "solution")),
            (false, number) => format!("at least {}", count(number, "solution")),
        }
    }
}
