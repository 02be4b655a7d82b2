//! Renban lines: the digits on a line are distinct and consecutive, in any order.

use crate::board::{Clue, Definition, Form, Key, Setting, Symmetries, all_pairs, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "renban",
    noun: "renban line",
    statement: "A pink line holds distinct consecutive digits, in any order.",
    key: Key::Field("renban"),
    form: Form::Line,
    check: |clue, grid| {
        let mut digits = grid.digits(&clue.distinct_cells());
        digits.sort_unstable();
        require(digits.is_sorted_by(|a, b| a + 1 == *b))
    },
    lower,
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#f0a8ee"),
    ..Definition::DEFAULTS
};

/// The `n` distinct digits of a line are consecutive exactly when every two of them differ by less than `n`.
fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    let cells = clue.distinct_cells();
    if cells.len() > setting.size() {
        return out.impossible(cells[0]);
    }
    out.cage(&cells, None);
    out.tables(all_pairs(&cells), |a, b| a != b && (a.abs_diff(b) as usize) < cells.len());
}
