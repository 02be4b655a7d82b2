//! Plots of time against the board's size or its share of givens, and against a numeric field.

use std::collections::{BTreeMap, BTreeSet};

use super::axis::Axis;
use super::canvas::{Canvas, USUAL_HEIGHT};
use super::scope;
use super::series::Series;
use super::svg::{Pen, Plot};
use crate::results::{PuzzleGroup, Quantile, Scores};
use crate::support::words::list_some;

/// A median of fewer puzzles than this is not drawn.
const FEWEST_PUZZLES: usize = 3;
/// A field whose largest value is this many times its smallest gets a logarithmic axis.
const LOGARITHMIC_RANGE: f64 = 100.0;
/// A difference in the share of givens, in percentage points, that counts as wide: for a sweep's range, and for a gap
/// in it.
const WIDE_SPAN: f64 = 15.0;

const CAPTION: &str = "The median time, in a band that holds the middle half of the puzzles. A point on the \
    time limit means that half or more timed out.";
pub(super) const HAS_A_NUMBER: &str = "have a number in this field";

/// The values along the horizontal axis in rising order, each with the rows that have it.
type Levels = Vec<(f64, Vec<usize>)>;

pub(super) fn time_against_size(scores: &Scores, series: &[Series]) -> Option<Plot> {
    let sizes = levels(&scores.rows, |row| scores.puzzles[row].size);
    let ticks = sizes.iter().map(|&(size, _)| (size, size.to_string())).collect();
    (sizes.len() > 1).then(|| {
        let canvas = time_trend(scores, series, &sizes, Axis::through("rows of the board", ticks, true));
        let scope = scope_of(scores, series, &sizes, "share their size with enough others for a median");
        canvas.finish("size", "Time against board size", CAPTION).scoped(scope)
    })
}

/// A plot for each size whose puzzles sweep a wide range of givens. A set of minimal puzzles does not.
pub(super) fn time_against_givens(scores: &Scores, series: &[Series]) -> Vec<Plot> {
    let plot = |(size, rows): (f64, Vec<usize>)| {
        let shares = levels(&rows, |row| percent_given(scores, row));
        let low = shares.first()?.0;
        let high = shares.last()?.0;
        (shares.len() >= 3 && high - low >= WIDE_SPAN && is_sweep(scores, &rows, &shares)).then(|| {
            let x = Axis::whole("share of the cells that are given", low, high, "%");
            let name = format!("givens-{size}x{size}");
            let title = format!("Time against givens, {size}x{size}");
            let condition = format!("are classic {size}x{size} boards, at a share of givens that enough others have");
            let scope = scope_of(scores, series, &shares, &condition);
            time_trend(scores, series, &shares, x).finish(&name, &title, CAPTION).scoped(scope)
        })
    };
    // A killer with no givens is not a sparser classic board, so variants, which are stored as JSON, stay out.
    let classic: Vec<usize> =
        scores.rows.iter().copied().filter(|&row| !scores.puzzles[row].text.starts_with('{')).collect();
    levels(&classic, |row| scores.puzzles[row].size).into_iter().filter_map(plot).collect()
}

fn percent_given(scores: &Scores, row: usize) -> usize {
    let puzzle = scores.puzzles[row];
    (100.0 * puzzle.givens as f64 / (puzzle.size as f64).powi(2)).round() as usize
}

/// Whether these rows, in rising order, are a set for each share of givens, or one set whose shares leave no wide gap.
///
/// Any other mix differs in more than its givens, so a line through it would show a trend that is not there.
fn is_sweep(scores: &Scores, rows: &[usize], shares: &Levels) -> bool {
    let shares_in = |numbers| -> BTreeSet<usize> {
        let chosen = scores.rows_of(numbers).iter().filter(|row| rows.binary_search(row).is_ok());
        chosen.map(|&row| percent_given(scores, row)).collect()
    };
    let sets: Vec<_> =
        scores.header().ranges().map(|(_, numbers)| shares_in(numbers)).filter(|set| !set.is_empty()).collect();
    match sets.as_slice() {
        [_] => shares.windows(2).all(|pair| pair[1].0 - pair[0].0 <= WIDE_SPAN),
        several => several.iter().all(|set| set.len() == 1),
    }
}

