//! The gate on time.
//!
//! A run may ask it after every pass, and stop at the first verdict. So its intervals are those that hold at every look,
//! and they depend only on the results: a later report on the stored run comes to the same verdict.

use super::contest::Contest;
use super::ruling::{Ruling, RunVerdict, change};
use crate::results::statistics::pipe_share::{self, PipeShare};
use crate::results::statistics::ratio::{FEWEST_FOR_TYPICAL, Ratio, SolverPair};
use crate::results::statistics::typical_time::{ASSUMED_LUCK, FEWEST_ROUNDS, Margins, TypicalTime};

/// The chance that the interval on all puzzles ever misses the truth. The intervals of the sets share as much again.
const CHANCE_OF_ERROR: f64 = 0.05;
/// With this many passes, a puzzle's median drops a pause of the machine.
const PASSES_FOR_TOTAL: usize = 3;
/// With fewer, a pause can inflate the total, so it takes this many times the allowed ratio to raise a doubt.
const PAUSE_FACTOR: f64 = 2.0;
/// The puzzles alone are to blame for a wide interval once their margin is this many times that of the rounds.
const PUZZLES_DOMINATE: f64 = 2.0;
/// It is no advice to measure this many times as long.
const HOPELESS_FACTOR: f64 = 100.0;
/// A margin between rounds that is wider than this is the machine's doing.
const NOISY_MARGIN: f64 = 0.05;

pub(super) fn judge(contest: &Contest) -> Ruling {
    let scores = contest.solver.scores;
    let pair =
        SolverPair { scores, solver: contest.solver.solver, reference: contest.baseline.solver, rows: &scores.rows };
    let ruling = TimeGate { pair, allowed: contest.allowed }.judge();
    // The pipe only ever lengthens a time. So a solver that is too slow beside a baseline with much pipe is too slow.
    let baseline_matters = ruling.verdict != RunVerdict::Fail;
    let sides = [contest.solver].into_iter().chain(baseline_matters.then_some(contest.baseline));
    let mut diluted = sides.filter_map(|side| {
        let share = PipeShare::of(scores, side.solver, &scores.rows).of_typical?;
        Some(pipe_share::explanation(&side.entrant().name, share))
    });
    diluted.next().map_or(ruling, |reason| Ruling::new(RunVerdict::Undecided, reason))
}

struct TimeGate<'a> {
    pair: SolverPair<'a>,
    allowed: f64,
}

