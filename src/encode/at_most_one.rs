//! The five classic ways to say "at most one of these literals is true" in clauses.
//!
//! | Encoding | Clauses for n literals | Helper variables |
//! |---|---|---|
//! | pairwise | n(n - 1)/2 | none |
//! | sequential | 3n - 4 | n - 1 |
//! | commander | about 3.5n | about n/2 |
//! | product | about 3n | about 2√n |
//! | binary | n log n | log n |
//!
//! In each, once one literal is true, unit propagation makes all the others false. They differ in how many steps that
//! takes, and in what a learned clause can say with the helpers.

use super::clauses::{Clauses, implies};

/// How many literals a commander is in charge of. Klieber and Kwon found three best.
const GROUP_OF_A_COMMANDER: usize = 3;

/// An encoding of "at most one".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtMostOne {
    Pairwise,
    Sequential,
    Commander,
    Product,
    Binary,
}

impl AtMostOne {
    /// Each encoding by name. The default, `None`, leaves the choice to the size of each group.
    pub(crate) const NAMED: &[(&str, Option<Self>)] = &[
        ("auto", None),
        ("pairwise", Some(Self::Pairwise)),
        ("sequential", Some(Self::Sequential)),
        ("commander", Some(Self::Commander)),
        ("product", Some(Self::Product)),
        ("binary", Some(Self::Binary)),
    ];

    /// Adds the clauses that let at most one of the literals be true.
    pub(super) fn add(self, clauses: &mut Clauses, literals: &[i32]) {
        match self {
            // No helper can improve on the single clause that two literals need.
            _ if literals.len() <= 2 => pairwise(clauses, literals),
            Self::Pairwise => pairwise(clauses, literals),
            Self::Sequential => sequential(clauses, literals),
            Self::Commander => commander(clauses, literals),
            Self::Product => product(clauses, literals),
            Self::Binary => binary(clauses, literals),
        }
    }
}

/// A clause "not both" for each pair.
fn pairwise(clauses: &mut Clauses, literals: &[i32]) {
    pairwise_except(clauses, literals, |_, _| false);
}

/// The same, without the pairs that `is_covered` says already have their clause. It gets their places in `literals`.
pub(super) fn pairwise_except(clauses: &mut Clauses, literals: &[i32], is_covered: impl Fn(usize, usize) -> bool) {
    for later in 0..literals.len() {
        for earlier in (0..later).filter(|&earlier| !is_covered(later, earlier)) {
            clauses.add([-literals[earlier], -literals[later]]);
        }
    }
}

/// Sinz's sequential counter (2005). A helper after each literal says "this one or an earlier one is true", and forbids
/// the next.
fn sequential(clauses: &mut Clauses, literals: &[i32]) {
    let seen = clauses.new_variables(literals.len() - 1);
    for place in 0..seen.len() {
        clauses.add([-literals[place], seen[place]]);
        clauses.add([-seen[place], -literals[place + 1]]);
        if place > 0 {
            clauses.add([-seen[place - 1], seen[place]]);
        }
    }
}

/// Klieber and Kwon's commander encoding (2007). Each small group has a commander, which is true just when one of its
/// members is. At most one commander may be true, which is said in the same way.
fn commander(clauses: &mut Clauses, literals: &[i32]) {
    if literals.len() <= GROUP_OF_A_COMMANDER {
        return pairwise(clauses, literals);
    }
    let commanders = clauses.new_variables(literals.len().div_ceil(GROUP_OF_A_COMMANDER));
    for (group, &leader) in literals.chunks(GROUP_OF_A_COMMANDER).zip(&commanders) {
        pairwise(clauses, group);
        clauses.add(implies(leader, group));
        for &member in group {
            clauses.add([-member, leader]);
        }
    }
    commander(clauses, &commanders);
}

/// Chen's product encoding (2010). The literals are laid out in a square, of which one row and one column are allowed.
fn product(clauses: &mut Clauses, literals: &[i32]) {
    let width = literals.len().isqrt();
    let rows = clauses.new_variables(literals.len().div_ceil(width));
    let columns = clauses.new_variables(width);
    for (place, &literal) in literals.iter().enumerate() {
        clauses.add([-literal, rows[place / width]]);
        clauses.add([-literal, columns[place % width]]);
    }
    pairwise(clauses, &rows);
    pairwise(clauses, &columns);
}

/// Frisch, Peugniez, Doggett and Nightingale's binary encoding (2005). A true literal makes the helpers spell its place
/// as a binary number, and they cannot spell two.
fn binary(clauses: &mut Clauses, literals: &[i32]) {
    let bits = clauses.new_variables(literals.len().next_power_of_two().ilog2() as usize);
    for (place, &literal) in literals.iter().enumerate() {
        for (position, &bit) in bits.iter().enumerate() {
            let is_set = place >> position & 1 == 1;
            clauses.add([-literal, if is_set { bit } else { -bit }]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(encoding: AtMostOne, count: usize) -> Clauses {
        let mut clauses = Clauses::new(0);
        let literals = clauses.new_variables(count);
        encoding.add(&mut clauses, &literals);
        clauses
    }

    /// The values of the first `count` variables in the formula's models, by trying every assignment.
    fn allowed(clauses: &Clauses, count: usize) -> std::collections::BTreeSet<u32> {
        let holds = |values: u32, literal: i32| (values >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        let is_model =
            |&values: &u32| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(values, literal)));
        (0..1 << clauses.variables()).filter(is_model).map(|values| values % (1 << count)).collect()
    }

    #[test]
    fn each_allows_no_literal_and_any_one_but_never_two() {
        for encoding in AtMostOne::NAMED.iter().filter_map(|&(_, encoding)| encoding) {
            // Ten literals give the commanders commanders of their own.
            for count in [0, 1, 2, 3, 4, 5, 7, 10] {
                let expected = (0..count).map(|place| 1 << place).chain([0]).collect();
                assert_eq!(allowed(&encoded(encoding, count), count), expected, "{encoding:?} of {count}");
            }
        }
    }

    #[test]
    fn the_sizes_are_those_of_the_formulas() {
        let size = |encoding| {
            let clauses = encoded(encoding, 16);
            (clauses.count(), clauses.variables() - 16)
        };
        assert_eq!(size(AtMostOne::Pairwise), (16 * 15 / 2, 0));
        assert_eq!(size(AtMostOne::Sequential), (3 * 16 - 4, 15));
        assert_eq!(size(AtMostOne::Product), (2 * 16 + 6 + 6, 8));
        assert_eq!(size(AtMostOne::Binary), (16 * 4, 4));
    }
}
