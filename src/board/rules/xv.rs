//! XV: digits joined by an X add up to 10, and by a V to 5. The negative rule says that no other neighbours do.

use crate::board::{Definition, Form, Key, Number, require_sum};

pub(crate) static RULE: Definition = Definition {
    name: "xv",
    noun: "XV pair",
    statement: "Digits joined by an X add up to 10, and by a V to 5.",
    key: Key::Field("xv"),
    form: Form::Pair,
    number: Number::Roman("sum"),
    validate: |clue, _| match clue.value() {
        5 | 10 => Ok(()),
        other => Err(format!("has the sum {other}, and needs 10 for an X or 5 for a V")),
    },
    check: |clue, grid| require_sum(&grid.digits(&clue.cells), clue.value()),
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| a + b == clue.value()),
    draw: |clue, sketch| sketch.letter(&clue.cells, if clue.value() == 10 { "X" } else { "V" }),
    ..Definition::DEFAULTS
};

pub(crate) static NEGATIVE: Definition = Definition {
    name: "negative-xv",
    noun: "negative XV rule",
    statement: "Neighbours with no letter between them add up to neither 5 nor 10.",
    key: Key::Negative("xv"),
    check: |_, grid| {
        grid.require_of_pairs(grid.setting.unmarked_neighbours(&[&RULE]), |a, b| a + b != 5 && a + b != 10)
    },
    lower: |_, setting, out| out.tables(setting.unmarked_neighbours(&[&RULE]), |a, b| ![5, 10].contains(&(a + b))),
    ..Definition::DEFAULTS
};
