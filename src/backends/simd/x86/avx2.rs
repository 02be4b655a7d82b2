//! The kernel's vector on processors with AVX2: 16 lanes.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::backends::simd::one_puzzle::{self, BoxVector, Settled};
use crate::backends::simd::search::{self, Job};
use crate::backends::simd::vector::{ALL_DIGITS, Lookup, MOST_LANES, Masks, PADDED, SixteenLanes, Vector};
use crate::board::Board;

pub(in crate::backends::simd) fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

/// Runs a job on AVX2, or gives `None` where the processor lacks it.
pub(in crate::backends::simd) fn try_run(job: &mut impl Job) -> Option<()> {
    #[target_feature(enable = "avx2,bmi1")]
    fn run(job: &mut impl Job) {
        search::run::<Avx2>(job);
    }
    // SAFETY: the processor has both features.
    is_available().then(|| unsafe { run(job) })
}

/// Tries a lone puzzle on AVX2, or gives `None` where the processor lacks it.
pub(in crate::backends::simd) fn try_settle(board: &Board) -> Option<Option<Settled>> {
    #[target_feature(enable = "avx2,bmi1")]
    fn settle(board: &Board) -> Option<Settled> {
        one_puzzle::settle::<Avx2>(board)
    }
    // SAFETY: the processor has both features.
    is_available().then(|| unsafe { settle(board) })
}

/// Does the work on AVX2, or gives it back where the processor lacks that.
pub(in crate::backends::simd) fn try_sixteen_lanes<W: SixteenLanes>(work: W) -> Result<(), W> {
    #[target_feature(enable = "avx2,bmi1")]
    fn run(work: impl SixteenLanes) {
        work.run::<Avx2>();
    }
    if !is_available() {
        return Err(work);
    }
    // SAFETY: the processor has both features.
    unsafe { run(work) };
    Ok(())
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl BitAnd for Avx2 {
    type Output = Self;
    instructions!(bitand = _mm256_and_si256;);
}

impl BitOr for Avx2 {
    type Output = Self;
    instructions!(bitor = _mm256_or_si256;);
}

impl BitXor for Avx2 {
    type Output = Self;
    instructions!(bitxor = _mm256_xor_si256;);
}

impl Vector for Avx2 {
    const LANES: usize = 16;

    instructions! {
        plus = _mm256_add_epi16;
        minus = _mm256_sub_epi16;
        saturating_minus = _mm256_subs_epu16;
        times = _mm256_mullo_epi16;
        min = _mm256_min_epu16;
        equals = _mm256_cmpeq_epi16;
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // The number of set bits in each nibble. A shuffle looks up all the nibbles at once.
        const BITS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        // SAFETY: AVX2 is there, and the table is 16 readable bytes.
        unsafe {
            let bits = _mm256_broadcastsi128_si256(_mm_loadu_si128(BITS.as_ptr().cast()));
            let nibbles = _mm256_set1_epi8(0x0f);
            let low = _mm256_shuffle_epi8(bits, _mm256_and_si256(self.0, nibbles));
            let high = _mm256_shuffle_epi8(bits, _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibbles));
            Self(_mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1)))
        }
    }

    #[inline(always)]
    fn true_lanes(self) -> u32 {
        // SAFETY: AVX2 is there.
        unsafe {
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)))
                as u32
        }
    }

    #[inline(always)]
    fn lanes(self) -> [u16; MOST_LANES] {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { std::mem::transmute([self.0, Self::splat(0).0]) }
    }

    #[inline(always)]
    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        let sources: [&Masks; 16] = std::array::from_fn(|lane| &pool[chosen[lane]]);
        for (block, cells) in cells.as_chunks_mut::<8>().0[..Masks::BLOCKS].iter_mut().enumerate() {
            let eight = |lane: usize| sources[lane].0.as_chunks::<8>().0[block].as_ptr().cast();
            for (lane, row) in cells.iter_mut().enumerate() {
                // SAFETY: AVX2 is there, and each pointer is to 16 readable bytes.
                *row = Self(unsafe { _mm256_loadu2_m128i(eight(lane + 8), eight(lane)) });
            }
            *cells = transpose(*cells);
        }
    }

    #[inline(always)]
    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        assert!(chosen[..16].iter().all(|&node| node < pool.len()));
        let pool = pool.as_mut_ptr();
        for (block, &cells) in cells.as_chunks::<8>().0[..Masks::BLOCKS].iter().enumerate() {
            let eight = |lane: usize| pool.wrapping_add(chosen[lane]).cast::<__m128i>().wrapping_add(block);
            for (lane, row) in transpose(cells).into_iter().enumerate() {
                // SAFETY: AVX2 is there. Each chosen node is in the pool, which is borrowed for writing,
                // and a node starts with its blocks of 16 bytes.
                unsafe { _mm256_storeu2_m128i(eight(lane + 8), eight(lane), row.0) };
            }
        }
    }

    /// Looks up sixteen cells at a time in two tables, which hold the low and the high byte of each given's mask.
    /// Entry 0 is a blank.
    #[inline(always)]
    fn write_masks(givens: &[u8; 81], masks: &mut Masks) {
        let (pairs, rest) = masks.0.split_at_mut(80);
        for (givens, masks) in givens.as_chunks::<16>().0.iter().zip(pairs.as_chunks_mut::<16>().0) {
            // SAFETY: AVX2 is there. `givens` is 16 readable bytes, and `masks` is 32 writable ones.
            unsafe {
                let digits = _mm_loadu_si128(givens.as_ptr().cast());
                let low =
                    _mm_shuffle_epi8(_mm_setr_epi8(-1, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0), digits);
                let high = _mm_shuffle_epi8(_mm_setr_epi8(1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0), digits);
                _mm_storeu_si128(masks.as_mut_ptr().cast(), _mm_unpacklo_epi8(low, high));
                _mm_storeu_si128(masks[8..].as_mut_ptr().cast(), _mm_unpackhi_epi8(low, high));
            }
        }
        rest[0] = if givens[80] == 0 { ALL_DIGITS } else { 1 << ((givens[80] - 1) % 16) };
    }

    /// Packing a mask into a byte saturates, so the bit of 9 becomes all ones. Each nibble of the byte is then looked up
    /// in a table of digits.
    #[inline(always)]
    fn read_digits(masks: &Masks, grid: &mut [u8; 81]) {
        for (digits, masks) in grid.as_chunks_mut::<16>().0.iter_mut().zip(masks.0.as_chunks::<16>().0) {
            // SAFETY: AVX2 is there. `masks` is 32 readable bytes, and `digits` is 16 writable ones.
            unsafe {
                let bits = _mm_packus_epi16(
                    _mm_loadu_si128(masks.as_ptr().cast()),
                    _mm_loadu_si128(masks[8..].as_ptr().cast()),
                );
                let half = _mm_set1_epi8(0x0f);
                let (low, high) = (_mm_and_si128(bits, half), _mm_and_si128(_mm_srli_epi16::<4>(bits), half));
                let low = _mm_shuffle_epi8(_mm_setr_epi8(0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 9), low);
                let high = _mm_shuffle_epi8(_mm_setr_epi8(0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0), high);
                _mm_storeu_si128(digits.as_mut_ptr().cast(), _mm_or_si128(low, high));
            }
        }
        grid[80] = masks.0[80].trailing_zeros() as u8 + 1;
    }
}

