//! Palindromes: a line reads the same both ways.

use crate::board::figures::LIGHT_GREY;
use crate::board::{Definition, Form, Key, Symmetries, require};

pub(crate) static RULE: Definition = Definition {
    name: "palindrome",
    noun: "palindrome",
    statement: "A grey line with no bulb reads the same both ways.",
    key: Key::Field("palindrome"),
    form: Form::Line,
    check: |clue, grid| {
        let digits = grid.digits(&clue.cells);
        require(digits.iter().eq(digits.iter().rev()))
    },
    lower: |clue, _, out| out.tables(clue.opposites(), |a, b| a == b),
    symmetries: |_, _| Symmetries::ALL,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, LIGHT_GREY),
    ..Definition::DEFAULTS
};
