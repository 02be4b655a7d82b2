//! The regression gate: is any solver slower than the baseline by more than is allowed?

use serde::Serialize;

use super::quantile::quantile;
use super::ratio::{FEWEST_FOR_TYPICAL, NOISE, Ratio, SolverPair};
use super::scores::{Score, Scores};
use crate::results::storage::{JudgedResult, MeasuredPuzzle, Timing};
use crate::words::{count, figure, grouped};

/// The limit on how much slower than the baseline each other solver may be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Gate {
    pub measure: GateMeasure,
    /// A fraction: 0.1 allows 10% more time or guesses than the baseline takes.
    pub max_slowdown: f64,
}

/// What a gate compares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GateMeasure {
    Time,
    Guesses,
}

/// What the results come to, from best to worst. It decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunVerdict {
    Pass,
    /// The results are incomplete, an answer is unconfirmed, or the gate cannot tell.
    Undecided,
    /// There is a finding, or a solver is slower than allowed.
    Fail,
}

/// The gate's verdict on one solver.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct GateResult {
    pub solver: String,
    pub baseline: String,
    pub measure: GateMeasure,
    pub max_slowdown: f64,
    pub verdict: RunVerdict,
    pub reason: String,
}

impl Gate {
    /// The result for each timed solver but the baseline.
    pub(super) fn apply(self, scores: &Scores, baseline: usize) -> Vec<GateResult> {
        let name = |solver: usize| scores.header().solvers[solver].name.clone();
        let gate_result = |solver| {
            let (verdict, reason) = self.judge(&SolverPair { scores, solver, reference: baseline, rows: &scores.rows });
            let Self { measure, max_slowdown } = self;
            GateResult { solver: name(solver), baseline: name(baseline), measure, max_slowdown, verdict, reason }
        };
        (0..scores.columns.len())
            .filter(|&solver| solver != baseline && scores.is_timed(solver))
            .map(gate_result)
            .collect()
    }

    fn judge(self, pair: &SolverPair) -> (RunVerdict, String) {
        // A time-out counts as a lost puzzle only if noise cannot explain it: the baseline, slowed as far as is
        // allowed, would need under half the limit.
        let is_lost = |solver_score: Score, baseline_score: Score| match (solver_score.result, baseline_score.answer())
        {
            (JudgedResult::Answered, _) | (_, None) => false,
            (JudgedResult::Timeout, Some(seconds)) => {
                self.measure == GateMeasure::Time && 2.0 * seconds * self.allowed() < solver_score.seconds
            }
            _ => true,
        };
        let lost =
            pair.shared().filter(|&(_, solver_score, baseline_score)| is_lost(solver_score, baseline_score)).count();
        if pair.scores.disqualified[pair.solver] {
            return (RunVerdict::Fail, "it is wrong".into());
        } else if pair.scores.disqualified[pair.reference] {
            return (RunVerdict::Undecided, "the baseline is wrong".into());
        } else if lost > 0 {
            let puzzles = count(lost, "puzzle");
            return (RunVerdict::Fail, format!("it left {puzzles} unanswered that the baseline answers"));
        }
        match self.measure {
            GateMeasure::Time => self.on_time(pair),
            GateMeasure::Guesses => self.on_guesses(pair),
        }
    }

    /// The highest ratio to the baseline that passes.
    fn allowed(self) -> f64 {
        1.0 + self.max_slowdown
    }

    fn on_time(self, pair: &SolverPair) -> (RunVerdict, String) {
        let header = pair.scores.header();
        let Some(typical @ Ratio { interval: Some([_, high]), .. }) = pair.typical() else {
            let fewest = FEWEST_FOR_TYPICAL;
            let needed = match header.timing {
                Timing::Latency => format!("{fewest} base puzzles or more"),
                Timing::Throughput => format!("{fewest} batches or more, which {fewest} repeats give"),
            };
            return (RunVerdict::Undecided, format!("that needs times on {needed}"));
        };
        let unit = header.timing.unit();
        let reason = format!("a typical {unit} takes it {}", times_as_long(typical));
        if self.is_clearly_exceeded_by(typical) {
            return (RunVerdict::Fail, reason);
        }
        for (set, numbers) in header.ranges() {
            let on_set = SolverPair { rows: pair.scores.rows_of(numbers), ..*pair }.typical();
            if let Some(ratio) = on_set.filter(|&ratio| self.is_clearly_exceeded_by(ratio)) {
                return (
                    RunVerdict::Fail,
                    format!("a typical {unit} of {} takes it {}", set.name, times_as_long(ratio)),
                );
            }
        }
        if let Some((verdict, objection)) = self.on_slowest_puzzles(pair) {
            (verdict, format!("{reason}, but {objection}"))
        } else if high <= self.allowed() {
            (RunVerdict::Pass, reason)
        } else {
            (RunVerdict::Undecided, format!("{reason}; more puzzles or repeats would narrow that"))
        }
    }

