//! Turns each figure of a clue, such as a line, a circle or a cage, into an SVG element.

use super::{CELL, paths};
use crate::board::Cell;
use crate::board::figures::{BLACK, Colour, Coordinates, Figure, WHITE};

/// How far a cage's outline lies inside its cells, in units of the drawing.
const CAGE_INSET: f32 = 8.0;
/// In cells.
const MAX_BADGE_TEXT_HEIGHT: f32 = 0.42;

/// The tints of cages. They avoid yellow and red, with which a replay highlights a step.
const TINTS: [Colour; 6] = [WHITE, "#e2f3e4", "#ebe6f7", "#e9eaec", "#dff3f4", "#f3ebdf"];

/// Converts a length or a coordinate from cells to whole units of the drawing.
fn units(cells: f32) -> i32 {
    (cells * CELL).round() as i32
}

pub(super) fn element(figure: &Figure, size: usize) -> String {
    match figure {
        Figure::Shade { cells, colour } => shade(cells, size, colour),
        Figure::Cage { cells, sum } => cage(cells, *sum, size),
        Figure::Block { cells, label } => block(cells, label, size),
        Figure::Line { points, width, colour } => {
            // The first point comes twice, so that a line of one point shows as a dot.
            let points = points.iter().take(1).chain(points).map(|&(x, y)| format!("{} {}", units(x), units(y)));
            format!(
                "<path d=\"M{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\" stroke-linecap=\"round\" \
                 stroke-linejoin=\"round\"/>",
                points.collect::<Vec<_>>().join("L"),
                units(*width)
            )
        }
        Figure::Circle { centre, radius, fill, outline } => circle(*centre, *radius, fill, outline, 5),
        Figure::Square { centre, side, fill } => {
            let (x, y, side) = (units(centre.0 - side / 2.0), units(centre.1 - side / 2.0), units(*side));
            format!("<path d=\"M{x} {y}h{side}v{side}h-{side}z\" fill=\"{fill}\"/>")
        }
        Figure::Badge { centre, radius, fill, outline, text } => {
            circle(*centre, *radius, fill, outline, 2) + &badge_text(*centre, *radius, fill, text)
        }
        Figure::Text { centre, height, text: words } => text(*centre, *height, BLACK, words),
    }
}

pub(super) fn text(centre: Coordinates, height: f32, colour: Colour, words: &str) -> String {
    let (x, y, height) = (units(centre.0), units(centre.1), units(height));
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{height}\" fill=\"{colour}\" text-anchor=\"middle\" \
         dominant-baseline=\"central\">{words}</text>"
    )
}

fn shade(cells: &[Cell], size: usize, colour: Colour) -> String {
    format!("<path d=\"{}\" fill=\"{colour}\"/>", paths::area(cells, size))
}

fn circle(centre: Coordinates, radius: f32, fill: Colour, outline: Colour, width: u32) -> String {
    let (x, y, radius) = (units(centre.0), units(centre.1), units(radius));
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"{width}\"/>"
    )
}

/// The text of a badge, centred and as large as will fit in its circle.
fn badge_text(centre: Coordinates, radius: f32, fill: Colour, words: &str) -> String {
    let lines = words.lines().count() as f32;
    let longest = words.lines().map(|line| line.chars().count()).max();
    let height_that_fits_lines = 1.5 * radius / lines;
    let height_that_fits_width = 2.6 * radius / longest.unwrap_or(1) as f32;
    let height = height_that_fits_lines.min(height_that_fits_width).min(MAX_BADGE_TEXT_HEIGHT);
    let colour = if fill == BLACK { WHITE } else { BLACK };
    let line = |(index, line): (usize, &str)| {
        text((centre.0, centre.1 + height * (index as f32 - (lines - 1.0) / 2.0)), height, colour, line)
    };
    words.lines().enumerate().map(line).collect()
}

fn cage(cells: &[Cell], sum: Option<u32>, size: usize) -> String {
    let outline = paths::outline(cells, size, CAGE_INSET);
    let label = sum.map(|sum| corner_label(cells, &sum.to_string(), size, 0)).unwrap_or_default();
    format!(
        "<path d=\"{outline}\" fill=\"none\" stroke=\"{BLACK}\" stroke-width=\"2\" stroke-dasharray=\"8 6\"/>{label}"
    )
}

fn block(cells: &[Cell], label: &str, size: usize) -> String {
    let outline = paths::outline(cells, size, 0.0);
    let label = corner_label(cells, label, size, 3);
    format!(
        "<path d=\"{outline}\" fill=\"none\" stroke=\"{BLACK}\" stroke-width=\"5\" stroke-linecap=\"square\"/>{label}"
    )
}

/// A label in the top left corner of a cage's first cell, moved in by `inset` units.
fn corner_label(cells: &[Cell], label: &str, size: usize, inset: i32) -> String {
    let first = cells.iter().copied().min().unwrap_or_default();
    let (x, y) = (units((first % size) as f32) + 5 + inset, units((first / size) as f32) + 24 + inset);
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"26\" font-weight=\"700\" fill=\"{BLACK}\" stroke=\"{WHITE}\" \
         stroke-width=\"7\" stroke-linejoin=\"round\" paint-order=\"stroke\">{label}</text>"
    )
}

/// Dashes are hard to see on a projector, so each cage also gets a tint that its neighbours do not have. Where colour
/// is part of a clue, there are no tints.
pub(super) fn cage_tints(figures: &[Figure], size: usize) -> String {
    if figures.iter().any(|figure| matches!(figure, Figure::Shade { .. })) {
        return String::new();
    }
    let mut tint_of = vec![None; size * size];
    let mut drawn = String::new();
    for figure in figures {
        let Figure::Cage { cells, .. } = figure else { continue };
        let around =
            cells.iter().flat_map(|&cell| [cell.wrapping_sub(size), cell.wrapping_sub(1), cell + 1, cell + size]);
        let taken: Vec<Colour> = around.filter_map(|cell| *tint_of.get(cell)?).collect();
        let tint = TINTS.into_iter().find(|tint| !taken.contains(tint)).unwrap_or(WHITE);
        for &cell in cells {
            tint_of[cell] = Some(tint);
        }
        drawn += &shade(cells, size, tint);
    }
    drawn
}
