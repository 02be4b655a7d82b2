//! Jigsaw: regions of any shape replace the boxes.
//!
//! The checker, the lowering and the drawing all ask a board's `Setting` for the region of a cell, so this rule adds
//! nothing to them.

use crate::board::{Cell, Clue, Definition, Form, Shape, Symmetries};

pub(crate) static RULE: Definition = Definition {
    name: "jigsaw",
    noun: "jigsaw",
    statement: "Each outlined region holds every digit, in place of the boxes.",
    form: Form::Regions,
    validate,
    check: |_, _| Ok(()),
    symmetries: |_, _| Symmetries::ALL,
    image,
    ..Definition::DEFAULTS
};

fn validate(clue: &Clue, shape: Shape) -> Result<(), String> {
    let regions = &clue.values;
    let size = shape.size();
    if regions.len() != shape.cells() {
        return Err(format!("gives a region to {} cells, and the board has {}", regions.len(), shape.cells()));
    }
    let cells_in = |region: usize| regions.iter().filter(|&&other| other as usize == region).count();
    match (0..size).find(|&region| cells_in(region) != size) {
        Some(region) => Err(format!("region {} has {} cells, and needs {size}", region + 1, cells_in(region))),
        None => Ok(()),
    }
}

fn image(clue: &Clue, destination: &[Cell]) -> Clue {
    let mut moved = clue.clone();
    for (&cell, &region) in destination.iter().zip(&clue.values) {
        moved.values[cell] = region;
    }
    moved
}
