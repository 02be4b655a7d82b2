//! The clause store: the formula's clauses, the learnt ones, and for each literal the clauses that watch it.

use smallvec::SmallVec;

use super::trail::{ClauseId, Trail};
use crate::backends::lit::Lit;

/// The learnt clauses to keep at first. Hard killers need thousands, and each one slows propagation. The unit
/// tests keep few, so that their short searches forget too.
const FIRST_CAPACITY: usize = if cfg!(test) { 4 } else { 10_000 };

/// What the capacity grows by each time it is reached. That it grows without end is what makes every search finish.
const CAPACITY_STEP: usize = FIRST_CAPACITY.div_ceil(10);

pub(super) type Literals = SmallVec<[Lit; 4]>;

pub(super) struct Clause {
    /// With watched literals, the first two are the watched ones.
    pub(super) literals: Literals,
    /// The conflict that it was learnt from, counted from 1. A clause of the formula has 0.
    pub(super) learnt_at: u64,
    /// The latest conflict that it took part in.
    pub(super) used_at: u64,
}

/// A clause to visit when a literal becomes false.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another literal of the clause. While that is true, the clause need not even be fetched.
    pub(super) blocker: Lit,
}

pub(crate) struct ClauseStore {
    pub(super) clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it.
    pub(super) watches: Vec<Vec<Watch>>,
    /// How many literals of each clause are watched: two, or all.
    watched: usize,
    learnt: Vec<ClauseId>,
    /// The places of forgotten clauses.
    free: Vec<ClauseId>,
    capacity: usize,
}

impl ClauseStore {
    pub(super) fn new(variables: usize, watch_two: bool) -> Self {
        Self {
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            watched: if watch_two { 2 } else { usize::MAX },
            learnt: Vec::new(),
            free: Vec::new(),
            capacity: FIRST_CAPACITY,
        }
    }

    pub(super) fn clause(&self, id: ClauseId) -> &Clause {
        &self.clauses[id as usize]
    }

    /// Adds a clause whose first two literals are those to watch. A shorter one is settled for good, and needs no
    /// watch.
    pub(super) fn add(&mut self, literals: Literals, learnt_at: u64) -> ClauseId {
        let id = self.free.pop().unwrap_or(self.clauses.len() as ClauseId);
        if let [first, second, ..] = literals[..] {
            for &literal in literals.iter().take(self.watched) {
                let blocker = if literal == first { second } else { first };
                self.watches[literal.index()].push(Watch { clause: id, blocker });
            }
        }
        // A learnt clause of one or two literals costs little and is always kept.
        if learnt_at > 0 && literals.len() > 2 {
            self.learnt.push(id);
        }
        let clause = Clause { literals, learnt_at, used_at: learnt_at };
        match self.clauses.get_mut(id as usize) {
            Some(place) => *place = clause,
            None => self.clauses.push(clause),
        }
        id
    }

    /// Once the store is full, removes and returns the half of the learnt clauses that have gone unused the longest.
    pub(super) fn forget_if_full(&mut self, trail: &Trail) -> Vec<Literals> {
        if self.learnt.len() < self.capacity {
            return Vec::new();
        }
        self.capacity += CAPACITY_STEP;
        self.learnt.sort_by_key(|&id| std::cmp::Reverse(self.clauses[id as usize].used_at));
        let mut forgotten = Vec::new();
        for id in self.learnt.split_off(self.learnt.len() / 2) {
            let literals = &mut self.clauses[id as usize].literals;
            let is_reason =
                literals.iter().any(|&literal| trail.is_true(literal) && trail.reason_of(literal) == Some(id));
            if is_reason {
                self.learnt.push(id);
            } else {
                forgotten.push(std::mem::take(literals));
                self.free.push(id);
            }
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !self.clauses[watch.clause as usize].literals.is_empty());
        }
        forgotten
    }
}
