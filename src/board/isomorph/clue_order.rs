//! One way to list a board's clues, so that two lists with the same meaning are equal.
//!
//! A file may give a cage's cells in any order, draw most lines from either end, and number a jigsaw's regions as it
//! likes. A rule that is not named here keeps its cells as they are, which never makes different puzzles look alike.

use crate::board::data::Data;
use crate::board::{Cell, Clue, Form};

/// The rules whose cells, and whose numbers, are a set.
const UNORDERED: [&str; 13] = [
    "cage",
    "column-indexer",
    "differ",
    "difference",
    "kenken-difference",
    "kenken-product",
    "kenken-quotient",
    "kenken-sum",
    "quadruple",
    "ratio",
    "region",
    "row-indexer",
    "xv",
];

/// The rules that read the same from either end.
const REVERSIBLE: [&str; 13] = [
    "between-line",
    "double-arrow",
    "entropic-line",
    "little-killer",
    "modular-line",
    "nabner",
    "palindrome",
    "parity-line",
    "region-sum-line",
    "renban",
    "sandwich",
    "whispers",
    "zipper-line",
];

pub(super) fn in_canonical_order(clues: impl Iterator<Item = Clue>) -> Vec<Clue> {
    let mut clues: Vec<Clue> = clues.map(least_spelling).collect();
    clues.sort_by(|a, b| sort_key(a).cmp(&sort_key(b)));
    clues.dedup();
    clues
}

pub(super) fn sort_key(clue: &Clue) -> (&str, &[Cell], &[Cell], &[u32], Option<&Data>) {
    (clue.name(), &clue.cells, &clue.second_cells, &clue.values, clue.data.as_deref())
}

/// The same clue, with its cells in the least order that keeps its meaning.
fn least_spelling(mut clue: Clue) -> Clue {
    match clue.definition.form {
        Form::Regions => clue.values = numbered_in_reading_order(&clue.values),
        Form::Arrow => clue.second_cells.sort_unstable(),
        Form::Clone => {
            let one_way = sorted_pairs(&clue.cells, &clue.second_cells);
            let pairs = one_way.min(sorted_pairs(&clue.second_cells, &clue.cells));
            (clue.cells, clue.second_cells) = pairs.into_iter().unzip();
        }
        _ if UNORDERED.contains(&clue.name()) => {
            clue.cells.sort_unstable();
            clue.values.sort_unstable();
        }
        _ if REVERSIBLE.contains(&clue.name()) && clue.cells.iter().rev().lt(&clue.cells) => clue.cells.reverse(),
        _ => {}
    }
    clue
}

fn sorted_pairs(firsts: &[Cell], seconds: &[Cell]) -> Vec<(Cell, Cell)> {
    let mut pairs: Vec<_> = firsts.iter().copied().zip(seconds.iter().copied()).collect();
    pairs.sort_unstable();
    pairs
}

fn numbered_in_reading_order(regions: &[u32]) -> Vec<u32> {
    let mut seen = Vec::new();
    let mut number_of = |region: u32| {
        seen.iter().position(|&other| other == region).unwrap_or_else(|| {
            seen.push(region);
            seen.len() - 1
        })
    };
    regions.iter().map(|&region| number_of(region) as u32).collect()
}
