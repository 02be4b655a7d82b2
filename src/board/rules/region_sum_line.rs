//! Region sum lines: each stretch of a line within one box or region has the same sum.

use crate::board::{Cell, Clue, Definition, Form, Key, Setting, require, require_sum};

pub(crate) static RULE: Definition = Definition {
    name: "region-sum-line",
    noun: "region sum line",
    statement: "A light blue line has the same sum in each stretch that lies within one box or region.",
    key: Key::Field("regionsumline"),
    form: Form::Line,
    check: |clue, grid| {
        let stretches = stretches(clue, &grid.setting);
        let first = grid.digits(&stretches[0]).iter().sum();
        require(stretches.iter().all(|stretch| require_sum(&grid.digits(stretch), first).is_ok()))
    },
    lower: |clue, setting, out| out.one_common_sum(&stretches(clue, setting)),
    draw: |clue, sketch| sketch.ribbon(&clue.cells, "#8fd8f7"),
    ..Definition::DEFAULTS
};

/// The line cut where it leaves a region. A line that ends where it began is a loop, and has no cut there.
fn stretches(clue: &Clue, setting: &Setting) -> Vec<Vec<Cell>> {
    let in_one_region = |&a: &Cell, &b: &Cell| setting.region_of(a) == setting.region_of(b);
    let mut stretches: Vec<Vec<Cell>> = clue.cells.chunk_by(in_one_region).map(<[Cell]>::to_vec).collect();
    if stretches.len() > 1 && clue.cells.first() == clue.cells.last() {
        let last = stretches.remove(stretches.len() - 1);
        stretches[0].extend(&last[..last.len() - 1]);
    }
    stretches
}
