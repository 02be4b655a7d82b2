//! A quick try at a lone classic puzzle, with one of its boxes in each lane.
//!
//! A round of the main search costs the same for one puzzle as for sixteen. Here the nine boxes of one puzzle take the
//! step of `triads` all at once, and each learns its neighbours' triads by a shuffle:
//!
//! ```text
//!     lane   0 1 2 3   4 5 6 7   8 9 10 11   12 to 15
//!     box    0 1 2 -   3 4 5 -   6 7  8  -       -
//! ```
//!
//! It only settles a puzzle that has at most one solution and needs few guesses. Any other goes to the main search, so
//! the solutions and their order are always those of a batch.

use super::triads::{hidden_singles, naked_singles, room};
use super::vector::{ALL_DIGITS, Vector};
use crate::board::Board;

/// A harder puzzle is better off with the main search, which chooses its guesses with more care.
const MOST_GUESSES: usize = 12;

/// A bit for each lane that holds a box.
const BOX_LANES: u32 = 0x777;

/// For each cell of the board, its place in its box and the lane of that box.
const PLACES: [(usize, usize); 81] = {
    let (mut places, mut cell) = ([(0, 0); 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        places[cell] = (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3);
        cell += 1;
    }
    places
};

/// A vector of sixteen lanes that can move values between boxes.
pub(super) trait BoxVector: Vector {
    fn of_lanes(lanes: [u16; 16]) -> Self;
    /// In each box's lane, the value of the next box of its band. The first box follows the last.
    fn next_in_band(self) -> Self;
    /// The same for the box before.
    fn previous_in_band(self) -> Self;
    /// The same for the next box down.
    fn next_in_stack(self) -> Self;
    fn previous_in_stack(self) -> Self;
}

/// A puzzle's only solution, or the proof that it has none.
pub(super) struct Settled {
    pub(super) solution: Option<[u8; 81]>,
    pub(super) guesses: usize,
}

/// The nine cells of a box, in each lane.
type Position<V> = [V; 9];

#[inline(always)]
pub(super) fn settle<V: BoxVector>(board: &Board) -> Option<Settled> {
    let mut position = start::<V>(board);
    let mut untried = [position; MOST_GUESSES];
    let mut depth = 0;
    let mut settled = Settled { solution: None, guesses: 0 };
    loop {
        if propagate(&mut position) {
            if !is_solved(&position) {
                if settled.guesses == MOST_GUESSES {
                    return None;
                }
                untried[depth] = guess(&mut position)?;
                (depth, settled.guesses) = (depth + 1, settled.guesses + 1);
                continue;
            } else if settled.solution.replace(digits(&position)).is_some() {
                return None;
            }
        }
        let Some(shallower) = depth.checked_sub(1) else { return Some(settled) };
        (position, depth) = (untried[shallower], shallower);
    }
}

#[inline(always)]
fn start<V: BoxVector>(board: &Board) -> Position<V> {
    const MASK_OF: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let mut masks = [[0; 16]; 9];
    for (&(place, lane), &given) in PLACES.iter().zip(board.givens()) {
        masks[place][lane] = MASK_OF[usize::from(given % 16)];
    }
    for (&(place, lane), marks) in PLACES.iter().zip(board.marks().unwrap_or_default()) {
        masks[place][lane] &= marks.0 as u16;
    }
    let mut position = [V::splat(0); 9];
    for (cell, masks) in position.iter_mut().zip(masks) {
        *cell = V::of_lanes(masks);
    }
    position
}

/// Narrows all the boxes until nothing changes, and says whether the position is still alive.
#[inline(always)]
fn propagate<V: BoxVector>(cells: &mut Position<V>) -> bool {
    let mut before = V::splat(0);
    loop {
        let mut neighbours = [[V::splat(0); 3]; 4];
        for i in 0..3 {
            let row = V::in_any(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]);
            let column = V::in_any(cells[i], cells[i + 3], cells[i + 6]);
            (neighbours[0][i], neighbours[1][i]) = (row.next_in_band(), row.previous_in_band());
            (neighbours[2][i], neighbours[3][i]) = (column.next_in_stack(), column.previous_in_stack());
        }
        let (rows, columns) = (room(&neighbours[0], &neighbours[1]), room(&neighbours[2], &neighbours[3]));
        for i in 0..9 {
            cells[i] = cells[i] & rows[i / 3] & columns[i % 3];
        }
        let distinct = naked_singles(cells);
        hidden_singles(cells);
        let (mut total, mut least, mut union) = (cells[0], cells[0], cells[0]);
        for &cell in &cells[1..] {
            (total, least, union) = (total.plus(cell), least.min(cell), union | cell);
        }
        if !in_every_box((distinct & union).equals(V::splat(ALL_DIGITS)).without(least.is_zero())) {
            return false;
        } else if in_every_box(total.equals(before)) {
            // Candidates only ever go, so the same total means the same candidates.
            return true;
        }
        before = total;
    }
}

#[inline(always)]
fn in_every_box<V: Vector>(comparison: V) -> bool {
    comparison.true_lanes() & BOX_LANES == BOX_LANES
}

#[inline(always)]
fn is_solved<V: Vector>(position: &Position<V>) -> bool {
    let mut spare = V::splat(0);
    for cell in position {
        spare = spare | cell.without_lowest();
    }
    in_every_box(spare.is_zero())
}

/// Gives a cell the lower of its two candidates, and returns the position in which it has the higher. It is `None` if
/// no cell has just two.
#[inline(always)]
fn guess<V: BoxVector>(position: &mut Position<V>) -> Option<Position<V>> {
    for place in 0..9 {
        let higher = position[place].without_lowest().if_single();
        let lanes = !higher.is_zero().true_lanes() & BOX_LANES;
        if lanes != 0 {
            let lane_numbers = V::of_lanes(std::array::from_fn(|lane| lane as u16));
            let is_chosen = lane_numbers.equals(V::splat(lanes.trailing_zeros() as u16));
            let mut other = *position;
            other[place] = is_chosen.select(higher, position[place]);
            position[place] = position[place].without(higher & is_chosen);
            return Some(other);
        }
    }
    None
}

#[inline(always)]
fn digits<V: Vector>(position: &Position<V>) -> [u8; 81] {
    let mut digits = [[0; _]; 9];
    for (digits, &cell) in digits.iter_mut().zip(position) {
        // A digit is the number of bits up to and including the one bit of its mask.
        *digits = (cell ^ cell.minus(V::splat(1))).count().lanes();
    }
    PLACES.map(|(place, lane)| digits[place][lane] as u8)
}
