//! Whispers: neighbours on a line differ by at least its number. German whispers, the usual kind, need 5 on a 9x9
//! board.

use crate::board::{Definition, Form, Key, Number, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "whispers",
    noun: "whispers line",
    statement: "Neighbours on a green line differ by at least {value}.",
    key: Key::Field("whispers"),
    form: Form::Line,
    number: Number::Usual("gap", |size| size.div_ceil(2) as u32),
    check: |clue, grid| grid.require_of_pairs(clue.steps(), |a, b| a.max(b) - a.min(b) >= clue.value()),
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| a.abs_diff(b) >= clue.value()),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#8fe08f"),
    ..Definition::DEFAULTS
};
