//! The tables of where the time went: every solver's work, and the phases of outside engines.

use crate::report::palette;
use crate::report::text::{NOTHING, Tone, mean, megabytes, percent};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{EntrantKind, Standing, Summary};
use crate::support::duration::show;

/// Stands for a time that an outside solver's own clock gave as zero.
const TOO_BRIEF: &str = "too brief";

pub(super) fn table(summary: &Summary) -> Option<TextTable> {
    let ranking = &summary.all;
    let mut table = TextTable::new("The work on a mean puzzle")
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, ["encoding", "building", "search", "processor", "peak memory", "no guess"])
        .columns(ColumnContent::List, ["counters"]);
    let line_styles = palette::line_styles(ranking);
    for (solver, standing) in ranking.listed() {
        let work = &standing.work;
        if work.search_seconds.is_none() || standing.compared.puzzles < ranking.common_puzzles {
            continue;
        }
        let counters = work.stats.iter().filter(|(name, _)| *name != "guesses");
        // The no-break space keeps a value beside its name when the cell wraps.
        let counters: Vec<String> = counters.map(|(name, &value)| format!("{name}\u{a0}{}", mean(value))).collect();
        let cells = [
            standing.name.clone(),
            cell(work.encoding_seconds, show),
            cell(work.build_seconds, show),
            // The rest of an outside engine's time is more than search, as the table of phases shows.
            cell(work.phases.get("search").copied().or(work.search_seconds), by_own_clock),
            cell(work.cpu_seconds, show),
            cell(work.peak_memory_bytes, megabytes),
            cell(work.without_guessing, |puzzles| percent(puzzles as f64 / standing.compared.puzzles as f64)),
            if counters.is_empty() { NOTHING.into() } else { counters.join(", ") },
        ];
        table.push(Some(line_styles[solver].colour), Tone::Plain, cells);
        table.add_notes(overheads(standing, summary.header.solvers[solver].kind));
    }
    (!table.rows.is_empty()).then(|| table.without_empty_columns())
}

/// A sentence on the overheads in an outside solver's times: its start-up and its pipe.
fn overheads(standing: &Standing, kind: EntrantKind) -> Option<String> {
    let work = &standing.work;
    let times_include_starts = kind.starts_for_each_puzzle() && work.phases.is_empty();
    let parts = [
        (kind == EntrantKind::Batch).then(|| "its times are shares of a batch, start-up included".to_owned()),
        times_include_starts.then(|| "its times include starting it for each model".to_owned()),
        work.startup_seconds.map(|seconds| format!("start-up takes {}, timed apart", show(seconds))),
        work.pipe_seconds.map(|seconds| format!("the pipe adds about {} to each time", show(seconds))),
        work.self_reported_seconds.map(|seconds| format!("its self-reported time is {}", by_own_clock(seconds))),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    let is_outside = !kind.is_in_process() && !kind.starts_for_each_puzzle();
    ((is_outside || times_include_starts) && !parts.is_empty())
        .then(|| format!("{}: {}.", standing.name, parts.join("; ")))
}

/// Each outside engine's version, and the parts of its time.
pub(super) fn phases(summary: &Summary) -> Option<TextTable> {
    let mut table = TextTable::new("The outside engines on a mean puzzle")
        .columns(ColumnContent::Name, ["solver", "version"])
        .columns(ColumnContent::Number, ["start-up", "writing", "flattening", "search"]);
    let line_styles = palette::line_styles(&summary.all);
    for (solver, standing) in summary.all.listed() {
        let version = summary.header.solvers[solver].version.clone();
        let phases = &standing.work.phases;
        if version.is_some() || !phases.is_empty() {
            let times = ["startup", "writing", "flattening", "search"]
                .map(|phase| cell(phases.get(phase).copied(), by_own_clock));
            let cells = [standing.name.clone(), cell(version, String::from)].into_iter().chain(times);
            table.push(Some(line_styles[solver].colour), Tone::Plain, cells);
        }
    }
    table.add_notes(["Search is by the engine's own clock. A rank rests on the whole time.".into()]);
    if table.rows.iter().any(|row| row.cells.iter().any(|cell| cell == TOO_BRIEF)) {
        table.add_notes([format!("A time that is {TOO_BRIEF} for that clock to show counts as start-up.")]);
    }
    (!table.rows.is_empty()).then(|| table.without_empty_columns())
}

/// A time by a clock that may be coarse. A reading of zero is below the clock's resolution, and is no measurement.
fn by_own_clock(seconds: f64) -> String {
    if seconds > 0.0 { show(seconds) } else { TOO_BRIEF.into() }
}
