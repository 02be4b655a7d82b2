//! The kernel's vector on any processor: eight lanes, which the crate `wide` maps to SSE2 or NEON.

use wide::u16x8;

use super::vector::{MOST_LANES, Masks, PADDED, Vector};

pub(super) type Portable = u16x8;

macro_rules! operations {
    ($($method:ident($this:ident $(, $argument:ident)*) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $method($this, $($argument: Self),*) -> Self {
            $result
        }
    )*};
}

impl Vector for Portable {
    const LANES: usize = 8;

    operations! {
        without(self, other) = self & !other;
        plus(self, other) = self + other;
        minus(self, other) = self - other;
        saturating_minus(self, other) = self.saturating_sub(other);
        times(self, other) = self * other;
        min(self, other) = u16x8::min(self, other);
        equals(self, other) = self.simd_eq(other);
        select(self, yes, no) = u16x8::select(self, yes, no);
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        u16x8::splat(value)
    }

    #[inline(always)]
    fn count(self) -> Self {
        let pairs = self - (self >> 1 & Self::splat(0x5555));
        let nibbles = (pairs & Self::splat(0x3333)) + (pairs >> 2 & Self::splat(0x3333));
        // Multiplying adds the four nibbles into the top one. A mask has nine bits, so the sum fits.
        (nibbles * Self::splat(0x1111)) >> 12
    }

    #[inline(always)]
    fn true_lanes(self) -> u32 {
        self.to_bitmask()
    }

    #[inline(always)]
    fn lanes(self) -> [u16; MOST_LANES] {
        std::array::from_fn(|lane| self.as_array().get(lane).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        let sources: [&Masks; 8] = std::array::from_fn(|lane| &pool[chosen[lane]]);
        for (block, cells) in cells.as_chunks_mut::<8>().0[..Masks::BLOCKS].iter_mut().enumerate() {
            *cells = Self::transpose(sources.map(|source| Self::from_array(source.0.as_chunks().0[block])));
        }
    }

    #[inline(always)]
    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        for (block, &cells) in cells.as_chunks::<8>().0[..Masks::BLOCKS].iter().enumerate() {
            for (row, &node) in Self::transpose(cells).into_iter().zip(chosen) {
                pool[node].0.as_chunks_mut().0[block] = row.to_array();
            }
        }
    }
}
