//! The sentences of a report, as plain text that every format can lay out.

use serde::Serialize;

use super::sheet::Tone;
use crate::duration::show;
use crate::results::{Difference, Finding, FindingKind, Group, Measure, Ruling, Standing, Summary, Timing, Verdict};
use crate::solver::Limit;
use crate::words::{count, figure, grouped, list, plain};

/// How many findings of one kind are spelled out for one solver.
const FINDINGS_SHOWN: usize = 3;
const STDERR_LINES: usize = 5;

/// How to read the tables.
pub(super) const KEY: [&str; 3] = [
    "PAR-2 is the mean time, with each unanswered puzzle at twice the limit; relative compares it.",
    "Typical time is the geometric mean of the middle half of the paired ratios.",
    "Guesses and counters are means, and compare only within one kind of solver.",
];

/// A sentence, and the evidence for it.
#[derive(Debug, Serialize)]
pub(super) struct Remark {
    pub tone: Tone,
    pub sentence: String,
    /// The last lines of a solver's standard error.
    pub stderr: Vec<String>,
    pub command: Option<String>,
}

impl Remark {
    fn new(tone: Tone, sentence: &str) -> Self {
        Self { tone, sentence: plain(sentence), stderr: Vec::new(), command: None }
    }

    fn of_finding(finding: &Finding) -> Self {
        let lines: Vec<&str> = finding.stderr.iter().flat_map(|text| text.trim().lines()).collect();
        let shorten = |line: &&str| plain(&line.chars().take(200).collect::<String>());
        Self {
            stderr: lines[lines.len().saturating_sub(STDERR_LINES)..].iter().map(shorten).collect(),
            command: finding.command.as_deref().map(plain),
            ..Self::new(Tone::Bad, &finding.to_string())
        }
    }

    fn of_ruling(ruling: &Ruling) -> Self {
        let Ruling { solver, baseline, reason, .. } = ruling;
        let measure = if ruling.measure == Measure::Time { "time" } else { "guesses" };
        let gate = format!("the gate ({measure} within {}% of {baseline})", (ruling.max_slowdown * 1e6).round() / 1e4);
        match ruling.verdict {
            Verdict::Pass => Self::new(Tone::Good, &format!("{solver} passes {gate}: {reason}.")),
            Verdict::Undecided => {
                Self::new(Tone::Doubtful, &format!("Cannot tell if {solver} passes {gate}: {reason}."))
            }
            Verdict::Fail => Self::new(Tone::Bad, &format!("{solver} fails {gate}: {reason}.")),
        }
    }
}

pub(super) fn title(summary: &Summary) -> String {
    let scope = format!("{} on {}", count(summary.all.solvers.len(), "solver"), count(summary.all.puzzles, "puzzle"));
    plain(&summary.header.title.as_ref().map_or(scope.clone(), |title| format!("{title}: {scope}")))
}

/// The conditions of the run, a line each for the task and the timing.
pub(super) fn conditions(summary: &Summary) -> [String; 2] {
    let header = &summary.header;
    let task = [
        Some(match header.limit {
            Limit::FIRST => "find one solution (uniqueness is not examined)".into(),
            Limit::UNIQUE => "solve and prove uniqueness".into(),
            Limit::ALL => "count all solutions".into(),
            limit => format!("count up to {}", count(limit.get(), "solution")),
        }),
        Some(header.timeout_seconds.map_or("no time limit".into(), |seconds| format!("time limit {}", show(seconds)))),
        header.memory_limit_bytes.map(|limit| format!("memory limit {}", bytes(limit))),
        header.shuffled.then(|| "on isomorphs".into()),
        Some(format!("seed {}", header.seed)),
        header.shard.map(|shard| format!("shard {shard}")),
    ];
    let mut hardware: Vec<String> = summary.machines.iter().map(|machine| machine.hardware()).collect();
    hardware.sort_unstable();
    hardware.dedup();
    let timing = match header.timing {
        Timing::Latency => "latency (one puzzle at a time)",
        Timing::Throughput => "throughput (each puzzle's share of its batch)",
    };
    let repeats = if header.repeats > 1 { format!(", median of {} repeats", header.repeats) } else { String::new() };
    let task: Vec<String> = task.into_iter().flatten().collect();
    [format!("Task: {}.", task.join(", ")), plain(&format!("Times: {timing}{repeats}, on {}.", list(hardware)))]
}

/// The findings, the warnings, the gate's rulings, and last the verdict on agreement.
pub(super) fn remarks(summary: &Summary) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for alike in summary.findings.chunk_by(|a, b| (a.kind, &a.solver) == (b.kind, &b.solver)) {
        remarks.extend(alike.iter().take(FINDINGS_SHOWN).map(Remark::of_finding));
        let more = summary.tallies[&(alike[0].kind, alike[0].solver.clone())].saturating_sub(FINDINGS_SHOWN);
        let sentence = format!("There are more like these: {} for {}.", grouped(more), alike[0].solver);
        remarks.extend((more > 0).then(|| Remark::new(Tone::Quiet, &sentence)));
    }
    remarks.extend(summary.gaps.warnings.iter().map(|warning| Remark::new(Tone::Doubtful, warning)));
    remarks.extend(summary.gate.iter().map(Remark::of_ruling));
    remarks.push(agreement(summary));
    remarks
}

