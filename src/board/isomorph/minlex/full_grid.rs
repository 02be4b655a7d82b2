//! The start of the search on a full grid.
//!
//! Every order of a full row reads 123456789, so 23,328 orders tie on the first row, and only the second can rank them.
//! There each digit's name is the column in which it stands in the first row. This search therefore takes the two rows
//! together, and places the columns from left to right: it tries each column that may come next, and puts the column
//! where its second digit stands in the first row as far left as that can go.

use super::order::{Order, PackedRow};
use super::search::Search;
use super::{Boxes, LARGEST};

/// Replaces the empty `orders` by those of one row which lead to the least second row, and gives that first row.
pub(super) fn choose_first_row<B: Boxes>(boxes: B, search: &Search<B>, orders: &mut Vec<Order>) -> PackedRow {
    let size = boxes.size();
    let mut pairs = PairSearch { boxes, home: [0; LARGEST], least: PackedRow::MAX, best: Vec::new() };
    for empty in orders.drain(..) {
        for first in empty.next_lines(0, boxes.height()) {
            let mut order = empty;
            order.set_row(0, first);
            let mut place_of_digit = [0; LARGEST + 1];
            for (place, &digit) in (0..).zip(&search.line(first)[..size]) {
                place_of_digit[usize::from(digit)] = place;
            }
            for second in order.next_lines(1, boxes.height()) {
                pairs.home = std::array::from_fn(|place| place_of_digit[usize::from(search.line(second)[place])]);
                pairs.extend(&order, Placement::EMPTY, 0, 0);
            }
        }
    }
    *orders = pairs.best;
    let mut first_row = 0;
    for order in orders {
        first_row = order.name_new_digits(search.line(order.lines[0]), size);
    }
    first_row
}

/// The search over pairs of a first and a second row.
struct PairSearch<B> {
    boxes: B,
    /// For each place along the second row, the place of the same digit along the first.
    home: [u8; LARGEST],
    /// The least second row so far, and the orders that give it.
    least: PackedRow,
    best: Vec<Order>,
}

impl<B: Boxes> PairSearch<B> {
    /// Places the columns from `column` on, where those before it give `second_row`.
    fn extend(&mut self, order: &Order, placement: Placement, column: usize, second_row: PackedRow) {
        let boxes = self.boxes;
        let size = boxes.size();
        if column == size {
            if second_row < self.least {
                self.least = second_row;
                self.best.clear();
            }
            let mut complete = *order;
            complete.columns = placement.place_in;
            self.best.push(complete);
            return;
        }
        let choices = match placement.place_in[column] {
            NOWHERE => 0..size as u8,
            place => place..place + 1,
        };
        for place in choices.filter(|&place| placement.leftmost_column(boxes, place) == column) {
            let mut longer = placement;
            longer.put(boxes, place);
            let name = longer.put(boxes, self.home[usize::from(place)]) + 1;
            let second_row = second_row << 4 | name as PackedRow;
            if second_row <= self.least >> (4 * (size - 1 - column)) {
                self.extend(order, longer, column + 1, second_row);
            }
        }
    }
}

const NOWHERE: u8 = u8::MAX;

/// Which places along a line have been given a column. The stacks fill from the left, and so does each stack.
#[derive(Clone, Copy)]
struct Placement {
    place_in: [u8; LARGEST],
    column_of: [u8; LARGEST],
    /// For each stack of the original board, the column that its next place gets.
    next_column: [u8; LARGEST],
    /// The first column of the leftmost empty stack.
    first_empty: u8,
}

impl Placement {
    const EMPTY: Self = Self {
        place_in: [NOWHERE; LARGEST],
        column_of: [NOWHERE; LARGEST],
        next_column: [NOWHERE; LARGEST],
        first_empty: 0,
    };

    /// The column of a place, or else the leftmost that it can get.
    fn leftmost_column(&self, boxes: impl Boxes, place: u8) -> usize {
        let place = usize::from(place);
        self.column_of[place].min(self.next_column[place / boxes.width()]).min(self.first_empty).into()
    }

    /// Gives a place its leftmost column, if it has none yet, and returns its column.
    fn put(&mut self, boxes: impl Boxes, place: u8) -> usize {
        let column = self.leftmost_column(boxes, place);
        if self.column_of[usize::from(place)] == NOWHERE {
            self.place_in[column] = place;
            self.column_of[usize::from(place)] = column as u8;
            self.next_column[usize::from(place) / boxes.width()] = column as u8 + 1;
            if column == usize::from(self.first_empty) {
                self.first_empty += boxes.width() as u8;
            }
        }
        column
    }
}
