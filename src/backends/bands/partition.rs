//! Partitions: which digits each row of a box holds, or which each column.
//!
//! Two partitions fix a box, since a cell holds the one digit that its row and its column share:
//!
//! ```text
//!               {1,4,8} {2,5,7} {3,6,9}
//!     {1,2,3}      1       2       3
//!     {4,6,7}      4       7       6
//!     {5,8,9}      8       5       9
//! ```

use std::ops::{BitOr, Sub};

use crate::model::Digits;

/// The bits that a partition keeps for each line.
const BITS_PER_LINE: usize = 16;
const MOST_LINES: usize = 4;
/// The bit of the digit 1 in each line.
const FIRST_BITS: u64 = 0x0001_0001_0001_0001;

/// A set of digits for each of up to four lines, which are a box's rows or its columns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Partition(u64);

impl Partition {
    pub(super) const EMPTY: Self = Self(0);

    /// The sets of digits of the lines, in order.
    pub(super) fn of_lines(lines: impl IntoIterator<Item = Digits>) -> Self {
        Self(lines.into_iter().enumerate().map(|(line, digits)| digits.0 << (line * BITS_PER_LINE)).sum())
    }

    /// Every way to share out `digits` evenly among lines that may hold the `allowed` ones.
    pub(super) fn all(digits: Digits, allowed: &[Digits]) -> Vec<Self> {
        let per_line = digits.len() / allowed.len();
        let mut partial = vec![Self::EMPTY];
        for digit in digits.iter() {
            let mut longer = Vec::new();
            for line in (0..allowed.len()).filter(|&line| allowed[line].contains(digit)) {
                let placed = Self(Digits::only(digit).0 << (line * BITS_PER_LINE));
                let with_room = partial.iter().filter(|partition| partition.line(line).len() < per_line);
                longer.extend(with_room.map(|&partition| partition | placed));
            }
            partial = longer;
        }
        partial
    }

    pub(super) fn line(self, line: usize) -> Digits {
        Digits(u64::from((self.0 >> (line * BITS_PER_LINE)) as u16))
    }

    /// The line that holds a digit.
    pub(super) fn line_of(self, digit: u8) -> usize {
        (self.0 >> (digit - 1) & FIRST_BITS).trailing_zeros() as usize / BITS_PER_LINE
    }

    /// In how many lines the two have a digit in common.
    pub(super) fn lines_shared_with(self, other: Self) -> usize {
        (0..MOST_LINES).filter(|&line| !(self.line(line) & other.line(line)).is_empty()).count()
    }

    /// Whether the two put no digit in the same line.
    pub(super) fn avoids(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }
}

impl BitOr for Partition {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Partition {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
