//! Puts a run's findings, notes, warnings and verdicts into sentences.

use serde::Serialize;

use super::conditions::has_timed_solvers;
use crate::report::text::{Tone, shown, spelled_out};
use crate::results::{Finding, FindingKind, GateResult, Note, NoteKind, RunVerdict, Summary};
use crate::support::words::{count, grouped, list_some};

/// How many findings of one kind are spelled out for one solver.
const FINDINGS_SHOWN: usize = 3;
/// With more solvers at fault than this, the verdict names them without their counts.
const FAULTS_COUNTED: usize = 4;
const STDERR_LINES: usize = 5;
const STDERR_WIDTH: usize = 200;

/// A sentence, and the evidence for it.
#[derive(Debug, Serialize)]
pub(in crate::report) struct Remark {
    pub tone: Tone,
    pub sentence: String,
    /// The last lines of a solver's standard error.
    pub stderr: Vec<String>,
    pub command: Option<String>,
}

impl Remark {
    fn new(tone: Tone, sentence: &str) -> Self {
        Self { tone, sentence: shown(sentence), stderr: Vec::new(), command: None }
    }

    fn with_stderr(self, stderr: Option<&str>) -> Self {
        let lines: Vec<&str> = stderr.unwrap_or_default().trim().lines().collect();
        let shorten = |line: &&str| spelled_out(&line.chars().take(STDERR_WIDTH).collect::<String>());
        Self { stderr: lines[lines.len().saturating_sub(STDERR_LINES)..].iter().map(shorten).collect(), ..self }
    }

    fn of_finding(finding: &Finding) -> Self {
        let remark = Self::new(Tone::Bad, &finding.to_string()).with_stderr(finding.stderr.as_deref());
        Self { command: finding.command.as_deref().map(spelled_out), ..remark }
    }

    fn of_note(note: &Note) -> Self {
        Self::new(Tone::Doubtful, &format!("{} {}.", note.solver, note.text)).with_stderr(note.stderr.as_deref())
    }

    fn of_gate_result(gate_result: &GateResult) -> Self {
        let tone = match gate_result.ruling.verdict {
            RunVerdict::Pass => Tone::Good,
            RunVerdict::Undecided => Tone::Doubtful,
            RunVerdict::Fail => Tone::Bad,
        };
        Self::new(tone, &gate_result.to_string())
    }
}

/// All the remarks, for a text that ends with its verdict.
pub(in crate::report) fn remarks(summary: &Summary) -> Vec<Remark> {
    evidence(summary).into_iter().chain(agreement(summary)).collect()
}

/// The findings, the notes, the warnings and the gate's rulings.
pub(in crate::report) fn evidence(summary: &Summary) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for alike in summary.findings.chunk_by(|a, b| (a.kind, &a.solver) == (b.kind, &b.solver)) {
        let Finding { kind, solver, .. } = &alike[0];
        remarks.extend(alike.iter().take(FINDINGS_SHOWN).map(Remark::of_finding));
        let more = summary.tallies[&(*kind, solver.clone())].saturating_sub(FINDINGS_SHOWN);
        if more > 0 {
            let sentence = format!("There are more like these: {} for {}.", grouped(more), sides(*kind, solver));
            remarks.push(Remark::new(Tone::Quiet, &sentence));
        }
    }
    let is_a_finding = |note: &Note| {
        summary.findings.iter().any(|finding| finding.solver == note.solver && finding.reason.ends_with(&note.text))
    };
    remarks.extend(summary.notes.iter().filter(|note| !is_a_finding(note)).map(Remark::of_note));
    let warnings = summary.warnings.iter().filter(|warning| !summary.caveats.contains(warning));
    remarks.extend(warnings.map(|warning| Remark::new(Tone::Doubtful, warning)));
    remarks.extend(summary.gate.iter().map(Remark::of_gate_result));
    remarks
}

/// What a reader must know before any figure: how much of the run is missing, and what the ranks leave out.
pub(in crate::report) fn opening(summary: &Summary) -> Vec<Remark> {
    let caveats = summary.caveats.iter().map(|caveat| Remark::new(Tone::Doubtful, caveat));
    incompleteness(summary).into_iter().chain(caveats).collect()
}

/// The remarks at the top of the page: the opening, then the verdicts on the gate and on agreement. None is green
/// unless the whole run passes.
pub(in crate::report) fn verdicts(summary: &Summary) -> Vec<Remark> {
    opening(summary).into_iter().chain(gate(summary)).chain(agreement(summary)).collect()
}

/// How much of an unfinished run the figures rest on.
pub(in crate::report) fn incompleteness(summary: &Summary) -> Option<Remark> {
    let completeness = &summary.completeness;
    if completeness.missing == 0 {
        return None;
    }
    let measured = summary.all.puzzles;
    let planned = completeness.planned_puzzles;
    let mut sentence = if measured < planned {
        format!("Incomplete: the figures rest on {} of {}.", grouped(measured), count(planned, "puzzle"))
    } else {
        format!("Incomplete: {} still to make.", count(completeness.missing, "measurement"))
    };
    let solvers = summary.all.solvers.iter().filter(|standing| standing.puzzles == 0 && measured > 0);
    let not_run = [
        ("Sets", list_some(&completeness.sets_not_run)),
        ("Solvers", list_some(solvers.map(|standing| &standing.name))),
    ];
    for (what, names) in not_run.iter().filter(|(_, names)| !names.is_empty()) {
        sentence += &format!(" {what} not run: {names}.");
    }
    Some(Remark::new(Tone::Doubtful, &sentence))
}

