//! The plots. Each draws a bounded number of points, so that a page's size does not grow with the run.
//!
//! A solver that was ever wrong is not drawn: a wrong answer's speed means nothing.

mod axis;
mod canvas;
mod labels;
mod scatter;
mod series;
mod svg;
mod time_curves;
mod trends;
mod winners;

pub(super) use scatter::Scatter;
pub(super) use series::MOST_SOLVERS;
pub(super) use svg::Plot;

use crate::results::{FieldBreakdown, Scores, Standing, Summary};
use series::Series;

/// The fixed names of plots, and the prefixes of the names that end in a size or a field.
const NAMES: [&str; 6] = ["cactus", "profile", "distributions", "scatter", "size", "winners"];
const PREFIXES: [&str; 3] = ["givens-", "by-", "accuracy-by-"];
const LONGEST_FIELD_IN_NAME: usize = 40;

/// Every plot that these results can fill.
pub(super) fn all(scores: &Scores, summary: &Summary, breakdowns: &[FieldBreakdown]) -> Vec<Plot> {
    let ranking = &summary.all;
    let with_times = Series::first(ranking, Standing::has_sound_times);
    let with_accuracy = Series::first(ranking, |standing| standing.accuracy.is_some());
    let mut plots = Vec::from_iter(winners::plot("winners", "Who wins on which set", &summary.sets, ranking));
    for (FieldBreakdown { field, parts }, name) in breakdowns.iter().zip(file_names(breakdowns)) {
        let label = &labels::shortened([field.as_str()], labels::LONG - 14)[0];
        if parts.iter().any(|part| part.value.is_some()) {
            plots.extend(trends::time_against_field(scores, &with_times, parts, &format!("by-{name}"), label));
            plots.extend(trends::accuracy_against_field(&with_accuracy, parts, &format!("accuracy-by-{name}"), label));
        } else {
            plots.extend(winners::plot(&format!("by-{name}"), &format!("Who wins, by {label}"), parts, ranking));
        }
    }
    if !with_times.is_empty() {
        plots.extend(trends::time_against_givens(scores, &with_times));
        plots.extend(trends::time_against_size(scores, &with_times));
    }

    let ranked = Series::first(ranking, |standing| standing.rank.is_some());
    if !ranked.is_empty() {
        plots.push(time_curves::cactus(scores, ranking, &ranked));
        plots.extend(time_curves::profile(scores, ranking, &ranked));
        plots.push(time_curves::distributions(scores, ranking, &ranked));
        plots.extend(Scatter::new(scores, ranking).map(|(_, plot)| plot));
    }
    plots
}

/// Each breakdown's field as a distinct part of a file's name, whatever characters the field has.
fn file_names(breakdowns: &[FieldBreakdown]) -> Vec<String> {
    let mut names = Vec::new();
    for FieldBreakdown { field, .. } in breakdowns {
        let safe = |symbol: char| if symbol.is_alphanumeric() || symbol == '_' { symbol } else { '-' };
        let mut name: String = field.to_lowercase().chars().map(safe).take(LONGEST_FIELD_IN_NAME).collect();
        while names.contains(&name) {
            name.push('-');
        }
        names.push(name);
    }
    names
}

/// Whether a file is a plot that a report saved, judging both by its name and by its first line.
pub(crate) fn is_saved_plot(file_name: &str, first_line: impl FnOnce() -> String) -> bool {
    let is_ours = |name: &str| NAMES.contains(&name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let template = include_str!("plot.svg").lines().next().unwrap_or_default();
    let end_of_the_tag = template.rsplit("}}").next().unwrap_or_default();
    file_name.strip_suffix(".svg").is_some_and(is_ours) && first_line().trim_end().ends_with(end_of_the_tag)
}
