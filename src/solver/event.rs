//! The events that a search reports, such as guesses and deductions, and the [`Observer`] that receives them.

use std::ops::ControlFlow;

use crate::board::{Cell, Digits};

/// One step of a search.
///
/// A `Guess`, a `Decide` and a `Branch` each open a level. `Backtrack` undoes the latest level with all that followed,
/// `Backjump` undoes several, and `Restart` undoes them all. Placing a digit strikes it from the cell's peers without a
/// further event.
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
        /// The alternatives still to try after this one. The last alternative is forced, so the counter `guesses` does
        /// not count it.
        untried: usize,
        /// With a house, the alternatives are the digit's other places in it. Without, they are the cell's other
        /// digits.
        house: Option<usize>,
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
    /// It strikes candidates for some reason other than a peer holding the digit.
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
    /// A relaxation that has no solution has no shares.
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
    /// It applies one of the techniques that people use.
    #[non_exhaustive]
    Technique {
        /// The technique's name, such as `x-wing`.
        name: &'a str,
        /// How hard this use of it is.
        rating: f64,
        /// The step as a sentence.
        text: &'a str,
        /// The digits that it places.
        placements: &'a [(Cell, u8)],
        /// The candidates that it strikes.
        eliminations: &'a [(Cell, u8)],
        /// The cells of its pattern.
        cells: &'a [Cell],
        /// The candidates of its pattern.
        candidates: &'a [(Cell, u8)],
        /// The links of its chain, if it has one.
        links: &'a [ChainLink],
    },
    /// A clause learner assumes a literal.
    #[non_exhaustive]
    Decide {
        /// What it assumes.
        literal: Literal,
        /// The level that this opens, counted from 1.
        level: usize,
    },
    /// A clause learner finds every literal of a clause false. A `Learn` follows.
    #[non_exhaustive]
    Conflict {
        /// The part of the implication graph that the analysis visits, with each cause before its effects.
        graph: &'a [Implication],
        /// The nodes that make the clause false, as indexes into `graph`.
        causes: &'a [usize],
        /// The clause's number, if it is a learnt one.
        learnt: Option<usize>,
        /// What the clause encodes, if that is a cage or a rule.
        owner: Option<Owner>,
    },
    /// A clause learner adds a clause that rules out the cause of a conflict.
    #[non_exhaustive]
    Learn {
        /// Which conflict of the search this is, counted from 1.
        number: usize,
        /// One of these must hold. The first is forced after the backjump. With none, the search is over.
        clause: &'a [Literal],
    },
    /// It undoes every level above this one.
    Backjump(usize),
    /// It undoes every level. A clause learner keeps its clauses.
    Restart,
    /// Branch and bound fixes a variable that the relaxation left fractional. A `Relaxation` follows.
    #[non_exhaustive]
    Branch {
        /// The variable and its new value.
        literal: Literal,
        /// Its value in the relaxation that is being split.
        share: f64,
        /// The branches still to try after this one.
        untried: usize,
    },
    /// Before its first step, it works out a sum that the board's own imply. This only explains later steps.
    #[non_exhaustive]
    ImpliedSum {
        /// The index by which those steps refer to it.
        name: Owner,
        /// Each of its cells, with a weight.
        terms: &'a [(Cell, i64)],
        /// What the weighted digits add up to.
        total: i64,
    },
    /// Before its first step, it gives a cage or a rule some [helper variables](Literal::Helper). This only explains
    /// later steps.
    #[non_exhaustive]
    Helpers {
        /// What they help to encode.
        owner: Owner,
        /// The first of the variables.
        first: usize,
        /// The last of them.
        last: usize,
    },
}

/// A cage or a rule, to which a part of a solver's model belongs. Both are indexes, as in [`Reason`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// The sum of this cage.
    Cage(usize),
    /// This rule.
    Rule(usize),
}

/// A yes-or-no variable of a model, with a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Literal {
    /// This cell holds this digit (true), or does not (false).
    Choice(Cell, u8, bool),
    /// A variable that the encoding adds for its own use is true, or false. Variables count from 1.
    Helper(usize, bool),
}

/// A node of an implication graph: a literal that is true, and what made it so.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Implication {
    /// What is true.
    pub literal: Literal,
    /// The level at which it became true.
    pub level: usize,
    /// The nodes that force it, as indexes into the graph. It is empty where the analysis looks no further back.
    pub causes: Vec<usize>,
    /// The number of the clause that forces it, if that is a learnt one.
    pub learnt: Option<usize>,
}

/// A link of a chain, from one candidate to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainLink {
    /// The cell and digit at which it starts.
    pub from: (Cell, u8),
    /// The cell and digit at which it ends.
    pub to: (Cell, u8),
    /// A strong link says that one of the two is true. A weak link says that one of them is false.
    pub strong: bool,
}

/// Why a digit was placed or struck.
///
/// Houses, cages and rules are indexes into the lists of [`Rules`](crate::Rules). A cage or a rule beyond the end of
/// its list is an [implied sum](Event::ImpliedSum): one that the solver worked out from the board's own.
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
    /// No way to keep this rule of [`Rules::extra`](crate::Rules::extra) uses the candidate.
    Rule(usize),
    /// The learnt clause with this number has one literal left.
    Learnt(usize),
    /// One of the clauses that encode this cage or rule has one literal left.
    ClauseOf(Owner),
}

/// What makes a dead end. Houses, cages and rules are indexes, as in [`Reason`].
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
    /// This rule of [`Rules::extra`](crate::Rules::extra) cannot be kept.
    Rule(usize),
    /// A linear relaxation has no solution, even in fractions.
    Infeasible,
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
