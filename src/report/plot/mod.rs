//! The plots. Each draws a bounded number of points, so that a page's size does not grow with the run.
//!
//! A solver that was ever wrong is not drawn: a wrong answer's speed means nothing.

mod accuracy;
mod axis;
mod canvas;
mod grid;
mod labels;
mod runtime_distribution;
mod scatter;
mod scope;
mod series;
mod svg;
mod sweeps;
mod time_curves;
mod trends;
mod winners;

pub(super) use scatter::Scatter;
pub(super) use svg::Plot;

use super::prose;
use crate::registry::split_spec;
use crate::results::{FieldBreakdown, Ranking, Scores, Standing, Summary};
use series::Series;

/// The fixed names of plots, and the prefixes of the names that end in a size, a field or a solver.
const NAMES: [&str; 7] = ["cactus", "profile", "distributions", "runtime-distribution", "scatter", "size", "winners"];
const PREFIXES: [&str; 4] = ["givens-", "by-", "accuracy-by-", "sweep-"];
const LONGEST_FIELD_IN_NAME: usize = 40;

/// Every plot that these results can fill. Each has its caption and its scope written below it.
pub(super) fn all(scores: &Scores, summary: &Summary, breakdowns: &[FieldBreakdown]) -> Vec<Plot> {
    let incompleteness = prose::incompleteness(summary).map(|remark| remark.sentence);
    let of_times = [of_sweeps(summary), of_groups(scores, summary, breakdowns), of_common_ground(scores, &summary.all)];
    let of_times = of_times.into_iter().flatten().map(|plot| plot.scoped([prose::plot_conditions(summary)]));
    let plots = of_times.chain(of_accuracy(&summary.all, breakdowns));
    plots.map(|plot| plot.scoped(incompleteness.clone()).with_footer()).collect()
}

fn of_sweeps(summary: &Summary) -> Vec<Plot> {
    let names = file_names(summary.sweeps.iter().map(|sweep| split_spec(&sweep.name).0));
    let plots = |(sweep, name)| sweeps::plots(sweep, &format!("sweep-{name}"), summary.all.puzzles);
    summary.sweeps.iter().zip(names).flat_map(plots).collect()
}

/// The plots that set groups of puzzles side by side: the sets, the values of a field, the sizes and the givens.
fn of_groups(scores: &Scores, summary: &Summary, breakdowns: &[FieldBreakdown]) -> Vec<Plot> {
    let ranking = &summary.all;
    let series = Series::first(ranking, Standing::has_sound_times);
    let left_out = Series::left_out(ranking, &series);
    let mut plots = Vec::from_iter(winners::plot("winners", "Who wins on which set", &summary.sets, ranking));
    for (FieldBreakdown { field, parts }, name) in breakdowns.iter().zip(field_file_names(breakdowns)) {
        let name = format!("by-{name}");
        let label = field_label(field);
        if parts.iter().any(|part| part.value.is_some()) {
            let trend = trends::time_against_field(scores, &series, parts, &name, &label);
            plots.extend(trend.map(|plot| plot.scoped(left_out.clone())));
        } else {
            plots.extend(winners::plot(&name, &format!("Who wins, by {label}"), parts, ranking));
        }
    }
    if !series.is_empty() {
        let mut trends = trends::time_against_givens(scores, &series);
        trends.extend(trends::time_against_size(scores, &series));
        plots.extend(trends.into_iter().map(|plot| plot.scoped(left_out.clone())));
    }
    plots
}

/// The plots of the ranked solvers on the puzzles that all of them take.
fn of_common_ground(scores: &Scores, ranking: &Ranking) -> Vec<Plot> {
    let series = Series::first(ranking, |standing| standing.rank.is_some());
    if series.is_empty() {
        return Vec::new();
    }
    let curves = [
        runtime_distribution::plot(scores, ranking, &series),
        Some(time_curves::cactus(scores, ranking, &series)),
        time_curves::profile(scores, ranking, &series),
        Some(time_curves::distributions(scores, ranking, &series)),
    ];
    let scoped = |plot: Plot| plot.scoped([scope::common_ground(ranking)]).scoped(Series::left_out(ranking, &series));
    curves.into_iter().flatten().map(scoped).chain(Scatter::new(scores, ranking).map(|(_, plot)| plot)).collect()
}

/// The plots of the accuracy of stored answers by each field.
fn of_accuracy(ranking: &Ranking, breakdowns: &[FieldBreakdown]) -> Vec<Plot> {
    let series = Series::all(ranking, |standing| standing.accuracy.is_some());
    let plot = |(FieldBreakdown { field, parts }, name): (&FieldBreakdown, String)| {
        accuracy::plot(&series, parts, &format!("accuracy-by-{name}"), &field_label(field))
    };
    breakdowns.iter().zip(field_file_names(breakdowns)).filter_map(plot).collect()
}

/// A field's name, short enough for a title.
fn field_label(field: &str) -> String {
    labels::shortened([field], labels::LONG - 14).remove(0)
}

fn field_file_names(breakdowns: &[FieldBreakdown]) -> Vec<String> {
    file_names(breakdowns.iter().map(|breakdown| breakdown.field.as_str()))
}

/// Each text as a distinct part of a file's name.
fn file_names<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names = Vec::new();
    for text in texts {
        let mut name = file_name(text);
        while names.contains(&name) {
            name.push('-');
        }
        names.push(name);
    }
    names
}

/// A text as part of a file's name, whatever characters it has.
fn file_name(text: &str) -> String {
    let safe = |symbol: char| if symbol.is_alphanumeric() || symbol == '_' { symbol } else { '-' };
    text.to_lowercase().chars().map(safe).take(LONGEST_FIELD_IN_NAME).collect()
}

/// Whether a file is a plot that a report saved, judging both by its name and by its first line.
pub(crate) fn is_saved_plot(file_name: &str, first_line: impl FnOnce() -> String) -> bool {
    let is_ours = |name: &str| NAMES.contains(&name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let template = include_str!("plot.svg").lines().next().unwrap_or_default();
    let end_of_the_tag = template.rsplit("}}").next().unwrap_or_default();
    file_name.strip_suffix(".svg").is_some_and(is_ours) && first_line().trim_end().ends_with(end_of_the_tag)
}
