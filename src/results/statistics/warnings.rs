//! Writes a report's warnings: a sentence for each thing that makes the figures doubtful though nobody is at fault.

use std::collections::BTreeSet;

use super::pipe_share::{self, PipeShare};
use super::ranking::Ranking;
use super::scores::{ClockKind, Scores};
use crate::results::storage::{Machine, NoteKind, Record, Timing};
use crate::support::words::{count, figure, list_some};

/// Wall time and processor time get a warning if one total exceeds the other by this factor and by these seconds.
const CLOCK_GAP_FACTOR: f64 = 1.25;
const CLOCK_GAP_SECONDS: f64 = 0.05;

pub(super) fn warnings(
    scores: &Scores,
    ranking: &Ranking,
    baseline: Option<usize>,
    processor_clock_option: Option<&str>,
) -> Vec<String> {
    let mut warnings = Vec::new();
    warnings.extend(baseline.and_then(|baseline| replaced_baseline(ranking, baseline)));
    warnings.extend(lacking_processor_times(scores));
    warnings.extend(differing_clocks(scores, processor_clock_option));
    warnings.extend(mixed_start_costs(scores, ranking));
    warnings.extend(timed_in_blocks(scores));
    warnings.extend(without_ratio(scores).filter(|_| ranking.order.len() > 1));
    warnings.extend(differing_machines(&scores.results.machines));
    if scores.results.machines.iter().any(|machine| machine.debug_build) && !ranking.order.is_empty() {
        warnings.push("These times are from a debug build; build with --release for true ones.".into());
    }
    warnings
}

fn replaced_baseline(ranking: &Ranking, baseline: usize) -> Option<String> {
    let standing = &ranking.solvers[baseline];
    let reference = ranking.reference.as_ref().filter(|_| standing.rank.is_none())?;
    let why = if standing.disqualified { "is disqualified by a wrong answer" } else { "answered nothing" };
    Some(format!("The baseline {} {why}, so the ratios are against {reference} instead.", standing.name))
}

/// Each timed solver's name, with the records of its answers.
fn answers_by_solver<'a>(
    scores: &'a Scores,
) -> impl Iterator<Item = (usize, &'a str, impl Iterator<Item = &'a Record> + Clone)> {
    let solvers = scores.header().solvers.iter().enumerate().filter(|&(solver, _)| scores.is_timed(solver));
    solvers.map(|(solver, entrant)| {
        let records = scores.puzzles.iter().flat_map(move |measured| measured.repeats(solver));
        (solver, entrant.name.as_str(), records.filter(|record| record.status().is_answer()))
    })
}

