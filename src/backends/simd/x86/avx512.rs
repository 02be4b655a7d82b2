//! The kernel's vector on processors with AVX-512: 32 lanes.
//!
//! Its comparisons give mask registers. They are widened to vectors here, as the kernel expects, and the compiler
//! folds that away again. It also merges most of the kernel's ANDs and ORs into three-input instructions. Where it
//! would string them into one slow chain, in `in_any` and `in_two`, those instructions are named outright.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::backends::simd::search::{self, Job};
use crate::backends::simd::vector::{ALL_DIGITS, MOST_LANES, Masks, PADDED, Vector};

pub(in crate::backends::simd) fn is_available() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bitalg")
        && super::avx2::is_available()
}

/// Runs a job on AVX-512, or gives `None` where the processor lacks it.
pub(in crate::backends::simd) fn try_run(job: &mut impl Job) -> Option<()> {
    #[target_feature(enable = "avx512bw,avx512vl,avx512bitalg,bmi1")]
    fn run(job: &mut impl Job) {
        search::run::<Avx512>(job);
    }
    // SAFETY: the processor has all four features.
    is_available().then(|| unsafe { run(job) })
}

/// A position fills three vectors. These have a bit for each place in them that holds one of the 81 cells.
const CELLS_OF_THIRD: [u32; 3] = [u32::MAX, u32::MAX, (1 << 17) - 1];

// A three-input instruction takes its formula as a truth table. These are the table's columns for the three inputs.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl BitAnd for Avx512 {
    type Output = Self;
    instructions!(bitand = _mm512_and_si512;);
}

impl BitOr for Avx512 {
    type Output = Self;
    instructions!(bitor = _mm512_or_si512;);
}

impl BitXor for Avx512 {
    type Output = Self;
    instructions!(bitxor = _mm512_xor_si512;);
}

impl Vector for Avx512 {
    const LANES: usize = 32;

