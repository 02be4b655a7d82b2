//! The trait through which the clause learner reports its search. The replay, the proof and the time limit all use it.

use super::store::ClauseStore;
use super::trail::{ClauseId, Trail};
use crate::backends::lit::Lit;

/// A moment of the search.
#[derive(Clone, Copy)]
pub(crate) enum Moment<'a> {
    /// A literal is assumed, at a new level.
    Decided(Lit),
    /// Unit propagation has come to rest, or has met a conflict.
    Propagated,
    /// The clause `conflict` is false, and the analysis gives `clause`. The trail is still as the conflict found it.
    Learnt { conflict: ClauseId, clause: &'a [Lit] },
    /// The levels above the trail's current one are undone, after a conflict.
    Backjumped,
    /// Every level is undone. A search also begins this way.
    Restarted,
    /// A learnt clause has left the store.
    Forgot(&'a [Lit]),
}

pub(crate) trait Listener {
    /// Why the listener ends the search.
    type Interruption;

    fn hear(&mut self, moment: Moment<'_>, trail: &Trail, store: &ClauseStore) -> Result<(), Self::Interruption>;
}
