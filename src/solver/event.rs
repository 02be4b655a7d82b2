//! The steps of a search, for whoever watches it.

use std::ops::ControlFlow;

use crate::board::{Cell, Digits};

/// One step of a search.
///
/// A `Guess` opens a level, and the matching `Backtrack` undoes it with all that followed. Placing a
/// digit strikes it from the cell's peers without a further event.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// It tries a digit.
    #[non_exhaustive]
    Guess {
        /// Where.
        cell: Cell,
        /// What.
        digit: u8,
        /// The alternatives still to try after this one. The last alternative is no choice, and `guesses` omits it.
        untried: usize,
    },
    /// It places a digit that follows from the rest.
    #[non_exhaustive]
    Deduce {
        /// Where.
        cell: Cell,
        /// What.
        digit: u8,
        /// Why.
        reason: Reason,
    },
    /// It strikes candidates by more than a peer's digit.
    #[non_exhaustive]
    Eliminate {
        /// Where.
        cell: Cell,
        /// What.
        digits: Digits,
        /// Why.
        reason: Reason,
    },
    /// It meets a dead end.
    Fail(Cause),
    /// It undoes the latest open guess.
    Backtrack,
    /// It has a solution.
    Solution(&'a [u8]),
    /// A linear relaxation's solution: the share of each digit in each cell, where it is not zero.
    Relaxation(&'a [(Cell, u8, f64)]),
    /// A local search's full grid, which may break rules.
    #[non_exhaustive]
    Wander {
        /// A digit for each cell.
        grid: &'a [u8],
        /// How far the grid is from keeping the rules; 0 is a solution.
        cost: u64,
        /// How readily the search takes a step for the worse.
        temperature: f64,
    },
}

/// Why a digit was placed or struck. Houses and cages are indexes into the lists of [`Rules`](crate::Rules).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The cell has no other candidate.
    NakedSingle,
    /// The digit has no other place in this house.
    HiddenSingle(usize),
    /// In the first house the digit can lie only where that house meets the second.
    Locked(usize, usize),
    /// No way to give this house's cells different digits uses the candidate.
    Matching(usize),
    /// No way to reach this cage's sum uses the candidate.
    CageSum(usize),
    /// A clause has one literal left.
    UnitClause,
}

/// What makes a dead end. Houses and cages are indexes into the lists of [`Rules`](crate::Rules).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// No digit fits this cell.
    NoDigit(Cell),
    /// This house has no place for this digit.
    NoPlace(usize, u8),
    /// This house's cells cannot all take different digits.
    NoMatching(usize),
    /// This cage cannot reach its sum.
    CageSum(usize),
    /// A clause has no literal left.
    EmptyClause,
}

/// Watches a search. A closure from an [`Event`] to a [`ControlFlow`] is one.
pub trait Observer {
    /// Sees one step. `Break` ends the search as a time-out would.
    fn see(&mut self, event: Event<'_>) -> ControlFlow<()>;
}

impl<F: FnMut(Event<'_>) -> ControlFlow<()>> Observer for F {
    fn see(&mut self, event: Event<'_>) -> ControlFlow<()> {
        self(event)
    }
}
