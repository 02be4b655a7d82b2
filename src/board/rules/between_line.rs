//! Between lines: the inner digits of a line lie strictly between the digits at its two ends.

use crate::board::{Breach, Clue, Definition, FinishedGrid, Form, Key, Setting, Symmetries, require};
use crate::model::Lowering;

pub(crate) static RULE: Definition = Definition {
    name: "between-line",
    noun: "between line",
    statement: "Digits on a blue line between two rings lie strictly between the digits in the rings.",
    key: Key::Field("betweenline"),
    form: Form::Line,
    check,
    lower,
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.line_between_rings(&clue.cells, "#7fb2d9"),
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    match grid.digits(&clue.cells)[..] {
        [first, ref inner @ .., last] => {
            require(inner.iter().all(|&digit| first.min(last) < digit && digit < first.max(last)))
        }
        _ => Ok(()),
    }
}

/// What the automaton knows. It reads both ends before the inner cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    Nothing,
    OneEnd(u32),
    BothEnds { low: u32, high: u32 },
}

fn lower(clue: &Clue, _: &Setting, out: &mut Lowering) {
    let [first, ref inner @ .., last] = clue.cells[..] else { return };
    let next = |seen: &Seen, digit: u32| match *seen {
        Seen::Nothing => Some(Seen::OneEnd(digit)),
        Seen::OneEnd(end) => Some(Seen::BothEnds { low: end.min(digit), high: end.max(digit) }),
        Seen::BothEnds { low, high } => (low + 1..high).contains(&digit).then_some(*seen),
    };
    out.regular(&[&[first, last], inner].concat(), Seen::Nothing, next, |_| true);
}
