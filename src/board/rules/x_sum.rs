//! X-sums: a number outside the grid is the sum of the first X digits of its row or column, where X is the first.

use crate::board::figures::{Figure, GREY, WHITE};
use crate::board::{Clue, Definition, Digits, Form, Key, Number, Setting, require_sum};
use crate::model::{CageSum, Lowering};

pub(crate) static RULE: Definition = Definition {
    name: "x-sum",
    noun: "X-sum",
    statement: "A circled number outside the grid is the sum of the first X digits from there, X being the first.",
    key: Key::Field("xsum"),
    form: Form::Edge,
    number: Number::Required("sum"),
    check: |clue, grid| {
        let digits = grid.digits(&clue.cells);
        require_sum(&digits[..digits[0] as usize], clue.value())
    },
    lower,
    draw: |clue, sketch| {
        let centre = sketch.outside(&clue.cells);
        let text = clue.value().to_string();
        sketch.add(Figure::Badge { centre, radius: 0.36, fill: WHITE, outline: GREY, text });
    },
    ..Definition::DEFAULTS
};

/// After the first digit, the automaton's state is how many digits are still to add, and what they must make.
fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    let digits = Digits::up_to(setting.size());
    let next = |state: &Option<CageSum>, digit: u32| {
        let to_do = state.unwrap_or(CageSum { count: digit.into(), total: clue.value().into(), digits });
        let remaining = match to_do.count {
            0 => to_do,
            count => CageSum { count: count - 1, total: to_do.total - i64::from(digit), digits },
        };
        remaining.is_in_reach().then_some(Some(remaining))
    };
    out.regular(&clue.cells, None, next, |_| true);
}
