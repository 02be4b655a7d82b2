//! Odd and even: a grey circle holds an odd digit, and a grey square an even one.

use crate::board::figures::{Figure, LIGHT_GREY};
use crate::board::{Definition, Form, Key, require};

pub(crate) static ODD: Definition = Definition {
    name: "odd",
    noun: "odd circle",
    statement: "A grey circle holds an odd digit.",
    key: Key::Field("odd"),
    form: Form::Cell,
    check: |clue, grid| require(!grid.digit(clue.cells[0]).is_multiple_of(2)),
    lower: |clue, _, out| out.domain(clue.cells[0], |digit| digit % 2 == 1),
    draw: |clue, sketch| sketch.disc(clue.cells[0], 0.38, LIGHT_GREY),
    ..Definition::DEFAULTS
};

pub(crate) static EVEN: Definition = Definition {
    name: "even",
    noun: "even square",
    statement: "A grey square holds an even digit.",
    key: Key::Field("even"),
    form: Form::Cell,
    check: |clue, grid| require(grid.digit(clue.cells[0]).is_multiple_of(2)),
    lower: |clue, _, out| out.domain(clue.cells[0], |digit| digit % 2 == 0),
    draw: |clue, sketch| {
        sketch.add(Figure::Square { centre: sketch.centre(&clue.cells), side: 0.74, fill: LIGHT_GREY })
    },
    ..Definition::DEFAULTS
};
