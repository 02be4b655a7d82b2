//! Writes a report's title, the conditions of the run, and the key to the tables.

use crate::duration::show;
use crate::report::text::{megabytes, shown};
use crate::results::{ClockKind, Summary, Timing};
use crate::solver::Limit;
use crate::words::{count, grouped, list};

pub(in crate::report) fn title(summary: &Summary) -> String {
    let measured = summary.all.puzzles;
    let planned = summary.completeness.planned_puzzles;
    let part = if measured < planned { format!("{} of ", grouped(measured)) } else { String::new() };
    let solvers = count(summary.all.solvers.len(), "solver");
    let scope = format!("{solvers} on {part}{}", count(planned.max(measured), "puzzle"));
    match &summary.header.title {
        Some(title) => shown(&format!("{title}: {scope}")),
        None => scope,
    }
}

/// A line for the task, and one for the timing if anything was timed.
pub(in crate::report) fn conditions(summary: &Summary) -> Vec<String> {
    let header = &summary.header;
    if !has_timed_solvers(summary) {
        return vec!["Task: score stored answers. An answer is right if it passes the checker.".into()];
    }
    let task = [
        Some(match header.limit {
            Limit::FIRST => "find one solution (uniqueness is not examined)".into(),
            Limit::UNIQUE => "solve and prove uniqueness".into(),
            Limit::ALL => "count all solutions".into(),
            limit => format!("count up to {}", count(limit.get(), "solution")),
        }),
        Some(header.timeout_seconds.map_or("no time limit".into(), |seconds| format!("time limit {}", show(seconds)))),
        header.memory_limit_bytes.map(|limit| format!("memory limit {}", megabytes(limit))),
        header.shuffled.then(|| "on isomorphs".into()),
        Some(format!("seed {}", header.seed)),
        header.shard.map(|shard| format!("shard {shard}")),
    ];
    let task: Vec<String> = task.into_iter().flatten().collect();

    let clock = match summary.clock {
        ClockKind::Wall => "Wall times",
        ClockKind::Processor => "Processor times",
    };
    let timing = match header.timing {
        Timing::Latency => "latency (one puzzle at a time)",
        Timing::Throughput => "throughput (each puzzle's share of its batch)",
    };
    let repeats = if header.repeats > 1 { format!(", median of {} repeats", header.repeats) } else { String::new() };
    let mut hardware: Vec<String> = summary.machines.iter().map(|machine| machine.hardware()).collect();
    hardware.sort_unstable();
    hardware.dedup();
    vec![format!("Task: {}.", task.join(", ")), shown(&format!("{clock}: {timing}{repeats}, on {}.", list(hardware)))]
}

/// How to read the tables of times.
pub(in crate::report) fn key(summary: &Summary) -> &'static [&'static str] {
    const KEY: [&str; 3] = [
        "PAR-2 is the mean time, with each unanswered puzzle at twice the limit; relative compares it.",
        "Typical time is the geometric mean of the middle half of the paired ratios.",
        "Guesses and counters are means, and compare only within one kind of solver.",
    ];
    if has_timed_solvers(summary) { &KEY } else { &[] }
}

pub(super) fn has_timed_solvers(summary: &Summary) -> bool {
    summary.all.solvers.iter().any(|standing| standing.accuracy.is_none())
}
