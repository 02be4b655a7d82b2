//! Arrows: the digits along the shaft add up to the number in the circle. They may repeat.
//!
//! A circle of several cells is a pill. Its digits, written one after another in reading order, spell the number.

use crate::board::figures::{Coordinates, Figure, GREY, Sketch, WHITE, distance, towards};
use crate::board::{Breach, Cell, Clue, Definition, FinishedGrid, Form, Key, Setting, Shape, Symmetries, require_sum};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "arrow",
    noun: "arrow",
    statement: "Digits along an arrow add up to the number in its circle.",
    key: Key::Field("arrow"),
    form: Form::Arrow,
    validate,
    check,
    lower,
    // A mirrored pill would spell another number.
    symmetries: |clue, _| if clue.second_cells.len() == 1 { Symmetries::FIXED_DIGITS } else { Symmetries::NONE },
    draw,
    ..Definition::DEFAULTS
};

/// The circle's cells in reading order.
fn circle(clue: &Clue) -> Vec<Cell> {
    let mut cells = clue.second_cells.clone();
    cells.sort_unstable();
    cells
}

fn validate(clue: &Clue, shape: Shape) -> Result<(), String> {
    let pill = clue.second_cells.len();
    let most = clue.cells.len() * shape.size();
    if pill > most.to_string().len() {
        return Err(format!("has a pill of {pill} cells, too long for a sum that is at most {most}"));
    }
    Ok(())
}

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let spelled: String = grid.digits(&circle(clue)).iter().map(u32::to_string).collect();
    require_sum(&grid.digits(&clue.cells), spelled.parse().unwrap_or(u32::MAX))
}

fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    let circle = circle(clue);
    if circle.len() == 1 || setting.size() <= 9 {
        let places = circle.iter().rev().zip(0..).map(|(&cell, power)| (cell, -10_i64.pow(power)));
        return out.linear(clue.cells.iter().map(|&cell| (cell, 1)).chain(places), 0);
    }
    // On a board larger than 9x9, a digit may have two decimal places, so the pill's cells have no fixed weights.
    // Instead an automaton reads the pill's number, and then subtracts each digit of the shaft from it.
    let most = (clue.cells.len() * setting.size()) as u32;
    let next = |&(read, number): &(usize, u32), digit: u32| {
        let shift = if digit < 10 { 10 } else { 100 };
        let number = if read < circle.len() { number * shift + digit } else { number.checked_sub(digit)? };
        (number <= most).then_some((read + 1, number))
    };
    out.regular(&[&circle[..], &clue.cells].concat(), (0, 0), next, |&(_, number)| number == 0);
}

fn draw(clue: &Clue, sketch: &mut Sketch) {
    const RADIUS: f32 = 0.4;
    let mut points: Vec<Coordinates> = clue.cells.iter().map(|&cell| sketch.centre(&[cell])).collect();
    let starts = clue.second_cells.iter().map(|&cell| sketch.centre(&[cell]));
    let Some(start) = starts.min_by(|&a, &b| distance(a, points[0]).total_cmp(&distance(b, points[0]))) else { return };
    points.insert(0, towards(start, points[0], RADIUS));
    let (before, end) = (points[points.len() - 2], points[points.len() - 1]);
    let tip = towards(end, before, -0.2);
    points.push(tip);
    sketch.add(Figure::Line { points, width: 0.05, colour: GREY });
    sketch.arrowhead(before, tip, 0.24, GREY);
    // A white line inside a broader grey one leaves the outline of a circle or a pill.
    sketch.line(&circle(clue), 2.0 * RADIUS + 0.05, GREY);
    sketch.line(&circle(clue), 2.0 * RADIUS - 0.05, WHITE);
}
