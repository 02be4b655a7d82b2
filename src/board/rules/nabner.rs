//! Nabner lines, the reverse of renban: no two digits anywhere on a line are equal or consecutive.

use crate::board::{Clue, Definition, Form, Key, Setting, Symmetries, all_pairs, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "nabner",
    noun: "nabner line",
    statement: "No two digits on a yellow line are equal or consecutive.",
    key: Key::Field("nabner"),
    form: Form::Line,
    check: |clue, grid| {
        let mut digits = grid.digits(&clue.distinct_cells());
        digits.sort_unstable();
        require(digits.is_sorted_by(|a, b| a + 1 < *b))
    },
    lower,
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#ecd96f"),
    ..Definition::DEFAULTS
};

fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    let cells = clue.distinct_cells();
    if cells.len() > setting.size().div_ceil(2) {
        return out.impossible(cells[0]);
    }
    out.tables(all_pairs(&cells), |a, b| a.abs_diff(b) > 1);
}
