//! The gates that noise cannot move: on a solver's own counter, and on the instructions that it executes.

use std::collections::BTreeSet;

use super::contest::{Attempt, Contest, Side};
use super::ruling::{Ruling, RunVerdict, change};
use crate::results::statistics::fraction::Fraction;
use crate::results::statistics::quantile::quantile;
use crate::results::storage::{InstructionCount, Record};
use crate::support::words::{count, grouped, list};

/// A program with threads or a compiler of its own executes other instructions each time. Its count is trusted only to
/// this many times the gap between two runs.
const GAPS_OF_DOUBT: f64 = 5.0;
/// This keeps a total that is exactly at the allowance from failing on a rounding error.
const ROUNDING: f64 = 1.0 + 1e-12;

/// A counter is exact, so its totals need no interval. A count that a time-out cut short is a lower bound.
pub(super) fn judge_counter(contest: &Contest, name: &str) -> Ruling {
    let value = |side: Side, attempt: Attempt| {
        let is_planned = |record: &&Record| record.repeat < side.scores.header().repeats;
        let planned = side.scores.repeats(side.solver, attempt.row).iter().filter(is_planned);
        let values = planned.filter_map(|record| record.counters.get(name)).map(|value| value as f64);
        if side.scores.header().seeds.is_one() {
            quantile(values.collect(), 0.5)
        } else {
            values.map(Fraction::item).sum::<Fraction>().value()
        }
    };
    let mut totals = [0.0; 2];
    let mut compared = 0usize;
    let mut cut_short = 0usize;
    for (ours, theirs) in contest.answered_by_baseline().filter(|(_, theirs)| theirs.score.timed_out_runs == 0) {
        let is_cut_short = ours.score.timed_out_runs > 0;
        let Some(our_value) = value(contest.solver, ours).or(is_cut_short.then_some(0.0)) else {
            return lacks_counter(contest.solver, "it", name);
        };
        let Some(their_value) = value(contest.baseline, theirs) else {
            return lacks_counter(contest.baseline, "the baseline", name);
        };
        totals = [totals[0] + our_value, totals[1] + their_value];
        compared += 1;
        cut_short += usize::from(is_cut_short);
    }
    let ruling = by_totals(contest, name, totals, compared);
    if ruling.verdict == RunVerdict::Pass && cut_short > 0 {
        let reason = format!("{}, but {} cut its count short", ruling.reason, count(cut_short, "time-out"));
        return Ruling { verdict: RunVerdict::Undecided, reason, ..ruling };
    }
    ruling
}

fn lacks_counter(side: Side, who: &str, name: &str) -> Ruling {
    let records = side.scores.rows.iter().flat_map(|&row| side.scores.repeats(side.solver, row));
    let kept: BTreeSet<&str> = records.flat_map(|record| record.counters.iter()).map(|(name, _)| name).collect();
    let reason = if kept.contains(name) {
        format!("{who} does not count its {name} on every puzzle")
    } else if kept.is_empty() {
        format!("{who} does not count its {name}")
    } else {
        format!("{who} does not count its {name}, but only {}", list(kept))
    };
    Ruling::new(RunVerdict::Undecided, reason)
}

pub(super) fn judge_instructions(contest: &Contest) -> Ruling {
    let undecided = |reason: &str| Ruling::new(RunVerdict::Undecided, reason);
    let (ours, theirs) = match [contest.solver, contest.baseline].map(|side| side.entrant().instructions.clone()) {
        [Some(ours), Some(theirs)] => (ours, theirs),
        [None, _] => return undecided("its instructions were not counted"),
        [_, None] => return undecided("the baseline's instructions were not counted"),
    };
    if ours.counter != theirs.counter {
        return undecided("the hardware counted for one and valgrind for the other; count both on one machine");
    } else if ours.puzzles_hash != theirs.puzzles_hash {
        return undecided("the two did not answer the same puzzles; if one ran out of time, raise the time limit");
    }
    let ruling = by_totals(contest, "instructions", [ours.mean(), theirs.mean()], ours.puzzles);
    let gap = |count: &InstructionCount| count.totals[0].abs_diff(count.totals[1]) as f64 / count.mean();
    let doubt = GAPS_OF_DOUBT * (gap(&ours) + gap(&theirs));
    if ruling.ratio.is_some_and(|ratio| (ratio - contest.allowed).abs() < doubt) {
        let varies = change(1.0 + gap(&ours).max(gap(&theirs)));
        let reason = format!("{}, but a second count differed by {varies}; allow more, or gate on time", ruling.reason);
        return Ruling { verdict: RunVerdict::Undecided, reason, ..ruling };
    }
    ruling
}

/// The ruling on the solver's total and the baseline's.
fn by_totals(contest: &Contest, name: &str, [ours, theirs]: [f64; 2], puzzles: usize) -> Ruling {
    let ratio = (theirs > 0.0).then(|| ours / theirs);
    let [our_text, their_text] = [ours, theirs].map(|total| grouped(total.round() as u64));
    let by = ratio.map(|ratio| format!(" ({})", change(ratio))).unwrap_or_default();
    let puzzles = count(puzzles, "puzzle");
    let reason = format!("its {name} on {puzzles} come to {our_text}{by}, and the baseline's to {their_text}");
    let verdict = if ours > theirs * contest.allowed * ROUNDING { RunVerdict::Fail } else { RunVerdict::Pass };
    Ruling { ratio, ..Ruling::new(verdict, reason) }
}
