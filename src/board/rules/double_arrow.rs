//! Double arrows: the inner digits of a line add up to the sum of its two ends.

use crate::board::{Definition, Form, Key, require_sum};

pub(crate) static RULE: Definition = Definition {
    name: "double-arrow",
    noun: "double arrow",
    statement: "Digits on a red line between two rings add up to the sum of the digits in the rings.",
    key: Key::Field("doublearrow"),
    form: Form::Line,
    validate: |clue, _| if clue.cells.len() < 2 { Err("has 1 cell, and needs two ends".into()) } else { Ok(()) },
    check: |clue, grid| {
        let digits = grid.digits(&clue.cells);
        let last = digits.len() - 1;
        require_sum(&digits[1..last], digits[0] + digits[last])
    },
    lower: |clue, _, out| {
        if let [first, ref inner @ .., last] = clue.cells[..] {
            out.equal_sums(inner, &[first, last]);
        }
    },
    draw: |clue, sketch| sketch.line_between_rings(&clue.cells, "#d98c8c"),
    ..Definition::DEFAULTS
};
