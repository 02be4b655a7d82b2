//! Switches that turn off each of five ideas in the clause learner, to measure what the idea is worth.

use crate::backends::restarts::Restarts;

/// Which ideas the search uses. Every mix gives the same answers.
#[derive(Debug, Clone, Copy, PartialEq)]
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
    /// The conflicts between two restarts are this times a term of Luby's sequence.
    pub(crate) restart_unit: u64,
    /// The factor by which all earlier conflicts fade from the activities at each new one.
    pub(crate) decay: f64,
}

impl Switches {
    pub(crate) const ALL_ON: Self = Self {
        watches: true,
        first_uip: true,
        backjump: true,
        activity: true,
        restarts: true,
        restart_unit: 100,
        decay: 0.99,
    };

    /// Each switch, under the name of its option.
    pub(crate) fn by_name(&mut self) -> [(&'static str, &mut bool); 5] {
        let Self { watches, first_uip, backjump, activity, restarts, .. } = self;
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
        let schedule = if self.restarts { Restarts::Luby { unit: self.restart_unit } } else { Restarts::Never };
        schedule.cut_off(restarts)
    }
}
