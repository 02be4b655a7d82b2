//! Picks a puzzle that is hard for one solver, and perhaps easy for another: it makes many and keeps the most extreme.

use std::fmt;
use std::time::Duration;

use super::errors::GenerateError;
use super::recipe::Recipe;
use super::seeded_attempts::puzzles;
use crate::board::Board;
use crate::solver::{Solver, Status, Task, usual_limit};
use crate::support::deadline::Deadline;
use crate::support::random::Random;
use crate::support::{duration, words};

/// When judged by time, a solver is stopped after this long on one puzzle: it is plainly hard by then.
const LONGEST_RUN: Duration = Duration::from_secs(2);

/// A puzzle that would take the lead is timed this often, and its best times count, so that noise cannot win.
const TIMINGS: usize = 3;

/// What makes a puzzle hard for a solver.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// It suits every solver, and the choice can differ from run to run
    Time,
    /// The choice is the same on any machine, and the solvers must count guesses
    Guesses,
}

impl Measure {
    pub(crate) const NAMED: &[(&str, Self)] = &[("time", Self::Time), ("guesses", Self::Guesses)];
}

/// A contest among generated puzzles, the entries, for the one that is hardest for a solver.
pub(crate) struct Contest {
    pub(crate) hard_for: Box<dyn Solver>,
    pub(crate) easy_for: Option<Box<dyn Solver>>,
    pub(crate) measure: Measure,
    /// How many puzzles to choose among.
    pub(crate) entries: u64,
}

/// The chosen puzzle. It prints as what it cost each solver.
pub(crate) struct Winner<'a> {
    pub(crate) board: Board,
    contest: &'a Contest,
    /// What it cost the solver `hard_for`, in seconds or guesses. It is infinite if the solver was stopped.
    hard: f64,
    /// The same for `easy_for`.
    easy: Option<f64>,
    /// How many entries it was chosen from.
    judged: u64,
}

impl Contest {
    /// Puzzle number `index` under a seed: the entry on which the first solver does worst, relative to the second.
    pub(crate) fn winner(&self, recipe: &Recipe, seed: u64, index: u64) -> Result<Winner<'_>, GenerateError> {
        let deadline = Deadline::after(recipe.timeout);
        let mut judged = 0;
        let mut best: Option<Winner> = None;
        for board in puzzles(recipe, Random::stream(seed, index).next_u64(), 0..self.entries) {
            let mut entry = self.judge(board?, recipe)?;
            let leads = |entry: &Winner| best.as_ref().is_none_or(|best| entry.score() >= best.score());
            for _ in 1..TIMINGS {
                if self.measure == Measure::Time && entry.hard.is_finite() && leads(&entry) {
                    let again = self.judge(entry.board.clone(), recipe)?;
                    entry.hard = entry.hard.min(again.hard);
                    entry.easy = entry.easy.zip(again.easy).map(|(one, other)| one.min(other));
                }
            }
            if leads(&entry) {
                best = Some(entry);
            }
            judged += 1;
            if judged < self.entries && deadline.has_passed() {
                // A choice by guesses promises the same puzzle on any machine, so it cannot settle for fewer entries.
                match self.measure {
                    Measure::Time => break,
                    Measure::Guesses => return Err(self.too_slow(recipe)),
                }
            }
        }
        match best {
            Some(best) => Ok(Winner { judged, ..best }),
            None => Err(GenerateError::Impossible("there is no puzzle to choose".into())),
        }
    }

    fn judge(&self, board: Board, recipe: &Recipe) -> Result<Winner<'_>, GenerateError> {
        let hard = self.cost(&*self.hard_for, &board, recipe)?;
        let easy = self.easy_for.as_deref().map(|solver| self.cost(solver, &board, recipe)).transpose()?;
        Ok(Winner { board, contest: self, hard, easy, judged: 1 })
    }

    fn cost(&self, solver: &dyn Solver, board: &Board, recipe: &Recipe) -> Result<f64, GenerateError> {
        let limit = usual_limit(self.easy_for.iter().chain([&self.hard_for]));
        let timeout = if self.measure == Measure::Time { LONGEST_RUN } else { recipe.timeout };
        let task = Task::new().with_limit(limit).with_timeout(timeout).on_one_thread();
        let outcome = solver.solve(board, &task);
        let refuse = |why: &str| GenerateError::Impossible(format!("`{}` cannot be judged: {why}", solver.name()));
        match (outcome.status(), self.measure) {
            (Status::Unsupported | Status::Failed, _) => Err(refuse(outcome.reason().unwrap_or("it failed"))),
            (Status::Timeout, Measure::Time) => Ok(f64::INFINITY),
            (Status::Timeout, Measure::Guesses) => Err(self.too_slow(recipe)),
            (_, Measure::Time) => Ok(outcome.time().as_secs_f64()),
            (_, Measure::Guesses) => {
                outcome.counter("guesses").map(|count| count as f64).ok_or_else(|| refuse("it counts no guesses"))
            }
        }
    }

    fn too_slow(&self, recipe: &Recipe) -> GenerateError {
        let time = duration::show(recipe.timeout.as_secs_f64());
        GenerateError::OutOfTime(format!(
            "{} puzzles cannot be judged in {time}; ask for fewer, or allow more time",
            self.entries
        ))
    }
}

impl Winner<'_> {
    fn score(&self) -> f64 {
        match self.contest.measure {
            Measure::Time => self.hard.min(LONGEST_RUN.as_secs_f64()) / self.easy.unwrap_or(1.0),
            // One more on each side keeps a puzzle that needs no guess from dividing by zero.
            Measure::Guesses => (self.hard + 1.0) / (self.easy.unwrap_or(0.0) + 1.0),
        }
    }
}

impl fmt::Display for Winner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contest { hard_for, easy_for, measure, .. } = self.contest;
        let show = |cost: f64| match measure {
            Measure::Time if cost.is_finite() => duration::show(cost),
            Measure::Time => format!("over {}", duration::show(LONGEST_RUN.as_secs_f64())),
            Measure::Guesses => format!("{cost} {}", if cost == 1.0 { "guess" } else { "guesses" }),
        };
        write!(f, "the pick of {} costs {} {}", words::count(self.judged, "puzzle"), hard_for.name(), show(self.hard))?;
        let Some((easy_for, easy)) = easy_for.as_ref().zip(self.easy) else { return Ok(()) };
        write!(f, " and {} {}", easy_for.name(), show(easy))?;
        if self.hard <= easy {
            write!(f, "; none was harder for {} than for {}", hard_for.name(), easy_for.name())?;
        }
        Ok(())
    }
}
