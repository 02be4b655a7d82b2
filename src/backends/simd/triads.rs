//! Propagation on the classic 9x9 board, on one position in each lane and without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. A box need know nothing of
//! the rest of the board but the candidates in its neighbours' triads:
//!
//! ```text
//!      this box     p        q
//!     [  here  ][ p[0] ][ q[0] ]     A digit can lie `here` only if p and q take it
//!     [        ][ p[1] ][ q[1] ]     in the other two rows, one each:
//!     [        ][ p[2] ][ q[2] ]     p[1] & q[2] | p[2] & q[1]
//! ```
//!
//! That one rule, with singles inside the box, yields the eliminations and hidden singles of rows and
//! columns, and locked candidates. Reasoning on triads is an idea from Tom Dillon's tdoku.
//!
//! Loops stand where iterators might, because a closure that is not inlined loses the vector's instructions.

use super::branching::{self, Guesses, Triads};
use super::propagation::{Propagation, Round};
use super::vector::{ALL_DIGITS, MOST_LANES, Masks, PADDED, Vector};
use crate::model::Digits;

/// Guess once a sweep changes no more triads than this. Waiting until nothing changes costs more rounds than it saves
/// guesses.
const FEW_CHANGES: u16 = 6;

/// The triads of the board: three along the rows and three along the columns of each box.
const TRIADS: u16 = 54;
/// The number of cells from a box's top left cell to its bottom right one, in reading order.
const BOX_SPAN: usize = 21;

/// A box and its neighbours.
struct Place {
    index: usize,
    /// Its top left cell.
    corner: usize,
    beside: [usize; 2],
    above_or_below: [usize; 2],
}

const fn place(index: usize) -> Place {
    let first = index / 3 * 3;
    let beside = [first + (index + 1) % 3, first + (index + 2) % 3];
    Place { index, corner: first * 9 + index % 3 * 3, beside, above_or_below: [(index + 3) % 9, (index + 6) % 9] }
}

/// The boxes in threes that share no band, so that the processor can work on them at the same time.
static SWEEP: [Place; 9] = [place(0), place(4), place(8), place(1), place(5), place(6), place(2), place(3), place(7)];

/// The rules of the classic 9x9 board.
#[derive(Clone, Copy)]
pub(super) struct Classic;

impl Propagation for Classic {
    type Lanes<V: Vector> = Lanes<V>;
    type Guesses = Guesses;

    #[inline(always)]
    fn pages(self) -> usize {
        1
    }

    #[inline(always)]
    fn cells(self) -> usize {
        81
    }

    #[inline(always)]
    fn lanes<V: Vector>(self) -> Lanes<V> {
        let zero = V::splat(0);
        Lanes { cells: [zero; _], rows: [[zero; 3]; 9], columns: [[zero; 3]; 9] }
    }

    #[inline(always)]
    fn write_start<V: Vector>(self, givens: &[u8], marks: &[Digits], position: &mut [Masks]) {
        V::write_masks(givens.try_into().expect("the board is 9x9"), &mut position[0]);
        for (mask, marks) in position[0].0.iter_mut().zip(marks) {
            *mask &= marks.0 as u16;
        }
    }

    #[inline(always)]
    fn read_digits<V: Vector>(self, position: &[Masks], grid: &mut [u8]) {
        V::read_digits(&position[0], grid.try_into().expect("the board is 9x9"));
    }

    #[inline(always)]
    fn round<V: Vector>(
        self,
        lanes: &mut Lanes<V>,
        pool: &mut [Masks],
        chosen: &[usize; MOST_LANES],
        wanted: u32,
    ) -> Round<Guesses> {
        V::gather(&mut lanes.cells, pool, chosen);
        let round = lanes.round(wanted);
        V::scatter(&mut lanes.cells, pool, chosen);
        round
    }

    /// In `taken` the digit lies in the triad, and in `refused` it lies in the rest of the box.
    #[inline(always)]
    fn split(self, guesses: &Guesses, lane: usize, taken: &mut [Masks], refused: &mut [Masks]) {
        let (digit, [triad, rest_of_box]) = guesses.of(lane);
        split(&mut taken[0], &mut refused[0], digit, triad, rest_of_box);
    }
}

pub(super) struct Lanes<V> {
    cells: [V; PADDED],
    /// For each box, the candidates in each of its row triads.
    rows: Triads<V>,
    /// For each box, the candidates in each of its column triads.
    columns: Triads<V>,
}

impl<V: Vector> Lanes<V> {
    /// Sweeps the board three times, and reports the state of the `wanted` lanes.
    #[inline(always)]
    fn round(&mut self, wanted: u32) -> Round<Guesses> {
        for place in &SWEEP {
            self.store_triads(place, &self.load(place));
        }
        for place in &SWEEP {
            self.visit::<true>(place);
        }
        for place in &SWEEP {
            self.visit::<false>(place);
        }
        let (all, zero) = (V::splat(ALL_DIGITS), V::splat(0));
        let (mut least_cell, mut in_every_box, mut triad_total, mut changes) = (all, all, zero, V::splat(TRIADS));
        for place in &SWEEP {
            let (old_rows, old_columns) = (self.rows[place.index], self.columns[place.index]);
            let (cells, distinct) = self.visit::<false>(place);
            let (rows, columns) = (self.rows[place.index], self.columns[place.index]);
            in_every_box = in_every_box & distinct & V::in_any(rows[0], rows[1], rows[2]);
            for i in 0..3 {
                least_cell = least_cell.min(cells[3 * i].min(cells[3 * i + 1]).min(cells[3 * i + 2]));
                triad_total = triad_total.plus(rows[i].plus(columns[i]));
                // A true comparison is -1, so each unchanged triad takes one off the count.
                changes = changes.plus(rows[i].equals(old_rows[i]).plus(columns[i].equals(old_columns[i])));
            }
        }
        // A lane is alive if every box has room for every digit, no box repeats a single, and no cell is empty.
        let alive = in_every_box.equals(all).without(least_cell.is_zero()).true_lanes();
        // The triads add up to this total (9 boxes, 2 directions) only if each digit has one row and one column in each
        // box, and then every cell is a single. The last box visited in each band has checked its digits against the
        // other two.
        let solved = alive & triad_total.equals(V::splat(18 * ALL_DIGITS)).true_lanes();
        let ended = wanted & (solved | !alive);
        let stalled = wanted & !ended & changes.min(V::splat(FEW_CHANGES)).equals(changes).true_lanes();
        let (guesses, open) =
            if stalled == 0 { Default::default() } else { branching::guesses(&self.rows, &self.columns) };
        Round { ended, solved, stalled: stalled & open, guesses }
    }

