//! The few operations that the kernel needs from a vector, and a version of them for any processor.

use std::ops::{BitAnd, BitOr};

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
pub(super) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const LANES: usize;

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// `yes` where the test `self` holds, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The entry of `table` for the number of digits in each lane's mask. Entry 0 must be 0.
    fn by_count(self, table: &[u8; 16]) -> Self;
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
}

/// Eight lanes in a plain array, which the compiler turns into SSE2 or NEON.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable([u16; 8]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..Self::LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lane_by_lane {
    ($($method:ident: $combine:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.zip(other, $combine)
        }
    )*};
}

impl BitAnd for Portable {
    type Output = Self;
    lane_by_lane!(bitand: |a, b| a & b;);
}

impl BitOr for Portable {
    type Output = Self;
    lane_by_lane!(bitor: |a, b| a | b;);
}

impl Vector for Portable {
    const LANES: usize = 8;

    lane_by_lane! {
        without: |a, b| a & !b;
        plus: u16::wrapping_add;
        minus: u16::wrapping_sub;
        times: u16::wrapping_mul;
        min: Ord::min;
        max: Ord::max;
        equals: |a, b| u16::from(a == b).wrapping_neg();
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; 8])
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (yes & self) | no.without(self)
    }

    #[inline(always)]
    fn by_count(self, table: &[u8; 16]) -> Self {
        // Each digit taken away moves a lane one entry on. With a constant table, equal entries cost nothing.
        let (mut entries, mut rest) = (Self::splat(0), self);
        for count in 1..10 {
            let step = u16::from(table[count]).wrapping_sub(table[count - 1].into());
            entries = entries.plus(Self::splat(step).without(rest.is_zero()));
            rest = rest.without_lowest();
        }
        entries
    }

    #[inline(always)]
    fn holds(self) -> u32 {
        (0..Self::LANES).fold(0, |bits, lane| bits | self.0[lane] & 1 << lane).into()
    }

    #[inline(always)]
    fn lanes(self) -> [u16; MOST_LANES] {
        std::array::from_fn(|lane| self.0.get(lane).copied().unwrap_or(0))
    }

    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        for (lane, &node) in chosen[..Self::LANES].iter().enumerate() {
            cells.iter_mut().zip(&pool[node].0).for_each(|(cell, &mask)| cell.0[lane] = mask);
        }
    }

    fn scatter(cells: &[Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        for (lane, &node) in chosen[..Self::LANES].iter().enumerate() {
            cells.iter().zip(&mut pool[node].0).for_each(|(cell, mask)| *mask = cell.0[lane]);
        }
    }
}