/// A band is a quarter of the vector. A shuffle's constant names the source of each of four parts, the first on the right.
impl Lookup for Avx2 {
    instructions!(max = _mm256_max_epu16;);

    #[inline(always)]
    fn looked_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: AVX2 is there, and the table is 16 readable bytes.
        Self(unsafe {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    #[inline(always)]
    fn shifted_right<const BITS: i32>(self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_srli_epi16::<BITS>(self.0) })
    }
}

impl BoxVector for Avx2 {
    #[inline(always)]
    fn of_lanes(lanes: [u16; 16]) -> Self {
        // SAFETY: both types are 32 bytes, and any bytes are valid in either.
        Self(unsafe { std::mem::transmute::<[u16; 16], __m256i>(lanes) })
    }

    #[inline(always)]
    fn next_in_band(self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_shufflehi_epi16::<NEXT>(_mm256_shufflelo_epi16::<NEXT>(self.0)) })
    }

    #[inline(always)]
    fn previous_in_band(self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_shufflehi_epi16::<PREVIOUS>(_mm256_shufflelo_epi16::<PREVIOUS>(self.0)) })
    }

    #[inline(always)]
    fn next_in_stack(self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_permute4x64_epi64::<NEXT>(self.0) })
    }

    #[inline(always)]
    fn previous_in_stack(self) -> Self {
        // SAFETY: AVX2 is there.
        Self(unsafe { _mm256_permute4x64_epi64::<PREVIOUS>(self.0) })
    }
}

const NEXT: i32 = 0b11_00_10_01;
const PREVIOUS: i32 = 0b11_01_00_10;

/// Transposes the 8x8 matrix in the low halves of the rows, and the one in the high halves.
///
/// Interleaving row `i` with row `i + 4` rotates the six bits of an element's address by one. Three
/// rotations swap the row's three bits with the column's.
#[inline(always)]
fn transpose(mut rows: [Avx2; 8]) -> [Avx2; 8] {
    for _ in 0..3 {
        let before = rows;
        for i in 0..4 {
            let (a, b) = (before[i].0, before[i + 4].0);
            // SAFETY: AVX2 is there.
            (rows[2 * i].0, rows[2 * i + 1].0) = unsafe { (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)) };
        }
    }
    rows
}