fn timed_in_blocks(scores: &Scores) -> Option<String> {
    let mut names = Vec::new();
    for (_, name, mut answers) in answers_by_solver(scores) {
        if scores.header().timing == Timing::Latency && answers.any(|record| record.batch.is_some()) {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| {
        format!(
            "The pipe or the clock would be a tenth of the time of {}, so quick puzzles were timed in blocks. \
            Their times are shares of a block, and hide how the puzzles differ.",
            list_some(names)
        )
    })
}

/// A sentence on each solver that gets no ratio on some set, since too much of its time is the pipe.
fn without_ratio(scores: &Scores) -> impl Iterator<Item = String> {
    let header = scores.header();
    header.solvers.iter().enumerate().filter_map(move |(solver, entrant)| {
        let shares = header.ranges().filter_map(|(set, numbers)| {
            Some((&set.name, PipeShare::of(scores, solver, scores.rows_of(numbers)).of_typical?))
        });
        let (sets, shares): (Vec<&String>, Vec<f64>) = shares.unzip();
        let why = pipe_share::explanation(&entrant.name, *shares.first()?);
        Some(format!("There is no ratio for {} on {}: {why}.", entrant.name, list_some(sets)))
    })
}

fn lacking_processor_times(scores: &Scores) -> Option<String> {
    if scores.clock == ClockKind::Wall {
        return None;
    }
    let mut lacking = Vec::new();
    for (_, name, answers) in answers_by_solver(scores) {
        let number = answers.filter(|record| record.cpu_seconds.is_none()).count();
        if number > 0 {
            lacking.push(format!("{} of {name}", count(number, "answer")));
        }
    }
    (!lacking.is_empty())
        .then(|| format!("Wall time stands in for the processor time that is not known: {}.", list_some(lacking)))
}

/// Wall time exceeds processor time on a busy machine, and falls short of it for a solver that uses several cores.
fn differing_clocks(scores: &Scores, processor_clock_option: Option<&str>) -> Vec<String> {
    let exceeds = |more: f64, less: f64| more > less * CLOCK_GAP_FACTOR && more > less + CLOCK_GAP_SECONDS;
    let mut waiting = Vec::new();
    let mut parallel = Vec::new();
    for (solver, name, answers) in answers_by_solver(scores) {
        let pipe = scores.results.processes[solver].pipe_seconds.first().copied().unwrap_or(0.0);
        let both = answers.filter_map(|record| Some((record.seconds, f64::from(record.cpu_seconds?))));
        let wall: f64 = both.clone().map(|(wall, _)| wall).sum();
        let processor: f64 = both.clone().map(|(_, processor)| processor).sum();
        if exceeds(wall - pipe * both.count() as f64, processor) {
            waiting.push(format!("{name} ({:.0}%)", 100.0 * processor / wall));
        } else if exceeds(processor, wall) && wall > 0.0 {
            parallel.push(format!("{name} ({}×)", figure(processor / wall)));
        }
    }
    let advice = |effect| match processor_clock_option {
        Some(option) if scores.clock == ClockKind::Wall => format!(" {option} {effect}."),
        _ => String::new(),
    };
    let mut warnings = Vec::new();
    if !waiting.is_empty() {
        warnings.push(format!(
            "Processor time is only part of the wall time for {}: the machine was busy, or the solver waits.{}",
            list_some(waiting),
            advice("leaves the waiting out")
        ));
    }
    if !parallel.is_empty() {
        warnings.push(format!(
            "Processor time exceeds wall time for {}, which means that several cores were used.{}",
            list_some(parallel),
            advice("counts them all")
        ));
    }
    warnings
}

/// Starting a program takes longer than solving most 9x9 puzzles, so such times do not compare the searches.
fn mixed_start_costs(scores: &Scores, ranking: &Ranking) -> Option<String> {
    let mut started = Vec::new();
    let mut in_process = Vec::new();
    for (entrant, standing) in scores.header().solvers.iter().zip(&ranking.solvers) {
        let is_noted =
            scores.notes.iter().any(|note| note.solver == entrant.name && note.kind == NoteKind::StartedForEachPuzzle);
        if !standing.has_sound_times() {
            continue;
        }
        if entrant.kind.starts_for_each_puzzle() || is_noted {
            started.push(&entrant.name);
        } else if entrant.kind.is_in_process() {
            in_process.push(&entrant.name);
        }
    }
    (!started.is_empty() && !in_process.is_empty()).then(|| {
        format!(
            "The times of {} include starting a program for each puzzle, while those of {} are in process. \
            On quick puzzles, the start outweighs the search.",
            list_some(started),
            list_some(in_process)
        )
    })
}

/// Warns if the measurements come from different hardware or software. Host names may differ, since a cluster has many
/// identical nodes.
fn differing_machines(machines: &[Machine]) -> impl Iterator<Item = String> {
    let aspects = [("hardware", Machine::hardware as fn(&Machine) -> String), ("software", Machine::software)];
    aspects.into_iter().filter_map(|(aspect, describe)| {
        let kinds: BTreeSet<String> = machines.iter().map(describe).collect();
        let host = |kind: &String| {
            machines.iter().find(|machine| describe(machine) == *kind).map_or("", |machine| &machine.host)
        };
        let kinds: Vec<String> = kinds.iter().map(|kind| format!("{kind} on {}", host(kind))).collect();
        (kinds.len() > 1).then(|| format!("The {aspect} differs between measurements: {}.", kinds.join("; ")))
    })
}
