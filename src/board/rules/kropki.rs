//! Kropki dots: a white dot joins digits that differ by one, and a black dot a digit and its double. A number in the
//! dot names another difference or ratio.
//!
//! Further rules, the negative constraints, apply to neighbours that have no dot of either kind.

use std::collections::BTreeSet;

use crate::board::figures::{BLACK, WHITE};
use crate::board::{Cell, Definition, Form, Key, Number, Setting, Symmetries};

pub(crate) static DIFFERENCE: Definition = Definition {
    name: "difference",
    noun: "white dot",
    statement: "Digits joined by a white dot differ by {value}.",
    key: Key::Field("difference"),
    form: Form::Pair,
    number: Number::Usual("by", |_| 1),
    check: |clue, grid| grid.require_of_pairs(clue.steps(), |a, b| a.abs_diff(b) == clue.value()),
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| a.max(b) - a.min(b) == clue.value()),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.dot(&clue.cells, WHITE, Some(clue.value()).filter(|&by| by != 1)),
    ..Definition::DEFAULTS
};

pub(crate) static RATIO: Definition = Definition {
    name: "ratio",
    noun: "black dot",
    statement: "Of two digits joined by a black dot, one is {value} times the other.",
    key: Key::Field("ratio"),
    form: Form::Pair,
    number: Number::Usual("times", |_| 2),
    check: |clue, grid| {
        grid.require_of_pairs(clue.steps(), |a, b| a.min(b).checked_mul(clue.value()) == Some(a.max(b)))
    },
    lower: |clue, _, out| out.tables(clue.steps(), |a, b| are_in_ratio(a, b, clue.value())),
    draw: |clue, sketch| sketch.dot(&clue.cells, BLACK, Some(clue.value()).filter(|&times| times != 2)),
    ..Definition::DEFAULTS
};

pub(crate) static NONCONSECUTIVE: Definition = Definition {
    name: "nonconsecutive",
    noun: "nonconsecutive rule",
    statement: "Neighbours with no dot between them are not consecutive.",
    key: Key::Field("nonconsecutive"),
    check: |_, grid| grid.require_of_pairs(undotted(&grid.setting), |a, b| a + 1 != b && b + 1 != a),
    lower: |_, setting, out| out.tables(undotted(setting), |a, b| a.abs_diff(b) != 1),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    ..Definition::DEFAULTS
};

pub(crate) static NEGATIVE_RATIO: Definition = Definition {
    name: "negative-ratio",
    noun: "negative ratio rule",
    statement: "Of two neighbours with no dot between them, neither is twice the other.",
    key: Key::Negative("ratio"),
    check: |_, grid| grid.require_of_pairs(undotted(&grid.setting), |a, b| a != 2 * b && b != 2 * a),
    lower: |_, setting, out| out.tables(undotted(setting), |a, b| !are_in_ratio(a, b, 2)),
    ..Definition::DEFAULTS
};

pub(crate) static NEGATIVE_DOT_RATIOS: Definition = Definition {
    name: "negative-dot-ratios",
    noun: "negative rule of the black dots",
    statement: "Neighbours with no dot between them are in none of the ratios that the black dots show.",
    key: Key::Negative("ratio"),
    check: |_, grid| {
        let ratios = dot_ratios(&grid.setting);
        let is_multiple = |a: u32, b: u32| ratios.iter().any(|&times| a.checked_mul(times) == Some(b));
        grid.require_of_pairs(undotted(&grid.setting), |a, b| !is_multiple(a, b) && !is_multiple(b, a))
    },
    lower: |_, setting, out| {
        let ratios = dot_ratios(setting);
        out.tables(undotted(setting), |a, b| !ratios.iter().any(|&times| are_in_ratio(a, b, times)));
    },
    ..Definition::DEFAULTS
};

/// The ratios that the board's black dots show, or 2 if it has none.
fn dot_ratios(setting: &Setting) -> BTreeSet<u32> {
    let dots = setting.clues.iter().filter(|clue| clue.definition == &RATIO);
    let ratios: BTreeSet<u32> = dots.map(|dot| dot.value()).collect();
    if ratios.is_empty() { BTreeSet::from([2]) } else { ratios }
}

pub(super) fn are_in_ratio(a: u32, b: u32, times: u32) -> bool {
    a.max(b).is_multiple_of(a.min(b)) && a.max(b) / a.min(b) == times
}

fn undotted(setting: &Setting) -> Vec<(Cell, Cell)> {
    setting.unmarked_neighbours(&[&DIFFERENCE, &RATIO])
}
