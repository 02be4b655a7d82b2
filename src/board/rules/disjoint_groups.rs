//! Disjoint groups: the cells at the same place in each box hold every digit.

use crate::board::{Breach, Cell, Definition, Key, Shape, Symmetries};
use crate::model::HouseKind;

pub(crate) static RULE: Definition = Definition {
    name: "disjoint-groups",
    noun: "disjoint groups rule",
    statement: "Cells at the same place in their boxes differ.",
    key: Key::Field("disjointgroups"),
    check: |_, grid| match grid.repeat_within(&|cell| place_in_box(cell, grid.setting.shape)) {
        Some((a, b)) => Err(Breach::Repeat(a, b)),
        None => Ok(()),
    },
    lower: |_, setting, out| out.partition(HouseKind::Extra, "group", |cell| place_in_box(cell, setting.shape)),
    symmetries: |_, _| Symmetries::ALL,
    ..Definition::DEFAULTS
};

fn place_in_box(cell: Cell, shape: Shape) -> usize {
    let (row, column) = (cell / shape.size(), cell % shape.size());
    row % shape.box_rows() * shape.box_columns() + column % shape.box_columns()
}
