//! The figures, such as lines, circles and text, with which rules draw their clues. `drawing` turns them into SVG.
//!
//! Lengths are measured in sides of a cell.

use super::data::Palette;
use super::{Cell, Ray, Setting};

/// A place on the board: how far right, and how far down, from its top left corner.
pub(crate) type Coordinates = (f32, f32);

/// A colour as CSS writes it.
pub(crate) type Colour = &'static str;

pub(crate) const WHITE: Colour = "#fff";
pub(crate) const SHADE: Colour = "#d9e4f7";
pub(crate) const LIGHT_GREY: Colour = "#cfd2d6";
pub(crate) const GREY: Colour = "#8d939b";
pub(crate) const BLACK: Colour = "#1c1f24";

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Figure {
    /// A colour over whole cells.
    Shade {
        cells: Vec<Cell>,
        colour: Colour,
    },
    /// A dashed outline round cells, with a number in its corner.
    Cage {
        cells: Vec<Cell>,
        sum: Option<u32>,
    },
    /// A thick outline round cells, with a label in its corner.
    Block {
        cells: Vec<Cell>,
        label: String,
    },
    Line {
        points: Vec<Coordinates>,
        width: f32,
        colour: Colour,
    },
    Circle {
        centre: Coordinates,
        radius: f32,
        fill: Colour,
        outline: Colour,
    },
    Square {
        centre: Coordinates,
        side: f32,
        fill: Colour,
    },
    /// A small circle with a line or two of characters, which lies over the lines of the grid.
    Badge {
        centre: Coordinates,
        radius: f32,
        fill: Colour,
        outline: Colour,
        text: String,
    },
    Text {
        centre: Coordinates,
        height: f32,
        text: String,
    },
}

/// The figures of one board, in the order in which they are painted.
#[derive(Debug)]
pub(crate) struct Sketch<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) figures: Vec<Figure>,
    pub(super) palette: Palette,
}

pub(crate) fn distance(a: Coordinates, b: Coordinates) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The point at the distance `how_far` from `from` in the direction of `to`.
pub(super) fn towards(from: Coordinates, to: Coordinates, how_far: f32) -> Coordinates {
    let share = how_far / distance(from, to).max(f32::EPSILON);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

impl Sketch<'_> {
    pub(super) fn add(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    /// The point in the middle of these cells.
    pub(super) fn centre(&self, cells: &[Cell]) -> Coordinates {
        let size = self.setting.size();
        let columns: f32 = cells.iter().map(|&cell| (cell % size) as f32).sum();
        let rows: f32 = cells.iter().map(|&cell| (cell / size) as f32).sum();
        let count = cells.len() as f32;
        (columns / count + 0.5, rows / count + 0.5)
    }

    pub(super) fn shade(&mut self, cells: &[Cell], colour: Colour) {
        self.add(Figure::Shade { cells: cells.to_vec(), colour });
    }

    /// Shades cells in a colour that the last few shadings have not had.
    pub(super) fn shade_in_next_colour(&mut self, cells: &[Cell]) {
        const COLOURS: [Colour; 6] = [SHADE, "#fbe3c0", "#d5efd0", "#f3d6ee", "#f8f1b8", "#cdeeee"];
        let before = self.figures.iter().filter(|figure| matches!(figure, Figure::Shade { .. })).count();
        self.shade(cells, COLOURS[before % COLOURS.len()]);
    }

    /// A line through the middles of cells.
    pub(super) fn line(&mut self, cells: &[Cell], width: f32, colour: Colour) {
        let points = cells.iter().map(|&cell| self.centre(&[cell])).collect();
        self.add(Figure::Line { points, width, colour });
    }

    /// The broad line that most line rules use, each in its own colour.
    pub(super) fn ribbon(&mut self, cells: &[Cell], colour: Colour) {
        self.line(cells, 0.22, colour);
    }

    /// A filled circle in a cell.
    pub(super) fn disc(&mut self, cell: Cell, radius: f32, colour: Colour) {
        self.add(Figure::Circle { centre: self.centre(&[cell]), radius, fill: colour, outline: colour });
    }

    /// A thin line with a ring in the cell at each end.
    pub(super) fn line_between_rings(&mut self, cells: &[Cell], colour: Colour) {
        self.line(cells, 0.07, colour);
        for end in [cells[0], cells[cells.len() - 1]] {
            self.add(Figure::Circle { centre: self.centre(&[end]), radius: 0.39, fill: WHITE, outline: colour });
        }
    }

    /// A dot between cells, with a number in it or none.
    pub(super) fn dot(&mut self, cells: &[Cell], fill: Colour, number: Option<u32>) {
        let text = number.map(|number| number.to_string()).unwrap_or_default();
        let radius = if number.is_some() { 0.16 } else { 0.12 };
        self.add(Figure::Badge { centre: self.centre(cells), radius, fill, outline: BLACK, text });
    }

    /// A letter or sign between cells.
    pub(super) fn letter(&mut self, cells: &[Cell], text: &str) {
        let centre = self.centre(cells);
        self.add(Figure::Badge { centre, radius: 0.17, fill: WHITE, outline: WHITE, text: text.into() });
    }

    /// The two strokes of an arrowhead at `tip`, for an arrow that comes from `from`.
    pub(super) fn arrowhead(&mut self, from: Coordinates, tip: Coordinates, length: f32, colour: Colour) {
        /// The angle between the shaft and each stroke, in radians.
        const SPREAD: f32 = 0.7;
        let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
        let barb = |turn: f32| (tip.0 + length * (angle + turn).cos(), tip.1 + length * (angle + turn).sin());
        self.add(Figure::Line { points: vec![barb(SPREAD), tip, barb(-SPREAD)], width: 0.05, colour });
    }

    /// The middle of the place outside the grid from which a clue sees these cells.
    pub(super) fn outside(&self, cells: &[Cell]) -> Coordinates {
        let ray = Ray::along(cells, self.setting.size()).expect("a valid outside clue runs along a ray");
        (ray.column as f32 - 0.5, ray.row as f32 - 0.5)
    }

    /// A clue's text outside the grid.
    pub(super) fn outside_text(&mut self, cells: &[Cell], text: String) {
        self.add(Figure::Text { centre: self.outside(cells), height: 0.45, text });
    }
}
