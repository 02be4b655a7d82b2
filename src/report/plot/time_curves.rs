//! Plots of each solver's sorted times on the common ground: the cactus, the performance profile and the box plot.

use super::axis::{Axis, short};
use super::canvas::{Canvas, USUAL_HEIGHT};
use super::series::Series;
use super::svg::{Pen, Plot, TextStyle};
use crate::report::text::quantile;
use crate::results::{Quantile, Ranking, Score, Scores};
use crate::support::words::grouped;

/// The cactus plot: each solver's times in rising order, against the number of puzzles answered.
pub(super) fn cactus(scores: &Scores, ranking: &Ranking, series: &[Series]) -> Plot {
    let rows = &ranking.common_rows;
    let sorted_times = |scores: Vec<Score>| {
        let times = thinned(scores.into_iter().filter_map(Score::answer).collect());
        times.into_iter().map(|(rank, seconds)| (rank as f64, seconds)).collect::<Vec<_>>()
    };
    let mut curves: Vec<_> = series
        .iter()
        .map(|series| (series.label.as_str(), series.pen, sorted_times(scores.of(series.solver, rows).collect())))
        .collect();
    if series.len() > 1 {
        let best = rows.iter().filter_map(|&row| scores.best(&ranking.order, row));
        curves.push((&ranking.virtual_best.name, Pen::BEST, sorted_times(best.collect())));
    }
    let falls_short = series.iter().any(|series| ranking.solvers[series.solver].compared.answered < rows.len());
    let limit = scores.header().timeout_seconds.filter(|_| falls_short);
    let times = curves.iter().flat_map(|(_, _, points)| points).map(|&(_, seconds)| seconds).chain(limit);
    let puzzles = Axis::whole("puzzles answered", 0.0, rows.len() as f64, "");
    let mut canvas = Canvas::new(puzzles, Axis::time_of_a_puzzle(scores.clock, times), USUAL_HEIGHT);
    for (label, pen, points) in &curves {
        canvas.line(points, *pen);
        canvas.dots(&points[points.len().saturating_sub(1)..], pen.solid(2.5 * pen.width));
        canvas.explain(label, *pen);
    }
    if let Some(limit) = limit {
        canvas.time_limit(limit);
    }
    let caption = "Each solver's puzzles, from its quickest to its slowest. Lower is faster; a line that ends \
        early left puzzles unanswered.";
    canvas.finish("cactus", "Cactus plot", caption)
}

/// Dolan and Moré's profile: on what share of the puzzles a solver is within some factor of the best.
pub(super) fn profile(scores: &Scores, ranking: &Ranking, series: &[Series]) -> Option<Plot> {
    if series.len() < 2 {
        return None;
    }
    let rows = &ranking.common_rows;
    let best: Vec<Option<f64>> = rows.iter().map(|&row| scores.best(&ranking.order, row)?.answer()).collect();
    let factors = |series: &Series| {
        let pairs = scores.of(series.solver, rows).zip(&best);
        thinned(pairs.filter_map(|(score, &best)| Some(score.answer()? / best?)).collect())
    };
    let curves: Vec<_> = series.iter().map(factors).collect();
    let all = curves.iter().flatten().map(|&(_, factor)| factor).chain([1.0]);
    let x = Axis::logarithmic("within this factor of the fastest solver", all, |factor| format!("{}×", short(factor)));
    let mut canvas = Canvas::new(x, Axis::whole("share of puzzles", 0.0, 100.0, "%"), USUAL_HEIGHT);
    for (series, curve) in series.iter().zip(curves) {
        let mut steps = Vec::new();
        let mut share = 0.0;
        for (rank, factor) in curve {
            steps.push((factor, share));
            share = 100.0 * rank as f64 / rows.len() as f64;
            steps.push((factor, share));
        }
        // Every puzzle that the solver wins has a factor of 1, so its line starts at its share of wins.
        steps.drain(..steps.iter().rposition(|&(factor, _)| factor == 1.0).unwrap_or(0));
        steps.push((canvas.x.high(), share));
        canvas.line(&steps, series.pen);
        canvas.explain(&series.label, series.pen);
    }
    let caption = "Higher is better. The left edge shows how often a solver is the fastest, and the right edge \
        how many puzzles it answers at all.";
    Some(canvas.finish("profile", "Performance profile", caption))
}

/// The box plot. Its quantiles are the table's, so the puzzles that are not answered count as the slowest.
pub(super) fn distributions(scores: &Scores, ranking: &Ranking, series: &[Series]) -> Plot {
    let spread = |series: &Series| {
        let sorted = scores.sorted(series.solver, &ranking.common_rows);
        let slowest = sorted.iter().filter_map(|score| score.time()).fold(1e-9, f64::max);
        let unanswered = scores.header().timeout_seconds.unwrap_or(slowest);
        let at = |share| Quantile::of(&sorted, share).seconds().unwrap_or(unanswered).max(1e-9);
        [0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0].map(at)
    };
    let spreads: Vec<[f64; 7]> = series.iter().map(spread).collect();
    let rows = series.len() as f64;
    let y = Axis::through("", vec![(0.0, String::new()), (rows, String::new())], false);
    let x = Axis::time_of_a_puzzle(scores.clock, spreads.iter().flatten().copied());
    let mut canvas = Canvas::new(x, y, (58.0 * rows).max(USUAL_HEIGHT.min(70.0 * rows)));
    for (index, (series, [least, p5, lower, median, upper, p95, most])) in series.iter().zip(spreads).enumerate() {
        let middle = rows - index as f64 - 0.75;
        let pen = series.pen.solid(1.5);
        let top = middle + 0.14;
        let bottom = middle - 0.14;
        let standing = &ranking.solvers[series.solver];
        let mut figures = format!("median {}", quantile(standing.median_seconds));
        if standing.compared.answered < standing.compared.puzzles {
            figures += &format!(", {} unanswered", grouped(standing.compared.puzzles - standing.compared.answered));
        }
        canvas.annotate((canvas.x.low(), top + 0.27), &series.label, TextStyle::START);
        canvas.annotate((canvas.x.low(), top + 0.03), &figures, TextStyle { small: true, ..TextStyle::START });
        let corners = [(lower, top), (upper, top), (upper, bottom), (lower, bottom), (lower, top)];
        canvas.line(&corners, Pen { filled: true, opacity: 0.35, ..pen });
        canvas.line(&[(p5, middle), (p95, middle)], pen);
        canvas.line(&[(median, top), (median, bottom)], Pen { role: "median", ..pen.solid(3.0) });
        canvas.dots(&[(least, middle), (most, middle)], pen.solid(5.0));
    }
    let caption = "The box holds the middle half of the times, around the median. The line runs from 5% to 95%, \
        and dots mark the extremes. A puzzle that is not answered is drawn at the time limit.";
    canvas.finish("distributions", "Time distributions", caption)
}

/// Sorted values with their ranks from 1, without those that a plot could not tell from the one before.
fn thinned(mut values: Vec<f64>) -> Vec<(usize, f64)> {
    values.sort_unstable_by(f64::total_cmp);
    let total = values.len();
    let mut kept = Vec::<(usize, f64)>::new();
    for (rank, value) in (1..).zip(values) {
        // A point is kept if it lies 1/250 of the way further along than the last one kept, or 10% higher.
        let stands_out = |&(last_rank, last): &(usize, f64)| (rank - last_rank) * 250 >= total || value > last * 1.1;
        if rank == total || kept.last().is_none_or(stands_out) {
            kept.push((rank, value));
        }
    }
    kept
}
