//! Time against the board's size and against its share of givens, where a run varies them.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{Canvas, Pen, Plot, USUAL_HEIGHT};
use super::{Runner, draw_limit};
use crate::results::{Quantile, Score, Scores};

/// A median of fewer puzzles than this is not drawn.
const FEWEST_PUZZLES: usize = 3;

/// The rows at each value of what is varied.
type Levels = BTreeMap<usize, Vec<usize>>;

pub(super) fn against_size(scores: &Scores, runners: &[Runner]) -> Option<Plot> {
    let sizes = levels(scores.rows(), |row| scores.trials[row].size);
    let ticks = sizes.keys().map(|&size| (size as f64, size.to_string())).collect();
    (sizes.len() > 1).then(|| {
        let canvas = trend(scores, runners, &sizes, Axis::through("rows of the board", ticks, true));
        canvas.finish("size", "Time against board size", CAPTION)
    })
}

/// A plot for each size whose puzzles differ widely in their givens. A set of minimal puzzles does not.
pub(super) fn against_givens(scores: &Scores, runners: &[Runner]) -> Vec<Plot> {
    let plot = |(size, rows): (usize, Vec<usize>)| {
        let percent = |row: usize| (100.0 * scores.trials[row].givens as f64 / (size * size) as f64).round() as usize;
        let shares = levels(rows.into_iter(), percent);
        let (&low, &high) = (shares.keys().next()?, shares.keys().next_back()?);
        (shares.len() >= 3 && high - low >= 15).then(|| {
            let x = Axis::linear("share of the cells that are given", low as f64, high as f64, "%");
            let (name, title) = (format!("givens-{size}x{size}"), format!("Time against givens, {size}x{size}"));
            trend(scores, runners, &shares, x).finish(&name, &title, CAPTION)
        })
    };
    levels(scores.rows(), |row| scores.trials[row].size).into_iter().filter_map(plot).collect()
}

const CAPTION: &str = "The median time, in a band that holds the middle half of the puzzles. A point on the \
    time limit means that half or more timed out.";

fn levels(rows: impl Iterator<Item = usize>, level: impl Fn(usize) -> usize) -> Levels {
    let mut levels = Levels::new();
    rows.for_each(|row| levels.entry(level(row)).or_default().push(row));
    // A run of one or two puzzles to a level still deserves its plot.
    let fewest = levels.values().map(Vec::len).max().unwrap_or(0).min(FEWEST_PUZZLES);
    levels.retain(|_, rows| rows.len() >= fewest);
    levels
}

fn trend(scores: &Scores, runners: &[Runner], levels: &Levels, x: Axis) -> Canvas {
    let quartiles = |runner: &Runner, rows: &[usize]| {
        let mut sorted: Vec<Score> = rows.iter().filter_map(|&row| runner.column[row]).collect();
        sorted.sort_unstable_by(Score::order);
        let quantile = |share| match Quantile::of(&sorted, share) {
            Quantile::Exactly(seconds) => Some(seconds.max(1e-9)),
            Quantile::Above(_) => scores.header().timeout_seconds,
            Quantile::Unknown => None,
        };
        let median = quantile(0.5)?;
        Some([quantile(0.25)?, median, quantile(0.75).or(scores.header().timeout_seconds).unwrap_or(median)])
    };
    let curve =
        |runner| levels.iter().filter_map(|(&level, rows)| Some((level as f64, quartiles(runner, rows)?))).collect();
    let curves: Vec<Vec<(f64, [f64; 3])>> = runners.iter().map(curve).collect();
    let times = || curves.iter().flatten().flat_map(|&(_, quartiles)| quartiles);
    let mut canvas = Canvas::new(x, Axis::time("time for one puzzle", times()), USUAL_HEIGHT);
    for (runner, curve) in runners.iter().zip(&curves) {
        let along = |quartile: usize| curve.iter().map(move |&(level, quartiles)| (level, quartiles[quartile]));
        let band: Vec<_> = along(0).chain(along(2).rev()).collect();
        let medians: Vec<_> = along(1).collect();
        canvas.line(&band, Pen { filled: true, opacity: 0.12, ..runner.pen().solid(0.0) });
        canvas.line(&medians, runner.pen());
        canvas.dots(&medians, runner.pen().solid(6.0));
        canvas.explain(runner.name, runner.pen());
    }
    draw_limit(&mut canvas, scores.header().timeout_seconds.filter(|&limit| times().any(|seconds| seconds >= limit)));
    canvas
}
