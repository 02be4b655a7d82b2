//! Zipper lines: cells equally far from the middle of a line have one common sum, which a middle cell equals.

use crate::board::{Breach, Cell, Clue, Definition, FinishedGrid, Form, Key, Setting, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "zipper-line",
    noun: "zipper line",
    statement: "On a lavender line, cells equally far from the middle have one sum, which a middle cell equals.",
    key: Key::Field("zipperline"),
    form: Form::Line,
    check,
    lower,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#c9bdf5"),
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let digits = grid.digits(&clue.cells);
    let last = digits.len() - 1;
    let sum_at =
        |index: usize| if index == last - index { digits[index] } else { digits[index] + digits[last - index] };
    require((0..=last).all(|index| sum_at(index) == sum_at(0)))
}

fn lower(clue: &Clue, _: &Setting, out: &mut Lowering) {
    let mut groups: Vec<Vec<Cell>> = clue.opposites().map(|(a, b)| vec![a, b]).collect();
    if clue.cells.len() % 2 == 1 {
        groups.push(vec![clue.cells[clue.cells.len() / 2]]);
    }
    out.one_common_sum(&groups);
}
