//! Thermometers: digits rise from the bulb. On a slow thermometer they may also stay level.

use crate::board::figures::{Colour, LIGHT_GREY, Sketch};
use crate::board::{Clue, Definition, Form, Key, require};

pub(crate) static RULE: Definition = Definition {
    name: "thermometer",
    noun: "thermometer",
    statement: "Digits rise along a thermometer from its bulb.",
    key: Key::Field("thermometer"),
    form: Form::Line,
    check: |clue, grid| require(grid.digits(&clue.cells).is_sorted_by(|a, b| a < b)),
    lower: |clue, _, out| out.tables(clue.steps(), |lower, higher| lower < higher),
    draw: |clue, sketch| draw(clue, sketch, LIGHT_GREY),
    ..Definition::DEFAULTS
};

pub(crate) static SLOW: Definition = Definition {
    name: "slow-thermometer",
    noun: "slow thermometer",
    statement: "Digits rise or stay level along a blue thermometer from its bulb.",
    key: Key::Field("slowthermometer"),
    form: Form::Line,
    check: |clue, grid| require(grid.digits(&clue.cells).is_sorted()),
    lower: |clue, _, out| out.tables(clue.steps(), |lower, higher| lower <= higher),
    draw: |clue, sketch| draw(clue, sketch, "#b4cdf5"),
    ..Definition::DEFAULTS
};

fn draw(clue: &Clue, sketch: &mut Sketch, colour: Colour) {
    sketch.line(&clue.cells, 0.28, colour);
    sketch.disc(clue.cells[0], 0.38, colour);
}
