//! A grid of cells, each shaded by how much slower it is than the best.

use super::labels::{self, shortened};
use super::svg::{MARGIN, Pen, Plot, TextStyle, WIDTH, tenths};

/// Further columns go in further grids, below the first.
const MOST_COLUMNS: usize = 10;
/// The room for a row's name and for a column's, in characters.
const NAME_LENGTH: usize = 18;
const ROW_HEIGHT: f64 = 24.0;
const WIDEST_COLUMN: f64 = 90.0;
/// A cell this many times slower than the best gets the darkest shade.
const DARKEST_RATIO: f64 = 1000.0;

const BEST: Pen = Pen { colour: "#7fd4b5", width: 0.0, filled: true, ..Pen::GRID };
const SLOWER: Pen = Pen { colour: "#d55e00", ..BEST };

pub(super) enum GridCell {
    /// The best, under this text.
    Best(&'static str),
    /// So many times slower than the best.
    Slower(f64),
    NoAnswer,
    Absent,
}

impl GridCell {
    fn text_and_pen(self) -> (String, Pen) {
        match self {
            Self::Best(text) => (text.into(), BEST),
            Self::Slower(ratio) => {
                // The opacity runs from 0.06 for a tie to 0.6 at `DARKEST_RATIO`, on a logarithmic scale.
                let shade = 0.06 + 0.54 * (ratio.ln() / DARKEST_RATIO.ln()).clamp(0.0, 1.0);
                (multiple(ratio), Pen { opacity: (shade * 100.0).round() / 100.0, ..SLOWER })
            }
            Self::NoAnswer => ("none".into(), Pen { opacity: 0.6, ..SLOWER }),
            Self::Absent => ("–".into(), Pen { colour: "#f5f6f8", ..BEST }),
        }
    }
}

pub(super) struct Grid {
    row_names: Vec<String>,
    column_names: Vec<String>,
}

impl Grid {
    pub(super) fn new<'a>(rows: impl Iterator<Item = &'a str>, columns: impl Iterator<Item = &'a str>) -> Self {
        Self { row_names: shortened(rows, NAME_LENGTH), column_names: shortened(columns, NAME_LENGTH) }
    }

    /// Draws what `cell` gives for each row and column. It also returns the height.
    pub(super) fn draw(&self, cell: impl Fn(usize, usize) -> GridCell) -> (Plot, f64) {
        let widest = |names: &[String]| names.iter().map(|name| labels::width(name)).fold(0.0, f64::max);
        let columns = self.column_names.len();
        let across = columns.div_ceil(columns.div_ceil(MOST_COLUMNS));

        // Names too wide for their columns slant up to the left, at 45 degrees, and need room there.
        let column_width = |left: f64| ((WIDTH - MARGIN - left) / across as f64).min(WIDEST_COLUMN);
        let mut left = MARGIN + widest(&self.row_names) + 6.0;
        let slants = widest(&self.column_names) > column_width(left);
        let slant = if slants { widest(&self.column_names) * std::f64::consts::FRAC_1_SQRT_2 } else { 0.0 };
        left = left.max(slant);
        let width = column_width(left);
        let heading = if slants { TextStyle { angle: 45, ..TextStyle::END } } else { TextStyle::MIDDLE };

        let mut plot = Plot::default();
        let mut bottom = 28.0;
        for first in (0..columns).step_by(across) {
            let top = bottom + 28.0 + slant;
            let shown = first..columns.min(first + across);
            let edge = |column: usize| left + (column - first) as f64 * width;
            for column in shown.clone() {
                plot.label(edge(column) + width / 2.0, top - 7.0, &self.column_names[column], heading);
            }
            for (row, name) in self.row_names.iter().enumerate() {
                let y = top + row as f64 * ROW_HEIGHT;
                plot.label(left - 6.0, y + 16.0, name, TextStyle::END);
                for column in shown.clone() {
                    let (text, pen) = cell(row, column).text_and_pen();
                    let [x, y, inner] = [edge(column) + 1.0, y + 1.0, width - 2.0].map(tenths);
                    plot.path(format!("M{x} {y}h{inner}v{}h-{inner}z", ROW_HEIGHT - 2.0), pen);
                    plot.label(x + inner / 2.0, y + 15.0, &text, TextStyle { small: true, ..TextStyle::MIDDLE });
                }
            }
            bottom = top + self.row_names.len() as f64 * ROW_HEIGHT;
        }
        (plot, bottom + MARGIN / 2.0)
    }
}

/// A ratio in five characters at most: `1.2×`, `105×`, `12k×`.
fn multiple(ratio: f64) -> String {
    match ratio {
        ..9.95 => format!("{ratio:.1}×"),
        ..999.5 => format!("{ratio:.0}×"),
        ..9950.0 => format!("{:.1}k×", ratio / 1e3),
        ..999_500.0 => format!("{:.0}k×", ratio / 1e3),
        _ => format!("{:.0}M×", ratio / 1e6),
    }
}
