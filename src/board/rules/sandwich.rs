//! Sandwich sums: a number outside the grid is the sum of the digits between the lowest and the highest digit of its
//! row or column. Those two are the crusts.

use crate::board::{Breach, Clue, Definition, FinishedGrid, Form, Key, Number, Setting, require_sum};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "sandwich",
    noun: "sandwich sum",
    statement: "A plain number outside the grid is the sum between the lowest and the highest digit of its line.",
    key: Key::Field("sandwichsum"),
    form: Form::Edge,
    number: Number::Required("sum"),
    check,
    lower,
    draw: |clue, sketch| sketch.outside_text(&clue.cells, clue.value().to_string()),
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    let digits = grid.digits(&clue.cells);
    let mut parts = digits.split(|&digit| digit == 1 || digit as usize == digits.len());
    require_sum(parts.nth(1).ok_or(Breach::Whole)?, clue.value())
}

/// Where the automaton is, relative to the two crusts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SandwichState {
    Before,
    Inside { first_crust: u32, remaining: u32 },
    After,
}

fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    use SandwichState::{After, Before, Inside};
    let next = |state: &SandwichState, digit: u32| {
        let is_crust = digit == 1 || digit as usize == setting.size();
        match (*state, is_crust) {
            (Before, true) => Some(Inside { first_crust: digit, remaining: clue.value() }),
            (Inside { first_crust, remaining }, true) => (remaining == 0 && digit != first_crust).then_some(After),
            (Inside { first_crust, remaining }, false) => {
                Some(Inside { first_crust, remaining: remaining.checked_sub(digit)? })
            }
            (After, true) => None,
            (Before | After, false) => Some(*state),
        }
    };
    out.regular(&clue.cells, Before, next, |state| *state == After);
}
