//! Drawing in a plot's frame: values become the paths and labels of its SVG.

use serde::Serialize;

use super::axis::Axis;
use crate::report::palette::Look;
use crate::words::plain;

/// Small, so that the text is still legible when a phone scales the plot down.
const WIDTH: f64 = 500.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 26.0;
const TOP: f64 = 40.0;
pub(super) const USUAL_HEIGHT: f64 = 260.0;
/// A generous width for a character, since the reader's font is not known.
const CHARACTER: f64 = 7.0;

/// A finished plot.
#[derive(Debug, Serialize)]
pub(in crate::report) struct Plot {
    /// Its file's name, without the extension.
    pub name: String,
    title: String,
    caption: &'static str,
    width: f64,
    height: f64,
    paths: Vec<Path>,
    labels: Vec<Label>,
}

#[derive(Debug, Serialize)]
struct Path {
    outline: String,
    pen: Pen,
}

/// How a path is drawn.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Pen {
    pub colour: &'static str,
    pub width: f64,
    pub dashes: &'static str,
    pub opacity: f64,
    pub filled: bool,
    /// A name by which the page's script finds the path.
    pub role: &'static str,
}

impl Pen {
    const GRID: Self = Self { colour: "#e4e7eb", width: 1.0, dashes: "none", opacity: 1.0, filled: false, role: "" };
    pub(super) const GUIDE: Self = Self { colour: "#6b7480", dashes: "4 4", ..Self::GRID };
    pub(super) const BEST: Self = Self { colour: "#1c2430", width: 1.25, dashes: "1 3", ..Self::GRID };

    pub(super) fn of(Look { colour, dashes }: Look) -> Self {
        Self { colour, width: 2.0, dashes, ..Self::GRID }
    }

    pub(super) fn solid(self, width: f64) -> Self {
        Self { width, dashes: "none", ..self }
    }
}

#[derive(Debug, Serialize)]
struct Label {
    x: f64,
    y: f64,
    text: String,
    anchor: &'static str,
    /// `x` or `y` for the axes' own labels.
    role: &'static str,
}

/// A plot being drawn.
pub(super) struct Canvas {
    pub x: Axis,
    pub y: Axis,
    left: f64,
    bottom: f64,
    paths: Vec<Path>,
    labels: Vec<Label>,
    legend: Vec<(String, Pen)>,
}

impl Canvas {
    /// A frame of this height with its grid and axes. A vertical axis with no label gets no room.
    pub(super) fn new(x: Axis, y: Axis, height: f64) -> Self {
        let (left, bottom) = (if y.label.is_empty() { WIDTH - RIGHT } else { LEFT }, TOP + height);
        let (paths, labels, legend) = Default::default();
        let mut canvas = Self { x: x.clone(), y: y.clone(), left, bottom, paths, labels, legend };
        for (value, text) in &x.ticks {
            let across = canvas.across(*value);
            canvas.path(format!("M{across} {TOP}V{bottom}"), Pen::GRID);
            canvas.label(across, bottom + 17.0, text, "middle", "");
        }
        for (value, text) in &y.ticks {
            let down = canvas.down(*value);
            canvas.path(format!("M{left} {down}H{RIGHT}"), Pen::GRID);
            canvas.label(left - 7.0, down + 4.0, text, "end", "");
        }
        canvas.label(left.midpoint(RIGHT), bottom + 38.0, &x.label, "middle", "x");
        canvas.label(16.0, TOP.midpoint(bottom), &y.label, "middle", "y");
        canvas
    }

    pub(super) fn across(&self, value: f64) -> f64 {
        tenths(self.left + self.x.share(value) * (RIGHT - self.left))
    }

    pub(super) fn down(&self, value: f64) -> f64 {
        tenths(self.bottom - self.y.share(value) * (self.bottom - TOP))
    }

    pub(super) fn line(&mut self, points: &[(f64, f64)], pen: Pen) {
        let mut places = self.places(points);
        places.dedup();
        // The closing step of no length draws a line of one point as a dot.
        self.path(if places.is_empty() { String::new() } else { format!("M{}h0", places.join("L")) }, pen);
    }

    /// Dots as wide as the pen.
    pub(super) fn dots(&mut self, points: &[(f64, f64)], pen: Pen) {
        self.path(self.places(points).iter().map(|place| format!("M{place}h0")).collect(), pen);
    }

    /// Text that starts or ends just above a point.
    pub(super) fn note(&mut self, (x, y): (f64, f64), text: &str, anchor: &'static str) {
        let inset = if anchor == "end" { -4.0 } else { 4.0 };
        self.label(self.across(x) + inset, self.down(y) - 4.0, &shorten(text), anchor, "");
    }

    /// Adds a line to the legend.
    pub(super) fn explain(&mut self, name: &str, pen: Pen) {
        self.legend.push((shorten(name), pen));
    }

    /// Sets the legend below the frame, so that it hides no data and goes with a saved plot.
    pub(super) fn finish(mut self, name: &str, title: &str, caption: &'static str) -> Plot {
        let (mut x, mut y) = (WIDTH, self.bottom + 44.0);
        for (text, pen) in std::mem::take(&mut self.legend) {
            let width = 30.0 + CHARACTER * text.chars().count() as f64;
            if x + width > WIDTH {
                (x, y) = (16.0, y + 20.0);
            }
            self.path(format!("M{x} {}h24", y - 4.0), pen);
            self.label(x + 30.0, y, &text, "start", "");
            x += width + 12.0;
        }
        let Self { paths, labels, .. } = self;
        Plot { name: name.into(), title: title.into(), caption, width: WIDTH, height: y + 12.0, paths, labels }
    }

    fn places(&self, points: &[(f64, f64)]) -> Vec<String> {
        points.iter().map(|&(x, y)| format!("{} {}", self.across(x), self.down(y))).collect()
    }

    fn path(&mut self, outline: String, pen: Pen) {
        self.paths.push(Path { outline, pen });
    }

    fn label(&mut self, x: f64, y: f64, text: &str, anchor: &'static str, role: &'static str) {
        self.labels.extend((!text.is_empty()).then(|| Label {
            x: tenths(x),
            y: tenths(y),
            text: plain(text),
            anchor,
            role,
        }));
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn shorten(name: &str) -> String {
    name.char_indices().nth(60).map_or(name.into(), |(end, _)| format!("{}…", &name[..end]))
}
