//! Judges a whole run: it collects the findings on every puzzle and in the notes, and says who is disqualified.

use std::collections::BTreeMap;

use super::claimant::Claimant;
use super::confirmation::unconfirmed;
use super::finding::{Finding, FindingKind};
use super::one_puzzle::judge;
use super::practice_puzzle::{self, PRACTICE_PLACE};
use super::raw_finding::RawFinding;
use super::{quick_repeats, reproducing_command};
use crate::results::storage::{EntrantKind, Header, JudgedResult, Note, NoteKind, Record, Results, StoredPuzzle};
use crate::solver::Limit;

/// This many findings of each kind are kept for a solver. Further ones are only counted.
const FINDINGS_KEPT: usize = 1000;

#[derive(Debug, Default)]
pub(in crate::results) struct Judgement {
    /// The results that judging makes worse, each as its puzzle's row, its solver, and the new result.
    pub downgrades: Vec<(usize, usize, JudgedResult)>,
    /// For each solver, whether it was wrong on any puzzle, including the practice puzzle.
    pub wrong: Vec<bool>,
    /// The findings, sorted by kind, then by solver, then in the puzzles' order.
    pub findings: Vec<Finding>,
    /// How many findings there are of each kind and solver, kept or not.
    pub tallies: BTreeMap<(FindingKind, String), usize>,
    /// The stored notes and those that follow from the records, by entrant and kind.
    pub notes: Vec<Note>,
}

/// The puzzle that a finding is about.
struct PuzzleContext<'a> {
    place: &'a str,
    board: Option<&'a str>,
    stated_count: Option<u64>,
}

impl Judgement {
    pub(in crate::results) fn of(results: &Results) -> Self {
        let header = &results.header;
        let mut judgement = Self { wrong: vec![false; header.solvers.len()], ..Self::default() };
        // An entrant that never ran fails every puzzle for one reason, which its note gives in one finding.
        let never_ran: Vec<Claimant> = results.notes.iter().filter_map(|note| never_ran(note, results)).collect();
        for (row, measured) in results.puzzles.values().enumerate() {
            for finding in judge(header, measured) {
                if finding.kind == FindingKind::Failed && never_ran.contains(&finding.at_fault[0]) {
                    continue;
                }
                judgement.downgrades.extend(downgrades_from(&finding).map(|(solver, result)| (row, solver, result)));
                // Stored answers are scored: a wrong one lowers their accuracy, and is no finding.
                if let [Claimant::Solver(solver)] = finding.at_fault[..]
                    && header.solvers[solver].kind == EntrantKind::Answers
                {
                    continue;
                }
                let board = measured.text_of(header.first_with_boards_of(finding.repeat));
                let stated_count = measured.stated().and_then(|stated| stated.count);
                judgement.add(finding, &PuzzleContext { place: &measured.place, board, stated_count }, header);
            }
        }
        // A note becomes a finding only if the solver has no finding of that kind yet.
        for note in &results.notes {
            if let Some((finding, place)) = finding_in(note, header)
                && !judgement.tallies.contains_key(&(finding.kind, note.solver.clone()))
            {
                let as_asked = Header { limit: note.limit.map_or(header.limit, Limit::at_most), ..header.clone() };
                let context = PuzzleContext { place, board: note.puzzle.as_deref(), stated_count: None };
                judgement.add(finding, &context, &as_asked);
            }
        }
        for (row, measured) in results.puzzles.values().enumerate() {
            for solver in unconfirmed(header, measured, |solver| judgement.wrong[solver]) {
                judgement.downgrades.push((row, solver, JudgedResult::Unconfirmed));
            }
        }
        judgement.findings.sort_by(|a, b| (a.kind, &a.solver).cmp(&(b.kind, &b.solver)));
        judgement.notes = results.notes.iter().cloned().chain(quick_repeats::notes(results)).collect();
        judgement.notes.sort_by(|a, b| (&a.solver, a.kind).cmp(&(&b.solver, b.kind)));
        judgement
    }

