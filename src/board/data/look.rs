//! How a rule as data is shown: a dot in each of its cells, and a sentence that says what dots of that colour mean.

use std::collections::HashMap;

use super::Content;
use super::json::a_or_b;
use crate::board::figures::{Colour, Coordinates, Figure, Sketch};
use crate::board::{Cell, Clue, Shape};
use crate::support::words;

/// Each colour has its own place in a cell, so that one rule does not hide another, nor the cell's digit.
const LOOKS: [(&str, Colour, Coordinates); 6] = [
    ("purple", "#b596e3", (0.3, 0.3)),
    ("green", "#79c997", (-0.3, 0.3)),
    ("orange", "#f2b567", (0.3, -0.3)),
    ("teal", "#6cc6d2", (-0.3, -0.3)),
    ("pink", "#f09cc4", (0.0, 0.36)),
    ("brown", "#bfa07f", (0.0, -0.36)),
];

/// The most characters of an expression that a sentence shows.
const LONGEST_SHOWN: usize = 120;

/// Gives the rules of one board their colours, in the order in which they come. Rules with one name share a colour.
#[derive(Debug, Default)]
pub(in crate::board) struct Palette {
    numbers: HashMap<String, usize>,
}

impl Palette {
    fn look(&mut self, clue: &Clue, shape: Shape) -> (&'static str, Colour, Coordinates) {
        let key = clue.given_name().map_or_else(|| meaning(clue, shape), String::from);
        let next = self.numbers.len();
        LOOKS[*self.numbers.entry(key).or_insert(next) % LOOKS.len()]
    }

    /// The rule as a sentence, such as `The purple dots follow the rule "rising".`
    pub(in crate::board) fn statement(&mut self, clue: &Clue, shape: Shape) -> String {
        let (colour, ..) = self.look(clue, shape);
        match clue.given_name() {
            Some(name) => format!("The {colour} dots follow the rule \"{name}\"."),
            None => format!("On the {colour} dots, {}.", meaning(clue, shape)),
        }
    }
}

fn meaning(clue: &Clue, shape: Shape) -> String {
    let name = |variable: usize| shape.cell_name(clue.cells[variable]);
    match clue.content() {
        Content::Table(_) => "the digits are one of the rows of a table".into(),
        Content::Regular(_) => "an automaton accepts the digits".into(),
        Content::Pattern(pattern) => format!("the digits match {}", shortened(&pattern.text)),
        Content::Holds(expression) => shortened(&expression.text(name)),
        Content::Pairs(expression) => {
            format!("{} for each cell a and the next, b", shortened(&expression.text(a_or_b)))
        }
        Content::Linear { weights, total } => {
            let terms = clue.cells.iter().copied().zip(weights.iter().copied());
            shortened(&crate::model::written_equation(terms, *total, shape.size()))
        }
    }
}

fn shortened(text: &str) -> String {
    words::start_of(text, LONGEST_SHOWN)
}

/// A line joins successive cells where they touch, and the first dot is larger.
pub(super) fn draw(clue: &Clue, sketch: &mut Sketch) {
    let shape = sketch.setting.shape;
    let (_, colour, (right, down)) = sketch.palette.look(clue, shape);
    let size = shape.size();
    let touch = |&a: &Cell, &b: &Cell| (a / size).abs_diff(b / size) <= 1 && (a % size).abs_diff(b % size) <= 1;
    let mut radius = 0.12;
    for run in clue.cells.chunk_by(touch) {
        let centres = run.iter().map(|&cell| sketch.centre(&[cell]));
        let points: Vec<Coordinates> = centres.map(|(x, y)| (x + right, y + down)).collect();
        sketch.add(Figure::Line { points: points.clone(), width: 0.04, colour });
        for centre in points {
            sketch.add(Figure::Circle { centre, radius, fill: colour, outline: colour });
            radius = 0.06;
        }
    }
}
