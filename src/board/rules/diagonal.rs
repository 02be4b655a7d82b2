//! The diagonal rules of Sudoku X: a long diagonal holds every digit.

use crate::board::figures::{Figure, Sketch};
use crate::board::{Cell, Clue, Definition, Key, Symmetries};

pub(crate) static FALLING: Definition = Definition {
    name: "falling-diagonal",
    noun: "falling diagonal",
    statement: "The falling diagonal holds every digit.",
    key: Key::Field("diagonal-"),
    ..EITHER
};

pub(crate) static RISING: Definition = Definition {
    name: "rising-diagonal",
    noun: "rising diagonal",
    statement: "The rising diagonal holds every digit.",
    key: Key::Field("diagonal+"),
    ..EITHER
};

/// The parts that the two diagonal rules share.
const EITHER: Definition = Definition {
    check: |clue, grid| grid.require_distinct(&cells(clue, grid.setting.size())),
    lower: |clue, setting, out| out.house(clue.title(setting.shape), cells(clue, setting.size())),
    symmetries: |_, _| Symmetries::ALL,
    image,
    draw,
    ..Definition::DEFAULTS
};

fn is_falling(clue: &Clue) -> bool {
    clue.definition == &FALLING
}

fn cells(clue: &Clue, size: usize) -> Vec<Cell> {
    (0..size).map(|row| row * size + if is_falling(clue) { row } else { size - 1 - row }).collect()
}

/// A mirroring that takes the top left corner off the falling diagonal swaps the two diagonals.
fn image(clue: &Clue, destination: &[Cell]) -> Clue {
    let stays = [0, destination.len() - 1].contains(&destination[0]);
    Clue::new(if is_falling(clue) == stays { &FALLING } else { &RISING }, [])
}

fn draw(clue: &Clue, sketch: &mut Sketch) {
    let side = sketch.setting.shape.size() as f32;
    let points = if is_falling(clue) { vec![(0.0, 0.0), (side, side)] } else { vec![(0.0, side), (side, 0.0)] };
    sketch.add(Figure::Line { points, width: 0.05, colour: "#58b4e8" });
}
