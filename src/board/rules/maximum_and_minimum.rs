//! Maximum and minimum cells, also called fortresses: the digit is above, or below, each neighbour that lacks the
//! same mark.

use crate::board::figures::{BLACK, LIGHT_GREY, Sketch, towards};
use crate::board::{Cell, Clue, Definition, Form, Key, Setting};

pub(crate) static MAXIMUM: Definition = Definition {
    name: "maximum",
    noun: "maximum cell",
    statement: "A cell with arrows pointing out is above the neighbours that they point to.",
    key: Key::Field("maximum"),
    form: Form::Cell,
    check: |clue, grid| grid.require_of_pairs(compared_pairs(clue, &grid.setting), |own, other| own > other),
    lower: |clue, setting, out| out.tables(compared_pairs(clue, setting), |own, other| own > other),
    draw: |clue, sketch| draw(clue, sketch, 0.46),
    ..Definition::DEFAULTS
};

pub(crate) static MINIMUM: Definition = Definition {
    name: "minimum",
    noun: "minimum cell",
    statement: "A cell with arrows pointing in is below the neighbours that they come from.",
    key: Key::Field("minimum"),
    form: Form::Cell,
    check: |clue, grid| grid.require_of_pairs(compared_pairs(clue, &grid.setting), |own, other| own < other),
    lower: |clue, setting, out| out.tables(compared_pairs(clue, setting), |own, other| own < other),
    draw: |clue, sketch| draw(clue, sketch, 0.33),
    ..Definition::DEFAULTS
};

/// The marked cell paired with each neighbour that lacks the same mark.
fn compared_pairs(clue: &Clue, setting: &Setting) -> Vec<(Cell, Cell)> {
    let cell = clue.cells[0];
    let unmarked = setting.shape.neighbours(cell).filter(|&other| !setting.is_marked(other, clue.definition));
    unmarked.map(|other| (cell, other)).collect()
}

/// A shaded cell with an arrowhead on the side of each unmarked neighbour, whose tip lies `tip` from the centre.
fn draw(clue: &Clue, sketch: &mut Sketch, tip: f32) {
    const TAIL: f32 = 0.4;
    sketch.shade(&clue.cells, LIGHT_GREY);
    for (cell, other) in compared_pairs(clue, &sketch.setting) {
        let (from, to) = (sketch.centre(&[cell]), sketch.centre(&[other]));
        sketch.arrowhead(towards(from, to, TAIL), towards(from, to, tip), 0.15, BLACK);
    }
}
