//! The plots. Each draws a bounded number of points, so that a page's size does not grow with the run.
//!
//! Only ranked solvers are drawn: a wrong answer's speed means nothing.

mod axis;
mod canvas;
mod curves;
mod scatter;
mod trends;

pub(super) use canvas::Plot;
pub(super) use scatter::Scatter;

use super::palette::{self, Look};
use crate::results::{Score, Scores, Summary};
use canvas::{Canvas, Pen};

/// More lines than this cannot be told apart. The scatter still offers every solver.
pub(super) const MOST_SOLVERS: usize = 30;

/// A ranked solver.
struct Runner<'a> {
    name: &'a str,
    look: Look,
    column: &'a [Option<Score>],
}

impl Runner<'_> {
    fn pen(&self) -> Pen {
        Pen::of(self.look)
    }
}

fn runners<'a>(scores: &'a Scores, summary: &'a Summary) -> Vec<Runner<'a>> {
    let looks = palette::looks(&summary.all);
    let ranked = summary.all.ranked().into_iter().filter(|(_, standing)| standing.rank.is_some());
    ranked
        .map(|(position, standing)| Runner {
            name: &standing.name,
            look: looks[position],
            column: &scores.columns[position],
        })
        .collect()
}

/// Every plot that these results can fill.
pub(super) fn all(scores: &Scores, summary: &Summary) -> Vec<Plot> {
    let mut runners = runners(scores, summary);
    runners.truncate(MOST_SOLVERS);
    if runners.is_empty() {
        return Vec::new();
    }
    let mut plots = trends::against_givens(scores, &runners);
    plots.extend(trends::against_size(scores, &runners));
    plots.push(curves::cactus(scores, &runners));
    plots.extend(curves::profile(scores, &runners));
    plots.push(curves::distributions(&runners));
    plots.extend(Scatter::new(scores, summary).map(|(_, plot)| plot));
    plots
}

/// The time limit, if any of these scores reached it.
fn limit_reached<'a>(scores: &Scores, mut drawn: impl Iterator<Item = &'a Option<Score>>) -> Option<f64> {
    scores.header().timeout_seconds.filter(|_| drawn.any(|score| score.is_some_and(|score| score.answer().is_none())))
}

/// Marks the time limit across a plot whose vertical axis is time.
fn draw_limit(canvas: &mut Canvas, limit: Option<f64>) {
    if let Some(limit) = limit {
        canvas.line(&[(canvas.x.ticks[0].0, limit), (canvas.x.high(), limit)], Pen::GUIDE);
        canvas.explain("time limit", Pen::GUIDE);
    }
}
