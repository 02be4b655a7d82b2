//! Groups of variables of which exactly one is true: the digits of a cell, or a digit's places in a house.
//!
//! As clauses, a group would take one clause for each pair of its members, and most visits to those find nothing to do.
//! Here it is a mask of the members that are not false. A true variable visits only the members that it strikes, and a
//! struck one clears a bit in each of its groups, without a branch.

use super::clauses::{ClauseId, ClauseStore};
use super::trail::{Antecedent, Trail, Value};
use crate::backends::lit::Lit;
use crate::support::bits::bits;

/// A choice (a digit in a cell) is in four groups: that of its cell, and those of its digit in its row, its column and
/// its box.
const SEATS: usize = 4;

/// The number of groups of an empty 64x64 board. The tables have this fixed size and indexes are taken modulo it, so
/// the compiler can drop the bounds checks.
const MOST_GROUPS: usize = SEATS * 64 * 64;

/// A variable's place in a group.
#[derive(Debug, Clone, Copy, Default)]
struct Seat {
    group: u16,
    position: u8,
}

impl Seat {
    fn group(self) -> usize {
        usize::from(self.group) % MOST_GROUPS
    }

    fn bit(self) -> u64 {
        1 << (self.position % 64)
    }
}

pub(super) struct Groups {
    /// For each group, the clause that lists its members. No watch points to it.
    members: Vec<ClauseId>,
    /// For each group, a bit for each member that is not false.
    open: Box<[u64; MOST_GROUPS]>,
    /// The seats of each choice. The helper variables of other rules are numbered after the choices, and have none.
    seats: Vec<[Seat; SEATS]>,
    /// A queue of the groups that came down to one member. Its live part is `head..tail`. It has room to spare,
    /// since a group enters at most once between two backtracks.
    singles: Box<[u16; 2 * MOST_GROUPS]>,
    head: usize,
    tail: usize,
}

impl Groups {
    /// The groups with these members, from 1 to 64 each. Each of the first `choices` variables is in four.
    pub(super) fn new(choices: usize, members: Vec<ClauseId>, clauses: &ClauseStore) -> Self {
        let (mut open, mut singles) = (zeros(), zeros());
        let (mut seats, mut taken, mut tail) = (vec![[Seat::default(); SEATS]; choices], vec![0; choices], 0);
        for (group, &id) in (0..).zip(&members) {
            let literals = clauses.literals(id);
            for (position, member) in (0..).zip(literals) {
                seats[member.variable()][taken[member.variable()]] = Seat { group, position };
                taken[member.variable()] += 1;
            }
            open[usize::from(group)] = u64::MAX >> (64 - literals.len());
            singles[tail] = group;
            tail += usize::from(literals.len() == 1);
        }
        debug_assert!(taken.iter().all(|&count| count == SEATS));
        Self { members, open, seats, singles, head: 0, tail }
    }

    /// Makes an unassigned literal true, and with a positive one strikes the other members of its groups.
    pub(super) fn assign(&mut self, literal: Lit, reason: Antecedent, trail: &mut Trail, clauses: &ClauseStore) {
        trail.push(literal, reason);
        let Some(&seats) = self.seats.get(literal.variable()) else { return };
        if !literal.is_positive() {
            return self.strike(seats);
        }
        for seat in seats {
            // While the mask is empty, striking the others cannot queue the group.
            let others = std::mem::take(&mut self.open[seat.group()]) & !seat.bit();
            let members = clauses.literals(self.members[seat.group()]);
            for other in bits(others).map(|position| members[position]) {
                trail.push(!other, Antecedent::Binary(!literal));
                self.strike(self.seats[other.variable()]);
            }
            self.open[seat.group()] = seat.bit();
        }
    }

    /// Takes a false variable out of its groups, and queues each that is left with one member.
    #[inline(always)]
    fn strike(&mut self, seats: [Seat; SEATS]) {
        let mut tail = self.tail;
        for seat in seats {
            let left = self.open[seat.group()] & !seat.bit();
            self.open[seat.group()] = left;
            self.singles[tail % (2 * MOST_GROUPS)] = seat.group;
            // The group is always written to the queue, but the tail moves past it only if `left` has exactly one bit.
            // `left ^ below` is the bits up to the lowest set one, which exceeds `below` only if no higher bit is set.
            let below = left.wrapping_sub(1);
            tail += usize::from(left ^ below > below);
        }
        self.tail = tail;
    }

    /// Makes the last open member of each group true. The error is a group whose members are all false.
    pub(super) fn propagate(&mut self, trail: &mut Trail, clauses: &ClauseStore) -> Result<(), ClauseId> {
        while self.head < self.tail {
            let group = usize::from(self.singles[self.head]);
            self.head += 1;
            let id = self.members[group];
            // An empty mask gives position 64, which is beyond the members: that is the conflict.
            let &member = clauses.literals(id).get(self.open[group].trailing_zeros() as usize).ok_or(id)?;
            if trail.value(member) == Value::Unassigned {
                self.assign(member, Antecedent::Clause(id), trail, clauses);
            }
        }
        self.forget_singles();
        Ok(())
    }

    #[inline]
    pub(super) fn has_singles(&self) -> bool {
        self.head < self.tail
    }

    pub(super) fn forget_singles(&mut self) {
        (self.head, self.tail) = (0, 0);
    }

    /// Puts a variable that lost its value back in its groups.
    #[inline]
    pub(super) fn reopen(&mut self, variable: usize) {
        if let Some(&seats) = self.seats.get(variable) {
            for seat in seats {
                self.open[seat.group()] |= seat.bit();
            }
        }
    }

    /// Whether a group already keeps these two literals from both being true.
    pub(super) fn already_exclude_both(&self, a: Lit, b: Lit) -> bool {
        let seats = |literal: Lit| self.seats.get(literal.variable()).filter(|_| literal.is_positive());
        seats(a).zip(seats(b)).is_some_and(|(a, b)| a.iter().any(|a| b.iter().any(|b| a.group == b.group)))
    }

    /// The fewest open members of any group that a variable is in.
    #[inline]
    pub(super) fn tightest(&self, variable: usize) -> Option<u32> {
        self.seats.get(variable)?.iter().map(|seat| self.open[seat.group()].count_ones()).min()
    }
}

/// A large array that is never on the stack.
fn zeros<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is right"))
}
