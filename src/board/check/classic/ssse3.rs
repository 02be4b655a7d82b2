//! The fast check of a classic 9x9 grid with SSSE3 instructions, one row to a vector. On an easy puzzle, a slower check
//! would cost as much as solving it.
//!
//! The digits 1 to 8 get a bit each, and 9 gets none. Nine cells hold the nine digits exactly when the XOR of their
//! bits is all ones: each bit needs a cell, and the ninth cell would cancel one. That checks the columns and the boxes.
//! The rows are added up instead, which is one instruction. It takes eight cells to make 255, so no row has two 9s; the
//! columns hold nine in all, so each row has one; and eight bits that add up to 255 all differ.

#![allow(unsafe_code, reason = "a vector instruction is unsafe until the processor is known to have it")]

use std::arch::x86_64::*;

/// Whether `grid` keeps the givens and the classic rules, or `None` where the processor lacks SSSE3.
#[inline]
pub(super) fn try_check(givens: &[u8; 81], grid: &[u8; 81]) -> Option<bool> {
    // SAFETY: the processor has the feature.
    is_x86_feature_detected!("ssse3").then(|| unsafe { check(givens, grid) })
}

#[target_feature(enable = "ssse3")]
fn check(givens: &[u8; 81], grid: &[u8; 81]) -> bool {
    let (zero, ones) = (_mm_setzero_si128(), _mm_set1_epi8(-1));
    // Any bit that is set here is a fault.
    let mut faults = zero;
    // The last load overlaps the one before it, so that it ends at the last cell.
    for start in [0, 16, 32, 48, 64, 65] {
        let (given, digit) = (load_sixteen(givens, start), load_sixteen(grid, start));
        // `changed` is nonzero where a given differs from the grid, and `no_digit` where a byte is not from 1 to 9.
        let changed = _mm_min_epu8(given, _mm_xor_si128(given, digit));
        let no_digit = _mm_subs_epu8(_mm_add_epi8(digit, ones), _mm_set1_epi8(8));
        faults = _mm_or_si128(faults, _mm_or_si128(changed, no_digit));
    }
    // A triad is the three cells that a column has in one band.
    let bit_of = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
    let first_nine = _mm_srli_si128::<7>(ones);
    let (mut columns, mut boxes, mut rows) = (zero, ones, zero);
    for band in 0..3 {
        let mut triads = zero;
        for row in 3 * band..3 * band + 3 {
            let digits =
                if row < 8 { load_sixteen(grid, 9 * row) } else { _mm_srli_si128::<7>(load_sixteen(grid, 65)) };
            let bits = _mm_and_si128(_mm_shuffle_epi8(bit_of, digits), first_nine);
            triads = _mm_xor_si128(triads, bits);
            let total = _mm_add_epi64(_mm_sad_epu8(bits, zero), _mm_srli_si128::<8>(bits));
            rows = _mm_or_si128(rows, _mm_xor_si128(total, _mm_set1_epi64x(255)));
        }
        columns = _mm_xor_si128(columns, triads);
        let neighbours = _mm_xor_si128(_mm_srli_si128::<1>(triads), _mm_srli_si128::<2>(triads));
        boxes = _mm_and_si128(boxes, _mm_xor_si128(triads, neighbours));
    }
    let first_of_each_box = _mm_setr_epi8(-1, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    faults = _mm_or_si128(faults, _mm_andnot_si128(boxes, first_of_each_box));
    faults = _mm_or_si128(faults, _mm_xor_si128(columns, first_nine));
    faults = _mm_or_si128(faults, _mm_move_epi64(rows));
    _mm_movemask_epi8(_mm_cmpeq_epi8(faults, zero)) == 0xffff
}

/// The sixteen cells from `start` on.
#[inline]
fn load_sixteen(cells: &[u8; 81], start: usize) -> __m128i {
    // SAFETY: every x86-64 processor has SSE2, and the slice is 16 readable bytes.
    unsafe { _mm_loadu_si128(cells[start..start + 16].as_ptr().cast()) }
}
