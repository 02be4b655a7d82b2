//! The kernel's vectors on any processor, which the crate `wide` maps to SSE2 or NEON: eight lanes for the main search,
//! and sixteen for the boxes of one puzzle.

use wide::{bytemuck, u8x32, u16x8, u16x16};

use super::one_puzzle::BoxVector;
use super::vector::{Lookup, MOST_LANES, Masks, PADDED, Vector};

pub(super) type Portable = u16x8;
pub(super) type PortableBoxes = u16x16;

macro_rules! operations {
    ($($method:ident($this:ident $(, $argument:ident)*) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $method($this, $($argument: Self),*) -> Self {
            $result
        }
    )*};
}

/// The methods that are the same for any number of lanes.
macro_rules! lane_by_lane {
    ($vector:ty) => {
        operations! {
            without(self, other) = self & !other;
            plus(self, other) = self + other;
            minus(self, other) = self - other;
            saturating_minus(self, other) = self.saturating_sub(other);
            times(self, other) = self * other;
            min(self, other) = <$vector>::min(self, other);
            equals(self, other) = self.simd_eq(other);
            select(self, yes, no) = <$vector>::select(self, yes, no);
        }

        #[inline(always)]
        fn splat(value: u16) -> Self {
            <$vector>::splat(value)
        }

        #[inline(always)]
        fn count(self) -> Self {
            let pairs = self - (self >> 1 & Self::splat(0x5555));
            let nibbles = (pairs & Self::splat(0x3333)) + (pairs >> 2 & Self::splat(0x3333));
            let bytes = (nibbles + (nibbles >> 4)) & Self::splat(0x0f0f);
            // Multiplying adds the two bytes into the high one.
            (bytes * Self::splat(0x0101)) >> 8
        }

        #[inline(always)]
        fn true_lanes(self) -> u32 {
            self.to_bitmask()
        }

        #[inline(always)]
        fn lanes(self) -> [u16; MOST_LANES] {
            std::array::from_fn(|lane| self.as_array().get(lane).copied().unwrap_or(0))
        }
    };
}

impl Vector for Portable {
    const LANES: usize = 8;

    lane_by_lane!(u16x8);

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

impl Vector for PortableBoxes {
    const LANES: usize = 16;

    lane_by_lane!(u16x16);

    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        *cells = std::array::from_fn(|cell| Self::of_lanes(std::array::from_fn(|lane| pool[chosen[lane]].0[cell])));
    }

    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        for (lane, &node) in chosen[..16].iter().enumerate() {
            pool[node] = Masks(cells.map(|cell| cell.as_array()[lane]));
        }
    }
}

impl Lookup for PortableBoxes {
    #[inline(always)]
    fn looked_up(self, table: &[u8; 16]) -> Self {
        let twice: u8x32 = bytemuck::cast([*table; 2]);
        bytemuck::cast(twice.shuffle(bytemuck::cast(self)))
    }

    #[inline(always)]
    fn shifted_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }

    operations!(max(self, other) = u16x16::max(self, other););
}

/// One lane, for a caller that has only one position.
impl Vector for u16 {
    const LANES: usize = 1;

    operations! {
        without(self, other) = self & !other;
        plus(self, other) = self.wrapping_add(other);
        minus(self, other) = self.wrapping_sub(other);
        saturating_minus(self, other) = self.saturating_sub(other);
        times(self, other) = self.wrapping_mul(other);
        min(self, other) = Ord::min(self, other);
        equals(self, other) = if self == other { Self::MAX } else { 0 };
        select(self, yes, no) = if self == 0 { no } else { yes };
        count(self) = self.count_ones() as Self;
    }

    fn splat(value: u16) -> Self {
        value
    }

    fn true_lanes(self) -> u32 {
        (self & 1).into()
    }

    fn lanes(self) -> [u16; MOST_LANES] {
        std::array::from_fn(|lane| if lane == 0 { self } else { 0 })
    }

    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        *cells = pool[chosen[0]].0;
    }

    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        pool[chosen[0]] = Masks(*cells);
    }
}

impl Lookup for u16 {
    fn looked_up(self, table: &[u8; 16]) -> Self {
        table[usize::from(self % 16)].into()
    }

    fn shifted_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }

    operations!(max(self, other) = Ord::max(self, other););
}

impl BoxVector for PortableBoxes {
    #[inline(always)]
    fn of_lanes(lanes: [u16; 16]) -> Self {
        Self::from_array(lanes)
    }

    operations! {
        next_in_band(self) = shifted(self, 0, 1);
        previous_in_band(self) = shifted(self, 0, 2);
        next_in_stack(self) = shifted(self, 1, 0);
        previous_in_stack(self) = shifted(self, 2, 0);
    }
}

/// In each box's lane, the value of the box that lies so many boxes down and to the right, round the board.
#[inline(always)]
fn shifted(boxes: PortableBoxes, down: usize, right: usize) -> PortableBoxes {
    u16x16::from_array(std::array::from_fn(|lane| boxes.as_array()[(lane / 4 + down) % 3 * 4 + (lane % 4 + right) % 3]))
}