pub(super) fn time_against_field(
    scores: &Scores,
    series: &[Series],
    parts: &[PuzzleGroup],
    name: &str,
    field: &str,
) -> Option<Plot> {
    let x = field_axis(field, parts).filter(|_| !series.is_empty())?;
    let levels: Levels = parts.iter().filter_map(|part| Some((part.value?, part.rows.clone()))).collect();
    let plot = time_trend(scores, series, &levels, x).finish(name, &format!("Time against {field}"), CAPTION);
    Some(plot.scoped(scope_of(scores, series, &levels, HAS_A_NUMBER)))
}

/// Which puzzles the levels hold, and which solvers' points rest on only some of them.
fn scope_of(scores: &Scores, series: &[Series], levels: &Levels, condition: &str) -> Vec<String> {
    let rows: Vec<usize> = levels.iter().flat_map(|(_, rows)| rows).copied().collect();
    let mut sentences = vec![scope::puzzles(rows.len(), scores.rows.len(), condition)];
    let refusing = series.iter().filter(|series| scores.of(series.solver, &rows).any(|score| !score.is_covered));
    let refusing = list_some(refusing.map(|series| &series.label));
    if !refusing.is_empty() {
        sentences.push(format!("The points of {refusing} rest only on the puzzles that each takes."));
    }
    sentences
}

/// An axis for a numeric field, if it has two values or more.
pub(super) fn field_axis(field: &str, parts: &[PuzzleGroup]) -> Option<Axis> {
    let values: Vec<f64> = parts.iter().filter_map(|part| part.value).collect();
    Axis::of_numbers(field, &values, LOGARITHMIC_RANGE)
}

/// Groups the rows by their `level`, such as their board size.
fn levels(rows: &[usize], level: impl Fn(usize) -> usize) -> Levels {
    let mut levels = BTreeMap::<usize, Vec<usize>>::new();
    for &row in rows {
        levels.entry(level(row)).or_default().push(row);
    }
    // Levels with too few puzzles are dropped. If every level has too few, the fullest ones are kept.
    let fewest = levels.values().map(Vec::len).max().unwrap_or(0).min(FEWEST_PUZZLES);
    levels.into_iter().filter(|(_, rows)| rows.len() >= fewest).map(|(level, rows)| (level as f64, rows)).collect()
}

fn time_trend(scores: &Scores, series: &[Series], levels: &Levels, x: Axis) -> Canvas {
    let curve = |series: &Series| {
        levels.iter().filter_map(|(level, rows)| Some((*level, quartiles(scores, series.solver, rows)?))).collect()
    };
    let curves: Vec<Vec<(f64, [f64; 3])>> = series.iter().map(curve).collect();
    let times = || curves.iter().flatten().flat_map(|&(_, quartiles)| quartiles);
    let mut canvas = Canvas::new(x, Axis::time_of_a_puzzle(scores.clock, times()), USUAL_HEIGHT);
    for (series, curve) in series.iter().zip(&curves) {
        let along = |quartile: usize| curve.iter().map(move |&(level, quartiles)| (level, quartiles[quartile]));
        let band: Vec<_> = along(0).chain(along(2).rev()).collect();
        canvas.line(&band, Pen { filled: true, opacity: 0.12, ..series.pen.solid(0.0) });
        draw_points(&mut canvas, series, &along(1).collect::<Vec<_>>());
    }
    if let Some(limit) = scores.header().timeout_seconds.filter(|&limit| times().any(|seconds| seconds >= limit)) {
        canvas.time_limit(limit);
    }
    canvas
}

/// A solver's three quartiles on the rows that it covers, if it has a median there.
fn quartiles(scores: &Scores, solver: usize, rows: &[usize]) -> Option<[f64; 3]> {
    let mut sorted = scores.sorted(solver, rows);
    sorted.retain(|score| score.is_covered);
    let limit = scores.header().timeout_seconds;
    let at = |share| match Quantile::of(&sorted, share) {
        Quantile::Exactly(seconds) => Some(seconds.max(1e-9)),
        Quantile::Above(_) => limit,
        Quantile::Unknown => None,
    };
    let median = at(0.5)?;
    Some([at(0.25)?, median, at(0.75).or(limit).unwrap_or(median)])
}

pub(super) fn draw_points(canvas: &mut Canvas, series: &Series, points: &[(f64, f64)]) {
    canvas.line_with_dots(points, series.pen);
    canvas.explain(&series.label, series.pen);
}
