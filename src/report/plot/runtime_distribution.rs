//! The run-time distribution: the share of the runs that last longer than each time, on log-log axes.

use super::axis::Axis;
use super::canvas::{Canvas, USUAL_HEIGHT};
use super::series::Series;
use super::svg::Plot;
use crate::results::{Ranking, Score, Scores};

/// A point is drawn if its time, or its share of runs, differs from the last one's by this factor.
const VISIBLE_STEP: f64 = 1.03;

const CAPTION: &str = "Every seed's run on every puzzle. A tail that falls in a straight line is heavy, and restarts \
    can cut it off; one that bends down is light. A line that ends on the time limit has runs that timed out.";

pub(super) fn plot(scores: &Scores, ranking: &Ranking, series: &[Series]) -> Option<Plot> {
    if scores.header().seeds.is_one() {
        return None;
    }
    let limit = scores.header().timeout_seconds;
    let curves: Vec<Vec<(f64, f64)>> =
        series.iter().map(|series| survival(runs(scores, series.solver, &ranking.common_rows), limit)).collect();
    let points = || curves.iter().flatten();
    let x = Axis::time_of_a_puzzle(scores.clock, points().map(|&(seconds, _)| seconds));
    let shares = points().map(|&(_, share)| share).chain([1.0]);
    let y = Axis::logarithmic("runs that take this long or longer", shares, |share| {
        format!("{}%", (share * 1e10).round() / 1e8)
    });
    let mut canvas = Canvas::new(x, y, USUAL_HEIGHT);
    for (series, curve) in series.iter().zip(&curves) {
        canvas.line(curve, series.pen);
        canvas.dots(&curve[curve.len().saturating_sub(1)..], series.pen.solid(5.0));
        canvas.explain(&series.label, series.pen);
    }
    if let Some(limit) = limit.filter(|&limit| points().any(|&(seconds, _)| seconds >= limit)) {
        canvas.upright_time_limit(limit);
    }
    Some(canvas.finish("runtime-distribution", "Run-time distribution", CAPTION))
}

/// The time of each of a solver's runs, if it gave an answer that stands.
fn runs(scores: &Scores, solver: usize, rows: &[usize]) -> Vec<Option<f64>> {
    let of_row = |&row: &usize| {
        let stands = scores.columns[solver][row].and_then(Score::answer).is_some();
        scores.by_seed(solver, row).into_iter().map(move |run| run.answer().filter(|_| stands))
    };
    rows.iter().flat_map(of_row).collect()
}

/// Rising times, each with the share of the runs that take at least as long. Unanswered runs last to the limit.
fn survival(runs: Vec<Option<f64>>, limit: Option<f64>) -> Vec<(f64, f64)> {
    let total = runs.len();
    let mut times: Vec<f64> = runs.into_iter().flatten().collect();
    times.sort_unstable_by(f64::total_cmp);
    if times.len() < total {
        times.extend(limit);
    }
    let mut points = Vec::<(f64, f64)>::new();
    for (quicker, &seconds) in times.iter().enumerate() {
        let share = (total - quicker) as f64 / total as f64;
        let is_visible = |last: &(f64, f64)| seconds > last.0 * VISIBLE_STEP || share * VISIBLE_STEP < last.1;
        if quicker + 1 == times.len() || points.last().is_none_or(is_visible) {
            points.push((seconds, share));
        }
    }
    points
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_outs_hold_the_curve_up_to_the_limit() {
        let runs = vec![Some(0.4), None, Some(0.1), None];
        assert_eq!(super::survival(runs, Some(1.0)), [(0.1, 1.0), (0.4, 0.75), (1.0, 0.5)]);
    }
}
