//! Drawing in a frame with two axes: values become the paths and labels of a plot.

use super::axis::Axis;
use super::labels;
use super::svg::{MARGIN, Pen, Plot, TextStyle, WIDTH, tenths};

const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 26.0;
const TOP: f64 = 40.0;
pub(super) const USUAL_HEIGHT: f64 = 260.0;

/// A plot being drawn.
pub(super) struct Canvas {
    pub x: Axis,
    pub y: Axis,
    left: f64,
    bottom: f64,
    plot: Plot,
    legend: Vec<(String, Pen)>,
}

impl Canvas {
    /// A frame of this height with its grid and axes. A vertical axis with no label gets no room.
    pub(super) fn new(x: Axis, y: Axis, height: f64) -> Self {
        let left = if y.label.is_empty() { WIDTH - RIGHT } else { LEFT };
        let bottom = TOP + height;
        let mut canvas = Self { x: x.clone(), y: y.clone(), left, bottom, plot: Plot::default(), legend: Vec::new() };
        for (value, text) in &x.ticks {
            let across = canvas.across(*value);
            canvas.plot.path(format!("M{across} {TOP}V{bottom}"), Pen::GRID);
            canvas.plot.label(across, bottom + 21.0, text, TextStyle::MIDDLE);
        }
        for (value, text) in &y.ticks {
            let down = canvas.down(*value);
            canvas.plot.path(format!("M{left} {down}H{RIGHT}"), Pen::GRID);
            canvas.plot.label(left - 7.0, down + 4.0, text, TextStyle::END);
        }
        let upright = TextStyle { role: "y", angle: -90, ..TextStyle::MIDDLE };
        canvas.plot.label(left.midpoint(RIGHT), bottom + 41.0, &x.label, TextStyle { role: "x", ..TextStyle::MIDDLE });
        canvas.plot.label(MARGIN, TOP.midpoint(bottom), &y.label, upright);
        canvas
    }

    /// The SVG x coordinate of a value on the horizontal axis.
    pub(super) fn across(&self, value: f64) -> f64 {
        tenths(self.left + self.x.share(value) * (RIGHT - self.left))
    }

    /// The SVG y coordinate of a value on the vertical axis.
    pub(super) fn down(&self, value: f64) -> f64 {
        tenths(self.bottom - self.y.share(value) * (self.bottom - TOP))
    }

    pub(super) fn line(&mut self, points: &[(f64, f64)], pen: Pen) {
        let mut places = self.places(points);
        places.dedup();
        if !places.is_empty() {
            // The final `h0` is a segment of zero length, which makes a line of a single point show as a dot.
            self.plot.path(format!("M{}h0", places.join("L")), pen);
        }
    }

    /// Dots as wide as the pen.
    pub(super) fn dots(&mut self, points: &[(f64, f64)], pen: Pen) {
        let outline = self.places(points).iter().map(|place| format!("M{place}h0")).collect();
        self.plot.path(outline, pen);
    }

    pub(super) fn line_with_dots(&mut self, points: &[(f64, f64)], pen: Pen) {
        self.line(points, pen);
        self.dots(points, pen.solid(6.0));
    }

    /// Text that starts or ends just above a point.
    pub(super) fn annotate(&mut self, (x, y): (f64, f64), text: &str, lettering: TextStyle) {
        let inset = if lettering.anchor == "end" { -4.0 } else { 4.0 };
        self.plot.label(self.across(x) + inset, self.down(y) - 4.0, text, lettering);
    }

    /// Marks the time limit across a plot whose vertical axis is time.
    pub(super) fn time_limit(&mut self, limit: f64) {
        self.line(&[(self.x.low(), limit), (self.x.high(), limit)], Pen::GUIDE);
        self.explain("time limit", Pen::GUIDE);
    }

    /// Marks the time limit in a plot whose horizontal axis is time.
    pub(super) fn upright_time_limit(&mut self, limit: f64) {
        self.line(&[(limit, self.y.low()), (limit, self.y.high())], Pen::GUIDE);
        self.explain("time limit", Pen::GUIDE);
    }

    /// Adds a line to the legend.
    pub(super) fn explain(&mut self, label: &str, pen: Pen) {
        self.legend.push((label.into(), pen));
    }

    /// Sets the legend below the frame, so that it hides no data and goes with a saved plot.
    pub(super) fn finish(mut self, name: &str, title: &str, caption: &'static str) -> Plot {
        let mut x = WIDTH;
        let mut y = self.bottom + 44.0;
        for (text, pen) in self.legend {
            let width = 30.0 + labels::width(&text);
            if x + width > WIDTH {
                x = MARGIN;
                y += 20.0;
            }
            self.plot.path(format!("M{} {}h24", tenths(x), y - 4.0), pen);
            self.plot.label(x + 30.0, y, &text, TextStyle::START);
            x += width + 12.0;
        }
        self.plot.finish(name, title, caption, y + 12.0)
    }

    fn places(&self, points: &[(f64, f64)]) -> Vec<String> {
        points.iter().map(|&(x, y)| format!("{} {}", self.across(x), self.down(y))).collect()
    }
}
