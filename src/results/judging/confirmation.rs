//! Finds the answers that nothing refutes and nothing confirms.
//!
//! Grids prove that solutions exist, but no grid proves that there are no more. So a program that prints `none` at once
//! would win every puzzle that is too hard for the referee. Such an answer is no finding, since it may be true, and it
//! earns no credit until somebody else reaches the same count.

use super::claimant::Claimant;
use super::count_claim::CountClaim;
use super::one_puzzle::solutions_shown;
use crate::results::storage::{Entrant, EntrantKind, Header, JudgedResult, MeasuredPuzzle, Record};
use crate::solver::Stop;

/// The solvers with an unconfirmed answer to this puzzle. A solver that `is_discredited` confirms nobody.
pub(super) fn unconfirmed(
    header: &Header,
    measured: &MeasuredPuzzle,
    is_discredited: impl Fn(usize) -> bool,
) -> Vec<usize> {
    // The referee examines every claim that needs it. If it finishes, it either confirms or disputes each.
    let unfinished = measured.referee().filter(|referee| !matches!(referee.stop, Stop::Exhausted | Stop::Limit));
    let Some(referee) = unfinished else { return Vec::new() };
    let count = solutions_shown(header, measured).max(referee.count);
    let shown = CountClaim { claimant: Claimant::Referee, count, exact: false };

    let claim_in = |record: &Record| {
        let is_search = header.solvers[record.solver].kind != EntrantKind::Answers;
        CountClaim::of(Claimant::Solver(record.solver), record.stop, record.count, header.limit.get())
            .filter(|_| is_search && record.fault.is_none())
    };
    let needs_confirming = |record: &Record| {
        let Some(claim) = claim_in(record) else { return false };
        let entrant = &header.solvers[record.solver];
        let confirms = |other: &Record| {
            !are_one_program(entrant, &header.solvers[other.solver])
                && !is_discredited(other.solver)
                && claim_in(other).is_some_and(|theirs| theirs.implies(claim))
        };
        !is_trusted(entrant) && !shown.implies(claim) && !measured.answers().any(confirms)
    };
    let answers = measured.records.iter().filter(|record| record.result() == JudgedResult::Answered);
    let mut solvers: Vec<usize> =
        answers.filter(|record| needs_confirming(record)).map(|record| record.solver).collect();
    solvers.dedup();
    solvers
}

/// Whether an entrant's counts stand when nobody can confirm them. That holds for the solvers that our tests cover: the
/// built-in ones, and the engines that we know by name, on our own models.
fn is_trusted(entrant: &Entrant) -> bool {
    matches!(entrant.kind, EntrantKind::Builtin | EntrantKind::Installed | EntrantKind::Scripted)
        && entrant.model.is_none()
}

/// Whether two entrants are one program or one model, perhaps entered twice, so that their agreement shows nothing.
fn are_one_program(a: &Entrant, b: &Entrant) -> bool {
    let are_on_one_model = a.model.as_ref().zip(b.model.as_ref()).is_some_and(|(a, b)| a.source == b.source);
    a.name == b.name || a.command.is_some() && a.command == b.command || are_on_one_model
}
