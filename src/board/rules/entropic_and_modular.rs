//! Entropic and modular lines. Both put the digits in three classes, and any three successive cells hold one digit of
//! each. The two cells of a shorter line hold different classes.

use crate::board::{Breach, Clue, Definition, FinishedGrid, Form, Key, Symmetries, all_pairs};
use crate::model::Lowering;

pub(crate) static ENTROPIC: Definition = Definition {
    name: "entropic-line",
    noun: "entropic line",
    statement: "Any three successive cells on an orange line hold a low, a middle and a high digit.",
    key: Key::Field("entropicline"),
    form: Form::Line,
    validate: |_, shape| match shape.size() {
        size if size.is_multiple_of(3) => Ok(()),
        size => Err(format!("needs digits that split into thirds, and this board has {size}")),
    },
    check: |clue, grid| check(clue, grid, |digit| (3 * digit).div_ceil(grid.setting.size() as u32)),
    lower: |clue, setting, out| lower(clue, out, |digit| (digit - 1) / (setting.size() as u32 / 3)),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#ffc59b"),
    ..Definition::DEFAULTS
};

pub(crate) static MODULAR: Definition = Definition {
    name: "modular-line",
    noun: "modular line",
    statement: "Any three successive cells on a teal line leave different remainders when divided by 3.",
    key: Key::Field("modularline"),
    form: Form::Line,
    check: |clue, grid| check(clue, grid, |digit| digit % 3),
    lower: |clue, _, out| lower(clue, out, |digit| digit % 3),
    symmetries: |_, _| Symmetries::REVERSIBLE_DIGITS,
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#6fcfc0"),
    ..Definition::DEFAULTS
};

fn check(clue: &Clue, grid: &FinishedGrid, class: impl Fn(u32) -> u32) -> Result<(), Breach> {
    let mut runs = clue.cells.windows(clue.cells.len().min(3));
    runs.try_for_each(|run| grid.require_of_pairs(all_pairs(run), |a, b| class(a) != class(b)))
}

/// Cells one or two apart differ in class. It follows that cells three apart agree, and saying so prunes more.
fn lower(clue: &Clue, out: &mut Lowering, class: impl Fn(u32) -> u32) {
    let apart = |gap: usize| clue.cells.windows(gap + 1).map(move |run| (run[0], run[gap]));
    out.tables(apart(1).chain(apart(2)), |a, b| class(a) != class(b));
    out.tables(apart(3), |a, b| class(a) == class(b));
}