/// The gate's worst verdict, and on whom.
fn gate(summary: &Summary) -> Option<Remark> {
    let worst = summary.gate.iter().max_by_key(|gate_result| gate_result.ruling.verdict)?;
    let who = list_some(
        summary
            .gate
            .iter()
            .filter(|gate_result| gate_result.ruling.verdict == worst.ruling.verdict)
            .map(|gate_result| &gate_result.solver),
    );
    let baseline = worst.baseline_words();
    Some(match worst.ruling.verdict {
        RunVerdict::Pass => {
            Remark::new(good_news_tone(summary), &format!("The gate against {baseline} is passed by {who}."))
        }
        RunVerdict::Undecided => {
            Remark::new(Tone::Doubtful, &format!("The gate against {baseline} cannot tell for {who}."))
        }
        RunVerdict::Fail => Remark::new(Tone::Bad, &format!("The gate against {baseline} is failed by {who}.")),
    })
}

/// The tone for good news. It is green only if the whole run passes.
fn good_news_tone(summary: &Summary) -> Tone {
    if summary.verdict == RunVerdict::Pass { Tone::Good } else { Tone::Plain }
}

fn agreement(summary: &Summary) -> Option<Remark> {
    if !summary.agree {
        return Some(Remark::new(Tone::Bad, &format!("No agreement: {}.", faults(summary).join("; "))));
    } else if !has_timed_solvers(summary) {
        return None;
    }
    let checked = summary.cross_checked;
    let solvers = &summary.all.solvers;
    if solvers.iter().all(|standing| !standing.has_sound_times()) {
        return Some(Remark::new(Tone::Doubtful, "No puzzle was answered, so there is nothing to agree on."));
    }
    let puzzles = count(summary.all.puzzles, "puzzle");
    let agreement = match checked {
        0 => "No puzzle has two answers to compare".to_owned(),
        _ if checked < summary.all.puzzles => {
            format!("The solvers agree on the {} of {puzzles} that two or more answered", grouped(checked))
        }
        1 => "The solvers agree on the puzzle".to_owned(),
        _ => format!("The solvers agree on all {puzzles}"),
    };
    let whose = if solvers.iter().any(|standing| standing.accuracy.is_some()) { " of a timed solver" } else { "" };
    Some(Remark::new(good_news_tone(summary), &format!("{agreement}, and every grid{whose} passed the checker.")))
}

/// A clause on each solver at fault or, where they are many, on each kind of fault.
fn faults(summary: &Summary) -> Vec<String> {
    let tallies: Vec<(FindingKind, &str, usize)> =
        summary.tallies.iter().map(|((kind, who), &puzzles)| (*kind, who.as_str(), puzzles)).collect();
    if tallies.len() <= FAULTS_COUNTED {
        return tallies.iter().map(|&(kind, who, puzzles)| fault(summary, kind, who, puzzles)).collect();
    }
    let of_one_kind = |alike: &[(FindingKind, &str, usize)]| {
        let who = list_some(alike.iter().map(|&(_, who, _)| who));
        match alike {
            &[(kind, who, puzzles)] => fault(summary, kind, who, puzzles),
            [(FindingKind::Wrong, ..), ..] => format!("{who} are wrong and are not ranked"),
            [(FindingKind::Failed, ..), ..] => format!("{who} failed"),
            _ => format!(
                "{} are in dispute",
                count(alike.iter().map(|&(_, _, puzzles)| puzzles).sum::<usize>(), "puzzle")
            ),
        }
    };
    tallies.chunk_by(|a, b| a.0 == b.0).map(of_one_kind).collect()
}

fn fault(summary: &Summary, kind: FindingKind, who: &str, puzzles: usize) -> String {
    let is_noted = |kind| summary.notes.iter().any(|note| note.solver == who && note.kind == kind);
    let puzzles = count(puzzles, "puzzle");
    match kind {
        FindingKind::Wrong => format!("{who} is wrong on {puzzles} and is not ranked"),
        FindingKind::Failed if is_noted(NoteKind::BuildFailed) => format!("{who} could not be built"),
        FindingKind::Failed if is_noted(NoteKind::NotStarted) => format!("{who} could not be started"),
        FindingKind::Failed => format!("{who} failed on {puzzles}"),
        FindingKind::Dispute => format!("there is a dispute ({}) over {puzzles}", sides(kind, who)),
        FindingKind::File => format!("the file is wrong on {puzzles}"),
    }
}

/// Who a finding is about. A dispute that the referee could not finish lists all its sides, which may be a whole class.
fn sides(kind: FindingKind, who: &str) -> String {
    if kind == FindingKind::Dispute { list_some(who.split(", ")) } else { who.to_owned() }
}
