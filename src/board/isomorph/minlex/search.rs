//! One step of the search for a minlex: finds the least next row, and the orders that give it.

use std::hint::select_unpredictable;

use wide::u8x16;

use super::order::{FIRST_COLUMN, Line, Order, PackedRow, nibble};
use super::ties::{Blocks, add_tied_orders};
use super::{Boxes, LARGEST, MOST_TIES};

/// For each set of blanks in a stack, 16 to the power of their number.
static WEIGHTS: [u64; 1 << LARGEST] = {
    let mut weights = [0; 1 << LARGEST];
    let mut blanks = 0;
    while blanks < weights.len() {
        weights[blanks] = 1 << (4 * blanks.count_ones());
        blanks += 1;
    }
    weights
};

/// One of the tied orders, and a line that may be its next row.
#[derive(Clone, Copy)]
pub(super) struct Try {
    order: u32,
    line: u8,
}

/// The board, and what the orders that are still tied have in common.
pub(super) struct Search<B> {
    boxes: B,
    lines: [Line; 2 * FIRST_COLUMN],
    /// Whether some line holds a digit twice.
    pub has_repeats: bool,
    /// How many free columns each stack has.
    free_columns: [usize; LARGEST],
    free_stacks: usize,
    /// Whether no stack has two free columns, and there are no two free stacks, so that nothing is left to sort.
    is_settled: bool,
}

/// A line, with the free columns and the free stacks of an order sorted by what the line holds there.
struct SortedLine {
    /// For each cell, its name, and in the lowest four bits its place along the line. The stacks have not moved yet.
    cells: [u32; LARGEST],
    /// For each stack in its new order, its names, and in the lowest four bits which stack it was.
    stacks: [u64; LARGEST],
}

impl<B: Boxes> Search<B> {
    #[inline(always)]
    pub(super) fn new(boxes: B, givens: &[u8]) -> Self {
        let size = boxes.size();
        let mut lines = [[0; 16]; 2 * FIRST_COLUMN];
        for (row, digits) in givens[..size * size].chunks_exact(size).enumerate() {
            lines[row][..size].copy_from_slice(digits);
            for (column, &digit) in digits.iter().enumerate() {
                lines[FIRST_COLUMN + column][row] = digit;
            }
        }
        Self {
            boxes,
            has_repeats: repeat_a_digit(&lines[..size]) | repeat_a_digit(&lines[FIRST_COLUMN..][..size]),
            lines,
            free_columns: [boxes.width(); LARGEST],
            free_stacks: boxes.stacks(),
            is_settled: false,
        }
    }

    pub(super) fn line(&self, number: u8) -> &Line {
        &self.lines[usize::from(number) % (2 * FIRST_COLUMN)]
    }

    /// Lists the tries that can give the least next row. It names no digit, which makes it quick.
    #[inline(always)]
    pub(super) fn find_best_tries(&self, row: usize, orders: &[Order], tries: &mut Vec<Try>) {
        let is_only_try = orders.len() == 1 && (row + 1).is_multiple_of(self.boxes.height()) && self.boxes.height() > 1;
        // Two unnamed digits of one line rank alike here, which misleads if they are the same digit.
        if self.has_repeats || is_only_try {
            self.list_least(row, orders, tries, |_, _| 0);
        } else if row == 0 {
            self.list_least(row, orders, tries, |_, line| self.rank_as_first_row(line));
        } else if self.is_settled {
            self.list_least(row, orders, tries, |order, line| order.read(line, self.boxes.size()));
        } else {
            self.list_least(row, orders, tries, |order, line| self.packed(&self.sorted(order, line)));
        }
    }

    #[inline(always)]
    fn list_least(&self, row: usize, orders: &[Order], tries: &mut Vec<Try>, rank: impl Fn(&Order, &Line) -> u64) {
        tries.clear();
        let mut least = u64::MAX;
        for (index, order) in orders.iter().enumerate() {
            for line in order.next_lines(row, self.boxes.height()) {
                let rank = rank(order, self.line(line));
                // The outcome of these comparisons cannot be predicted, so they choose lengths instead of branches.
                let before = select_unpredictable(rank < least, 0, tries.len());
                tries.truncate(before);
                tries.push(Try { order: index as u32, line });
                tries.truncate(before + usize::from(rank <= least));
                least = least.min(rank);
            }
        }
    }

    /// In the first row only the number of givens in each stack counts. The best has the most stacks with none, then the
    /// most with one, and so on.
    fn rank_as_first_row(&self, line: &Line) -> u64 {
        let width = self.boxes.width();
        let blanks = u8x16::from_array(*line).simd_eq(u8x16::ZERO).to_bitmask() as usize;
        !(0..self.boxes.stacks()).map(|stack| WEIGHTS[blanks >> (stack * width) & ((1 << width) - 1)]).sum::<u64>()
    }

