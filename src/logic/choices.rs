//! The search for a few sets with a small union.
//!
//! That one search finds naked subsets (cells with few digits between them), hidden subsets (digits with few places),
//! fish (rows with few columns) and the almost locked sets of the larger wings.

use smallvec::SmallVec;

use crate::support::bits::{count, has_several};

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
