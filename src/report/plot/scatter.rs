//! The scatter plot of one solver's times against another's.
//!
//! Both axes have one scale for all solvers, so the page's script can show any other pair by only moving the dots.

use serde::Serialize;

use super::axis::Axis;
use super::canvas::Canvas;
use super::scope;
use super::series::Series;
use super::svg::{Pen, Plot};
use crate::report::text::shown;
use crate::results::{Ranking, Score, Scores};
use crate::support::random::Random;
use crate::support::words::grouped;

const MOST_DOTS: usize = 2000;
/// The most points of all solvers together. The page embeds every solver's points, so that any pair can be shown.
const MOST_PLACES: usize = 60_000;
/// Nearly square, as both axes have one scale.
const HEIGHT: f64 = 340.0;

/// Where each puzzle lies on either axis, for each solver.
#[derive(Debug, Serialize)]
pub(in crate::report) struct Scatter(Vec<ScatterPoints>);

#[derive(Debug, Serialize)]
struct ScatterPoints {
    name: String,
    colour: &'static str,
    across: Vec<Option<f64>>,
    down: Vec<Option<f64>>,
}

impl Scatter {
    /// The places, and the plot of the first two solvers in rank.
    pub(in crate::report) fn new(scores: &Scores, ranking: &Ranking) -> Option<(Self, Plot)> {
        let all = Series::all(ranking, |standing| standing.rank.is_some());
        let [first, second, ..] = all.as_slice() else { return None };
        let mut rows = ranking.common_rows.clone();
        Random::new(scores.header().seed).shuffle(&mut rows);
        rows.truncate(MOST_DOTS.min(MOST_PLACES / all.len()));
        let times = |series: &Series| scores.of(series.solver, &rows).map(Score::time).collect::<Vec<_>>();
        let is_timeout = |score: Score| score.answer().is_none() && score.time().is_some();
        let limit = scores.header().timeout_seconds;
        let limit = limit.filter(|_| all.iter().any(|series| scores.of(series.solver, &rows).any(is_timeout)));
        let axis = |series: &Series| Axis::time(&series.label, all.iter().flat_map(times).flatten().chain(limit));

        let mut canvas = Canvas::new(axis(first), axis(second), HEIGHT);
        let low = canvas.x.low();
        let high = canvas.x.high();
        canvas.line(&[(low, low), (high, high)], Pen::GUIDE.solid(1.0));
        canvas.explain("equal times", Pen::GUIDE.solid(1.0));
        if let Some(limit) = limit {
            canvas.time_limit(limit);
            canvas.line(&[(limit, low), (limit, high)], Pen::GUIDE);
        }
        let dots: Vec<_> = times(first).into_iter().zip(times(second)).filter_map(|(x, y)| x.zip(y)).collect();
        let width = if rows.len() > 500 { 3.0 } else { 5.0 };
        canvas.dots(&dots, Pen { opacity: 0.6, role: "dots", ..second.pen.solid(width) });

        let places = |series: &Series| ScatterPoints {
            name: shown(&series.label),
            colour: series.pen.colour,
            across: times(series).into_iter().map(|time| Some(canvas.across(time?))).collect(),
            down: times(series).into_iter().map(|time| Some(canvas.down(time?))).collect(),
        };
        let scatter = Self(all.iter().map(places).collect());
        let caption = "A dot for each puzzle. Above the diagonal, the solver along the bottom is the faster. A \
            time-out is drawn at the limit, and a puzzle on which either solver has no time has no dot.";
        let sample = (rows.len() < ranking.common_puzzles)
            .then(|| format!("A random {} of them are drawn.", grouped(rows.len())));
        let plot = canvas.finish("scatter", "One solver against another", caption);
        Some((scatter, plot.scoped([scope::common_ground(ranking)]).scoped(sample)))
    }
}