    /// Narrows one box, and returns its cells and a comparison that is true where its singles all differ.
    ///
    /// The first sweep of a round also applies `three_at_most`. It skips hidden singles, which are few so soon.
    #[inline(always)]
    fn visit<const IS_FIRST: bool>(&mut self, place: &Place) -> ([V; 9], V) {
        let mut rows = room(&self.rows[place.beside[0]], &self.rows[place.beside[1]]);
        let mut columns = room(&self.columns[place.above_or_below[0]], &self.columns[place.above_or_below[1]]);
        if IS_FIRST {
            three_at_most(&mut rows, &self.rows[place.index]);
            three_at_most(&mut columns, &self.columns[place.index]);
        }
        let mut cells = self.load(place);
        for i in 0..9 {
            cells[i] = cells[i] & rows[i / 3] & columns[i % 3];
        }
        let distinct = naked_singles(&mut cells);
        if !IS_FIRST {
            hidden_singles(&mut cells);
        }
        let from_corner = &mut self.cells[place.corner..][..BOX_SPAN];
        for i in 0..9 {
            from_corner[i / 3 * 9 + i % 3] = cells[i];
        }
        self.store_triads(place, &cells);
        (cells, distinct)
    }

    #[inline(always)]
    fn load(&self, place: &Place) -> [V; 9] {
        let c = &self.cells[place.corner..][..BOX_SPAN];
        [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
    }

    #[inline(always)]
    fn store_triads(&mut self, place: &Place, cells: &[V; 9]) {
        for i in 0..3 {
            self.rows[place.index][i] = V::in_any(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]);
            self.columns[place.index][i] = V::in_any(cells[i], cells[i + 3], cells[i + 6]);
        }
    }
}

/// The digits that two boxes leave room for in each triad of the third.
#[inline(always)]
pub(super) fn room<V: Vector>(p: &[V; 3], q: &[V; 3]) -> [V; 3] {
    [(p[1] & q[2]) | (p[2] & q[1]), (p[2] & q[0]) | (p[0] & q[2]), (p[0] & q[1]) | (p[1] & q[0])]
}

/// Three digits that must lie in a triad leave no room for another. If a fourth must lie there too, it is struck, so
/// the box has no place for it and the lane dies.
///
/// Singles never see this, and some unsolvable puzzles take them millions of guesses without it.
#[inline(always)]
fn three_at_most<V: Vector>(room: &mut [V; 3], own: &[V; 3]) {
    let may = [room[0] & own[0], room[1] & own[1], room[2] & own[2]];
    for i in 0..3 {
        let must = may[i].without(may[(i + 1) % 3] | may[(i + 2) % 3]);
        let from_third = must.without_lowest().without_lowest();
        room[i] = from_third.is_zero().select(may[i], must.without(from_third.without_lowest()));
    }
}

/// Strikes each single from the box's other cells, and returns a comparison that is true where no two singles are
/// equal.
///
/// Two equal singles both stay. They show in the total, since bits add up to their union only if they all differ.
#[inline(always)]
pub(super) fn naked_singles<V: Vector>(cells: &mut [V; 9]) -> V {
    let (mut singles, mut total) = (*cells, V::splat(0));
    for i in 0..9 {
        singles[i] = cells[i].if_single();
        total = total.plus(singles[i]);
    }
    let [a, b, c, d, e, f, g, h, i] = singles;
    let union = V::in_any(V::in_any(a, b, c), V::in_any(d, e, f), V::in_any(g, h, i));
    for i in 0..9 {
        cells[i] = cells[i].without(union ^ singles[i]);
    }
    total.equals(union)
}

/// A cell with a digit that no other cell of the box has keeps only that.
#[inline(always)]
pub(super) fn hidden_singles<V: Vector>(cells: &mut [V; 9]) {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    let twice_in_a_row = V::in_any(V::in_two(a, b, c), V::in_two(d, e, f), V::in_two(g, h, i));
    let twice = twice_in_a_row | V::in_two(V::in_any(a, b, c), V::in_any(d, e, f), V::in_any(g, h, i));
    for cell in cells {
        let alone = cell.without(twice);
        *cell = alone.is_zero().select(*cell, alone);
    }
}

/// Copies `inside` to `outside`. It strikes `digit` from the rest of the box in `inside`, and from the triad in
/// `outside`. The loop vectorises.
#[inline(always)]
fn split(inside: &mut Masks, outside: &mut Masks, digit: u16, triad: &Masks, rest_of_box: &Masks) {
    for cell in 0..PADDED {
        outside.0[cell] = inside.0[cell] & !(digit & triad.0[cell]);
        inside.0[cell] &= !(digit & rest_of_box.0[cell]);
    }
}
