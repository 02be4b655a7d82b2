//! Unit propagation over clauses, by two watched literals (Moskewicz and others, "Chaff", 2001).
//!
//! A clause can force nothing while two of its literals are not false. So it watches two, its first two, and
//! is visited only when one of them becomes false.

use super::clauses::{ClauseId, ClauseStore};
use super::groups::Groups;
use super::trail::{Antecedent, Conflict, Trail, Value};
use crate::backends::lit::Lit;

/// A clause of two literals lives in its watches alone, and has this in place of a position in the store.
const BINARY: ClauseId = ClauseId(u32::MAX);

#[derive(Debug, Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Lit,
    clause: ClauseId,
}

pub(super) struct Watches {
    /// For each literal, the clauses that watch it.
    lists: Vec<Vec<Watch>>,
    /// How many watches have been visited.
    pub(super) visits: u64,
}

impl Watches {
    pub(super) fn new(variables: usize) -> Self {
        Self { lists: vec![Vec::new(); 2 * variables], visits: 0 }
    }

    pub(super) fn watch_binary(&mut self, pair: [Lit; 2]) {
        self.watch_pair(pair, BINARY);
    }

    pub(super) fn watch(&mut self, id: ClauseId, clauses: &ClauseStore) {
        let literals = clauses.literals(id);
        self.watch_pair([literals[0], literals[1]], id);
    }

    fn watch_pair(&mut self, [a, b]: [Lit; 2], clause: ClauseId) {
        self.lists[a.index()].push(Watch { blocker: b, clause });
        self.lists[b.index()].push(Watch { blocker: a, clause });
    }

    /// Drops the watches of every stored clause from `first` on.
    pub(super) fn unwatch_from(&mut self, first: ClauseId) {
        for list in &mut self.lists {
            list.retain(|watch| watch.clause < first || watch.clause == BINARY);
        }
    }

    /// Visits the clauses that watch a literal that has become false. Each clause finds another literal to watch, or
    /// else forces its other watched literal. If that one is false too, the clause is the conflict.
    #[inline]
    pub(super) fn visit(
        &mut self,
        falsified: Lit,
        trail: &mut Trail,
        groups: &mut Groups,
        clauses: &mut ClauseStore,
    ) -> Result<(), Conflict> {
        if self.lists[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut list = std::mem::take(&mut self.lists[falsified.index()]);
        self.visits += list.len() as u64;
        let (mut next, mut result) = (0, Ok(()));
        while let Some(watch) = list.get_mut(next) {
            next += 1;
            if trail.value(watch.blocker) == Value::True {
                continue;
            }
            let (reason, conflict) = if watch.clause == BINARY {
                (Antecedent::Binary(falsified), Conflict::Binary([falsified, watch.blocker]))
            } else {
                let (watched, rest) = clauses.literals_mut(watch.clause).split_at_mut(2);
                // One of the two watched literals is `falsified`, so the XOR leaves the other without a branch.
                let other = Lit(watched[0].0 ^ watched[1].0 ^ falsified.0);
                watch.blocker = other;
                if trail.value(other) == Value::True {
                    continue;
                }
                if let Some(replacement) = rest.iter_mut().find(|literal| trail.value(**literal) != Value::False) {
                    if trail.value(*replacement) == Value::True {
                        watch.blocker = *replacement;
                        continue;
                    }
                    (watched[0], watched[1], *replacement) = (other, *replacement, falsified);
                    next -= 1;
                    self.lists[watched[1].index()].push(list.swap_remove(next));
                    continue;
                }
                (Antecedent::Clause(watch.clause), Conflict::Clause(watch.clause))
            };
            if trail.value(watch.blocker) == Value::False {
                result = Err(conflict);
                break;
            }
            groups.assign(watch.blocker, reason, trail, clauses);
        }
        self.lists[falsified.index()] = list;
        result
    }
}
