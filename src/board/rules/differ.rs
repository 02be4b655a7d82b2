//! The rule `differ`: two cells, anywhere on the board, hold different digits.

use crate::board::figures::GREY;
use crate::board::{Definition, Form, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "differ",
    noun: "pair",
    statement: "Cells joined by ≠ differ.",
    form: Form::Pair,
    check: |clue, grid| grid.require_distinct(&clue.cells),
    lower: |clue, _, out| out.differ(clue.steps()),
    symmetries: |_, _| Symmetries::ALL,
    draw: |clue, sketch| {
        sketch.line(&clue.cells, 0.03, GREY);
        sketch.letter(&clue.cells, "≠");
    },
    ..Definition::DEFAULTS
};
