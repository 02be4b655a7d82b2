//! Quadruples: the cells round a circle hold each digit that it lists, at least as often as it is listed.

use crate::board::figures::{BLACK, Figure, Sketch, WHITE};
use crate::board::{Breach, Clue, Definition, FinishedGrid, Form, Key, Number, Setting, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "quadruple",
    noun: "quadruple",
    statement: "The digits in a circle on a corner appear in the cells round it.",
    key: Key::Field("quadruple"),
    form: Form::Group,
    number: Number::List("digits"),
    validate: |clue, _| match (clue.values.len(), clue.cells.len()) {
        (digits, cells) if digits > cells => Err(format!("lists {digits} digits, and has only {cells} cells")),
        _ => Ok(()),
    },
    check,
    lower,
    draw,
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let digits = grid.digits(&clue.cells);
    let count = |list: &[u32], digit: u32| list.iter().filter(|&&other| other == digit).count();
    require(clue.values.iter().all(|&digit| count(&digits, digit) >= count(&clue.values, digit)))
}

/// The automaton's state is the list of digits that it has yet to meet.
fn lower(clue: &Clue, _: &Setting, out: &mut Lowering) {
    let cross_off = |missing: &Vec<u32>, digit| {
        let mut missing = missing.clone();
        if let Some(index) = missing.iter().position(|&wanted| wanted == digit) {
            missing.remove(index);
        }
        Some(missing)
    };
    out.regular(&clue.cells, clue.values.clone(), cross_off, Vec::is_empty);
}

fn draw(clue: &Clue, sketch: &mut Sketch) {
    let digits: Vec<String> = clue.values.iter().map(u32::to_string).collect();
    let text = digits.chunks(2).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n");
    sketch.add(Figure::Badge { centre: sketch.centre(&clue.cells), radius: 0.29, fill: WHITE, outline: BLACK, text });
}
