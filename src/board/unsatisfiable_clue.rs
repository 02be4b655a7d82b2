//! Finds a single clue that makes a puzzle unsolvable, such as a thermometer with more cells than there are digits.
//!
//! Each clue is tried alone, by a short search over its own cells in which peers must differ.

use super::{Board, Cell, Digits};
use crate::model::Lowering;

/// The propagator calls that one board is allowed. A clue that is not decided within them is taken to be
/// satisfiable.
const ALLOWANCE: usize = 500_000;

impl Board {
    /// Why the puzzle has no solution, if one clue is enough to show it.
    pub(crate) fn unsatisfiable_rule(&self) -> Option<String> {
        let rules = self.rules();
        let shape = self.shape();
        let mut allowance = ALLOWANCE;
        let mut broken_by_givens = None;
        for clue in rules.clues() {
            let mut lowering = Lowering::new(shape.size(), None);
            (clue.definition.lower)(clue, &rules.setting(), &mut lowering);
            let mut cells: Vec<Cell> = clue.all_cells().collect();
            cells.extend(lowering.relations.iter().flat_map(|relation| relation.cells()));
            cells.sort_unstable();
            cells.dedup();
            // No clue may use up the whole allowance.
            let share = allowance / 2;
            let mut search = ClueSearch { board: self, lowering: &lowering, cells: &cells, allowance: share };
            if !search.may_succeed(lowering.domains.clone()) {
                return Some(format!("no digits can satisfy {}", clue.title(shape)));
            }
            let with_givens = lowering.domains.iter().zip(self.givens()).map(|(&domain, &given)| match given {
                0 => domain,
                _ => domain & Digits::only(given),
            });
            if broken_by_givens.is_none() && !search.may_succeed(with_givens.collect()) {
                broken_by_givens = Some(format!("the givens break {}", clue.title(shape)));
            }
            allowance = allowance.saturating_sub(share - search.allowance + cells.len());
            if allowance == 0 {
                break;
            }
        }
        broken_by_givens
    }
}

/// A backtracking search over the cells of one clue.
struct ClueSearch<'a> {
    board: &'a Board,
    lowering: &'a Lowering,
    cells: &'a [Cell],
    allowance: usize,
}

impl ClueSearch<'_> {
    /// False only if the clue's cells cannot be filled from these candidates.
    fn may_succeed(&mut self, mut candidates: Vec<Digits>) -> bool {
        let mut before = Vec::new();
        while candidates != before {
            // A round costs a unit for each cell and each relation, and one for every 64 candidate sets that it copies.
            let work = self.cells.len() + self.lowering.relations.len() + candidates.len() / 64;
            let Some(left) = self.allowance.checked_sub(work) else { return true };
            self.allowance = left;
            before.clone_from(&candidates);
            self.propagate(&mut candidates);
            if self.cells.iter().any(|&cell| candidates[cell].is_empty()) {
                return false;
            }
        }
        let open = self.cells.iter().filter(|&&cell| candidates[cell].len() > 1);
        let Some(&cell) = open.min_by_key(|&&cell| candidates[cell].len()) else { return true };
        candidates[cell].iter().any(|digit| {
            let mut guessed = candidates.clone();
            guessed[cell] = Digits::only(digit);
            self.may_succeed(guessed)
        })
    }

    fn propagate(&self, candidates: &mut [Digits]) {
        let narrow = |candidates: &mut [Digits], cells: &[Cell], kept: &[Digits]| {
            for (&cell, &kept) in cells.iter().zip(kept) {
                candidates[cell] &= kept;
            }
        };
        for relation in &self.lowering.relations {
            narrow(candidates, relation.cells(), &relation.supported(candidates));
        }
        for cage in &self.lowering.cages {
            narrow(candidates, cage.cells(), &cage.supported(candidates));
        }
        for &cell in self.cells {
            if let Some(digit) = candidates[cell].single() {
                for &peer in self.board.rules().peers(cell) {
                    candidates[peer] -= Digits::only(digit);
                }
            }
        }
    }
}