fn agreement(summary: &Summary) -> Remark {
    if !summary.agree {
        let sum_up = |((kind, who), &puzzles): (&(FindingKind, String), _)| match kind {
            FindingKind::Wrong => format!("{who} is wrong on {} and is not ranked", count(puzzles, "puzzle")),
            FindingKind::Failed => format!("{who} failed on {}", count(puzzles, "puzzle")),
            FindingKind::Dispute => format!("there is a dispute ({who}) over {}", count(puzzles, "puzzle")),
            FindingKind::File => format!("the file is wrong on {}", count(puzzles, "puzzle")),
        };
        let parts: Vec<String> = summary.tallies.iter().map(sum_up).collect();
        return Remark::new(Tone::Bad, &format!("No agreement: {}.", parts.join("; ")));
    }
    let (checked, puzzles, solvers) = (summary.cross_checked, summary.all.puzzles, &summary.all.solvers);
    if solvers.iter().all(|standing| standing.answered == 0) {
        return Remark::new(Tone::Doubtful, "No puzzle was answered, so there is nothing to agree on.");
    }
    let agreement = match checked {
        0 => "No puzzle has two answers to compare".to_owned(),
        _ if checked < puzzles => {
            format!(
                "The solvers agree on the {} of {} that two or more answered",
                grouped(checked),
                count(puzzles, "puzzle")
            )
        }
        1 => "The solvers agree on the puzzle".to_owned(),
        _ => format!("The solvers agree on all {}", count(puzzles, "puzzle")),
    };
    Remark::new(Tone::Good, &format!("{agreement}, and every grid passed the checker."))
}

/// What the figures come to, for a reader who will not read a table.
pub(super) fn highlights(summary: &Summary) -> Vec<String> {
    let ranked: Vec<&Standing> = ranked(&summary.all).collect();
    let Some(first) = ranked.first() else { return Vec::new() };
    let median = first.median_seconds.seconds().map(|seconds| format!(", in a median of {}", show(seconds)));
    let place = if ranked.len() > 1 { "ranks first by PAR-2: it " } else { "" };
    let answered = format!("answered {} of {}", grouped(first.answered), count(first.puzzles, "puzzle"));
    let mut sentences = vec![format!("{} {place}{answered}{}.", first.name, median.unwrap_or_default())];
    let is_level = |it: &&&Standing| it.relative.is_some_and(|it| it.difference == Difference::Unclear);
    let level = list(ranked.iter().filter(is_level).map(|standing| &standing.name));
    if summary.all.is_reference(first) && !level.is_empty() {
        sentences[0] += &format!(" On these puzzles, that lead is no clear difference from {level}.");
    }
    sentences.extend(ranked.iter().filter_map(|standing| against(standing, summary)).take(5));

    let won_by = |standing: &&Standing| {
        let won = summary
            .sets
            .iter()
            .filter(|set| self::ranked(&set.group).next().is_some_and(|it| it.name == standing.name));
        let won = list(won.map(|set| &set.name));
        (!won.is_empty()).then(|| format!("{} ranks first on {won}.", standing.name))
    };
    sentences.extend(ranked[1..].iter().filter_map(won_by));
    let gain = first.par2_seconds.zip(summary.all.virtual_best.par2_seconds).map(|(first, best)| first / best);
    sentences.extend(gain.filter(|&gain| gain >= 1.2).map(|gain| {
        format!(
            "Picking the best solver for each puzzle would be {} as fast as {} alone, by PAR-2.",
            times(gain),
            first.name
        )
    }));
    sentences.iter().map(|sentence| plain(sentence)).collect()
}

fn ranked(group: &Group) -> impl Iterator<Item = &Standing> {
    group.ranked().into_iter().map(|(_, standing)| standing).filter(|standing| standing.rank.is_some())
}

fn against(standing: &Standing, summary: &Summary) -> Option<String> {
    let (name, paired, reference) = (&standing.name, standing.paired?, summary.all.reference.as_ref()?);
    let (typical, ratio) = (format!("on a typical {}", summary.header.timing.unit()), times(paired.ratio));
    let speed = match paired.difference {
        Difference::Slower => format!("{name} takes {ratio} as long as {reference} {typical}"),
        Difference::Faster => format!("{name} is {} as fast as {reference} {typical}", times(1.0 / paired.ratio)),
        Difference::Unclear => format!("{name} shows no clear difference from {reference} {typical}"),
        Difference::TooFew => format!("{name} took {ratio} as long as {reference}, in too few timings to be sure of"),
    };
    Some(match standing.puzzles - standing.answered {
        0 => format!("{speed}."),
        left => format!("{speed}; it left {} unanswered.", count(left, "puzzle")),
    })
}

/// A ratio: `12.3×`.
pub(super) fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

pub(super) fn bytes(bytes: u64) -> String {
    format!("{} MB", figure(bytes as f64 / 1e6))
}
