//! Switches that turn off each of five ideas in the clause learner, to measure what the idea is worth.

/// Which ideas the search uses. Every mix gives the same answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Switches {
    /// Watch two literals of each clause. Otherwise a clause is read whenever any of its literals becomes false.
    pub(crate) watches: bool,
    /// Cut the implication graph at the first UIP. Otherwise the learnt clause names the decisions to blame.
    pub(crate) first_uip: bool,
    /// Jump to the earliest level at which the learnt clause forces a literal. Otherwise go back one level.
    pub(crate) backjump: bool,
    /// Decide on the most active variable. Otherwise take the first in reading order.
    pub(crate) activity: bool,
    /// Now and then, undo every decision.
    pub(crate) restarts: bool,
}

impl Switches {
    pub(crate) const ALL_ON: Self =
        Self { watches: true, first_uip: true, backjump: true, activity: true, restarts: true };

    /// Each switch, under the name of its option.
    pub(crate) fn by_name(&mut self) -> [(&'static str, &mut bool); 5] {
        let Self { watches, first_uip, backjump, activity, restarts } = self;
        [
            ("watches", watches),
            ("first-uip", first_uip),
            ("backjump", backjump),
            ("activity", activity),
            ("restarts", restarts),
        ]
    }

    /// The conflicts to allow before the next restart, after so many restarts.
    pub(super) fn conflicts_until_restart(self, restarts: u64) -> u64 {
        const UNIT: u64 = 100;
        if self.restarts { UNIT * luby(restarts + 1) } else { u64::MAX }
    }
}

/// Term `n`, from 1, of Luby, Sinclair and Zuckerman's sequence 1, 1, 2, 1, 1, 2, 4, and so on. It grows by repeating
/// all its terms so far, and then adding the next power of two.
fn luby(n: u64) -> u64 {
    let power = 1 << n.ilog2();
    if n == 2 * power - 1 { power } else { luby(n - power + 1) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_luby_sequence_starts_as_published() {
        assert_eq!((1..=15).map(super::luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
