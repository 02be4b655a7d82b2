//! One solver's times against another's. Both axes have one scale for all solvers, so that the page's script can
//! show any other pair by only moving the dots.

use serde::Serialize;

use super::axis::Axis;
use super::canvas::{Canvas, Pen, Plot};
use super::{Runner, draw_limit, limit_reached, runners};
use crate::random::Random;
use crate::results::{Scores, Summary};
use crate::words::plain;

const MOST_DOTS: usize = 2000;
/// For all solvers together, since the page holds every solver's.
const MOST_PLACES: usize = 60_000;
/// Nearly square, as both axes have one scale.
const HEIGHT: f64 = 340.0;

/// Where each puzzle lies on either axis, for each solver.
#[derive(Debug, Serialize)]
pub(in crate::report) struct Scatter(Vec<Places>);

#[derive(Debug, Serialize)]
struct Places {
    name: String,
    colour: &'static str,
    across: Vec<Option<f64>>,
    down: Vec<Option<f64>>,
}

impl Scatter {
    /// The places, and the plot of the first two solvers in rank.
    pub(in crate::report) fn new(scores: &Scores, summary: &Summary) -> Option<(Self, Plot)> {
        let runners = runners(scores, summary);
        let [first, second, ..] = runners.as_slice() else { return None };
        let mut rows = Random::new(scores.header().seed).permutation(scores.rows().len());
        rows.truncate(MOST_DOTS.min(MOST_PLACES / runners.len()));
        let times = |runner: &Runner| rows.iter().map(|&row| runner.column[row]?.time()).collect::<Vec<_>>();
        let limit =
            limit_reached(scores, runners.iter().flat_map(|runner| rows.iter().map(|&row| &runner.column[row])));
        let axis = |runner: &Runner| Axis::time(runner.name, runners.iter().flat_map(times).flatten().chain(limit));

        let mut canvas = Canvas::new(axis(first), axis(second), HEIGHT);
        let (low, high) = (canvas.x.ticks[0].0, canvas.x.high());
        canvas.line(&[(low, low), (high, high)], Pen::GUIDE.solid(1.0));
        canvas.explain("equal times", Pen::GUIDE.solid(1.0));
        draw_limit(&mut canvas, limit);
        limit.inspect(|&limit| canvas.line(&[(limit, low), (limit, high)], Pen::GUIDE));
        let dots: Vec<_> = times(first).into_iter().zip(times(second)).filter_map(|(x, y)| x.zip(y)).collect();
        canvas.dots(
            &dots,
            Pen { opacity: 0.6, role: "dots", ..second.pen().solid(if rows.len() > 500 { 3.0 } else { 5.0 }) },
        );

        let places = |runner: &Runner| Places {
            name: plain(runner.name),
            colour: runner.pen().colour,
            across: times(runner).into_iter().map(|time| Some(canvas.across(time?))).collect(),
            down: times(runner).into_iter().map(|time| Some(canvas.down(time?))).collect(),
        };
        let scatter = Self(runners.iter().map(places).collect());
        let caption = "A dot for each puzzle, or for a random sample in a large run. Above the diagonal, the \
            solver along the bottom is the faster.";
        Some((scatter, canvas.finish("scatter", "One solver against another", caption)))
    }
}
