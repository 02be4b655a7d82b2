//! One solver's line in a ranking: its counts, its median and PAR-2, and its ratios to the reference solver.

use std::collections::BTreeMap;

use serde::Serialize;

use super::accuracy::Accuracy;
use super::fraction::Fraction;
use super::quantile::Quantile;
use super::ratio::Ratio;
use super::scores::{Score, Scores};
use super::work_done::WorkDone;
use crate::results::judging::VIRTUAL_BEST;
use crate::results::storage::JudgedResult;

/// One solver's figures. Its counts are of puzzles: the repeats of a puzzle are taken together, by their median,
/// and its seeds by their mean.
///
/// It serialises as in the JSON report.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standing {
    pub(crate) name: String,
    pub(crate) rank: Option<usize>,
    /// Whether it was wrong anywhere in the run, on this set or another.
    pub(crate) disqualified: bool,

    // These are over all the puzzles.
    pub(crate) puzzles: usize,
    pub(crate) answered: usize,
    pub(crate) timeouts: usize,
    pub(crate) unsupported: usize,
    pub(crate) wrong: usize,
    pub(crate) failed: usize,
    pub(crate) disputed: usize,
    pub(crate) unconfirmed: usize,
    pub(crate) out_of_memory: usize,
    /// The puzzles of the kinds that it takes.
    pub(crate) covered: usize,
    /// Its first reason for refusing a puzzle.
    pub(crate) refusal: Option<String>,
    /// How many puzzles it refused for each reason that it gave.
    pub(crate) refusals: BTreeMap<String, usize>,
    pub(crate) total_seconds: Option<f64>,
    /// Only stored answers have an accuracy.
    #[serde(flatten)]
    pub(crate) accuracy: Option<Accuracy>,

    // These are over the puzzles on which it is compared.
    pub(crate) compared: Compared,
    pub(crate) median_seconds: Quantile,
    pub(crate) p95_seconds: Quantile,
    pub(crate) worst_seconds: Quantile,
    pub(crate) par2_seconds: Option<f64>,
    /// The puzzles on which no ranked solver was faster.
    pub(crate) wins: usize,
    /// Its PAR-2 over that of the ranking's reference.
    pub(crate) relative: Option<Ratio>,
    /// Its typical time over that of the ranking's reference.
    pub(crate) paired: Option<Ratio>,
    #[serde(flatten)]
    pub(crate) work: WorkDone,
}

/// The puzzles on which a solver is compared: the common ground, or as much of it as an unranked solver covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Compared {
    pub puzzles: usize,
    pub answered: usize,
    pub timeouts: usize,
    /// These two count each seed. With one seed, they equal the two above.
    pub answered_runs: usize,
    pub timed_out_runs: usize,
}

impl Standing {
    /// The solver's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place by PAR-2, from 1. It has none if it was ever wrong, answered nothing, or takes too few of the boards
    /// to be compared with the others.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// The puzzles that it answered in time, and not wrongly.
    pub fn answered(&self) -> usize {
        self.answered
    }

    /// The puzzles on which its time ran out.
    pub fn timeouts(&self) -> usize {
        self.timeouts
    }

    /// The puzzles that it refused.
    pub fn unsupported(&self) -> usize {
        self.unsupported
    }

    /// The puzzles on which the checker or another solver's grid refuted it.
    pub fn wrong(&self) -> usize {
        self.wrong
    }

    /// The puzzles on which it broke down.
    pub fn failed(&self) -> usize {
        self.failed
    }

    /// The puzzles on which its count and the referee's cannot both be true, though no grid shows which is wrong.
    pub fn disputed(&self) -> usize {
        self.disputed
    }

    /// The puzzles on which it claims more than its grids show, and nobody could check that. They are not answered.
    pub fn unconfirmed(&self) -> usize {
        self.unconfirmed
    }

    /// The time that it spent, with time-outs at the limit.
    pub fn total_seconds(&self) -> f64 {
        self.total_seconds.unwrap_or(0.0)
    }

    /// Its median time on the puzzles that every ranked solver takes, with time-outs at the limit. There is none if
    /// half of them have no time.
    pub fn median_seconds(&self) -> Option<f64> {
        self.median_seconds.seconds()
    }

    /// Its mean time on the puzzles that every ranked solver takes, with each that it did not answer at twice the
    /// limit. That needs a time limit.
    pub fn par2_seconds(&self) -> Option<f64> {
        self.par2_seconds
    }

