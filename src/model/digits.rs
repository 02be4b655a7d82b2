//! Sets of digits, one bit each.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of the digits 1 to 64. `|` is union, `&` intersection and `-` difference.
///
/// `<` is an order for sorting, by the largest digit in which two sets differ. It is not "is a subset of".
///
/// ```
/// use sudoku_arena::Digits;
///
/// let left = Digits::up_to(4) - Digits::only(2);
/// assert_eq!(left.iter().collect::<Vec<_>>(), [1, 3, 4]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits(pub(crate) u64);

impl Digits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The largest digit that a set can hold.
    pub(crate) const LARGEST: usize = 64;

    /// The digits from 1 to `last`.
    pub const fn up_to(last: usize) -> Self {
        Self(if last >= Self::LARGEST { u64::MAX } else { (1 << last) - 1 })
    }

    /// The set of one digit. It is empty for 0, the blank, and for anything over 64.
    pub const fn only(digit: u8) -> Self {
        Self(1u64.unbounded_shl(digit.wrapping_sub(1) as u32))
    }

    /// Whether `digit` is in the set.
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// How many digits the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set's digit, if it holds exactly one.
    pub const fn single(self) -> Option<u8> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.lowest() } else { None }
    }

    /// The smallest digit.
    pub const fn lowest(self) -> Option<u8> {
        if self.0 == 0 { None } else { Some(self.0.trailing_zeros() as u8 + 1) }
    }

    /// The largest digit.
    pub const fn highest(self) -> Option<u8> {
        if self.0 == 0 { None } else { Some(self.0.ilog2() as u8 + 1) }
    }

    /// Takes the smallest digit out of the set.
    pub fn pop(&mut self) -> Option<u8> {
        let digit = self.lowest()?;
        self.0 &= self.0 - 1;
        Some(digit)
    }

    /// The digits in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || self.pop())
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Digits {
            type Output = Self;
            fn $op(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($bits)
            }
        }

        impl $Assign for Digits {
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