    /// The verdict and its reason, if the solver's PAR-2 is too high although its typical time is not.
    ///
    /// A few puzzles that became much slower barely move the typical ratio, but they show in the sum. So do a busy
    /// machine's pauses, unless there are repeats enough for the median to drop them.
    fn on_slowest_puzzles(self, pair: &SolverPair) -> Option<(RunVerdict, String)> {
        let total = pair.par2()?;
        let is_clear = self.is_clearly_exceeded_by(total);
        let is_repeated = *pair.scores.repeats_made().start() >= 3;
        // Without repeats, a pause of the machine can inflate the sum, so it takes twice the ratio to raise a doubt.
        let suspicious = self.too_slow() * if is_repeated { 1.0 } else { 2.0 };
        let objection = format!("all together take {}", times_as_long(total));
        match (is_repeated, is_clear) {
            (_, false) if total.ratio <= suspicious => None,
            (true, true) => Some((RunVerdict::Fail, objection)),
            (true, false) => Some((RunVerdict::Undecided, format!("{objection}; more puzzles would tell"))),
            (false, _) => {
                Some((RunVerdict::Undecided, format!("{objection}; three repeats would tell that from noise")))
            }
        }
    }

    /// The ratio beyond which a solver fails: the allowance, or more if noise alone could reach that.
    fn too_slow(self) -> f64 {
        self.allowed().max(NOISE)
    }

    fn is_clearly_exceeded_by(self, ratio: Ratio) -> bool {
        ratio.interval.is_some_and(|[low, _]| low > self.too_slow())
    }

    /// Guess counts are exact, so their totals need no interval. A count that a time-out cut short is a lower bound.
    fn on_guesses(self, pair: &SolverPair) -> (RunVerdict, String) {
        let guesses = |measured: &MeasuredPuzzle, solver| {
            quantile(
                measured
                    .repeats(solver)
                    .iter()
                    .filter_map(|record| Some(record.counters.get("guesses")? as f64))
                    .collect(),
                0.5,
            )
        };
        let mut solver_total = 0.0;
        let mut baseline_total = 0.0;
        let mut compared = 0usize;
        let mut cut_short = 0usize;
        for (row, solver_score, _) in
            pair.shared().filter(|(_, _, baseline_score)| baseline_score.result == JudgedResult::Answered)
        {
            let measured = pair.scores.puzzles[row];
            let solver_guesses =
                guesses(measured, pair.solver).or((solver_score.result == JudgedResult::Timeout).then_some(0.0));
            let (Some(solver_guesses), Some(baseline_guesses)) = (solver_guesses, guesses(measured, pair.reference))
            else {
                let who = if solver_guesses.is_none() { "it" } else { "the baseline" };
                return (RunVerdict::Undecided, format!("{who} does not count its guesses"));
            };
            solver_total += solver_guesses;
            baseline_total += baseline_guesses;
            compared += 1;
            cut_short += usize::from(solver_score.result == JudgedResult::Timeout);
        }
        let [solver_text, baseline_text] =
            [solver_total, baseline_total].map(|total: f64| grouped(total.round() as u64));
        let reason = format!(
            "its guesses on {} come to {solver_text}, and the baseline's to {baseline_text}",
            count(compared, "puzzle")
        );
        // The margin keeps a total that is exactly at the allowance from failing on a rounding error.
        if solver_total > baseline_total * self.allowed() * (1.0 + 1e-12) {
            (RunVerdict::Fail, reason)
        } else if compared == 0 {
            (RunVerdict::Undecided, "the baseline answered none of its puzzles".into())
        } else if cut_short > 0 {
            (RunVerdict::Undecided, format!("{reason}, but {} cut its count short", count(cut_short, "time-out")))
        } else {
            (RunVerdict::Pass, reason)
        }
    }
}

fn times_as_long(Ratio { ratio, interval, .. }: Ratio) -> String {
    let interval = interval.map(|[low, high]| format!(" (95% interval {} to {})", figure(low), figure(high)));
    format!("{}× as long{}", figure(ratio), interval.unwrap_or_default())
}
