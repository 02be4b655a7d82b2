//! The few operations that the kernel needs from a vector.
//!
//! The kernel keeps one puzzle in each lane. A vector holds the candidates of the same cell in 8, 16 or 32 positions,
//! so one instruction works on that cell in all of them.

use std::ops::{BitAnd, BitOr, BitXor};

/// The mask of a cell of the 9x9 board that may hold any digit.
pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The most lanes that any vector has.
pub(crate) const MOST_LANES: usize = 32;

/// 81 cells, rounded up to a multiple of the widest vector. A larger board takes several such pages.
pub(crate) const PADDED: usize = 96;

/// One position of one puzzle: for each cell in reading order, a mask whose bit `d - 1` says that digit
/// `d` is a candidate.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Masks(pub(crate) [u16; PADDED]);

impl Masks {
    /// The blocks of eight cells that hold any of the 81.
    pub(super) const BLOCKS: usize = 11;
}

/// Sixteen-bit lanes, each from a different position. A comparison gives all ones in the lanes where it is true, and
/// zero in the others.
///
/// Every method must be inlined: that is how the kernel comes to be compiled for the vector's processor.
pub(crate) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const LANES: usize;

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// `self - other`, or zero where that is negative.
    fn saturating_minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// `yes` where the comparison `self` is true, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The number of digits in each lane's mask.
    fn count(self) -> Self;
    /// A bit for each lane in which the comparison `self` is true.
    fn true_lanes(self) -> u32;
    /// The lanes as an array, padded with zeros.
    fn lanes(self) -> [u16; MOST_LANES];

    /// Fills lane `l` of each cell from `pool[chosen[l]]`.
    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]);
    /// The reverse of [`gather`](Self::gather). It may leave anything in `cells`.
    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]);

    /// The candidates that these givens leave their own cells. It is written so that it vectorises.
    #[inline(always)]
    fn write_masks(givens: &[u8; 81], masks: &mut Masks) {
        for (mask, &given) in masks.0.iter_mut().zip(givens) {
            // The shifts set bit `given - 1`. The `& 15` tells the compiler that the shift cannot overflow.
            *mask = if given == 0 { ALL_DIGITS } else { (1u32 << (given & 15) >> 1) as u16 };
        }
    }

    /// The digits of a solved position, in which each mask has one bit.
    #[inline(always)]
    fn read_digits(masks: &Masks, grid: &mut [u8; 81]) {
        for (digit, &mask) in grid.iter_mut().zip(&masks.0) {
            // The digit is built in binary. 0x55 has the bits of the digits 1, 3, 5 and 7, whose ones place is set.
            // 0x66 has 2, 3, 6 and 7, 0x78 has 4 to 7, and 0x80 has 8. The bit of 9 is not in the low byte.
            let place = |bits: u8, value: u8| if mask as u8 & bits == 0 { 0 } else { value };
            let nine = if mask as u8 == 0 { 9 } else { 0 };
            *digit = place(0x55, 1) | place(0x66, 2) | place(0x78, 4) | place(0x80, 8) | nine;
        }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// The mask without its lowest digit. It is zero for a mask of one digit.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::splat(1))
    }

    /// The mask itself if it has exactly one digit, and zero otherwise.
    ///
    /// With lowest bit `b`, this is `(2b - 1) - (mask - 1)`: `b` for a single, and negative once there is a higher bit.
    #[inline(always)]
    fn if_single(self) -> Self {
        let less_one = self.minus(Self::splat(1));
        (self ^ less_one).saturating_minus(less_one)
    }

    /// The digits in any of three masks.
    #[inline(always)]
    fn in_any(a: Self, b: Self, c: Self) -> Self {
        a | b | c
    }

    /// The digits in at least two of three masks.
    #[inline(always)]
    fn in_two(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a | b) & c)
    }
}

/// What the propagators of sums and tables need beyond a [`Vector`].
pub(crate) trait Lookup: Vector {
    /// The table's entry for each lane's value, which is below 16. The first entry must be 0.
    fn looked_up(self, table: &[u8; 16]) -> Self;
    fn shifted_right<const BITS: i32>(self) -> Self;
    fn max(self, other: Self) -> Self;
}

/// Work that takes the same steps on every processor, and so always has sixteen lanes.
pub(crate) trait SixteenLanes {
    /// It must be inlined, as the methods of a [`Vector`] are.
    fn run<V: Lookup>(self);
}