impl TimeGate<'_> {
    fn judge(&self) -> Ruling {
        let typical = TypicalTime::of(&self.pair);
        let Some(typical) = typical.filter(|typical| typical.bases >= FEWEST_FOR_TYPICAL) else {
            return too_few(typical.is_some_and(|typical| typical.has_batches));
        };
        let margins = typical.margins_at_every_look(CHANCE_OF_ERROR);
        let ratio = typical.ratio(margins);
        let (verdict, reason, wants_more) = self.weigh(&typical, margins, ratio);
        // A verdict that rests on assumed luck stands only if there is no time to measure it.
        let wants_more = wants_more || !typical.has_rounds();
        Ruling { verdict, reason, ratio: Some(ratio.ratio), interval: ratio.interval, wants_more }
    }

    /// The verdict, its reason, and whether further passes could change it.
    fn weigh(&self, typical: &TypicalTime, margins: Margins, ratio: Ratio) -> (RunVerdict, String, bool) {
        let reason = format!("its time on a typical puzzle is {}", in_words(ratio));
        if self.is_clearly_exceeded_by(ratio) {
            return (RunVerdict::Fail, reason, false);
        } else if let Some((reason, is_provisional)) = self.slower_set() {
            return (RunVerdict::Fail, reason, is_provisional);
        }
        let total = self.total(typical, margins);
        let seeds = self.pair.scores.header().seeds.count() as usize;
        let is_repeated = self.pair.scores.repeats_made().start() / seeds >= PASSES_FOR_TOTAL;
        let with_total = |total| format!("{reason}, but on all together {}", in_words(total));
        if let Some(total) = total.filter(|&total| is_repeated && self.is_clearly_exceeded_by(total)) {
            return (RunVerdict::Fail, with_total(total), false);
        } else if ratio.interval.is_none_or(|[_, high]| high > self.allowed) {
            let (advice, wants_more) = self.advice(typical, margins, ratio);
            return (RunVerdict::Undecided, format!("{reason}; {advice}"), wants_more);
        }
        match total.filter(|total| total.ratio > self.allowed) {
            None => (RunVerdict::Pass, reason, false),
            Some(total) if is_repeated => {
                let advice = "a few puzzles became slower, and more puzzles would tell how much that matters";
                (RunVerdict::Undecided, format!("{}; {advice}", with_total(total)), true)
            }
            Some(total) if self.is_clearly_exceeded_by(total) || total.ratio > PAUSE_FACTOR * self.allowed => {
                let advice = "three repeats would tell that from a pause of the machine";
                (RunVerdict::Undecided, format!("{}; {advice}", with_total(total)), true)
            }
            Some(_) => (RunVerdict::Pass, reason, true),
        }
    }

    /// The reason to fail, if one of several sets is clearly too slow, and whether that rests on assumed luck.
    fn slower_set(&self) -> Option<(String, bool)> {
        let scores = self.pair.scores;
        let sets = scores.header().sets.len();
        scores.header().ranges().filter(|_| sets > 1).find_map(|(set, numbers)| {
            let typical = TypicalTime::of(&SolverPair { rows: scores.rows_of(numbers), ..self.pair })?;
            let ratio = typical.ratio(typical.margins_at_every_look(CHANCE_OF_ERROR / sets as f64));
            let reason = format!("its time on a typical puzzle of {} is {}", set.name, in_words(ratio));
            self.is_clearly_exceeded_by(ratio).then_some((reason, !typical.has_rounds()))
        })
    }

    /// The ratio of PAR-2 scores, which shows a few puzzles that became much slower although the typical one did not.
    fn total(&self, typical: &TypicalTime, margins: Margins) -> Option<Ratio> {
        // Its interval is made for one look, so it is stretched as the typical time's is.
        let stretch = (margins.rounds / typical.margins().rounds).max(1.0);
        let total = self.pair.par2()?;
        let stretched = |end: f64| total.ratio * (end / total.ratio).powf(stretch);
        Some(Ratio { interval: total.interval.map(|ends| ends.map(stretched)), ..total })
    }

    /// What would narrow an interval that spans the allowance, and whether further passes would.
    fn advice(&self, typical: &TypicalTime, margins: Margins, ratio: Ratio) -> (String, bool) {
        if !typical.has_rounds() {
            let assumed = (100.0 * (ASSUMED_LUCK - 1.0)).round();
            let advice = format!(
                "that allows {assumed}% for the luck of a process, which takes {FEWEST_ROUNDS} rounds of fresh ones to \
                measure; more repeats or a longer budget would give them"
            );
            return (advice, true);
        }
        let distance = (ratio.ratio / self.allowed).ln().abs();
        let room = (distance.powi(2) - margins.puzzles.powi(2)).max(0.0).sqrt();
        let factor = (margins.rounds / room).powi(2);
        if room == 0.0 && margins.puzzles > PUZZLES_DOMINATE * margins.rounds {
            (
                "the two differ from puzzle to puzzle, so more puzzles would narrow that, and repeats would not".into(),
                false,
            )
        } else if factor < HOPELESS_FACTOR {
            (format!("measuring about {} times as long should tell, so raise the budget", factor.ceil().max(2.0)), true)
        } else if margins.puzzles > margins.rounds {
            ("more puzzles would narrow that".into(), true)
        } else if margins.rounds > NOISY_MARGIN {
            ("the times vary too much between rounds; try a quieter machine, or gate on instructions".into(), true)
        } else {
            ("that is too near the allowance to tell through this noise; a gate on instructions has none".into(), true)
        }
    }

    fn is_clearly_exceeded_by(&self, ratio: Ratio) -> bool {
        ratio.interval.is_some_and(|[low, _]| low > self.allowed)
    }
}

fn too_few(has_batches: bool) -> Ruling {
    let fewest = FEWEST_FOR_TYPICAL;
    let needed = if has_batches {
        format!("{fewest} batches or more, which {fewest} repeats give")
    } else {
        format!("{fewest} base puzzles or more")
    };
    Ruling { wants_more: has_batches, ..Ruling::new(RunVerdict::Undecided, format!("that needs times on {needed}")) }
}

fn in_words(Ratio { ratio, interval, .. }: Ratio) -> String {
    let interval = interval.map(|[low, high]| format!(" (95% interval {} to {})", change(low), change(high)));
    format!("{}{}", change(ratio), interval.unwrap_or_default())
}
