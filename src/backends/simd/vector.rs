//! The few operations that the kernel needs from a vector.

use std::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any vector has.
pub(super) const MOST_LANES: usize = 16;

/// 81 cells, rounded up to whole blocks of eight.
pub(super) const PADDED: usize = 88;

/// One position of one puzzle: for each cell in reading order, a mask whose bit `d - 1` says that digit
/// `d` is a candidate.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Masks(pub(super) [u16; PADDED]);

/// Sixteen-bit lanes, each from a different position. A test gives all ones in a lane where it holds.
///
/// Every method must be inlined: that is how the kernel comes to be compiled for the vector's processor.
pub(super) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const LANES: usize;

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// `self - other`, or zero where that is negative.
    fn excess_over(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// `yes` where the test `self` holds, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The number of digits in each lane's mask.
    fn count(self) -> Self;
    /// A bit for each lane where the test `self` holds.
    fn holds(self) -> u32;
    fn lanes(self) -> [u16; MOST_LANES];

    /// Fills lane `l` of each cell from `pool[chosen[l]]`.
    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]);
    /// The reverse of [`gather`](Self::gather).
    fn scatter(cells: &[Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]);

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// A mask less its lowest digit. It is zero for a single.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::splat(1))
    }

    /// A mask of one digit, and zero for any other.
    ///
    /// With lowest bit `b`, this is `(2b - 1) - (mask - 1)`: `b` for a single, and negative once there is a higher bit.
    #[inline(always)]
    fn if_single(self) -> Self {
        let less_one = self.minus(Self::splat(1));
        (self ^ less_one).excess_over(less_one)
    }
}
