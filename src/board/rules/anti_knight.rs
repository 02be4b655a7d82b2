//! Anti-knight: cells a knight's move apart differ.

use crate::board::{Definition, Key, Symmetries};

/// Half of the moves, as (down, right), so that each pair of cells comes up once.
const MOVES: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

pub(crate) static RULE: Definition = Definition {
    name: "anti-knight",
    noun: "anti-knight rule",
    statement: "Cells a knight's move apart differ.",
    key: Key::Field("antiknight"),
    check: |_, grid| grid.require_of_pairs(grid.setting.shape.pairs_apart(MOVES), |a, b| a != b),
    lower: |_, setting, out| out.differ(setting.shape.pairs_apart(MOVES)),
    symmetries: |_, _| Symmetries::ALL,
    ..Definition::DEFAULTS
};
