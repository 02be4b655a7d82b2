//! The kernel's vectors on x86-64 processors, chosen at run time.
//!
//! Each vector type is private to its file, and only that file's `try_run` hands it to the kernel, after asking the
//! processor. So wherever one of its methods runs, its instructions are there.

#![allow(unsafe_code, reason = "a vector instruction is unsafe until the processor is known to have it")]

/// Defines methods of a vector type that are one instruction each.
macro_rules! instructions {
    ($($method:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has the vector's instructions, and this one touches no memory.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
}

pub(super) mod avx2;
pub(super) mod avx512;

use std::arch::x86_64::*;

use super::vector::{ALL_DIGITS, Masks};

/// [`Vector::write_masks`](super::vector::Vector::write_masks) by table look-up, sixteen cells at a time.
///
/// # Safety
///
/// The processor must have SSSE3.
#[inline(always)]
unsafe fn write_masks(givens: &[u8; 81], masks: &mut Masks) {
    let (pairs, rest) = masks.0.split_at_mut(80);
    for (givens, masks) in givens.as_chunks::<16>().0.iter().zip(pairs.as_chunks_mut::<16>().0) {
        // SAFETY: SSSE3 is there. `givens` is 16 readable bytes, and `masks` is 32 writable ones.
        unsafe {
            let digits = _mm_loadu_si128(givens.as_ptr().cast());
            // Two tables, indexed by the given, hold the low and the high byte of its mask. Entry 0 is a blank.
            let low = _mm_shuffle_epi8(_mm_setr_epi8(-1, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0), digits);
            let high = _mm_shuffle_epi8(_mm_setr_epi8(1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0), digits);
            _mm_storeu_si128(masks.as_mut_ptr().cast(), _mm_unpacklo_epi8(low, high));
            _mm_storeu_si128(masks[8..].as_mut_ptr().cast(), _mm_unpackhi_epi8(low, high));
        }
    }
    rest[0] = if givens[80] == 0 { ALL_DIGITS } else { 1 << ((givens[80] - 1) % 16) };
}

/// [`Vector::read_digits`](super::vector::Vector::read_digits) by table look-up, sixteen cells at a time.
///
/// Packing a mask into a byte saturates, so the bit of 9 becomes all ones. Each nibble of the byte is then looked up in
/// a table of digits.
///
/// # Safety
///
/// The processor must have SSSE3.
#[inline(always)]
unsafe fn read_digits(masks: &Masks, grid: &mut [u8; 81]) {
    for (digits, masks) in grid.as_chunks_mut::<16>().0.iter_mut().zip(masks.0.as_chunks::<16>().0) {
        // SAFETY: SSSE3 is there. `masks` is 32 readable bytes, and `digits` is 16 writable ones.
        unsafe {
            let bits =
                _mm_packus_epi16(_mm_loadu_si128(masks.as_ptr().cast()), _mm_loadu_si128(masks[8..].as_ptr().cast()));
            let half = _mm_set1_epi8(0x0f);
            let (low, high) = (_mm_and_si128(bits, half), _mm_and_si128(_mm_srli_epi16::<4>(bits), half));
            let low = _mm_shuffle_epi8(_mm_setr_epi8(0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 9), low);
            let high = _mm_shuffle_epi8(_mm_setr_epi8(0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0), high);
            _mm_storeu_si128(digits.as_mut_ptr().cast(), _mm_or_si128(low, high));
        }
    }
    grid[80] = masks.0[80].trailing_zeros() as u8 + 1;
}