    #[inline(always)]
    fn sorted(&self, order: &Order, line: &Line) -> SortedLine {
        let width = self.boxes.width();
        let mut cells = [0; LARGEST];
        let mut stacks = [0; LARGEST];
        for stack in 0..self.boxes.stacks() {
            let cells = &mut cells[stack * width..][..width];
            for (cell, column) in cells.iter_mut().zip(stack * width..) {
                *cell = u32::from(order.name_at(line, column)) << 4 | u32::from(order.columns[column]);
            }
            sort_first(self.free_columns[stack], cells);
            stacks[stack] = cells.iter().fold(0, |names, &cell| (names | u64::from(cell >> 4)) << 4) | stack as u64;
        }
        sort_first(self.free_stacks, &mut stacks[..self.boxes.stacks()]);
        SortedLine { cells, stacks }
    }

    fn packed(&self, sorted: &SortedLine) -> PackedRow {
        sorted.stacks[..self.boxes.stacks()].iter().fold(0, |row, stack| row << (4 * self.boxes.width()) | stack >> 4)
    }

    /// Makes the tries, and leaves in `orders` those that give the least row. It gives that row, unless too many tie.
    #[inline(always)]
    pub(super) fn make_tries(
        &self,
        row: usize,
        tries: &[Try],
        orders: &mut Vec<Order>,
        spare: &mut Vec<Order>,
    ) -> Option<PackedRow> {
        if let ([only], [order], true) = (tries, &mut orders[..], self.is_settled) {
            order.set_row(row, only.line);
            return Some(order.name_new_digits(self.line(only.line), self.boxes.size()));
        }
        let mut least = PackedRow::MAX;
        spare.clear();
        for &Try { order, line } in tries {
            let first = spare.len();
            self.add_row(&orders[order as usize], row, line, spare);
            self.keep_least(row, spare, first, &mut least);
            if spare.len() > MOST_TIES {
                return None;
            }
        }
        std::mem::swap(orders, spare);
        Some(least)
    }

    /// Adds to `orders` each best way to give `order` this line as its next row.
    fn add_row(&self, order: &Order, row: usize, line: u8, orders: &mut Vec<Order>) {
        let first = orders.len();
        orders.push(*order);
        let longer = &mut orders[first];
        longer.set_row(row, line);
        if self.is_settled {
            return;
        }
        let width = self.boxes.width();
        let SortedLine { cells, stacks } = self.sorted(order, self.line(line));
        for (stack, &names) in stacks[..self.boxes.stacks()].iter().enumerate() {
            let was = usize::from(nibble(names, 0));
            for column in 0..width {
                longer.columns[stack * width + column] = nibble(cells[was * width + column].into(), 0);
            }
        }
        for (stack, &names) in stacks[..self.boxes.stacks()].iter().enumerate() {
            let name = |column: usize| nibble(names, width - column).into();
            let columns = Blocks { start: stack * width, width: 1, count: width, free: self.free_columns[stack] };
            add_tied_orders(orders, first, columns, name);
        }
        let blocks = Blocks { start: 0, width, count: self.boxes.stacks(), free: self.free_stacks };
        add_tied_orders(orders, first, blocks, |stack| stacks[stack] >> 4);
    }

    /// Names the new digits of this row in the orders from `first` on, and keeps only the orders with the least row.
    fn keep_least(&self, row: usize, orders: &mut Vec<Order>, first: usize, least: &mut PackedRow) {
        let mut kept = first;
        for index in first..orders.len() {
            let order = &mut orders[index];
            let packed = order.name_new_digits(self.line(order.lines[row]), self.boxes.size());
            if packed < *least {
                (*least, kept) = (packed, 0);
            }
            if packed == *least {
                if kept != index {
                    orders[kept] = orders[index];
                }
                kept += 1;
            }
        }
        orders.truncate(kept);
    }

    /// A column that has a given in this row of the minlex is no longer free.
    #[inline(always)]
    pub(super) fn place_columns_with_givens(&mut self, row: PackedRow) {
        if self.is_settled {
            return;
        }
        let (stacks, width) = (self.boxes.stacks(), self.boxes.width());
        self.free_stacks = 0;
        self.is_settled = true;
        for (stack, free) in self.free_columns[..stacks].iter_mut().enumerate() {
            let from_this_stack = row << (64 - 4 * width * (stacks - stack));
            *free = (*free).min(from_this_stack.leading_zeros() as usize / 4);
            self.free_stacks += usize::from(*free == width);
            self.is_settled &= *free < 2;
        }
        self.is_settled &= self.free_stacks < 2;
    }
}

/// Whether two of these lines hold the same digit at the same place, which is a repeat along a line that crosses them.
#[inline(always)]
fn repeat_a_digit(lines: &[Line]) -> bool {
    let mut repeated = u8x16::ZERO;
    for (second, &line) in lines.iter().enumerate() {
        let line = u8x16::from_array(line);
        for &earlier in &lines[..second] {
            repeated |= line.simd_eq(u8x16::from_array(earlier)) & line;
        }
    }
    repeated != u8x16::ZERO
}

/// Sorts the first `count` items. It is an insertion sort that never stops early, so no branch depends on the items.
#[inline(always)]
fn sort_first<T: Ord + Copy>(count: usize, items: &mut [T]) {
    for last in 1..items.len() {
        if last >= count {
            return;
        }
        for right in (1..last + 1).rev() {
            let (a, b) = (items[right - 1], items[right]);
            items[right - 1] = a.min(b);
            items[right] = a.max(b);
        }
    }
}
