//! Branches an order where sorting leaves columns or stacks tied.

use super::order::Order;

/// Runs of columns that stand side by side: the single columns of a stack, or the stacks of the board.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    /// The first column of the first block.
    pub start: usize,
    pub width: usize,
    pub count: usize,
    /// How many of the blocks, from the left, may change places.
    pub free: usize,
}

/// Multiplies the orders from `first` on by every order of the free blocks that have equal `names` and are not blank.
#[inline(always)]
pub(super) fn add_tied_orders(orders: &mut Vec<Order>, first: usize, blocks: Blocks, names: impl Fn(usize) -> u64) {
    let mut ties_before = 0;
    for block in 1..blocks.count {
        let is_tied = (block < blocks.free) & (names(block) != 0) & (names(block) == names(block - 1));
        ties_before = if is_tied { ties_before + 1 } else { 0 };
        // Swapping this block with each tied one before it, in every order of those, gives every order of them all.
        let so_far = first..orders.len();
        for back in 1..ties_before + 1 {
            for index in so_far.clone() {
                orders.extend_from_within(index..=index);
                let last = orders.len() - 1;
                for column in (blocks.start + block * blocks.width..).take(blocks.width) {
                    orders[last].columns.swap(column, column - back * blocks.width);
                }
            }
        }
    }
}
