//! All-different filtering on each house (Régin, 1994), with a reason for each candidate that it strikes.
//!
//! If `n` cells of a house have only `n` candidates between them (a Hall set), the rest of the house cannot have those
//! digits. Clauses are famously bad at such counting, and this halves the conflicts on a hard 25x25 board. The reason
//! for such a strike is that those cells have lost all their other digits (Downing, Feydy and Stuckey, "Explaining
//! alldifferent", 2012).
//!
//! Each house keeps a matching of its cells to its digits. Draw an arrow from each digit to the candidates of the
//! cell that it is matched to: a Hall set is then a set of digits that no arrow leaves.

use std::ops::Range;

use super::clauses::{ClauseStore, ExplanationId};
use super::groups::Groups;
use super::queue::WorkQueue;
use super::trail::{Antecedent, Trail};
use crate::backends::lit::Lit;
use crate::support::bits::{bits, has_several};

/// A blank cell. Sets of digits are bare masks here, in which bit `d` stands for digit `d + 1`.
struct Blank {
    candidates: u64,
    /// The candidates before any decision. Losing the others needs no reason.
    at_root: u64,
    /// The digits that have a variable. These are numbered from `first_variable` in rising order.
    offered: u64,
    first_variable: u32,
    houses: Vec<u32>,
}

impl Blank {
    fn literal(&self, digit: usize) -> Lit {
        Lit::positive((self.first_variable + (self.offered & ((1 << digit) - 1)).count_ones()) as usize)
    }
}

/// A blank cell of a house, and the digit that it is matched to.
#[derive(Clone, Copy)]
struct Match {
    cell: u16,
    digit: u8,
}

pub(super) struct Matchings {
    cells: Vec<Blank>,
    /// The cell and digit of each variable that is no helper.
    choices: Vec<Match>,
    matches: Vec<Match>,
    /// For each house, its stretch of `matches`.
    houses: Vec<Range<usize>>,
    /// The houses that must be looked at again.
    queue: WorkQueue,
    /// The trail's literals up to here are reflected in the candidates.
    seen: usize,
    /// For each digit of the house that is being filtered, the cell that it is matched to, and that cell's candidates.
    owners: [u16; 64],
    arrows: [u64; 64],
    /// How many cells have been looked at.
    pub(super) cells_visited: u64,
}

