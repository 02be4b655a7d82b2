//! Extra regions: further groups of cells that hold every digit.

use crate::board::{Definition, Form, Key, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "region",
    noun: "extra region",
    statement: "Each shaded region holds every digit.",
    key: Key::Field("extraregion"),
    form: Form::Group,
    validate: |clue, shape| match clue.cells.len() {
        count if count == shape.size() => Ok(()),
        count => Err(format!("has {count} cells, and needs {}", shape.size())),
    },
    check: |clue, grid| grid.require_distinct(&clue.cells),
    lower: |clue, _, out| out.numbered_house("extra region", clue.cells.clone()),
    symmetries: |_, _| Symmetries::ALL,
    draw: |clue, sketch| sketch.shade_in_next_colour(&clue.cells),
    ..Definition::DEFAULTS
};
