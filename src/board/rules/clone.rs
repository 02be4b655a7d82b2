//! Clones: two groups of cells hold the same digits, cell for cell.

use crate::board::{Definition, Form, Key, Symmetries, require};

pub(crate) static RULE: Definition = Definition {
    name: "clone",
    noun: "clone",
    statement: "Groups of the same colour hold the same digits in the same places.",
    key: Key::Field("clone"),
    form: Form::Clone,
    check: |clue, grid| require(grid.digits(&clue.cells) == grid.digits(&clue.second_cells)),
    lower: |clue, _, out| out.tables(clue.cells.iter().copied().zip(clue.second_cells.iter().copied()), |a, b| a == b),
    symmetries: |_, _| Symmetries::ALL,
    draw: |clue, sketch| sketch.shade_in_next_colour(&clue.all_cells().collect::<Vec<_>>()),
    ..Definition::DEFAULTS
};
