//! Anti-king: cells a king's move apart differ.

use crate::board::{Definition, Key, Symmetries};

/// Half of the moves, as (down, right), so that each pair of cells comes up once.
const MOVES: &[(isize, isize)] = &[(0, 1), (1, -1), (1, 0), (1, 1)];

pub(crate) static RULE: Definition = Definition {
    name: "anti-king",
    noun: "anti-king rule",
    statement: "Cells a king's move apart differ.",
    key: Key::Field("antiking"),
    check: |_, grid| grid.require_of_pairs(grid.setting.shape.pairs_apart(MOVES), |a, b| a != b),
    lower: |_, setting, out| out.differ(setting.shape.pairs_apart(MOVES)),
    symmetries: |_, _| Symmetries::ALL,
    ..Definition::DEFAULTS
};
