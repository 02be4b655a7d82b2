//! Inequalities, the signs of Futoshiki and of Greater Than Sudoku: the first of two cells holds the smaller digit.

use crate::board::figures::{BLACK, Sketch, towards};
use crate::board::{Clue, Definition, Form};

pub(crate) static RULE: Definition = Definition {
    name: "inequality",
    noun: "inequality sign",
    statement: "A sign between two cells points at the smaller digit.",
    form: Form::Pair,
    check: |clue, grid| grid.require_of_pairs(clue.steps(), |smaller, larger| larger > smaller),
    lower: |clue, _, out| out.tables(clue.steps(), |smaller, larger| smaller < larger),
    draw,
    ..Definition::DEFAULTS
};

fn draw(clue: &Clue, sketch: &mut Sketch) {
    let middle = sketch.centre(&clue.cells);
    let tip = towards(middle, sketch.centre(&clue.cells[..1]), 0.09);
    if !sketch.setting.shape.neighbours(clue.cells[0]).any(|cell| cell == clue.cells[1]) {
        sketch.line(&clue.cells, 0.02, BLACK);
    }
    sketch.arrowhead(middle, tip, 0.22, BLACK);
}
