//! Writes the caveats: the sentences that say what the ranks leave out. A report opens with them.

use super::ranking::Ranking;
use super::scores::{Score, Scores};
use crate::results::storage::JudgedResult;
use crate::support::words::{count, grouped, list, list_some};

/// The rows on which some solver's answer is unconfirmed.
pub(super) fn unconfirmed_rows(scores: &Scores) -> Vec<usize> {
    let is_unconfirmed = |&row: &usize| {
        scores.columns.iter().filter_map(|column| column[row]).any(|score| score.result == JudgedResult::Unconfirmed)
    };
    (0..scores.puzzles.len()).filter(is_unconfirmed).collect()
}

/// A caveat on the answers that nobody could check, if there are any.
pub(super) fn unconfirmed_answers(scores: &Scores, rows: &[usize]) -> Option<String> {
    let places = list_some(rows.iter().map(|&row| &scores.puzzles[row].place));
    let solvers = scores.header().solvers.iter().enumerate();
    let claimants =
        solvers.filter(|&(solver, _)| scores.of(solver, rows).any(|score| score.result == JudgedResult::Unconfirmed));
    let claimants = list_some(claimants.map(|(_, entrant)| &entrant.name));
    (!rows.is_empty()).then(|| {
        format!(
            "Unconfirmed: the referee could not finish {} ({places}), so what {claimants} claimed there costs as much \
            as a time-out. A longer time limit or a second solver may confirm it.",
            count(rows.len(), "puzzle")
        )
    })
}

/// A caveat if some solvers' refusals keep puzzles out of a ranking on which another ranked solver fails.
pub(super) fn hidden_failures(scores: &Scores, ranking: &Ranking, rows: &[usize]) -> Option<String> {
    let is_left_out = |row: &usize| ranking.common_rows.binary_search(row).is_err();
    let left_out: Vec<usize> = rows.iter().copied().filter(is_left_out).collect();
    let mut refusing = Vec::new();
    let mut failing = Vec::new();
    for &solver in &ranking.order {
        let name = &ranking.solvers[solver].name;
        let (taken, refused): (Vec<Score>, Vec<Score>) =
            scores.of(solver, &left_out).partition(|score| score.is_covered);
        if !refused.is_empty() {
            refusing.push(name);
        }
        failing.extend(failures(&taken).map(|failures| format!("{name} ({failures})")));
    }
    (!failing.is_empty()).then(|| {
        format!(
            "The ranks leave out {} of the {}, refused by {}. That hides the failures of {}.",
            grouped(left_out.len()),
            count(rows.len(), "puzzle"),
            list_some(refusing),
            list_some(failing)
        )
    })
}

/// `3 crashes and 1 time-out`, unless every score is an answer.
fn failures(scores: &[Score]) -> Option<String> {
    let kinds = [
        (JudgedResult::Failed, "crash", "crashes"),
        (JudgedResult::Timeout, "time-out", "time-outs"),
        (JudgedResult::OutOfMemory, "over the memory limit", "over the memory limit"),
        (JudgedResult::Unsupported, "refusal", "refusals"),
        (JudgedResult::Disputed, "disputed count", "disputed counts"),
        (JudgedResult::Unconfirmed, "unconfirmed count", "unconfirmed counts"),
    ];
    let mut parts = Vec::new();
    for (result, singular, plural) in kinds {
        match scores.iter().filter(|score| worst_result(score) == result).count() {
            0 => {}
            1 => parts.push(format!("1 {singular}")),
            number => parts.push(format!("{} {plural}", grouped(number))),
        }
    }
    (!parts.is_empty()).then(|| list(parts))
}

/// A score's result, where a time-out with any one seed counts as a time-out.
fn worst_result(score: &Score) -> JudgedResult {
    if score.timed_out_runs > 0 { score.result.max(JudgedResult::Timeout) } else { score.result }
}
