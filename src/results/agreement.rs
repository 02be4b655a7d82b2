//! Judging the answers to one puzzle, by evidence and never by a vote.
//!
//! A grid that passed the checker is a witness: it proves a solution, whoever found it. So witnesses set a floor
//! under the number of solutions, and whoever claims an exact count below that floor is wrong. Nothing can set a
//! ceiling, since "there are no more" has no witness. Claims that differ above the floor stay a dispute.

use std::collections::BTreeMap;

use super::finding::{Charge, FindingKind, Party};
use super::ledger::{Measurement, Trial};
use super::{Fingerprint, Header};
use crate::solver::{Status, Stop};
use crate::words::{count, list};

/// All that is amiss on one puzzle, with at most one charge of each kind against a solver.
pub(super) fn judge(header: &Header, trial: &Trial) -> Vec<Charge> {
    let proof = Proof::of(trial);
    let (mut charges, mut claims) = (Vec::<Charge>::new(), Vec::new());
    for made in trial.measurements.iter().chain(trial.doubles()) {
        let party = Party::Solver(made.solver as usize);
        let claim = Claim::of(party, made.stop, made.count, header.limit.get());
        let charge = (faulted(party, made))
            .or_else(|| proof.refute(claim?, FindingKind::Wrong, header))
            .or_else(|| crashed(party, made));
        match charge {
            Some(new) if charges.iter().any(|old| old.kind == new.kind && old.accused == new.accused) => {}
            Some(new) => charges.push(new),
            None => claims.extend(claim),
        }
    }
    if let Some(stated) = trial.stated() {
        let claim = stated.count.map(|count| Claim { party: Party::File, count, exact: true });
        let fault = stated.fault.as_ref().map(|fault| format!("its solution fails the checker: {fault}"));
        charges.extend(fault.map(|reason| Charge::new(FindingKind::File, Party::File, reason)));
        match claim.and_then(|claim| proof.refute(claim, FindingKind::File, header)) {
            Some(charge) => charges.push(charge),
            None => claims.extend(claim),
        }
    }
    let referee = trial.referee().and_then(|found| Claim::of(Party::Referee, found.stop, found.count, u64::MAX));
    claims.extend(referee.filter(|claim| !proof.refutes(*claim)));
    charges.extend(dispute(&claims, header));
    charges
}

fn faulted(party: Party, made: &Measurement) -> Option<Charge> {
    Some(Charge::new(FindingKind::Wrong, party, made.trouble.as_ref()?.fault.clone()?))
}

fn crashed(party: Party, made: &Measurement) -> Option<Charge> {
    (made.status == Status::Failed && !made.out_of_memory).then(|| Charge {
        stderr: made.trouble.as_ref().and_then(|trouble| trouble.stderr.clone()),
        ..Charge::new(FindingKind::Failed, party, made.reason().unwrap_or("it gave no answer and no reason").into())
    })
}

/// "There are `count` solutions": exactly, or at least.
#[derive(Debug, Clone, Copy)]
struct Claim {
    party: Party,
    count: u64,
    exact: bool,
}

impl Claim {
    /// A search that ran out of time claims only what it had found, and counts matter only up to the limit.
    fn of(party: Party, stop: Stop, count: u64, limit: u64) -> Option<Self> {
        let exact = stop == Stop::Exhausted && count < limit;
        let is_claim = matches!((stop, count), (Stop::Exhausted | Stop::Limit, _) | (Stop::Time, 1..));
        is_claim.then_some(Self { party, count: count.min(limit), exact })
    }

    fn contradicts(self, other: Self) -> bool {
        self.exact && self.count < other.count || other.exact && other.count < self.count
    }

    fn words(self) -> String {
        match (self.exact, self.count) {
            (true, 0) => "no solution".into(),
            (true, number) => format!("exactly {}", count(number, "solution")),
            (false, number) => format!("at least {}", count(number, "solution")),
        }
    }
}

