//! The state of the search: the grid and each cell's candidates, with a trail of changes so that a guess can be undone.

use crate::model::{Cell, Digits, Model};
use crate::solver::{Cause, Reason, Run};

pub(super) struct SearchState<'a> {
    pub(super) model: Model<'a>,
    peers: &'a [Vec<Cell>],
    grid: Vec<u8>,
    /// A filled cell keeps its digit as its one candidate, and no peer has that candidate.
    candidates: Vec<Digits>,
    /// Each change, as the cell and its candidates before. Only open cells change.
    trail: Vec<(Cell, Digits)>,
    /// Cells that came down to one candidate and may still be open.
    singles: Vec<Cell>,
    /// A bit set of the houses in which a cell has lost a candidate since `take_changed_houses`. With more than 64
    /// houses, they share bits: house `h` has bit `h % 64`.
    changed: u64,
    /// For each cell, the bits of its houses in `changed`.
    house_bits: Vec<u64>,
}

impl<'a> SearchState<'a> {
    /// The position with the givens placed.
    pub(super) fn new(model: Model<'a>) -> Result<Self, Cause> {
        let candidates = model.candidates();
        if let Some(cell) = candidates.iter().position(|set| set.is_empty()) {
            return Err(Cause::NoDigit(cell));
        }
        let singles = (0..candidates.len()).rev().filter(|&cell| candidates[cell].single().is_some()).collect();
        let trail = Vec::with_capacity(4 * candidates.len());
        let bits = |houses: &[usize]| houses.iter().fold(0, |bits, house| bits | 1 << (house % 64));
        let house_bits = (0..model.cells()).map(|cell| bits(model.houses_of(cell))).collect();
        let peers = model.peers();
        let grid = model.givens().to_vec();
        Ok(Self { model, peers, grid, candidates, trail, singles, changed: u64::MAX, house_bits })
    }

    /// A copy of the position, which cannot be undone past this point.
    pub(super) fn fork(&self) -> Self {
        let (grid, candidates, singles) = (self.grid.clone(), self.candidates.clone(), self.singles.clone());
        Self {
            grid,
            candidates,
            singles,
            trail: Vec::with_capacity(self.grid.len()),
            house_bits: self.house_bits.clone(),
            ..*self
        }
    }

    pub(super) fn grid(&self) -> &[u8] {
        &self.grid
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.grid[cell] == 0
    }

    pub(super) fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell]
    }

    pub(super) fn all_candidates(&self) -> &[Digits] {
        &self.candidates
    }

    /// The digits that any of these cells holds or may take.
    pub(super) fn union(&self, cells: &[Cell]) -> Digits {
        cells.iter().fold(Digits::NONE, |union, &cell| union | self.candidates[cell])
    }

    /// An open cell with one candidate, and that candidate.
    pub(super) fn next_single(&mut self) -> Option<(Cell, u8)> {
        let cell = std::iter::from_fn(|| self.singles.pop()).find(|&cell| self.grid[cell] == 0)?;
        Some((cell, self.candidates[cell].single()?))
    }

    /// Fills an open cell with one of its candidates, and strikes that from its peers.
    pub(super) fn place(&mut self, cell: Cell, digit: u8) -> Result<(), Cause> {
        let only = Digits::only(digit);
        self.narrow(cell, only);
        self.grid[cell] = digit;
        // The peers that have the digit are gathered as bits first, since a branch on each would often be mispredicted.
        for peers in self.peers[cell].chunks(64) {
            let has_it = |&peer: &Cell| u64::from(!(self.candidates[peer] & only).is_empty());
            for holder in ones(peers.iter().rev().fold(0, |bits, peer| bits << 1 | has_it(peer))) {
                self.strike(peers[holder], only)?;
            }
        }
        Ok(())
    }

    /// Places a digit for a reason.
    pub(super) fn deduce(&mut self, cell: Cell, digit: u8, reason: Reason, run: &mut Run) -> Result<(), Cause> {
        run.deduce(cell, digit, reason);
        self.place(cell, digit)
    }

    /// Strikes whichever of `digits` the cell still has, for a reason.
    #[inline]
    pub(super) fn eliminate(&mut self, cell: Cell, digits: Digits, reason: Reason, run: &mut Run) -> Result<(), Cause> {
        let digits = digits & self.candidates[cell];
        if digits.is_empty() {
            return Ok(());
        }
        run.eliminate(cell, digits, reason);
        self.strike(cell, digits)
    }

    #[inline]
    fn strike(&mut self, cell: Cell, digits: Digits) -> Result<(), Cause> {
        let left = self.candidates[cell] - digits;
        if left.is_empty() {
            return Err(Cause::NoDigit(cell));
        }
        self.narrow(cell, left);
        if left.single().is_some() {
            self.singles.push(cell);
        }
        Ok(())
    }

    #[inline]
    fn narrow(&mut self, cell: Cell, left: Digits) {
        let before = std::mem::replace(&mut self.candidates[cell], left);
        self.trail.push((cell, before));
        self.changed |= if before == left { 0 } else { self.house_bits[cell] };
    }

    /// The houses that may have changed since this was last asked.
    pub(super) fn take_changed_houses(&mut self) -> impl Iterator<Item = usize> + use<> {
        let houses = self.model.houses().len();
        ones(std::mem::take(&mut self.changed)).flat_map(move |bit| (bit..houses).step_by(64))
    }

    /// A point that [`undo`](Self::undo) can return to. It grows with every change, so it also shows whether anything
    /// has changed.
    pub(super) fn checkpoint(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, checkpoint: usize) {
        for (cell, before) in self.trail.drain(checkpoint..).rev() {
            self.candidates[cell] = before;
            self.grid[cell] = 0;
        }
        self.singles.clear();
        self.changed = 0;
    }
}

/// The positions of the set bits.
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    Digits(bits).iter().map(|digit| usize::from(digit) - 1)
}
