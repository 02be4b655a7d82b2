//! Judging the answers to one puzzle, by evidence and never by a vote.
//!
//! A grid that passed the checker is a witness: it proves a solution, whoever found it. So witnesses set a floor
//! under the number of solutions, and whoever claims an exact count below that floor is wrong. Only a checked proof
//! from the referee sets a ceiling, and whoever claims more than that is wrong too. Claims that differ between the
//! two stay a dispute.

use std::collections::BTreeMap;

use super::claimant::Claimant;
use super::count_claim::CountClaim;
use super::finding::FindingKind;
use super::raw_finding::RawFinding;
use crate::results::storage::{Fingerprint, Header, JudgedResult, MeasuredPuzzle, Record};
use crate::solver::Limit;
use crate::support::words::{count, list, list_some};

/// All that is amiss on one puzzle, with at most one finding of each kind against a solver.
pub(super) fn judge(header: &Header, measured: &MeasuredPuzzle) -> Vec<RawFinding> {
    let evidence = PuzzleEvidence::of(header, measured);
    let mut findings = Vec::<RawFinding>::new();
    let mut claims = Vec::new();
    // `answers` gives the timed records first, and then the untimed attempts.
    let timed = measured.records.len() + measured.doubles().len();
    for (index, record) in measured.answers().enumerate() {
        let is_only_in_batch = index >= timed && record.batch.is_some();
        let solver = Claimant::Solver(record.solver);
        let claim = CountClaim::of(solver, record.stop, record.count, header.limit.get());
        let finding = invalid_grid(solver, record)
            .or_else(|| evidence.refute(claim?, FindingKind::Wrong, header))
            .or_else(|| crash(solver, record));
        match finding {
            Some(new) if findings.iter().any(|old| old.kind == new.kind && old.at_fault == new.at_fault) => {}
            Some(new) => findings.push(RawFinding { repeat: record.repeat, is_only_in_batch, ..new }),
            None => claims.extend(claim),
        }
    }
    if let Some(stated) = measured.stated() {
        let claim = stated.count.map(|count| CountClaim { claimant: Claimant::File, count, exact: true });
        let fault = stated.fault.as_ref().map(|fault| format!("its solution fails the checker: {fault}"));
        findings.extend(fault.map(|reason| RawFinding::new(FindingKind::File, Claimant::File, reason)));
        match claim.and_then(|claim| evidence.refute(claim, FindingKind::File, header)) {
            Some(finding) => findings.push(finding),
            None => claims.extend(claim),
        }
    }
    let referee =
        measured.referee().and_then(|found| CountClaim::of(Claimant::Referee, found.stop, found.count, u64::MAX));
    claims.extend(referee.filter(|&claim| !evidence.is_below_floor(claim)));
    findings.extend(dispute(&claims, header));
    findings
}

/// What is amiss with one answer to a puzzle that is known to have exactly one solution.
pub(super) fn judge_on_unique(record: &Record, limit: Limit) -> Option<RawFinding> {
    let solver = Claimant::Solver(record.solver);
    let truth = CountClaim { claimant: Claimant::Referee, count: 1, exact: true };
    let false_claim =
        CountClaim::of(solver, record.stop, record.count, limit.get()).filter(|claim| claim.contradicts(truth));
    let refute = |claim: CountClaim| {
        RawFinding::new(
            FindingKind::Wrong,
            solver,
            format!("it claims {}, but there is {}", claim.words(), truth.words()),
        )
    };
    invalid_grid(solver, record).or_else(|| false_claim.map(refute)).or_else(|| crash(solver, record))
}

fn invalid_grid(solver: Claimant, record: &Record) -> Option<RawFinding> {
    Some(RawFinding::new(FindingKind::Wrong, solver, record.fault.as_deref()?.into()))
}

fn crash(solver: Claimant, record: &Record) -> Option<RawFinding> {
    (record.result() == JudgedResult::Failed).then(|| {
        let reason = record.reason.as_deref().unwrap_or("it gave no answer and no reason");
        let stderr = record.stderr.as_deref().map(String::from);
        RawFinding { stderr, ..RawFinding::new(FindingKind::Failed, solver, reason.into()) }
    })
}

/// How many different valid grids anyone has shown.
pub(super) fn solutions_shown(header: &Header, measured: &MeasuredPuzzle) -> u64 {
    PuzzleEvidence::of(header, measured).floor
}

/// What is known for certain of the number of solutions.
struct PuzzleEvidence {
    /// How many different valid grids were shown, and by whom.
    floor: u64,
    shown_by: Vec<Claimant>,
    /// A checked proof shows that there are no more than this.
    ceiling: Option<u64>,
}

