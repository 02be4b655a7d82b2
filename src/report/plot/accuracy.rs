//! The plots of the accuracy of stored answers: against a numeric field, or for each value of a text field.

use super::axis::Axis;
use super::canvas::{Canvas, USUAL_HEIGHT};
use super::labels::{LONG, shortened};
use super::scope;
use super::series::Series;
use super::svg::{Pen, Plot, TextStyle};
use super::trends::{HAS_A_NUMBER, draw_points, field_axis};
use crate::results::PuzzleGroup;
use crate::support::words::count;

/// The heights of a value's name, and of one file's mark below it.
const NAME_HEIGHT: f64 = 20.0;
const MARK_HEIGHT: f64 = 11.0;

pub(super) fn plot(series: &[Series], parts: &[PuzzleGroup], name: &str, field: &str) -> Option<Plot> {
    if series.is_empty() || parts.len() < 2 {
        None
    } else if parts.iter().any(|part| part.value.is_some()) {
        against_numbers(series, parts, name, field)
    } else {
        Some(by_words(series, parts, name, field))
    }
}

/// One file's accuracy on some puzzles, and the ends of its interval, in percent.
fn percentages(series: &Series, part: &PuzzleGroup) -> Option<[f64; 3]> {
    let standing = &part.ranking.solvers[series.solver];
    let [low, high] = standing.accuracy_interval()?;
    Some([low, standing.accuracy()?, high].map(|share| 100.0 * share))
}

fn percent_axis() -> Axis {
    Axis::whole("answers right", 0.0, 100.0, "%")
}

fn against_numbers(series: &[Series], parts: &[PuzzleGroup], name: &str, field: &str) -> Option<Plot> {
    let mut canvas = Canvas::new(field_axis(field, parts)?, percent_axis(), USUAL_HEIGHT);
    for series in series {
        let points: Vec<_> = parts.iter().filter_map(|part| Some((part.value?, percentages(series, part)?))).collect();
        let along = |index: usize| points.iter().map(move |&(value, shares)| (value, shares[index]));
        let band: Vec<_> = along(0).chain(along(2).rev()).collect();
        canvas.line(&band, Pen { filled: true, opacity: 0.12, ..series.pen.solid(0.0) });
        draw_points(&mut canvas, series, &along(1).collect::<Vec<_>>());
    }
    let total = parts.iter().map(|part| part.rows.len()).sum();
    let shown = parts.iter().filter(|part| part.value.is_some()).map(|part| part.rows.len()).sum();
    let caption = "The share of the stored answers that pass the checker, in a band that is its 95% interval.";
    let plot = canvas.finish(name, &format!("Accuracy against {field}"), caption);
    Some(plot.scoped([scope::puzzles(shown, total, HAS_A_NUMBER)]))
}

/// A row for each value, from the top down, with a mark for each file.
fn by_words(series: &[Series], parts: &[PuzzleGroup], name: &str, field: &str) -> Plot {
    let row_height = NAME_HEIGHT + MARK_HEIGHT * (series.len() + 1) as f64;
    let top_of = |row: usize| (parts.len() - row) as f64 * row_height;
    let borders = (0..=parts.len()).rev().map(|row| (top_of(row), String::new())).collect();
    let mut canvas = Canvas::new(percent_axis(), Axis::through("", borders, false), top_of(0));
    let labels = shortened(parts.iter().map(|part| part.name.as_str()), LONG);
    for (row, (part, label)) in parts.iter().zip(&labels).enumerate() {
        let below_name = top_of(row) - NAME_HEIGHT;
        canvas.annotate((0.0, below_name), label, TextStyle::START);
        canvas.annotate((100.0, below_name), &count(part.rows.len(), "puzzle"), TextStyle::END);
        for (place, series) in series.iter().enumerate() {
            let Some([low, share, high]) = percentages(series, part) else { continue };
            let height = below_name - MARK_HEIGHT * (place as f64 + 0.7);
            canvas.line(&[(low, height), (high, height)], series.pen);
            canvas.dots(&[(share, height)], series.pen.solid(8.0));
        }
    }
    for series in series {
        canvas.explain(&series.label, series.pen);
    }
    let total = parts.iter().map(|part| part.rows.len()).sum();
    let caption = "The share of the stored answers that pass the checker, on a line that is its 95% interval.";
    canvas.finish(name, &format!("Accuracy by {field}"), caption).scoped([scope::puzzles(total, total, "")])
}
