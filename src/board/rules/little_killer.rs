//! Little killers: a number outside the grid is the sum of the diagonal that it points along. Digits may repeat.

use crate::board::figures::{Figure, GREY, Sketch, towards};
use crate::board::{Clue, Definition, Form, Key, Number, require_sum};

pub(crate) static RULE: Definition = Definition {
    name: "little-killer",
    noun: "little killer",
    statement: "A number with an arrow outside the grid is the sum of that diagonal.",
    key: Key::Field("littlekillersum"),
    form: Form::Diagonal,
    number: Number::Required("sum"),
    check: |clue, grid| require_sum(&grid.digits(&clue.cells), clue.value()),
    lower: |clue, _, out| out.linear(clue.cells.iter().map(|&cell| (cell, 1)), clue.value().into()),
    draw,
    ..Definition::DEFAULTS
};

fn draw(clue: &Clue, sketch: &mut Sketch) {
    // Two clues may start from the same position, so each is drawn shifted towards its own diagonal.
    let place = sketch.outside(&clue.cells);
    let first = sketch.centre(&clue.cells[..1]);
    let [centre, tail, tip] = [0.17, 0.42, 0.66].map(|distance| towards(place, first, distance));
    sketch.add(Figure::Text { centre, height: 0.3, text: clue.value().to_string() });
    sketch.add(Figure::Line { points: vec![tail, tip], width: 0.04, colour: GREY });
    sketch.arrowhead(tail, tip, 0.12, GREY);
}