    fn add(&mut self, finding: RawFinding, context: &PuzzleContext, header: &Header) {
        for (solver, result) in downgrades_from(&finding) {
            self.wrong[solver] |= result == JudgedResult::Wrong;
        }
        let solver = finding.names(header);
        let tally = self.tallies.entry((finding.kind, solver.clone())).or_insert(0);
        *tally += 1;
        if *tally <= FINDINGS_KEPT {
            let board = context.board.filter(|_| !finding.is_only_in_batch);
            let is_unrepeated = finding.is_only_in_batch && finding.kind == FindingKind::Wrong;
            let circumstance = if is_unrepeated { "; this was in a batch that then broke down" } else { "" };
            self.findings.push(Finding {
                kind: finding.kind,
                solver,
                puzzle: context.place.into(),
                command: board
                    .and_then(|board| reproducing_command::command(header, &finding, board, context.stated_count)),
                reason: finding.reason + circumstance,
                stderr: finding.stderr.filter(|text| !text.trim().is_empty()),
            });
        }
    }
}

/// The judged result of each of these records of one puzzle, by all that the results hold so far.
pub(crate) fn judged_results(results: &Results, puzzle: usize, records: &[Record]) -> Vec<JudgedResult> {
    let mut downgrades = downgrades_on(results, puzzle);
    if let Some(measured) = results.puzzles.get(&puzzle) {
        let solvers = unconfirmed(&results.header, measured, |_| false);
        downgrades.extend(solvers.into_iter().map(|solver| (solver, JudgedResult::Unconfirmed)));
    }
    let judged = |record: &Record| {
        let its_own = downgrades.iter().filter(|&&(solver, _)| solver == record.solver);
        its_own.fold(record.result(), |worst, &(_, result)| worst.max(result))
    };
    records.iter().map(judged).collect()
}

/// Whether these records of one puzzle, taken alone, put any solver at fault.
pub(crate) fn show_a_fault(header: &Header, puzzle: &StoredPuzzle, records: &[Record]) -> bool {
    let mut results = Results::new(header.clone());
    for record in records {
        results.add(puzzle, record.clone());
    }
    !downgrades_on(&results, puzzle.number).is_empty()
}

/// The solvers whose results on one puzzle judging makes worse, each with its new result.
fn downgrades_on(results: &Results, puzzle: usize) -> Vec<(usize, JudgedResult)> {
    let Some(measured) = results.puzzles.get(&puzzle) else { return Vec::new() };
    judge(&results.header, measured).iter().flat_map(downgrades_from).collect()
}

fn downgrades_from(finding: &RawFinding) -> impl Iterator<Item = (usize, JudgedResult)> {
    let (claimants, result) = match finding.kind {
        FindingKind::Wrong => (&finding.at_fault, JudgedResult::Wrong),
        FindingKind::Failed => (&finding.at_fault, JudgedResult::Failed),
        FindingKind::Dispute | FindingKind::File => (&finding.doubted, JudgedResult::Disputed),
    };
    claimants.iter().filter_map(move |claimant| match claimant {
        Claimant::Solver(solver) => Some((*solver, result)),
        Claimant::Referee | Claimant::File => None,
    })
}

/// The entrant that the note says could not be run, unless it did run in another part of these results.
fn never_ran(note: &Note, results: &Results) -> Option<Claimant> {
    let solver = results.header.solver_named(&note.solver).filter(|_| note.kind.is_never_ran())?;
    let mut records = results.puzzles.values().flat_map(|measured| measured.repeats(solver));
    records
        .all(|record| matches!(record.result(), JudgedResult::Failed | JudgedResult::Unsupported))
        .then_some(Claimant::Solver(solver))
}

/// The finding that follows from a note, if one does, and what stands as its puzzle.
fn finding_in(note: &Note, header: &Header) -> Option<(RawFinding, &'static str)> {
    let (kind, place, reason) = match note.kind {
        NoteKind::WrongInPractice => (FindingKind::Wrong, PRACTICE_PLACE, practice_puzzle::reason_in(note).into()),
        NoteKind::FailedInPractice => (FindingKind::Failed, PRACTICE_PLACE, practice_puzzle::reason_in(note).into()),
        NoteKind::CrashedAfterAnswer => {
            (FindingKind::Failed, "a puzzle that it had answered", format!("it {}", note.text))
        }
        kind if kind.is_never_ran() => (FindingKind::Failed, "every puzzle", format!("it {}", note.text)),
        _ => return None,
    };
    let solver = Claimant::Solver(header.solver_named(&note.solver)?);
    Some((RawFinding { stderr: note.stderr.clone(), ..RawFinding::new(kind, solver, reason) }, place))
}
