//! Plots of each solver's sorted times: the cactus, the performance profile and the distributions.

use super::axis::{Axis, short};
use super::canvas::{Canvas, Pen, Plot, USUAL_HEIGHT};
use super::{Runner, draw_limit, limit_reached};
use crate::results::{Quantile, Score, Scores};

pub(super) fn cactus(scores: &Scores, runners: &[Runner]) -> Plot {
    let climb = |answers: &mut dyn Iterator<Item = Option<Score>>| {
        let times = thinned(answers.flatten().filter_map(Score::answer).collect());
        times.into_iter().map(|(rank, seconds)| (rank as f64, seconds)).collect::<Vec<_>>()
    };
    let mut curves: Vec<_> =
        runners.iter().map(|runner| (runner.name, runner.pen(), climb(&mut runner.column.iter().copied()))).collect();
    if runners.len() > 1 {
        curves.push(("virtual best", Pen::BEST, climb(&mut scores.rows().map(|row| scores.best(row)))));
    }
    let limit = limit_reached(scores, runners.iter().flat_map(|runner| runner.column));
    let times = curves.iter().flat_map(|(_, _, points)| points).map(|&(_, seconds)| seconds).chain(limit);
    let puzzles = Axis::linear("puzzles answered", 0.0, scores.rows().len() as f64, "");
    let mut canvas = Canvas::new(puzzles, Axis::time("time for one puzzle", times), USUAL_HEIGHT);
    for (name, pen, points) in &curves {
        canvas.line(points, *pen);
        canvas.dots(&points[points.len().saturating_sub(1)..], pen.solid(2.5 * pen.width));
        canvas.explain(name, *pen);
    }
    draw_limit(&mut canvas, limit);
    let caption = "Each solver's puzzles, from its quickest to its slowest. Lower is faster; a line that ends \
        early left puzzles unanswered.";
    canvas.finish("cactus", "Cactus plot", caption)
}

/// Dolan and Moré's profile: on what share of the puzzles a solver is within some factor of the best.
pub(super) fn profile(scores: &Scores, runners: &[Runner]) -> Option<Plot> {
    runners.get(1)?;
    let best: Vec<Option<f64>> = scores.rows().map(|row| scores.best(row)?.answer()).collect();
    let factors = |runner: &Runner| {
        thinned(runner.column.iter().zip(&best).filter_map(|(&score, &best)| Some(score?.answer()? / best?)).collect())
    };
    let curves: Vec<_> = runners.iter().map(factors).collect();
    let all = curves.iter().flatten().map(|&(_, factor)| factor).chain([1.0]);
    let x = Axis::logarithmic("within this factor of the fastest solver", all, |factor| format!("{}×", short(factor)));
    let mut canvas = Canvas::new(x, Axis::linear("share of puzzles", 0.0, 100.0, "%"), USUAL_HEIGHT);
    for (runner, curve) in runners.iter().zip(curves) {
        let met = runner.column.iter().flatten().count() as f64;
        let (mut steps, mut share) = (Vec::new(), 0.0);
        for (rank, factor) in curve {
            steps.push((factor, share));
            share = 100.0 * rank as f64 / met;
            steps.push((factor, share));
        }
        // Its wins all stand at a factor of 1, and the line starts from the top of them.
        steps.drain(..steps.iter().rposition(|&(factor, _)| factor == 1.0).unwrap_or(0));
        steps.push((canvas.x.high(), share));
        canvas.line(&steps, runner.pen());
        canvas.explain(runner.name, runner.pen());
    }
    let caption = "Higher is better. The left edge shows how often a solver is the fastest, and the right edge \
        how many puzzles it answers at all.";
    Some(canvas.finish("profile", "Performance profile", caption))
}

pub(super) fn distributions(runners: &[Runner]) -> Plot {
    let spread = |runner: &Runner| {
        let mut timed: Vec<Score> =
            runner.column.iter().flatten().copied().filter(|score| score.time().is_some()).collect();
        timed.sort_unstable_by(Score::order);
        [0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0]
            .map(|share| Quantile::of(&timed, share).seconds().unwrap_or(0.0).max(1e-9))
    };
    let spreads: Vec<[f64; 7]> = runners.iter().map(spread).collect();
    let rows = runners.len() as f64;
    let y = Axis::through("", vec![(0.0, String::new()), (rows, String::new())], false);
    let x = Axis::time("time for one puzzle", spreads.iter().flatten().copied());
    let mut canvas = Canvas::new(x, y, (44.0 * rows).max(USUAL_HEIGHT.min(70.0 * rows)));
    for (index, (runner, [least, low, lower, median, upper, high, most])) in runners.iter().zip(spreads).enumerate() {
        let (middle, pen) = (rows - index as f64 - 0.68, runner.pen().solid(1.5));
        let (top, bottom) = (middle + 0.17, middle - 0.17);
        let unanswered = runner.column.iter().flatten().filter(|score| score.answer().is_none()).count();
        let name =
            if unanswered > 0 { format!("{} ({unanswered} unanswered)", runner.name) } else { runner.name.into() };
        canvas.note((canvas.x.ticks[0].0, top + 0.03), &name, "start");
        let corners = [(lower, top), (upper, top), (upper, bottom), (lower, bottom), (lower, top)];
        canvas.line(&corners, Pen { filled: true, opacity: 0.35, ..pen });
        canvas.line(&[(low, middle), (high, middle)], pen);
        canvas.line(&[(median, top), (median, bottom)], pen.solid(3.0));
        canvas.dots(&[(least, middle), (most, middle)], pen.solid(5.0));
    }
    let caption = "The box holds the middle half of the times, around the median. The line runs from 5% to 95%, \
        and dots mark the extremes. Time-outs count at the limit.";
    canvas.finish("distributions", "Time distributions", caption)
}

/// Sorted values with their ranks from 1, without those that a plot could not tell from the one before.
fn thinned(mut values: Vec<f64>) -> Vec<(usize, f64)> {
    values.sort_unstable_by(f64::total_cmp);
    let (total, mut kept) = (values.len(), Vec::<(usize, f64)>::new());
    for (rank, value) in (1..).zip(values) {
        let stands_out = |&(last_rank, last): &(usize, f64)| (rank - last_rank) * 250 >= total || value > last * 1.1;
        if rank == total || kept.last().is_none_or(stands_out) {
            kept.push((rank, value));
        }
    }
    kept
}
