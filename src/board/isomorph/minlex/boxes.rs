//! The shape of a board, as the search for a minlex sees it.

/// The sides of a box. The search is compiled once for any sides, and once for the 9x9 board, where its loops unroll.
pub(crate) trait Boxes: Copy {
    fn height(self) -> usize;
    fn width(self) -> usize;

    fn size(self) -> usize {
        self.height() * self.width()
    }

    /// How many boxes lie side by side.
    fn stacks(self) -> usize {
        self.height()
    }

    /// Whether swapping the rows with the columns keeps the houses. A box of one line is no house of its own.
    fn allow_transposing(self) -> bool {
        self.height() == self.width() || self.height() == 1 || self.width() == 1
    }
}

/// The boxes of the 9x9 board.
#[derive(Clone, Copy)]
pub(crate) struct ThreeByThree;

impl Boxes for ThreeByThree {
    fn height(self) -> usize {
        3
    }

    fn width(self) -> usize {
        3
    }
}
