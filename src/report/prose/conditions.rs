//! Writes a report's title, the conditions of the run, and the key to the tables.

use crate::report::text::{megabytes, shown};
use crate::results::{ClockKind, Header, Summary, Timing};
use crate::solver::Limit;
use crate::support::duration::show;
use crate::support::words::{count, grouped, list};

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
        Some(goal(header.limit)),
        Some(time_limit(header)),
        header.memory_limit_bytes.map(|limit| format!("memory limit {}", megabytes(limit))),
        header.shuffled.then(|| "on isomorphs".into()),
        Some(format!("seed {}", header.seed)),
        header.shard.map(|shard| format!("shard {shard}")),
    ];
    let task: Vec<String> = task.into_iter().flatten().collect();

    let mut hardware: Vec<String> = summary.machines.iter().map(|machine| machine.hardware()).collect();
    hardware.sort_unstable();
    hardware.dedup();
    vec![format!("Task: {}.", task.join(", ")), shown(&format!("{}, on {}.", timing(summary), list(hardware)))]
}

/// The conditions without which a plot of times cannot be read, in brief.
pub(in crate::report) fn plot_conditions(summary: &Summary) -> String {
    format!("Task: {}, {}. {}.", goal(summary.header.limit), time_limit(&summary.header), timing(summary))
}

fn goal(limit: Limit) -> String {
    match limit {
        Limit::FIRST => "find one solution (uniqueness is not examined)".into(),
        Limit::UNIQUE => "solve and prove uniqueness".into(),
        Limit::ALL => "count all solutions".into(),
        limit => format!("count up to {}", count(limit.get(), "solution")),
    }
}

fn time_limit(header: &Header) -> String {
    header.timeout_seconds.map_or("no time limit".into(), |seconds| format!("time limit {}", show(seconds)))
}

/// Which clock the times are from, what it timed, and how often.
fn timing(summary: &Summary) -> String {
    let clock = match summary.clock {
        ClockKind::Wall => "Wall times",
        ClockKind::Processor => "Processor times",
    };
    let timing = match summary.header.timing {
        Timing::Latency => "latency (one puzzle at a time)",
        Timing::Throughput => "throughput (each puzzle's share of its batch)",
    };
    let has_user_model = summary.header.solvers.iter().any(|entrant| entrant.model.is_some());
    let scope = if has_user_model { " without encoding" } else { "" };
    let parts: Vec<String> = [timing.to_owned()].into_iter().chain(runs(summary)).collect();
    format!("{clock}{scope}: {}", parts.join(", "))
}

/// How many seeds and repeats the times rest on, where several were planned.
fn runs(summary: &Summary) -> Vec<String> {
    let seeds = summary.header.seeds.count() as usize;
    let repeats = summary.header.repeats as usize / seeds;
    let (fewest, most) = summary.completeness.repeats.clone().into_inner();
    let of_seeds = so_many("mean over", "seeds", [fewest.min(seeds), most.min(seeds)], seeds);
    let of_repeats = so_many("median of", "repeats", [(fewest / seeds).max(1), most.div_ceil(seeds)], repeats);
    of_seeds.into_iter().chain(of_repeats).collect()
}

/// `median of 5 repeats`, or in an unfinished run `median of 1 to 2 repeats (5 planned)`.
fn so_many(average: &str, what: &str, [fewest, most]: [usize; 2], planned: usize) -> Option<String> {
    let planned_text = grouped(planned);
    if planned == 1 || most == 0 {
        None
    } else if fewest == planned && most == planned {
        Some(format!("{average} {planned_text} {what}"))
    } else if most == 1 {
        Some(format!("only the first of {planned_text} planned {what}"))
    } else if fewest == most {
        Some(format!("{average} {} {what} ({planned_text} planned)", grouped(most)))
    } else {
        Some(format!("{average} {} to {} {what} ({planned_text} planned)", grouped(fewest), grouped(most)))
    }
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
