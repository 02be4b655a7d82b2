//! A position: a puzzle part way through, with the digits written in and the pencil marks of the other cells.

use super::geometry::{Candidate, Geometry, Slots};
use crate::board::{Board, Cell, Digits};
use crate::solver::Cause;

#[derive(Clone)]
pub(super) struct Position<'a> {
    pub(super) geometry: &'a Geometry,
    grid: Vec<u8>,
    /// The candidates of each cell. A filled cell has none.
    candidates: Vec<Digits>,
    /// The same marks seen from the houses: for each house and digit, the slots that are left.
    places: Vec<Slots>,
    /// For each house, the slots that are not filled.
    open: Vec<Slots>,
    blanks: usize,
    /// The digits that have lost a candidate since [`Self::take_changed`].
    changed: Digits,
}

impl<'a> Position<'a> {
    /// The start of a puzzle. A given that breaks the marks, or clashes with another, leaves a cell with no candidate.
    pub(super) fn new(geometry: &'a Geometry, board: &Board) -> Self {
        let mut candidates = board.candidates();
        let houses = geometry.houses.len();
        let mut places = vec![0; houses * geometry.size];
        let mut open = vec![0; houses];
        let mut grid = board.givens().to_vec();
        for (cell, digits) in candidates.iter_mut().enumerate() {
            if digits.contains(grid[cell]) {
                *digits = Digits::NONE;
                continue;
            }
            grid[cell] = 0;
            for &(house, slot) in &geometry.houses_of[cell] {
                open[house] |= slot;
                for digit in digits.iter() {
                    places[house * geometry.size + usize::from(digit) - 1] |= slot;
                }
            }
        }
        let blanks = grid.iter().filter(|&&digit| digit == 0).count();
        Self { geometry, grid, candidates, places, open, blanks, changed: Digits::NONE }
    }

    pub(super) fn grid(&self) -> &[u8] {
        &self.grid
    }

    pub(super) fn blanks(&self) -> usize {
        self.blanks
    }

    pub(super) fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell]
    }

    pub(super) fn has(&self, (cell, digit): Candidate) -> bool {
        self.candidates[cell].contains(digit)
    }

    /// Each cell with its candidates.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, Digits)> + Clone {
        self.candidates.iter().copied().enumerate()
    }

    /// For each cell, its digit or its candidates. This is what a rule's propagator reads.
    pub(super) fn possible_digits(&self) -> Vec<Digits> {
        self.cells().map(|(cell, digits)| digits | Digits::only(self.grid[cell])).collect()
    }

    pub(super) fn houses(&self) -> std::ops::Range<usize> {
        0..self.open.len()
    }

    pub(super) fn open(&self, house: usize) -> Slots {
        self.open[house]
    }

    pub(super) fn places(&self, house: usize, digit: u8) -> Slots {
        self.places[house * self.geometry.size + usize::from(digit) - 1]
    }

    /// The places of each digit in a house, from the digit 1 up.
    pub(super) fn places_in(&self, house: usize) -> &[Slots] {
        &self.places[house * self.geometry.size..][..self.geometry.size]
    }

    /// Each open slot of a house, with its candidates as a mask.
    pub(super) fn marks_in(&self, house: usize) -> impl Iterator<Item = (usize, u64)> {
        let cells = self.geometry.houses[house].cells();
        crate::support::bits::bits(self.open[house]).map(|slot| (slot, self.candidates[cells[slot]].0))
    }

    /// Those of `digits` that are candidates in these slots of a house.
    pub(super) fn among(&self, house: usize, slots: Slots, digits: Digits) -> impl Iterator<Item = Candidate> {
        self.geometry.cells(house, slots).flat_map(move |cell| self.in_cell(cell, digits))
    }

    /// Those of `digits` that are candidates in a cell.
    pub(super) fn in_cell(&self, cell: Cell, digits: Digits) -> impl Iterator<Item = Candidate> + use<> {
        (self.candidates[cell] & digits).iter().map(move |digit| (cell, digit))
    }

    /// The candidates for `digit` that see all of `cells`.
    pub(super) fn seeing_all(&self, cells: &[Cell], digit: u8) -> impl Iterator<Item = Candidate> {
        let peers = self.geometry.peers[cells[0]].iter().map(move |&peer| (peer, digit));
        peers.filter(|&peer| self.has(peer) && cells[1..].iter().all(|&cell| self.geometry.sees(cell, peer.0)))
    }

    pub(super) fn strike(&mut self, (cell, digit): Candidate) {
        if self.has((cell, digit)) {
            self.candidates[cell] -= Digits::only(digit);
            self.changed |= Digits::only(digit);
            for &(house, slot) in &self.geometry.houses_of[cell] {
                self.places[house * self.geometry.size + usize::from(digit) - 1] &= !slot;
            }
        }
    }

    /// Writes a digit in, and strikes it from the cell's peers.
    pub(super) fn place(&mut self, (cell, digit): Candidate) {
        let geometry = self.geometry;
        for other in self.candidates[cell].iter() {
            self.strike((cell, other));
        }
        for &peer in &geometry.peers[cell] {
            self.strike((peer, digit));
        }
        for &(house, slot) in &geometry.houses_of[cell] {
            self.open[house] &= !slot;
        }
        self.grid[cell] = digit;
        self.blanks -= 1;
    }

    pub(super) fn take_changed(&mut self) -> Digits {
        std::mem::take(&mut self.changed)
    }

    /// An open cell with no candidate, or a house with no place for a digit that it lacks.
    pub(super) fn dead_end(&self) -> Option<Cause> {
        if let Some(cell) = self.cells().position(|(cell, digits)| digits.is_empty() && self.grid[cell] == 0) {
            return Some(Cause::NoDigit(cell));
        }
        self.geometry.rules.houses().iter().enumerate().find_map(|(index, house)| {
            let cells = house.cells().iter();
            let held =
                cells.fold(Digits::NONE, |all, &cell| all | self.candidates[cell] | Digits::only(self.grid[cell]));
            Some(Cause::NoPlace(index, (Digits::up_to(self.geometry.size) - held).lowest()?))
        })
    }
}
