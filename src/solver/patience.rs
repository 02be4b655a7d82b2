//! Patience: how many steps a search may take without a solution before it gives up and another strategy takes over.

/// When to give up on a search that finds nothing, so that another strategy can have a turn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Patience {
    /// The steps to allow without a solution.
    pub(crate) steps: u64,
    /// After more solutions than this, never give up.
    pub(crate) solutions: u64,
}

impl Patience {
    pub(crate) const ENDLESS: Self = Self { steps: u64::MAX, solutions: 0 };

    /// Whether a search should give up, given that it has found `solutions` and has taken `steps` since the last one.
    pub(crate) const fn is_spent(self, steps: u64, solutions: u64) -> bool {
        steps > self.steps && solutions <= self.solutions
    }
}
