//! Where to guess: a cell with the fewest candidates, and among those the one with the most at stake.
//!
//! A guess does most where its peers are either about to be decided (two candidates) or wide open. Each
//! cell gets a weight by its number of candidates, and scores the weights in its row, column and (twice) box. One
//! number holds all that is compared, so that a running maximum finds the winner in every lane:
//!
//! ```text
//!  15  14 13        7 6       0
//! [ rank |   score   |  cell   ]
//! ```

use super::vector::{MOST_LANES, PADDED, Vector};

/// By a cell's number of candidates: its rank in the top two bits, and its weight below.
///
/// The weights are the best of a small search over the public hard and typical sets; nearby ones do
/// almost as well. They keep a score under 128.
const BY_COUNT: [u8; 16] = {
    let mut table = [1 << 6 | 3; 16];
    (table[0], table[1], table[2], table[3], table[4]) = (0, 0, 3 << 6 | 2, 2 << 6, 1 << 6 | 2);
    table
};

/// The cell to guess in, for each lane. `ranks` is room to work in, which would be slow to clear each time.
#[inline(always)]
pub(super) fn cells<V: Vector>(cells: &[V; PADDED], ranks: &mut [V; 81]) -> [u16; MOST_LANES] {
    let zero = V::splat(0);
    let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let entry = cells[row * 9 + column].by_count(&BY_COUNT);
            ranks[row * 9 + column] = entry.times(V::splat(1 << 8));
            columns[column] = columns[column].plus(entry);
            rows[row] = rows[row].plus(entry);
            boxes[row / 3 * 3 + column / 3] = boxes[row / 3 * 3 + column / 3].plus(entry);
        }
    }
    for i in 0..9 {
        let weights = V::splat(63);
        rows[i] = (rows[i] & weights).times(V::splat(1 << 7)).plus(V::splat(9 * i as u16));
        columns[i] = (columns[i] & weights).times(V::splat(1 << 7)).plus(V::splat(i as u16));
        boxes[i] = (boxes[i] & weights).times(V::splat(2 << 7));
    }
    let mut best = zero;
    for row in 0..9 {
        let mut in_row = zero;
        for stack in 0..3 {
            let mut in_triad = zero;
            for column in 3 * stack..3 * stack + 3 {
                in_triad = in_triad.max(ranks[row * 9 + column].plus(columns[column]));
            }
            in_row = in_row.max(in_triad.plus(boxes[row / 3 * 3 + stack]));
        }
        best = best.max(in_row.plus(rows[row]));
    }
    (best & V::splat(127)).lanes()
}
