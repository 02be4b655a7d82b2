//! Skyscrapers: a number outside the grid counts the digits of its row or column that are above all before them, as
//! taller buildings hide shorter ones.

use std::cmp::Ordering;

use crate::board::figures::{Figure, LIGHT_GREY};
use crate::board::{Breach, Clue, Definition, FinishedGrid, Form, Key, Number, Setting, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "skyscraper",
    noun: "skyscraper clue",
    statement: "A number in a square outside the grid counts the digits from there that are above all before them.",
    key: Key::Field("skyscraper"),
    form: Form::Edge,
    number: Number::Required("visible"),
    check,
    lower,
    draw: |clue, sketch| {
        let centre = sketch.outside(&clue.cells);
        let text = clue.value().to_string();
        sketch.add(Figure::Square { centre, side: 0.66, fill: LIGHT_GREY });
        sketch.add(Figure::Badge { centre, radius: 0.32, fill: LIGHT_GREY, outline: LIGHT_GREY, text });
    },
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let digits = grid.digits(&clue.cells);
    let is_visible = |&index: &usize| digits[..index].iter().all(|&earlier| earlier < digits[index]);
    require((0..digits.len()).filter(is_visible).count() == clue.value() as usize)
}

/// The automaton keeps the tallest digit so far, and how many are still to be seen.
fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    let next = |&(tallest, unseen): &(u32, u32), digit: u32| match digit.cmp(&tallest) {
        Ordering::Less => Some((tallest, unseen)),
        Ordering::Equal => None,
        Ordering::Greater => Some((digit, unseen.checked_sub(1)?)),
    };
    out.regular(&clue.cells, (0, clue.value()), next, |&state| state == (setting.size() as u32, 0));
}
