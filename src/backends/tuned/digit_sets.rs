//! The sets of digits that a cage may hold.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::masks::{CellSet, LARGEST_SIZE, Mask, set_of};
use crate::model::{Digits, Table};
use crate::support::bits::bits;

/// A cage with more sets than this costs more than it strikes. One with a sum has at most 12.
const MOST_SETS: usize = 40;

pub(super) type DigitSets = SmallVec<[Mask; 12]>;

/// The sets of `count` distinct digits up to `size` that add up to `total`.
pub(super) fn with_sum(count: usize, total: u32, size: usize) -> DigitSets {
    static BY_COUNT_AND_TOTAL: LazyLock<FxHashMap<(usize, u32), DigitSets>> = LazyLock::new(|| {
        let mut sets = FxHashMap::<_, DigitSets>::default();
        for set in 0..1 << LARGEST_SIZE {
            let digits = Digits(set);
            sets.entry((digits.len(), digits.iter().map(u32::from).sum())).or_default().push(set as Mask);
        }
        sets
    });
    BY_COUNT_AND_TOTAL.get(&(count, total)).into_iter().flatten().copied().filter(|set| set >> size == 0).collect()
}

/// The sets of digits for a cage with no sum, if the tables among its cells leave few, as a renban line's do.
///
/// A set is dropped if it has two digits that no two cells of the cage may hold together.
pub(super) fn within_tables(cells: CellSet, tables: &[&Table], size: usize) -> Option<DigitSets> {
    let mut between = FxHashMap::<CellSet, Vec<&Table>>::default();
    for &table in tables.iter().filter(|table| set_of(&table.cells) & !cells == 0) {
        between.entry(set_of(&table.cells)).or_default().push(table);
    }
    let count = cells.count_ones();
    if between.len() < (count * (count - 1) / 2) as usize {
        return None;
    }
    // The digits that one of two cells may hold while the other holds `digit`.
    let beside = |tables: &[&Table], digit: usize| {
        let on_side = |cell| tables.iter().fold(Mask::MAX, |all, table| all & partners_of(table, cell, digit));
        on_side(tables[0].cells[0]) | on_side(tables[0].cells[1])
    };
    let companions: Vec<Mask> =
        (0..size).map(|digit| between.values().fold(1 << digit, |all, tables| all | beside(tables, digit))).collect();
    let fits = |&set: &Mask| set.count_ones() == count && bits(set.into()).all(|digit| set & !companions[digit] == 0);
    Some((0..1 << size).filter(fits).collect()).filter(|sets: &DigitSets| sets.len() <= MOST_SETS)
}

/// Whether the table allows every pair of different digits from the same set, in either order.
pub(super) fn all_satisfy(sets: &DigitSets, table: &Table) -> bool {
    let allowed_beside = |digit: usize| partners_of(table, table.cells[0], digit) | 1 << digit;
    sets.iter().all(|&set| bits(set.into()).all(|digit| set & !allowed_beside(digit) == 0))
}

/// The groups of three cells or more in which a table keeps every two different, as on a nabner line. They are cages.
pub(super) fn cliques(tables: &[&Table], cells: usize, size: usize) -> Vec<CellSet> {
    let mut differing: Vec<CellSet> = vec![0; cells];
    for table in tables {
        let [a, b] = table.cells;
        if (0..size).all(|digit| partners_of(table, a, digit) & 1 << digit == 0) {
            differing[a] |= 1 << b;
            differing[b] |= 1 << a;
        }
    }
    let mut cliques: Vec<CellSet> = Vec::new();
    for first in 0..cells {
        let mut clique: CellSet = 1 << first;
        let mut joinable = differing[first];
        while joinable != 0 {
            let next = joinable.trailing_zeros() as usize;
            clique |= 1 << next;
            joinable &= differing[next];
        }
        if clique.count_ones() >= 3 && !cliques.contains(&clique) {
            cliques.push(clique);
        }
    }
    cliques
}

/// What the other cell of a table may hold while `cell` holds `digit`, which is counted from 0.
pub(super) fn partners_of(table: &Table, cell: usize, digit: usize) -> Mask {
    table.partners(usize::from(table.cells[1] == cell), digit as u8 + 1).0 as Mask
}
