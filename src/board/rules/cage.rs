//! Killer cages: the digits in a cage differ, and add up to its sum if it has one.

use crate::board::figures::Figure;
use crate::board::{Clue, Definition, Form, Key, Number, Symmetries, require_sum};

pub(crate) static RULE: Definition = Definition {
    name: "cage",
    noun: "cage",
    statement: "Digits in a cage differ, and add up to the number in its corner.",
    key: Key::Field("killercage"),
    form: Form::Group,
    number: Number::Optional("sum"),
    validate: |clue, shape| match clue.cells.len() {
        count if count <= shape.size() => Ok(()),
        count => Err(format!("has {count} cells, and needs from 1 to {}", shape.size())),
    },
    check: |clue, grid| {
        grid.require_distinct(&clue.cells)?;
        sum(clue).map_or(Ok(()), |sum| require_sum(&grid.digits(&clue.cells), sum))
    },
    lower: |clue, _, out| out.cage(&clue.cells, sum(clue)),
    symmetries: |clue, _| if sum(clue).is_some() { Symmetries::FIXED_DIGITS } else { Symmetries::ALL },
    draw: |clue, sketch| sketch.add(Figure::Cage { cells: clue.cells.clone(), sum: sum(clue) }),
    ..Definition::DEFAULTS
};

fn sum(clue: &Clue) -> Option<u32> {
    clue.values.first().copied()
}
