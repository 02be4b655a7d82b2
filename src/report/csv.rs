//! The ranking as CSV: plain numbers in seconds, and an empty field for what is unknown.

use std::collections::BTreeSet;
use std::io;

use crate::results::{Ranking, Standing, Summary};
use crate::support::words::{plain, spreadsheet_text};

/// The fields of a row, each with the name of its column.
type CsvRow = Vec<(String, String)>;

/// A row for each solver: on all the puzzles, on each set, or on each part of the breakdowns.
pub(super) fn render(summary: &Summary, per_set: bool) -> io::Result<String> {
    let rankings = rankings(summary, per_set);
    let standings = rankings.iter().flat_map(|&(_, ranking)| &ranking.solvers);
    let counters: BTreeSet<&String> = standings.flat_map(|standing| standing.work.stats.keys()).collect();
    let accuracies = || summary.all.solvers.iter().filter_map(|standing| standing.accuracy.as_ref());
    let has_answers = accuracies().next().is_some();
    let most_samples = accuracies().map(|accuracy| accuracy.pass_at_k.len() as u64).max().unwrap_or(0);
    let mut rows: Vec<CsvRow> = Vec::new();
    for (keys, ranking) in rankings {
        for (solver, standing) in ranking.listed() {
            let version = summary.header.solvers[solver].version.as_deref().unwrap_or_default();
            let notes = summary.notes.iter().filter(|note| note.solver == standing.name).map(|note| &*note.text);
            let words = [
                ("version", spreadsheet_text(version)),
                ("notes", spreadsheet_text(&notes.collect::<Vec<_>>().join("; "))),
            ];
            let named = keys.iter().cloned().chain(figures(standing, ranking)).chain(words);
            let mut row: CsvRow = named.map(|(name, value)| (name.to_owned(), value)).collect();
            if has_answers {
                row.extend(of_answers(standing, most_samples));
            }
            for &counter in &counters {
                row.push((format!("mean_{}", plain(counter)), number(standing.work.stats.get(counter))));
            }
            rows.push(row);
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    if let Some(first) = rows.first() {
        writer.write_record(first.iter().map(|(name, _)| name))?;
    }
    for row in &rows {
        writer.write_record(row.iter().map(|(_, value)| value))?;
    }
    String::from_utf8(writer.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
}

/// The rankings to write, each with the leading fields that tell it from the others.
fn rankings(summary: &Summary, per_set: bool) -> Vec<(Vec<(&'static str, String)>, &Ranking)> {
    if per_set {
        return summary.sets.iter().map(|set| (vec![("set", spreadsheet_text(&set.name))], &set.ranking)).collect();
    } else if summary.breakdowns.is_empty() {
        return vec![(Vec::new(), &summary.all)];
    }
    let parts =
        summary.breakdowns.iter().flat_map(|breakdown| breakdown.parts.iter().map(|part| (&breakdown.field, part)));
    parts
        .map(|(field, part)| {
            (vec![("field", spreadsheet_text(field)), ("value", spreadsheet_text(&part.name))], &part.ranking)
        })
        .collect()
}

fn figures(standing: &Standing, ranking: &Ranking) -> Vec<(&'static str, String)> {
    let work = &standing.work;
    let unit = ranking.is_reference(standing).then_some(1.0);
    let interval = standing.paired.and_then(|paired| paired.interval);
    let relative_interval = standing.relative.and_then(|relative| relative.interval);
    vec![
        ("name", spreadsheet_text(&standing.name)),
        ("rank", number(standing.rank)),
        ("puzzles", standing.puzzles.to_string()),
        ("answered", standing.answered.to_string()),
        ("timeouts", standing.timeouts.to_string()),
        ("unsupported", standing.unsupported.to_string()),
        ("wrong", standing.wrong.to_string()),
        ("failed", standing.failed.to_string()),
        ("disputed", standing.disputed.to_string()),
        ("out_of_memory", standing.out_of_memory.to_string()),
        ("wins", standing.wins.to_string()),
        ("total_seconds", number(standing.total_seconds)),
        ("median_seconds", number(standing.median_seconds.seconds())),
        ("p95_seconds", number(standing.p95_seconds.seconds())),
        ("worst_seconds", number(standing.worst_seconds.seconds())),
        ("par2_seconds", number(standing.par2_seconds)),
        ("relative", number(ranking.relative(standing))),
        ("paired", number(standing.paired.map(|paired| paired.ratio).or(unit))),
        ("paired_low", number(interval.map(|[low, _]| low))),
        ("paired_high", number(interval.map(|[_, high]| high))),
        ("difference", number(standing.paired.map(|paired| paired.difference.words()))),
        ("build_seconds", number(work.build_seconds)),
        ("search_seconds", number(work.search_seconds)),
        ("self_reported_seconds", number(work.self_reported_seconds)),
        ("startup_seconds", number(work.startup_seconds)),
        ("pipe_seconds", number(work.pipe_seconds)),
        ("peak_memory_bytes", number(work.peak_memory_bytes)),
        ("without_guessing", number(work.without_guessing)),
        ("disqualified", standing.disqualified.to_string()),
        ("compared_puzzles", standing.compared.puzzles.to_string()),
        ("relative_low", number(relative_interval.map(|[low, _]| low))),
        ("relative_high", number(relative_interval.map(|[_, high]| high))),
        ("cpu_seconds", number(work.cpu_seconds)),
        ("phase_startup_seconds", number(work.phases.get("startup"))),
        ("phase_writing_seconds", number(work.phases.get("writing"))),
        ("phase_flattening_seconds", number(work.phases.get("flattening"))),
        ("phase_search_seconds", number(work.phases.get("search"))),
        ("accuracy", number(standing.accuracy())),
        ("cell_accuracy", number(standing.accuracy.as_ref().and_then(|accuracy| accuracy.by_cell))),
        ("unconfirmed", standing.unconfirmed.to_string()),
        ("answered_runs", standing.compared.answered_runs.to_string()),
        ("timed_out_runs", standing.compared.timed_out_runs.to_string()),
        ("encoding_seconds", number(work.encoding_seconds)),
    ]
}

fn number(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The further columns of a run with stored answers. They go up to pass@`most_samples`.
fn of_answers(standing: &Standing, most_samples: u64) -> CsvRow {
    let accuracy = standing.accuracy.as_ref();
    let source = accuracy.and_then(|accuracy| accuracy.scored.as_ref());
    let columns = [
        ("accuracy_low", number(standing.accuracy_interval().map(|[low, _]| low))),
        ("accuracy_high", number(standing.accuracy_interval().map(|[_, high]| high))),
        ("majority_accuracy", number(standing.majority_accuracy())),
        ("samples", number(accuracy.map(|accuracy| accuracy.samples))),
        ("unreadable", number(accuracy.map(|accuracy| accuracy.unreadable))),
        ("answers_file", spreadsheet_text(source.map_or("", |source| &source.file))),
        ("answers_column", spreadsheet_text(source.and_then(|source| source.column.as_deref()).unwrap_or_default())),
    ];
    let pass_rates = (2..=most_samples).map(|k| (format!("pass_at_{k}"), number(standing.pass_at(k))));
    columns.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(pass_rates).collect()
}
