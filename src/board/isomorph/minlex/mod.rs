//! The *minlex* of a classic board: the least of its isomorphs, read row by row, with a blank below 1.
//!
//! A 9x9 board has 3,359,232 orders of its rows and columns, and the best names for the digits follow from the order:
//! 1 for the first digit that is read, 2 for the next new one, and so on. The search builds the minlex a row at a time.
//! It keeps every partial order that gives the least rows so far, and tries each with every row that may come next.
//!
//! What keeps those orders few is that a column is not placed until it shows a given. Until then it is *free*: nothing
//! tells it from the other free columns of its stack, a stack being the columns of one box. Blanks come first, so the
//! free columns are always the leftmost of their stack, and the stacks that are wholly free are the leftmost stacks.
//!
//! ```text
//! row 1    . . . | . . . | . . 1
//! row 2    . . . | . . 1 | . 2 3
//! free     x x x | x x   | x
//! ```
//!
//! A new row sorts the free columns of each stack by what it holds there, and then the free stacks. Sorting cannot rank
//! two digits that have no name yet, so there the search keeps both orders. A puzzle costs about forty tries in all.

mod boxes;
mod full_grid;
mod order;
mod search;
mod ties;

pub(crate) use boxes::{Boxes, ThreeByThree};
use order::{FIRST_COLUMN, Order, nibble};
use search::Search;

/// The most rows that a board may have.
pub(crate) const LARGEST: usize = 9;

/// No board with boxes has more orders than this. A Latin square has far more, and may tie on too many to keep.
const MOST_TIES: usize = 3_359_232;

/// Room for this many tied orders is enough for nearly every puzzle.
const USUAL_TIES: usize = 24;

/// The least isomorph of some givens, and an order that makes it.
pub(crate) struct Minlex {
    /// A smaller board fills only the start of this.
    pub givens: [u8; LARGEST * LARGEST],
    pub order: Order,
}

/// Finds the minlex of a board of up to [`LARGEST`] rows, unless too many orders tie.
pub(crate) fn minlex(boxes: impl Boxes, givens: &[u8]) -> Option<Minlex> {
    let size = boxes.size();
    let mut search = Search::new(boxes, givens);
    let mut orders = Vec::with_capacity(USUAL_TIES);
    orders.push(Order::empty(0, size));
    if boxes.allow_transposing() {
        orders.push(Order::empty(FIRST_COLUMN, size));
    }
    let mut spare = Vec::with_capacity(USUAL_TIES);
    let mut tries = Vec::with_capacity(USUAL_TIES);
    let mut least_givens = [0; LARGEST * LARGEST];
    for row in 0..size {
        let least = if row == 0 && !search.has_repeats && !givens.contains(&0) {
            full_grid::choose_first_row(boxes, &search, &mut orders)
        } else {
            search.find_best_tries(row, &orders, &mut tries);
            search.make_tries(row, &tries, &mut orders, &mut spare)?
        };
        for (column, given) in least_givens[row * size..][..size].iter_mut().enumerate() {
            *given = nibble(least, size - 1 - column);
        }
        search.place_columns_with_givens(least);
    }
    Some(Minlex { givens: least_givens, order: orders.pop()? })
}
