//! The exact count of a board with many solutions. It lists only what it cannot multiply.
//!
//! 1. A classic board up to 9x9 goes to [`bands`].
//! 2. Where `k` digits are interchangeable, it fixes their order in one house, and multiplies by `k!`.
//! 3. Where the open cells fall into parts that no constraint joins, it lists each part alone, and multiplies.

use num_bigint::BigUint;

use crate::backends::auto::{self, Auto};
use crate::backends::bands;
use crate::backends::candidates::SearchTree;
use crate::board::Board;
use crate::model::{Cell, Digits, Model};
use crate::solver::{Halt, Limit, Outcome, Run, Solver, Stop};

/// One exact count in progress.
pub(super) struct Counter<'a, 'r> {
    pub(super) run: &'a mut Run<'r>,
    /// So many solutions are known to exist, even if the count never ends.
    pub(super) at_least: BigUint,
}

impl Counter<'_, '_> {
    pub(super) fn count(&mut self, board: &Board) -> Result<BigUint, Halt> {
        if auto::suits_bands(board) {
            let mut so_far = 0;
            let counted = bands::count(board, self.run, |total, _| {
                so_far = total;
                Ok(())
            });
            self.note(so_far.into());
            return counted.map(BigUint::from);
        }
        let model = board.model()?;
        let free = model.interchangeable_digits();
        let candidates = model.candidates();
        let places =
            |cells: &[Cell]| cells.iter().copied().filter(|&cell| !(candidates[cell] & free).is_empty()).collect();
        let places = model.houses().iter().map(|house| places(house.cells())).min_by_key(Vec::len);
        match places {
            Some(places) if free.len() > 1 => {
                let renamings: BigUint = (1..=free.len()).product();
                Ok(renamings * self.count_in_order(board, free, &places)?)
            }
            _ => self.count_by_parts(board),
        }
    }

    /// Lists solutions up to the limit.
    pub(super) fn list(&mut self, board: &Board, limit: Limit) -> Result<Outcome, Halt> {
        self.run.check_time()?;
        let outcome = Auto.solve(board, &self.run.task().with_limit(limit).until(self.run.deadline()));
        self.note(outcome.count().into());
        match outcome.stop() {
            Stop::Exhausted | Stop::Limit => Ok(outcome),
            Stop::Time => Err(Halt::time()),
            _ => Err(Halt::unsupported(outcome.reason().unwrap_or_default())),
        }
    }

    fn note(&mut self, known: BigUint) {
        self.at_least = known.max(std::mem::take(&mut self.at_least));
    }

    /// Counts the solutions in which these digits lie in rising order among these places of a house.
    fn count_in_order(&mut self, board: &Board, mut digits: Digits, places: &[Cell]) -> Result<BigUint, Halt> {
        let Some(digit) = digits.pop() else { return self.count_by_parts(board) };
        let mut total = BigUint::ZERO;
        for (index, &cell) in places.iter().enumerate().take(places.len().saturating_sub(digits.len())) {
            let mut givens = board.givens().to_vec();
            givens[cell] = digit;
            total += self.count_in_order(&with_givens(board, &givens), digits, &places[index + 1..])?;
        }
        Ok(total)
    }

    /// Lists each independent part while the others are filled from one solution.
    fn count_by_parts(&mut self, board: &Board) -> Result<BigUint, Halt> {
        let first = self.list(board, Limit::FIRST)?;
        let Some(solution) = first.solution() else { return Ok(BigUint::ZERO) };
        let model = board.model()?;
        let tree = SearchTree::new(model, self.run).expect("propagation keeps every solution");
        let mut product = BigUint::from(1u8);
        for part in independent_parts(model, tree.candidates()) {
            let mut givens = solution.to_vec();
            part.iter().for_each(|&cell| givens[cell] = 0);
            product *= self.list(&with_givens(board, &givens), Limit::ALL)?.count();
            self.note(product.clone());
        }
        Ok(product)
    }
}

fn with_givens(board: &Board, givens: &[u8]) -> Board {
    board.with_givens(givens).expect("the board's own digits fit it")
}

/// The open cells, in groups such that no choice in one group bears on another.
fn independent_parts(model: Model, candidates: &[Digits]) -> Vec<Vec<Cell>> {
    let mut is_left: Vec<bool> = candidates.iter().map(|digits| digits.len() > 1).collect();
    let mut parts = Vec::new();
    while let Some(first) = is_left.iter().position(|&is_left| is_left) {
        is_left[first] = false;
        let mut part = vec![first];
        let mut visited = 0;
        while let Some(&cell) = part.get(visited) {
            part.extend(joined_cells(cell, model, candidates).filter(|&other| std::mem::take(&mut is_left[other])));
            visited += 1;
        }
        parts.push(part);
    }
    parts
}

/// The cells whose digit bears directly on this one's: peers that share a candidate, and cells that share a rule.
fn joined_cells(cell: Cell, model: Model, candidates: &[Digits]) -> impl Iterator<Item = Cell> {
    let peers = model.peers()[cell].iter().filter(move |&&peer| !(candidates[peer] & candidates[cell]).is_empty());
    let in_cages = model.cages_of(cell).iter().flat_map(move |&cage| model.cages()[cage].cells());
    let in_relations = model.relations_of(cell).iter().flat_map(move |&relation| model.relations()[relation].cells());
    peers.chain(in_cages).chain(in_relations).copied()
}
