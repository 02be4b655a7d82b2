//! Indexers: a marked cell says where its own column's number stands in its row. So a 5 in column 1 puts the 1 of that
//! row in column 5. A row indexer does the same down its column.

use crate::board::{Breach, Cell, Clue, Definition, FinishedGrid, Form, Key, Setting, Symmetries};
use crate::model::Lowering;

pub(crate) static COLUMN: Definition = Definition {
    name: "column-indexer",
    noun: "column indexer",
    statement: "A red cell's digit is the column in which its row holds the number of the cell's own column.",
    key: Key::Field("columnindexer"),
    draw: |clue, sketch| sketch.shade(&clue.cells, "#f7c9c9"),
    ..EITHER
};

pub(crate) static ROW: Definition = Definition {
    name: "row-indexer",
    noun: "row indexer",
    statement: "A green cell's digit is the row in which its column holds the number of the cell's own row.",
    key: Key::Field("rowindexer"),
    draw: |clue, sketch| sketch.shade(&clue.cells, "#c9ecc9"),
    ..EITHER
};

/// The parts that the two indexer rules share.
const EITHER: Definition =
    Definition { form: Form::Group, check, lower, symmetries: |_, _| Symmetries::NONE, ..Definition::DEFAULTS };

/// The row or column that a marked cell indexes, and the cell's own place in it, from 1.
fn indexed_line(clue: &Clue, cell: Cell, size: usize) -> (Vec<Cell>, u32) {
    let (row, column) = (cell / size, cell % size);
    if clue.definition == &COLUMN {
        ((0..size).map(|other| row * size + other).collect(), column as u32 + 1)
    } else {
        ((0..size).map(|other| other * size + column).collect(), row as u32 + 1)
    }
}

fn check(clue: &Clue, grid: &FinishedGrid) -> Result<(), Breach> {
    clue.cells.iter().try_for_each(|&cell| {
        let (line, own_place) = indexed_line(clue, cell, grid.setting.size());
        let target = line[grid.digit(cell) as usize - 1];
        grid.require_of_pairs([(cell, target)], |_, digit| digit == own_place)
    })
}

/// A line holds each digit once, so the cell points at a place just when its own number stands there.
fn lower(clue: &Clue, setting: &Setting, out: &mut Lowering) {
    for &cell in &clue.cells {
        let (line, own_place) = indexed_line(clue, cell, setting.size());
        for (place, target) in (1..).zip(line) {
            out.tables([(cell, target)], |pointer, digit| (pointer == place) == (digit == own_place));
        }
    }
}
