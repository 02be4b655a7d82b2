//! A plot as the paths and labels of its SVG, which the template `plot.svg` writes out.

use serde::Serialize;

use super::labels;
use crate::report::palette::LineStyle;
use crate::report::text::shown;

/// Small, so that the text is still legible when a phone scales the plot down.
pub(super) const WIDTH: f64 = 500.0;
/// Where the title starts, and all else that stands at the left edge.
pub(super) const MARGIN: f64 = 16.0;
/// The distance between the lines of text below a plot.
const FOOTER_LINE: f64 = 15.0;

#[derive(Debug, Default, Serialize)]
pub(in crate::report) struct Plot {
    /// Its file's name, without the extension.
    pub name: String,
    title: String,
    /// How to read it.
    caption: &'static str,
    /// Sentences that say which puzzles and solvers it shows.
    #[serde(skip)]
    scope: Vec<String>,
    width: f64,
    height: f64,
    strokes: Vec<Stroke>,
    labels: Vec<PlotLabel>,
}

#[derive(Debug, Serialize)]
struct Stroke {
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
    pub(super) const GRID: Self =
        Self { colour: "#e4e7eb", width: 1.0, dashes: "none", opacity: 1.0, filled: false, role: "" };
    pub(super) const GUIDE: Self = Self { colour: "#6b7480", dashes: "4 4", ..Self::GRID };
    pub(super) const BEST: Self = Self { colour: "#1c2430", width: 1.25, dashes: "1 3", ..Self::GRID };

    pub(super) fn of(LineStyle { colour, dashes }: LineStyle) -> Self {
        Self { colour, width: 2.0, dashes, ..Self::GRID }
    }

    pub(super) fn solid(self, width: f64) -> Self {
        Self { width, dashes: "none", ..self }
    }
}

/// How a label is set.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct TextStyle {
    /// Which part of the text lies at its point: `start`, `middle` or `end`.
    pub anchor: &'static str,
    /// In degrees, clockwise.
    pub angle: i32,
    pub small: bool,
    /// A name by which the page's script finds the label.
    pub role: &'static str,
}

impl TextStyle {
    pub(super) const START: Self = Self { anchor: "start", angle: 0, small: false, role: "" };
    pub(super) const MIDDLE: Self = Self { anchor: "middle", ..Self::START };
    pub(super) const END: Self = Self { anchor: "end", ..Self::START };
    const FOOTER: Self = Self { small: true, role: "footer", ..Self::START };
}

#[derive(Debug, Serialize)]
struct PlotLabel {
    x: f64,
    y: f64,
    text: String,
    lettering: TextStyle,
}

impl Plot {
    pub(super) fn path(&mut self, outline: String, pen: Pen) {
        self.strokes.push(Stroke { outline, pen });
    }

    pub(super) fn label(&mut self, x: f64, y: f64, text: &str, lettering: TextStyle) {
        if !text.is_empty() {
            self.labels.push(PlotLabel { x: tenths(x), y: tenths(y), text: shown(text), lettering });
        }
    }

    pub(super) fn finish(self, name: &str, title: &str, caption: &'static str, height: f64) -> Self {
        Self { name: name.into(), title: shown(title), caption, width: WIDTH, height: tenths(height), ..self }
    }

    /// Adds sentences to its scope.
    pub(super) fn scoped(mut self, sentences: impl IntoIterator<Item = String>) -> Self {
        self.scope.extend(sentences);
        self
    }

    /// Writes its caption and its scope below it, so that both go with a saved plot.
    pub(super) fn with_footer(mut self) -> Self {
        for paragraph in [self.caption.to_owned(), self.scope.join(" ")] {
            for line in labels::wrapped_small(&paragraph, WIDTH - 2.0 * MARGIN) {
                self.height += FOOTER_LINE;
                self.label(MARGIN, self.height, &line, TextStyle::FOOTER);
            }
            self.height += FOOTER_LINE / 2.0;
        }
        self.height = tenths(self.height);
        self
    }
}

/// Rounds a coordinate to one decimal, which keeps the SVG small.
pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
