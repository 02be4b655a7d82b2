//! Small sets as bit masks, and the search for a few sets with a small union.
//!
//! That one search finds naked subsets (cells with few digits between them), hidden subsets (digits with few places),
//! fish (rows with few columns) and the almost locked sets of the larger wings.

use smallvec::SmallVec;

/// The positions of the bits that are set, in rising order.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Like [`bits`], for a 128-bit mask.
pub(super) fn wide_bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Whether exactly one bit is set. `mask & (mask - 1)` clears the lowest.
pub(super) fn has_one(mask: u64) -> bool {
    mask != 0 && !has_several(mask)
}

pub(super) fn has_two(mask: u64) -> bool {
    has_one(mask & mask.wrapping_sub(1))
}

pub(super) fn has_several(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

pub(super) fn count(mask: u64) -> usize {
    mask.count_ones() as usize
}

/// Visits each choice of `how_many` sets whose union has exactly `width` members. Sets of one member are left out.
///
/// Each set comes with a number below 64. The visitor gets the chosen numbers as a mask, and then the union.
pub(super) fn for_each_choice<E>(
    sets: impl Iterator<Item = (usize, u64)>,
    how_many: usize,
    width: usize,
    mut visit: impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<(), E> {
    let mut narrow: SmallVec<[(usize, u64); 16]> = SmallVec::new();
    for (number, set) in sets {
        if has_several(set) && count(set) <= width {
            narrow.push((number, set));
        }
    }
    extend(&narrow, how_many, width, (0, 0), &mut visit)
}

/// Adds `missing` more of `sets` to the `chosen` ones in every way that keeps the union within `width`.
fn extend<E>(
    sets: &[(usize, u64)],
    missing: usize,
    width: usize,
    (chosen, union): (u64, u64),
    visit: &mut impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<(), E> {
    for index in 0..(sets.len() + 1).saturating_sub(missing) {
        let (number, set) = sets[index];
        let (chosen, union) = (chosen | 1 << number, union | set);
        if missing == 1 && count(union) == width {
            visit(chosen, union)?;
        } else if missing > 1 && count(union) <= width {
            extend(&sets[index + 1..], missing - 1, width, (chosen, union), visit)?;
        }
    }
    Ok(())
}
