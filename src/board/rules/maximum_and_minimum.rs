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
    check: |clue, grid| grid.require_of_pairs(with_rivals(clue, &grid.setting), |own, rival| own > rival),
    lower: |clue, setting, out| out.tables(with_rivals(clue, setting), |own, rival| own > rival),
    draw: |clue, sketch| draw(clue, sketch, 0.46),
    ..Definition::DEFAULTS
};

pub(crate) static MINIMUM: Definition = Definition {
    name: "minimum",
    noun: "minimum cell",
    statement: "A cell with arrows pointing in is below the neighbours that they come from.",
    key: Key::Field("minimum"),
    form: Form::Cell,
    check: |clue, grid| grid.require_of_pairs(with_rivals(clue, &grid.setting), |own, rival| own < rival),
    lower: |clue, setting, out| out.tables(with_rivals(clue, setting), |own, rival| own < rival),
    draw: |clue, sketch| draw(clue, sketch, 0.33),
    ..Definition::DEFAULTS
};

/// The marked cell paired with each neighbour that lacks the same mark.
fn with_rivals(clue: &Clue, setting: &Setting) -> Vec<(Cell, Cell)> {
    let cell = clue.cells[0];
    let rivals = setting.shape.neighbours(cell).filter(|&other| !setting.has(&Clue::new(clue.definition, [other])));
    rivals.map(|rival| (cell, rival)).collect()
}

/// A shaded cell with an arrowhead at each rival's side, whose tip lies `tip` from the centre.
fn draw(clue: &Clue, sketch: &mut Sketch, tip: f32) {
    const TAIL: f32 = 0.4;
    sketch.shade(&clue.cells, LIGHT_GREY);
    for (cell, rival) in with_rivals(clue, &sketch.setting) {
        let (from, to) = (sketch.centre(&[cell]), sketch.centre(&[rival]));
        sketch.arrowhead(towards(from, to, TAIL), towards(from, to, tip), 0.15, BLACK);
    }
}
