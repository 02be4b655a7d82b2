//! Where to guess.

use super::vector::{MOST_LANES, PADDED, Vector};

#[inline(always)]
pub(super) fn cells<V: Vector>(cells: &[V; PADDED]) -> [u16; MOST_LANES] {
    let zero = V::splat(0);
    let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
    let mut weights = [zero; 81];
    for r in 0..9 {
        for c in 0..9 {
            let rest = cells[r * 9 + c].without_lowest();
            let (single, few) = (rest.is_zero(), rest.without_lowest().is_zero());
            let w = V::splat(128).minus(few & V::splat(128u16.wrapping_neg())).without(single);
            weights[r * 9 + c] = w;
            rows[r] = rows[r].plus(w);
            columns[c] = columns[c].plus(w);
            boxes[r / 3 * 3 + c / 3] = boxes[r / 3 * 3 + c / 3].plus(w);
        }
    }
    let mut best = zero;
    for r in 0..9 {
        for c in 0..9 {
            let w = weights[r * 9 + c];
            let s = rows[r].plus(columns[c]).plus(boxes[r / 3 * 3 + c / 3]).plus(w.times(V::splat(64)));
            best = best.max((s | V::splat((r * 9 + c) as u16)).without(w.is_zero()));
        }
    }
    (best & V::splat(127)).lanes()
}
