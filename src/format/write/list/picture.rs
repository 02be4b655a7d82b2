//! Puzzles as one SVG picture: a sheet with three in a row, each under its name.

use std::io::{self, Write};

use minijinja::HtmlEscape;

use super::{ListWriter, WriteError};
use crate::drawing;
use crate::format::Puzzle;

/// A picture of more puzzles is of no use to look at, and slow to open.
const MOST_PUZZLES: usize = 1000;
const MOST_IN_A_ROW: usize = 3;

/// Lengths in pixels: of a drawing's side, of the room round it, and of a line for its name.
const SIDE: usize = 360;
const MARGIN: usize = 12;
const NAME_HEIGHT: usize = 24;

/// A longer name is cut, since it would run into the next.
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub(crate) struct SvgSheet {
    puzzles: Vec<Puzzle>,
}

impl ListWriter for SvgSheet {
    fn add(&mut self, puzzle: &Puzzle, _: &mut impl Write) -> Result<(), WriteError> {
        if self.puzzles.len() == MOST_PUZZLES {
            return Err(WriteError::Unfit(format!(
                "a picture holds at most {MOST_PUZZLES} puzzles; pick one with --puzzle N"
            )));
        }
        self.puzzles.push(puzzle.clone());
        Ok(())
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let has_names = self.puzzles.iter().any(|puzzle| puzzle.notes.name().is_some());
        let name_height = if has_names { NAME_HEIGHT } else { 0 };
        let (across, down) = (SIDE + 2 * MARGIN, SIDE + 2 * MARGIN + name_height);
        let width = across * self.puzzles.len().clamp(1, MOST_IN_A_ROW);
        let height = down * self.puzzles.len().div_ceil(MOST_IN_A_ROW).max(1);
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"system-ui, sans-serif\" font-size=\"15\">\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>"
        )?;
        for (index, Puzzle { board, notes }) in self.puzzles.iter().enumerate() {
            let x = index % MOST_IN_A_ROW * across + MARGIN;
            let y = index / MOST_IN_A_ROW * down + MARGIN + name_height;
            if let Some(name) = notes.name() {
                writeln!(out, "<text x=\"{x}\" y=\"{}\">{}</text>", y - NAME_HEIGHT / 3, HtmlEscape(&shortened(name)))?;
            }
            let placed = format!("<svg x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\" ");
            writeln!(out, "{}", drawing::svg_with_digits(board, None).replacen("<svg ", &placed, 1))?;
        }
        writeln!(out, "</svg>")
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
