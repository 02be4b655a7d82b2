//! The ranking as CSV: plain numbers in seconds, and an empty field for what is unknown.

use std::collections::BTreeSet;
use std::io;

use crate::results::{Group, Standing, Summary};
use crate::words::plain;

pub(super) fn render(summary: &Summary, per_set: bool) -> io::Result<String> {
    let counters: BTreeSet<&String> = summary.all.solvers.iter().flat_map(|it| it.work.stats.keys()).collect();
    let groups: Vec<(Option<&str>, &Group)> = match per_set {
        true => summary.sets.iter().map(|set| (Some(set.name.as_str()), &set.group)).collect(),
        false => vec![(None, &summary.all)],
    };
    let mut rows = Vec::new();
    for (set, group) in groups {
        for (_, standing) in group.ranked() {
            let set = set.map(|name| ("set", text(name)));
            let named = set.into_iter().chain(fields(standing, group)).map(|(name, value)| (name.to_owned(), value));
            let counted =
                counters.iter().map(|&name| (format!("mean_{}", plain(name)), number(standing.work.stats.get(name))));
            rows.push(named.chain(counted).collect::<Vec<_>>());
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(rows.iter().take(1).flatten().map(|(name, _)| name))?;
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(|(_, value)| value)))?;
    String::from_utf8(writer.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
}

fn fields(standing: &Standing, group: &Group) -> Vec<(&'static str, String)> {
    let (work, unit) = (&standing.work, group.is_reference(standing).then_some(1.0));
    let interval = standing.paired.and_then(|paired| paired.interval);
    vec![
        ("name", text(&standing.name)),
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
        ("total_seconds", standing.total_seconds.to_string()),
        ("median_seconds", number(standing.median_seconds.seconds())),
        ("p95_seconds", number(standing.p95_seconds.seconds())),
        ("worst_seconds", number(standing.worst_seconds.seconds())),
        ("par2_seconds", number(standing.par2_seconds)),
        ("relative", number(standing.relative.map(|relative| relative.ratio).or(unit))),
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
    ]
}

fn number(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A spreadsheet runs a field that starts like a formula. An apostrophe before it keeps it text.
fn text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", plain(name))
}