    /// A solver's own figures on `rows`, of which `common` are the common ground. The ranking adds the rest.
    pub(super) fn new(scores: &Scores, solver: usize, rows: &[usize], common: &[usize]) -> Self {
        let header = scores.header();
        let name = &header.solvers[solver].name;
        let limit = header.timeout_seconds;
        let all: Vec<Score> = scores.of(solver, rows).collect();
        if !scores.is_timed(solver) {
            let accuracy = Some(Accuracy::new(scores, solver, rows));
            return Self { total_seconds: None, accuracy, ..Self::from_scores(name, &all, Vec::new(), limit) };
        }
        let compared: Vec<usize> = common.iter().copied().filter(|&row| scores.covers(solver, row)).collect();
        let reasons: Vec<&str> = rows.iter().filter_map(|&row| reason_for_refusal(scores, solver, row)).collect();
        let mut refusals = BTreeMap::new();
        for &reason in &reasons {
            *refusals.entry(reason.to_owned()).or_default() += 1;
        }
        Self {
            disqualified: scores.disqualified[solver],
            refusal: reasons.first().map(|&reason| reason.to_owned()),
            refusals,
            work: WorkDone::new(scores, solver, &compared),
            ..Self::from_scores(name, &all, scores.of(solver, &compared).collect(), limit)
        }
    }

    /// The figures of an imagined solver that picks the best of `solvers` for each puzzle.
    pub(super) fn virtual_best(scores: &Scores, solvers: &[usize], rows: &[usize], common: &[usize]) -> Self {
        let best = |rows: &[usize]| rows.iter().filter_map(|&row| scores.best(solvers, row)).collect::<Vec<_>>();
        Self::from_scores(VIRTUAL_BEST, &best(rows), best(common), scores.header().timeout_seconds)
    }

    fn from_scores(name: &str, all: &[Score], mut compared: Vec<Score>, limit: Option<f64>) -> Self {
        compared.sort_unstable_by(Score::order);
        let count_of = |scores: &[Score], result| scores.iter().filter(|score| score.result == result).count();
        let runs_of = |runs: fn(&Score) -> u16| {
            compared.iter().filter(|score| score.time().is_some()).map(|score| usize::from(runs(score))).sum()
        };
        // Adding the times in order makes the total independent of the puzzles' order.
        let mut times: Vec<Score> = all.to_vec();
        times.sort_unstable_by(Score::order);
        Self {
            name: name.to_owned(),
            rank: None,
            disqualified: false,
            puzzles: all.len(),
            answered: count_of(all, JudgedResult::Answered),
            timeouts: count_of(all, JudgedResult::Timeout),
            unsupported: count_of(all, JudgedResult::Unsupported),
            wrong: count_of(all, JudgedResult::Wrong),
            failed: count_of(all, JudgedResult::Failed),
            disputed: count_of(all, JudgedResult::Disputed),
            unconfirmed: count_of(all, JudgedResult::Unconfirmed),
            out_of_memory: count_of(all, JudgedResult::OutOfMemory),
            covered: all.iter().filter(|score| score.is_covered).count(),
            refusal: None,
            refusals: BTreeMap::new(),
            total_seconds: Some(times.iter().fold(0.0, |sum, score| sum + score.seconds)),
            accuracy: None,
            compared: Compared {
                puzzles: compared.len(),
                answered: count_of(&compared, JudgedResult::Answered),
                timeouts: count_of(&compared, JudgedResult::Timeout),
                answered_runs: runs_of(|score| score.runs - score.timed_out_runs),
                timed_out_runs: runs_of(|score| score.timed_out_runs),
            },
            median_seconds: Quantile::of(&compared, 0.5),
            p95_seconds: Quantile::of(&compared, 0.95),
            worst_seconds: Quantile::of(&compared, 1.0),
            par2_seconds: compared.iter().map(|score| Fraction::item(score.cost(limit))).sum::<Fraction>().value(),
            wins: 0,
            relative: None,
            paired: None,
            work: WorkDone::default(),
        }
    }

    /// Whether it has times that could be ranked: it answered something, and was never wrong.
    pub(crate) fn has_sound_times(&self) -> bool {
        self.answered > 0 && !self.disqualified && self.accuracy.is_none()
    }
}

/// The reason that a solver gave, if its result on this row is a refusal.
fn reason_for_refusal<'a>(scores: &Scores<'a>, solver: usize, row: usize) -> Option<&'a str> {
    scores.columns[solver][row].filter(|score| score.result == JudgedResult::Unsupported)?;
    let mut repeats = scores.puzzles[row].repeats(solver).iter();
    repeats.find(|record| record.result() == JudgedResult::Unsupported)?.reason.as_deref()
}