impl PuzzleEvidence {
    fn of(header: &Header, measured: &MeasuredPuzzle) -> Self {
        // Only a few fingerprints are kept from each search, so the count of one search's valid grids may be the higher
        // floor.
        let searches = (measured.answers().map(|record| (record.witnesses.valid, Claimant::Solver(record.solver))))
            .chain(measured.referee().map(|found| (found.witnesses.valid, Claimant::Referee)));
        let mut floor = 0;
        let mut shown_by = Vec::new();
        for (valid, claimant) in searches {
            if valid > floor {
                floor = valid;
                shown_by = vec![claimant];
            }
        }
        // Isomorphs have the same number of solutions but different grids, so each board's grids are counted apart.
        for grids in distinct_grids(header, measured).chunk_by(|a, b| a.repeat == b.repeat) {
            if grids.len() as u64 > floor {
                floor = grids.len() as u64;
                shown_by = distinct(grids.iter().map(|grid| grid.shown_by));
            }
        }
        // A proof rests on the encoding, and a witness only on the checker. If they clash, the witness wins.
        let ceiling = measured.referee().filter(|found| found.proved && found.count >= floor).map(|found| found.count);
        Self { floor, shown_by, ceiling }
    }

    fn is_below_floor(&self, claim: CountClaim) -> bool {
        claim.exact && claim.count < self.floor
    }

    fn refute(&self, claim: CountClaim, kind: FindingKind, header: &Header) -> Option<RawFinding> {
        let finding =
            |rebuttal| RawFinding::new(kind, claim.claimant, format!("it claims {}, but {rebuttal}", claim.words()));
        if self.is_below_floor(claim) {
            let name = |&witness: &Claimant| if witness == claim.claimant { "it" } else { witness.name(header) };
            let grids = match self.floor {
                1 => "a grid that passes".to_owned(),
                number => format!("{} that pass", count(number, "different grid")),
            };
            let rebuttal = format!("{} gave {grids} the checker", list(self.shown_by.iter().map(name)));
            return Some(RawFinding { witnesses: self.shown_by.clone(), ..finding(rebuttal) });
        }
        let ceiling = self.ceiling.filter(|&ceiling| claim.count > ceiling)?;
        let truth = CountClaim { claimant: Claimant::Referee, count: ceiling, exact: true }.words();
        Some(finding(format!("a checked proof shows that the puzzle has {truth}")))
    }
}

/// A valid grid, and the first to show it.
struct Witness {
    /// Identifies the board that the grid solves, by the first repeat in which that board was used.
    repeat: u32,
    grid: Fingerprint,
    shown_by: Claimant,
}

/// The distinct grids whose fingerprints were kept, sorted by repeat.
fn distinct_grids(header: &Header, measured: &MeasuredPuzzle) -> Vec<Witness> {
    let mut witnesses = Vec::new();
    let mut add = |repeat, grids: &[Fingerprint], shown_by| {
        witnesses.extend(grids.iter().map(|&grid| Witness { repeat, grid, shown_by }));
    };
    for record in measured.answers() {
        add(header.first_with_boards_of(record.repeat), &record.witnesses.grids, Claimant::Solver(record.solver));
    }
    if let Some(referee) = measured.referee() {
        add(0, &referee.witnesses.grids, Claimant::Referee);
    }
    if let Some(stated) = measured.stated() {
        add(0, stated.grid.as_slice(), Claimant::File);
    }
    witnesses.sort_by_key(|witness| (witness.repeat, witness.grid));
    witnesses.dedup_by_key(|witness| (witness.repeat, witness.grid));
    witnesses
}

/// A dispute, if the claims that no evidence refutes cannot all be true.
fn dispute(claims: &[CountClaim], header: &Header) -> Option<RawFinding> {
    let lowest = claims.iter().filter(|claim| claim.exact).map(|claim| claim.count).min()?;
    if claims.iter().all(|claim| claim.count <= lowest) {
        return None;
    }
    let involved = || claims.iter().filter(|claim| claim.exact || claim.count > lowest);
    let mut sides = BTreeMap::<_, Vec<CountClaim>>::new();
    for &claim in involved() {
        sides.entry((claim.count, claim.exact)).or_default().push(claim);
    }
    let side = |claims: &Vec<CountClaim>| {
        let claimants = distinct(claims.iter().map(|claim| claim.claimant));
        let verb = if claimants.len() == 1 { "claims" } else { "claim" };
        format!("{} {verb} {}", list_some(claimants.iter().map(|claimant| claimant.name(header))), claims[0].words())
    };
    let sides: Vec<String> = sides.values().map(side).collect();
    let referee = claims.iter().find(|claim| claim.claimant == Claimant::Referee);
    let doubted = involved().filter(|claim| referee.is_some_and(|&referee| claim.contradicts(referee)));
    let doubted = distinct(doubted.map(|claim| claim.claimant));
    let reason = format!("{}; no grid settles it", sides.join(", while "));
    // Whoever agrees with the referee is left out, or the whole class would be blamed for one overclaim.
    let at_fault = if doubted.is_empty() { distinct(involved().map(|claim| claim.claimant)) } else { doubted.clone() };
    Some(RawFinding { at_fault, doubted, ..RawFinding::new(FindingKind::Dispute, Claimant::Referee, reason) })
}

fn distinct(claimants: impl Iterator<Item = Claimant>) -> Vec<Claimant> {
    let mut claimants: Vec<Claimant> = claimants.collect();
    claimants.sort_unstable();
    claimants.dedup();
    claimants
}
