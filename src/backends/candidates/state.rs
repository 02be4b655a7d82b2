//! A position in the search, with a trail of changes so that a guess can be undone.

use crate::board::{Board, Cell, Digits, Rules};
use crate::solver::{Cause, Event, Reason, Run};

pub(super) struct State<'a> {
    pub(super) rules: &'a Rules,
    peers: &'a [Vec<Cell>],
    grid: Vec<u8>,
    /// A filled cell keeps its digit as its one candidate, and no peer has that candidate.
    candidates: Vec<Digits>,
    /// Each change, as the cell and its candidates before. Only open cells change.
    trail: Vec<(Cell, Digits)>,
    /// Cells that came down to one candidate and may still be open.
    singles: Vec<Cell>,
}

impl<'a> State<'a> {
    /// The position with the givens placed.
    pub(super) fn new(board: &'a Board) -> Result<Self, Cause> {
        let (rules, candidates) = (board.rules(), board.candidates());
        if let Some(cell) = candidates.iter().position(|set| set.is_empty()) {
            return Err(Cause::NoDigit(cell));
        }
        let singles = (0..candidates.len()).rev().filter(|&cell| candidates[cell].single().is_some()).collect();
        let trail = Vec::with_capacity(4 * candidates.len());
        Ok(Self { rules, peers: rules.layout().peers(), grid: board.givens().to_vec(), candidates, trail, singles })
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
        self.trail.push((cell, std::mem::replace(&mut self.candidates[cell], only)));
        self.grid[cell] = digit;
        for &peer in &self.peers[cell] {
            if !(self.candidates[peer] & only).is_empty() {
                self.strike(peer, only)?;
            }
        }
        Ok(())
    }

    /// Places a digit for a reason.
    pub(super) fn deduce(&mut self, cell: Cell, digit: u8, reason: Reason, run: &mut Run) -> Result<(), Cause> {
        run.emit(|| Event::Deduce { cell, digit, reason });
        self.place(cell, digit)
    }

    /// Strikes whichever of `digits` the cell still has, for a reason.
    #[inline]
    pub(super) fn eliminate(&mut self, cell: Cell, digits: Digits, reason: Reason, run: &mut Run) -> Result<(), Cause> {
        let digits = digits & self.candidates[cell];
        if digits.is_empty() {
            return Ok(());
        }
        run.emit(|| Event::Eliminate { cell, digits, reason });
        self.strike(cell, digits)
    }

    fn strike(&mut self, cell: Cell, digits: Digits) -> Result<(), Cause> {
        let left = self.candidates[cell] - digits;
        if left.is_empty() {
            return Err(Cause::NoDigit(cell));
        }
        self.trail.push((cell, std::mem::replace(&mut self.candidates[cell], left)));
        if left.single().is_some() {
            self.singles.push(cell);
        }
        Ok(())
    }

    /// A moment to [`undo`](Self::undo) to. It moves on with every change.
    pub(super) fn checkpoint(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, checkpoint: usize) {
        for (cell, before) in self.trail.drain(checkpoint..).rev() {
            self.candidates[cell] = before;
            self.grid[cell] = 0;
        }
        self.singles.clear();
    }
}
