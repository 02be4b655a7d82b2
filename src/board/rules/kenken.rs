//! The cages of KenKen: their digits make a target by adding, multiplying, subtracting or dividing. Unlike those of a
//! killer cage, the digits may repeat where no house forbids it.

use crate::board::figures::{Figure, Sketch};
use crate::board::{Clue, Definition, Form, Number, Setting, Shape, require, require_sum};
use crate::model::Lowering;

pub(crate) static SUM: Definition = Definition {
    name: "kenken-sum",
    noun: "sum cage",
    check: |clue, grid| require_sum(&grid.digits(&clue.cells), clue.value()),
    lower: |clue, _, out| out.linear(clue.cells.iter().map(|&cell| (cell, 1)), clue.value().into()),
    draw: |clue, sketch| draw(clue, sketch, "+"),
    ..ANY
};

pub(crate) static PRODUCT: Definition = Definition {
    name: "kenken-product",
    noun: "product cage",
    check: |clue, grid| {
        require(grid.digits(&clue.cells).into_iter().try_fold(1, u32::checked_mul) == Some(clue.value()))
    },
    lower: lower_product,
    draw: |clue, sketch| draw(clue, sketch, "×"),
    ..ANY
};

pub(crate) static DIFFERENCE: Definition = Definition {
    name: "kenken-difference",
    noun: "difference cage",
    validate: require_two_cells,
    check: |clue, grid| grid.require_of_pairs(clue.steps(), |a, b| a.max(b) - a.min(b) == clue.value()),
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| a.abs_diff(b) == clue.value()),
    draw: |clue, sketch| draw(clue, sketch, "−"),
    ..ANY
};

pub(crate) static QUOTIENT: Definition = Definition {
    name: "kenken-quotient",
    noun: "quotient cage",
    validate: require_two_cells,
    check: |clue, grid| {
        grid.require_of_pairs(clue.steps(), |a, b| a.min(b).checked_mul(clue.value()) == Some(a.max(b)))
    },
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| super::kropki::are_in_ratio(a, b, clue.value())),
    draw: |clue, sketch| draw(clue, sketch, "÷"),
    ..ANY
};

/// The parts that the four kinds of cage share.
const ANY: Definition = Definition {
    statement: "The digits in an outlined cage make the number in its corner by the operation beside it.",
    form: Form::Group,
    number: Number::Required("target"),
    ..Definition::DEFAULTS
};

fn require_two_cells(clue: &Clue, _: Shape) -> Result<(), String> {
    if clue.cells.len() == 2 { Ok(()) } else { Err("needs two cells".into()) }
}

/// The automaton's state is what the remaining digits must multiply to.
fn lower_product(clue: &Clue, _: &Setting, out: &mut Lowering) {
    let divide = |&left: &u32, digit: u32| left.is_multiple_of(digit).then(|| left / digit);
    match clue.cells[..] {
        [first, second] => out.tables([(first, second)], |a, b| a * b == clue.value()),
        _ => out.regular(&clue.cells, clue.value(), divide, |&left| left == 1),
    }
}

fn draw(clue: &Clue, sketch: &mut Sketch, operation: &str) {
    let operation = if clue.cells.len() == 1 { "" } else { operation };
    sketch.add(Figure::Block { cells: clue.cells.clone(), label: format!("{}{operation}", clue.value()) });
}
