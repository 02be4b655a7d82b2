//! Small sets as the bits of a machine word. `set & (set - 1)` clears the lowest bit.

/// The positions of the bits that are set, in rising order.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        // The remainder changes nothing, and shows the compiler that an array of 64 needs no bounds check.
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize % 64)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Like [`bits`], for two words.
#[inline(always)]
pub(crate) fn wide_bits(set: u128) -> impl Iterator<Item = usize> + Clone {
    bits(set as u64).chain(bits((set >> 64) as u64).map(|bit| 64 + bit))
}

#[inline(always)]
pub(crate) fn has_one(set: u64) -> bool {
    set != 0 && !has_several(set)
}

#[inline(always)]
pub(crate) fn has_two(set: u64) -> bool {
    has_one(set & set.wrapping_sub(1))
}

#[inline(always)]
pub(crate) fn has_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[inline(always)]
pub(crate) fn count(set: u64) -> usize {
    set.count_ones() as usize
}