    instructions! {
        plus = _mm512_add_epi16;
        minus = _mm512_sub_epi16;
        saturating_minus = _mm512_subs_epu16;
        times = _mm512_mullo_epi16;
        min = _mm512_min_epu16;
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_mask_blend_epi16(self.true_lanes(), no.0, yes.0) })
    }

    #[inline(always)]
    fn in_any(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_ternarylogic_epi32::<{ A | B | C }>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn in_two(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: AVX-512 is there.
        Self(unsafe { _mm512_ternarylogic_epi32::<{ A & B | (A | B) & C }>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: AVX-512 is there, with its instructions that count bits.
        Self(unsafe { _mm512_popcnt_epi16(self.0) })
    }

    #[inline(always)]
    fn true_lanes(self) -> u32 {
        // SAFETY: AVX-512 is there.
        unsafe { _mm512_movepi16_mask(self.0) }
    }

    #[inline(always)]
    fn lanes(self) -> [u16; MOST_LANES] {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { std::mem::transmute(self.0) }
    }

    /// A vector holds 32 cells of one position. Four such, for lanes `l`, `l + 8`, `l + 16` and `l + 24`, swap their
    /// quarters to become row `l` of four blocks of eight cells. Each block is then transposed within its quarters.
    #[inline(always)]
    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        for lane in 0..8 {
            let sources = [lane, lane + 8, lane + 16, lane + 24].map(|lane| pool[chosen[lane]].0.as_chunks::<32>().0);
            for third in 0..3 {
                let mut four = [Self::splat(0); 4];
                for quarter in 0..4 {
                    // SAFETY: AVX-512 is there, and the pointer is to 64 readable bytes.
                    four[quarter] = Self(unsafe { _mm512_loadu_si512(sources[quarter][third].as_ptr().cast()) });
                }
                for (block, row) in transpose_quarters(four).into_iter().enumerate() {
                    cells[32 * third + 8 * block + lane] = row;
                }
            }
        }
        for block in &mut cells.as_chunks_mut::<8>().0[..Masks::BLOCKS] {
            *block = transpose_within_quarters(*block);
        }
    }

    #[inline(always)]
    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        for block in &mut cells.as_chunks_mut::<8>().0[..Masks::BLOCKS] {
            *block = transpose_within_quarters(*block);
        }
        for lane in 0..8 {
            for third in 0..3 {
                let rows = &cells[32 * third + lane..];
                for (quarter, masks) in
                    transpose_quarters([rows[0], rows[8], rows[16], rows[24]]).into_iter().enumerate()
                {
                    let target = &mut pool[chosen[lane + 8 * quarter]].0.as_chunks_mut::<32>().0[third];
                    // SAFETY: AVX-512 is there, and the pointer is to 64 writable bytes.
                    unsafe { _mm512_storeu_si512(target.as_mut_ptr().cast(), masks.0) };
                }
            }
        }
    }

    /// Each given is the index of its mask in a table, whose entry 0 is a blank.
    #[inline(always)]
    fn write_masks(givens: &[u8; 81], masks: &mut Masks) {
        const MASK_OF: [u16; 32] = {
            let (mut table, mut digit) = ([ALL_DIGITS; 32], 1);
            while digit <= 9 {
                table[digit] = 1 << (digit - 1);
                digit += 1;
            }
            table
        };
        for (third, masks) in masks.0.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            // SAFETY: AVX-512 is there. The load touches only the bytes that `givens` has, and both arrays of masks are
            // 64 bytes.
            unsafe {
                let digits = _mm256_maskz_loadu_epi8(CELLS_OF_THIRD[third], givens[32 * third..].as_ptr().cast());
                let table = _mm512_loadu_si512(MASK_OF.as_ptr().cast());
                let found = _mm512_permutexvar_epi16(_mm512_cvtepu8_epi16(digits), table);
                _mm512_storeu_si512(masks.as_mut_ptr().cast(), found);
            }
        }
    }

    /// A digit is the number of bits up to and including the one bit of its mask.
    #[inline(always)]
    fn read_digits(masks: &Masks, grid: &mut [u8; 81]) {
        for (third, masks) in masks.0.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: AVX-512 is there. `masks` is 64 readable bytes, and the store touches only the bytes that `grid`
            // has.
            unsafe {
                let bit = Self(_mm512_loadu_si512(masks.as_ptr().cast()));
                let digits = _mm512_cvtepi16_epi8((bit ^ bit.minus(Self::splat(1))).count().0);
                _mm256_mask_storeu_epi8(grid[32 * third..].as_mut_ptr().cast(), CELLS_OF_THIRD[third], digits);
            }
        }
    }
}

/// Transposes the 4x4 matrix of the rows' 128-bit quarters.
#[inline(always)]
fn transpose_quarters(mut rows: [Avx512; 4]) -> [Avx512; 4] {
    const EVEN: i32 = 0b10_00_10_00;
    const ODD: i32 = 0b11_01_11_01;
    for _ in 0..2 {
        let before = rows;
        for i in 0..2 {
            let (a, b) = (before[2 * i].0, before[2 * i + 1].0);
            // SAFETY: AVX-512 is there.
            (rows[i].0, rows[i + 2].0) =
                unsafe { (_mm512_shuffle_i64x2::<EVEN>(a, b), _mm512_shuffle_i64x2::<ODD>(a, b)) };
        }
    }
    rows
}

/// Transposes the 8x8 matrix in each quarter of the rows, as the AVX2 vector does in each half.
#[inline(always)]
fn transpose_within_quarters(mut rows: [Avx512; 8]) -> [Avx512; 8] {
    for _ in 0..3 {
        let before = rows;
        for i in 0..4 {
            let (a, b) = (before[i].0, before[i + 4].0);
            // SAFETY: AVX-512 is there.
            (rows[2 * i].0, rows[2 * i + 1].0) = unsafe { (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)) };
        }
    }
    rows
}