impl Matchings {
    /// The matchings of these `houses`, given the digits of each cell that have a variable.
    pub(super) fn new<'a>(offered: &[u64], houses: impl Iterator<Item = &'a [usize]>) -> Self {
        let (mut cells, mut choices) = (Vec::new(), Vec::new());
        for (cell, &offered) in (0..).zip(offered) {
            let first_variable = choices.len() as u32;
            cells.push(Blank { candidates: offered, at_root: offered, offered, first_variable, houses: Vec::new() });
            choices.extend(bits(offered).map(|digit| Match { cell, digit: digit as u8 }));
        }
        let (mut matches, mut stretches) = (Vec::new(), Vec::new());
        for house in houses {
            let blanks: Vec<usize> = house.iter().copied().filter(|&cell| offered[cell] != 0).collect();
            let missing = blanks.iter().fold(0, |digits, &cell| digits | offered[cell]);
            // Where the counts differ, a cell or a digit has no choice left, and its empty group ends the search.
            if missing.count_ones() as usize == blanks.len() {
                let start = matches.len();
                for (&cell, digit) in blanks.iter().zip(bits(missing)) {
                    matches.push(Match { cell: cell as u16, digit: digit as u8 });
                    cells[cell].houses.push(stretches.len() as u32);
                }
                stretches.push(start..matches.len());
            }
        }
        let queue = WorkQueue::full(stretches.len());
        Self {
            cells,
            choices,
            matches,
            houses: stretches,
            queue,
            seen: 0,
            owners: [0; 64],
            arrows: [0; 64],
            cells_visited: 0,
        }
    }

    /// The number of variables that are no helpers.
    pub(super) fn choices(&self) -> usize {
        self.choices.len()
    }

    /// Filters houses until one strikes a candidate, or none is left to look at. Unit propagation must have ended.
    ///
    /// If a house has no matching, the error lists the struck candidates that are to blame.
    pub(super) fn propagate(
        &mut self,
        trail: &mut Trail,
        groups: &mut Groups,
        clauses: &mut ClauseStore,
    ) -> Result<(), ExplanationId> {
        self.catch_up(trail);
        while self.seen == trail.literals.len()
            && let Some(house) = self.queue.pop()
        {
            let open = self.rematch(house, clauses)?;
            self.strike_between_components(open, trail, groups, clauses);
        }
        Ok(())
    }

    /// Takes back the trail's literals from `start` on, which are about to be undone.
    pub(super) fn backtrack(&mut self, start: usize, trail: &Trail) {
        for &literal in trail.literals.get(start..self.seen).unwrap_or_default() {
            if let Some(&Match { cell, digit }) = self.choices.get(literal.variable()) {
                self.cells[usize::from(cell)].candidates |= 1 << digit;
            }
        }
        self.seen = self.seen.min(start);
        self.queue.clear();
    }

    /// Takes the newly struck candidates out of their cells, and queues the houses that may have a new Hall set.
    fn catch_up(&mut self, trail: &Trail) {
        for &literal in &trail.literals[self.seen..] {
            let Some(&Match { cell, digit }) = self.choices.get(literal.variable()) else { continue };
            let cell = &mut self.cells[usize::from(cell)];
            cell.candidates &= !(u64::from(!literal.is_positive()) << digit);
            if trail.level() == 0 {
                cell.at_root = cell.candidates;
            }
            // A new Hall set has a cell that lost a candidate and is still open.
            if has_several(cell.candidates) {
                self.queue.push_all(&cell.houses);
            }
        }
        self.seen = trail.literals.len();
    }

    /// Loads a house into `owners` and `arrows`, and repairs its matching. It returns the digits that are not placed
    /// yet.
    fn rematch(&mut self, house: usize, clauses: &mut ClauseStore) -> Result<u64, ExplanationId> {
        let stretch = self.houses[house].clone();
        self.cells_visited += stretch.len() as u64;
        let (mut placed, mut all, mut free) = (0, 0, 0);
        for &Match { cell, digit } in &self.matches[stretch.clone()] {
            let (candidates, digit) = (self.cells[usize::from(cell)].candidates, usize::from(digit % 64));
            (self.owners[digit], self.arrows[digit]) = (cell, candidates);
            placed |= if has_several(candidates) { 0 } else { candidates };
            // A digit is free, or unmatched, if its cell has lost it as a candidate.
            free |= 1 << digit & !candidates;
            all |= 1 << digit;
        }
        if free != 0 {
            let (before, unmatched) = (self.owners, free);
            for cell in bits(unmatched).map(|digit| before[digit]) {
                let mut reached = 0;
                if !self.augment(cell, &mut free, &mut reached) {
                    let too_many = bits(reached).map(|digit| self.owners[digit]).chain([cell]);
                    return Err(self.explain(too_many, reached, clauses));
                }
            }
            for (entry, digit) in self.matches[stretch].iter_mut().zip(bits(all)) {
                *entry = Match { cell: self.owners[digit], digit: digit as u8 };
            }
        }
        Ok(all & !placed)
    }

    /// Matches `cell` to a digit along an augmenting path: it takes a free digit, or else a digit whose owner can be
    /// moved to another. `reached` collects the digits that were tried.
    fn augment(&mut self, cell: u16, free: &mut u64, reached: &mut u64) -> bool {
        let candidates = self.cells[usize::from(cell)].candidates;
        let found = bits(candidates & *free).next().inspect(|digit| *free &= !(1 << digit)).or_else(|| {
            let new = candidates & !*reached;
            *reached |= candidates;
            bits(new).find(|&digit| self.augment(self.owners[digit], free, reached))
        });
        if let Some(digit) = found {
            (self.owners[digit], self.arrows[digit]) = (cell, candidates);
        }
        found.is_some()
    }

    /// Removes one minimal Hall set after another from the `open` digits, and strikes the digits of each set from the
    /// cells that remain.
    fn strike_between_components(
        &self,
        mut open: u64,
        trail: &mut Trail,
        groups: &mut Groups,
        clauses: &mut ClauseStore,
    ) {
        while open != 0 {
            let set = self.smallest_hall_set(open);
            open &= !set;
            let mut explanation = None;
            for owned in bits(open) {
                for digit in bits(self.arrows[owned] & set) {
                    let members = bits(set).map(|digit| self.owners[digit]);
                    let id = *explanation.get_or_insert_with(|| self.explain(members, set, clauses));
                    let struck = !self.cells[usize::from(self.owners[owned])].literal(digit);
                    groups.assign(struck, Antecedent::Explained(id), trail, clauses);
                }
            }
        }
    }

    /// A set of `open` digits that all reach each other, and reach no other open digit: a strongly connected component
    /// that no arrow leaves.
    fn smallest_hall_set(&self, mut open: u64) -> u64 {
        let mut start = open & open.wrapping_neg();
        loop {
            // `forward` grows to the digits that `start` reaches, and `backward` to those that reach `start`.
            let (mut forward, mut backward) = (start, start);
            loop {
                let before = (forward, backward);
                for digit in bits(open) {
                    // The last operand is all ones if `digit` is in `forward`, and zero otherwise.
                    forward |= self.arrows[digit] & open & (forward >> digit & 1).wrapping_neg();
                    backward |= u64::from(self.arrows[digit] & backward != 0) << digit;
                }
                if (forward, backward) == before || forward & backward == open {
                    break;
                }
            }
            if forward & !backward == 0 {
                return forward;
            }
            // These digits cannot get back to `start`, so a smaller Hall set lies among them.
            open = forward & !backward;
            start = open & open.wrapping_neg();
        }
    }

    /// Stores why these cells are confined to `digits`: the other candidates that they have lost.
    fn explain(&self, cells: impl Iterator<Item = u16>, digits: u64, clauses: &mut ClauseStore) -> ExplanationId {
        let cells = cells.map(|cell| &self.cells[usize::from(cell)]);
        clauses.add_explanation(cells.flat_map(|cell| bits(cell.at_root & !digits).map(|digit| cell.literal(digit))))
    }
}