/// How many solutions the witnesses prove, and who showed them.
struct Proof {
    solutions: u64,
    shown_by: Vec<Party>,
}

impl Proof {
    fn of(trial: &Trial) -> Self {
        let mut grids: Vec<(Fingerprint, Party)> =
            trial.grids.iter().map(|&(print, solver)| (print, Party::Solver(solver as usize))).collect();
        let refereed = trial.referee().iter().flat_map(|found| &found.witnesses.grids).copied().collect::<Vec<_>>();
        let stated = trial.stated().and_then(|stated| stated.grid).map(|print| (print, Party::File));
        for (print, party) in refereed.into_iter().map(|print| (print, Party::Referee)).chain(stated) {
            if grids.iter().all(|&(known, _)| known != print) {
                grids.push((print, party));
            }
        }
        // One search may have shown more grids than have their fingerprints kept.
        let searches = (trial.measurements.iter().chain(trial.doubles()))
            .map(|made| (made.valid, Party::Solver(made.solver as usize)))
            .chain(trial.referee().map(|found| (found.witnesses.valid, Party::Referee)));
        match searches.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
            Some((solutions, party)) if solutions >= grids.len() as u64 => Self { solutions, shown_by: vec![party] },
            _ => Self { solutions: grids.len() as u64, shown_by: distinct(grids.iter().map(|&(_, party)| party)) },
        }
    }

    fn refutes(&self, claim: Claim) -> bool {
        claim.exact && claim.count < self.solutions
    }

    fn refute(&self, claim: Claim, kind: FindingKind, header: &Header) -> Option<Charge> {
        self.refutes(claim).then(|| {
            let name = |&party: &Party| if party == claim.party { "it" } else { party.name(header) };
            let grids = match self.solutions {
                1 => "a grid that passes".to_owned(),
                number => format!("{} that pass", count(number, "different grid")),
            };
            let shown_by = list(self.shown_by.iter().map(name));
            let reason = format!("it claims {}, but {shown_by} gave {grids} the checker", claim.words());
            Charge { witnesses: self.shown_by.clone(), ..Charge::new(kind, claim.party, reason) }
        })
    }
}

/// The charge, if the claims that no witness refutes cannot all be true.
fn dispute(claims: &[Claim], header: &Header) -> Option<Charge> {
    let ceiling = claims.iter().filter(|claim| claim.exact).map(|claim| claim.count).min()?;
    if claims.iter().all(|claim| claim.count <= ceiling) {
        return None;
    }
    let involved = || claims.iter().filter(|claim| claim.exact || claim.count > ceiling);
    let mut sides = BTreeMap::<_, Vec<Claim>>::new();
    involved().for_each(|&claim| sides.entry((claim.count, claim.exact)).or_default().push(claim));
    let side = |claims: &Vec<Claim>| {
        let parties = distinct(claims.iter().map(|claim| claim.party));
        let verb = if parties.len() == 1 { "claims" } else { "claim" };
        format!("{} {verb} {}", list(parties.iter().map(|party| party.name(header))), claims[0].words())
    };
    let sides: Vec<String> = sides.values().map(side).collect();
    let referee = claims.iter().find(|claim| claim.party == Party::Referee);
    let doubted = involved().filter(|claim| referee.is_some_and(|&referee| claim.contradicts(referee)));
    Some(Charge {
        kind: FindingKind::Dispute,
        accused: distinct(involved().map(|claim| claim.party)),
        witnesses: Vec::new(),
        doubted: distinct(doubted.map(|claim| claim.party)),
        reason: format!("{}; no grid settles it", sides.join(", while ")),
        stderr: None,
    })
}

fn distinct(parties: impl Iterator<Item = Party>) -> Vec<Party> {
    let mut parties: Vec<Party> = parties.collect();
    parties.sort_unstable();
    parties.dedup();
    parties
}
