//! Parity lines: odd and even digits alternate along a line.

use crate::board::{Definition, Form, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "parity-line",
    noun: "parity line",
    statement: "Odd and even digits alternate along a brown line.",
    form: Form::Line,
    check: |clue, grid| grid.require_of_pairs(clue.steps(), |a, b| (a + b) % 2 == 1),
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| a % 2 != b % 2),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#cfae8e"),
    ..Definition::DEFAULTS
};
