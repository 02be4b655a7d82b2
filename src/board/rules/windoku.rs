//! Windoku: box-sized windows, set one cell in and one cell apart, each hold every digit.

use crate::board::figures::SHADE;
use crate::board::{Cell, Definition, Shape, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "windoku",
    noun: "windoku rule",
    statement: "Each shaded window holds every digit.",
    validate: |_, shape| match shape.box_rows().min(shape.box_columns()) {
        1 => Err("needs a board with boxes".into()),
        _ => Ok(()),
    },
    check: |_, grid| windows(grid.setting.shape).iter().try_for_each(|window| grid.require_distinct(window)),
    lower: |_, setting, out| windows(setting.shape).into_iter().for_each(|cells| out.numbered_house("window", cells)),
    // Windows sit off centre unless the boxes are square.
    symmetries: |_, shape| Symmetries { reflections: shape.box_rows() == shape.box_columns(), ..Symmetries::ALL },
    draw: |_, sketch| windows(sketch.setting.shape).iter().for_each(|window| sketch.shade(window, SHADE)),
    ..Definition::DEFAULTS
};

/// The cells of each window.
pub(crate) fn windows(shape: Shape) -> Vec<Vec<Cell>> {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let starts = |side: usize| (1..size - side).step_by(side + 1);
    let corners = starts(height).flat_map(|row| starts(width).map(move |column| row * size + column));
    corners.map(|corner| (0..size).map(|i| corner + i / width * size + i % width).collect()).collect()
}
