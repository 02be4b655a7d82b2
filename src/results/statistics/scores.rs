//! The judged results: one score for each solver on each puzzle. Every statistic and plot starts from these.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use serde::Serialize;

use super::coverage::uncovered;
use crate::results::judging::{Finding, FindingKind, Judgement};
use crate::results::storage::{EntrantKind, Header, JudgedResult, MeasuredPuzzle, Note, NoteKind, Record, Results};

/// A time is never less than this, so that it is safe to divide by it and to take its logarithm.
const SHORTEST_SECONDS: f64 = 1e-9;

/// Which of a measurement's two times a report uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ClockKind {
    Wall,
    Processor,
}

impl ClockKind {
    /// A record's time. Wall time stands in where the record has no processor time, and the report warns of that.
    pub(super) fn read(self, record: &Record) -> f64 {
        match (self, record.cpu_seconds) {
            (Self::Processor, Some(seconds)) => seconds.into(),
            _ => record.seconds,
        }
    }
}

/// A solver's repeats on one puzzle, taken together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Score {
    pub result: JudgedResult,
    /// For a time-out, the time limit. With several seeds, it is the mean over them, with time-outs at the limit.
    pub seconds: f64,
    /// How many seeds it rests on, and on how many of them the time ran out.
    pub runs: u16,
    pub timed_out_runs: u16,
    /// Whether the solver takes this kind of board at all.
    pub is_covered: bool,
}

impl Score {
    pub(super) fn of(record: &Record, clock: ClockKind, limit: Option<f64>) -> Self {
        let result = record.result();
        let seconds = match limit {
            Some(limit) if result == JudgedResult::Timeout => limit,
            _ => clock.read(record),
        };
        Self { result, seconds, runs: 1, timed_out_runs: (result == JudgedResult::Timeout).into(), is_covered: true }
    }

    /// The score of a solver's records on a puzzle: the median over each seed's repeats, and the mean over the seeds.
    fn of_all(records: &[Record], header: &Header, clock: ClockKind) -> Option<Self> {
        if header.seeds.is_one() {
            Self::median(records.iter(), clock, header.timeout_seconds)
        } else {
            Self::mean(&Self::by_seed(records, header, clock))
        }
    }

    fn by_seed(records: &[Record], header: &Header, clock: ClockKind) -> Vec<Self> {
        let seed = |record: &Record| header.seeds.index(record.repeat);
        let mut records: Vec<&Record> = records.iter().collect();
        records.sort_by_key(|record| seed(record));
        let repeats = records.chunk_by(|a, b| seed(a) == seed(b));
        repeats.filter_map(|repeats| Self::median(repeats.iter().copied(), clock, header.timeout_seconds)).collect()
    }

    /// The mean over seeds, since a rare long run is part of what a solver costs. It is an answer if any run is, unless
    /// one ended in something worse than a time-out.
    fn mean(runs: &[Self]) -> Option<Self> {
        let worst = runs.iter().copied().max_by(Self::order)?;
        if worst.result > JudgedResult::Timeout {
            return Some(worst);
        }
        Some(Self {
            result: runs.iter().map(|run| run.result).min()?,
            seconds: runs.iter().map(|run| run.seconds).sum::<f64>() / runs.len() as f64,
            runs: runs.len() as u16,
            timed_out_runs: runs.iter().map(|run| run.timed_out_runs).sum(),
            is_covered: true,
        })
    }

    /// The median of the repeats, which ignores a noisy machine's spikes. If any repeat was refused or crashed, that is
    /// the score.
    fn median<'r>(repeats: impl Iterator<Item = &'r Record>, clock: ClockKind, limit: Option<f64>) -> Option<Self> {
        let mut scores: Vec<Self> = repeats.map(|record| Self::of(record, clock, limit)).collect();
        scores.sort_by(Self::order);
        let worst = *scores.last()?;
        let low = scores[(scores.len() - 1) / 2];
        let high = scores[scores.len() / 2];
        if worst.result > JudgedResult::OutOfMemory {
            Some(worst)
        } else if high.result == JudgedResult::Answered {
            Some(Self { seconds: low.seconds.midpoint(high.seconds), ..high })
        } else {
            Some(high)
        }
    }

    /// Answers come first, by their time, and then all that is no answer.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        self.result.cmp(&other.result).then(self.seconds.total_cmp(&other.seconds))
    }

    /// The time of an answer.
    pub(crate) fn answer(self) -> Option<f64> {
        self.time().filter(|_| self.result == JudgedResult::Answered)
    }

    /// The time of an answer or a time-out.
    pub(crate) fn time(self) -> Option<f64> {
        (self.result <= JudgedResult::Timeout).then_some(self.seconds.max(SHORTEST_SECONDS))
    }

    /// What the puzzle adds to PAR-2: the time of an answer, or else the penalty. Each seed counts for its share.
    pub(super) fn cost(self, limit: Option<f64>) -> f64 {
        match self.answer() {
            None => Self::penalty(limit),
            Some(seconds) if self.timed_out_runs == 0 => seconds,
            // The mean has each time-out at the limit, which is half of its penalty.
            Some(seconds) => {
                seconds + Self::penalty(limit) / 2.0 * f64::from(self.timed_out_runs) / f64::from(self.runs)
            }
        }
    }

    /// What PAR-2 charges for a puzzle that is not answered: twice the time limit.
    pub(super) fn penalty(limit: Option<f64>) -> f64 {
        limit.map_or(f64::INFINITY, |limit| 2.0 * limit)
    }
}

/// A table with a row for each puzzle that was measured, and a column for each solver.
#[derive(Debug)]
pub(crate) struct Scores<'a> {
    pub(super) results: &'a Results,
    pub clock: ClockKind,
    /// The puzzle of each row.
    pub puzzles: Vec<&'a MeasuredPuzzle>,
    /// The scores, as `columns[solver][row]`. A missing measurement is `None`.
    pub columns: Vec<Vec<Option<Score>>>,
    /// The rows that every solver has met, not counting a solver that has not run at all. Every figure is taken over
    /// these, so that an unfinished run favours nobody.
    pub rows: Vec<usize>,
    /// For each solver, whether it was wrong anywhere.
    pub disqualified: Vec<bool>,
    /// For each solver, whether it seems to remember its answers from one repeat to the next.
    remembers: Vec<bool>,
    /// The findings, sorted by kind, then by solver, then in the puzzles' order.
    pub(super) findings: Vec<Finding>,
    /// How many findings there are of each kind and solver, kept or not.
    pub(super) tallies: BTreeMap<(FindingKind, String), usize>,
    /// What the harness observed of the entrants, apart from their measurements.
    pub(super) notes: Vec<Note>,
}

impl<'a> Scores<'a> {
    pub(crate) fn new(results: &'a Results, clock: ClockKind) -> Self {
        let header = &results.header;
        let puzzles: Vec<&MeasuredPuzzle> = results.puzzles.values().map(Box::as_ref).collect();
        let Judgement { downgrades, wrong, findings, tallies, notes } = Judgement::of(results);
        let is_noted = |name: &str| notes.iter().any(|note| note.kind == NoteKind::QuickRepeats && note.solver == name);
        let remembers: Vec<bool> = header.solvers.iter().map(|entrant| is_noted(&entrant.name)).collect();
        let column = |solver: usize| {
            let repeats = puzzles.iter().map(|measured| counted(measured.repeats(solver), remembers[solver]));
            repeats.map(|repeats| Score::of_all(repeats, header, clock)).collect()
        };
        let mut columns: Vec<Vec<Option<Score>>> = (0..header.solvers.len()).map(column).collect();
        for (row, solver) in uncovered(header, &puzzles) {
            if let Some(score) = &mut columns[solver][row] {
                score.is_covered = false;
            }
        }
        for (row, solver, result) in downgrades {
            if let Some(score) = &mut columns[solver][row] {
                score.result = score.result.max(result);
            }
        }
        let started: Vec<_> = columns.iter().filter(|column| column.iter().any(Option::is_some)).collect();
        let rows = (0..puzzles.len()).filter(|&row| started.iter().all(|column| column[row].is_some())).collect();
        Self { results, clock, puzzles, columns, rows, disqualified: wrong, remembers, findings, tallies, notes }
    }

    pub(crate) fn header(&self) -> &'a Header {
        &self.results.header
    }

    /// The measurements of a solver on a row whose times count.
    pub(crate) fn repeats(&self, solver: usize, row: usize) -> &'a [Record] {
        counted(self.puzzles[row].repeats(solver), self.remembers[solver])
    }

    /// A solver's score with each seed on a row, in the order of the seeds. Judging is not applied to these.
    pub(crate) fn by_seed(&self, solver: usize, row: usize) -> Vec<Score> {
        Score::by_seed(self.repeats(solver, row), self.header(), self.clock)
    }

    /// The fewest and the most repeats that any figure rests on, with each seed counted. In an unfinished run, they are
    /// fewer than planned.
    pub(super) fn repeats_made(&self) -> RangeInclusive<usize> {
        let solvers = (0..self.columns.len()).filter(|&solver| self.is_timed(solver));
        let made = solvers.flat_map(|solver| self.rows.iter().map(move |&row| self.puzzles[row].repeats(solver).len()));
        let made = made.filter(|&repeats| repeats > 0);
        made.clone().min().unwrap_or(0)..=made.max().unwrap_or(0)
    }

    /// The names of the extra fields that the puzzles' files give.
    pub(crate) fn field_names(&self) -> BTreeSet<&'a String> {
        self.puzzles.iter().filter_map(|measured| measured.fields()).flat_map(|fields| fields.keys()).collect()
    }

    /// Those of [`rows`](Self::rows) whose puzzles have these numbers.
    pub(crate) fn rows_of(&self, numbers: Range<usize>) -> &[usize] {
        let position = |number| self.rows.partition_point(|&row| self.puzzles[row].number < number);
        &self.rows[position(numbers.start)..position(numbers.end)]
    }

    /// One solver's scores on some rows.
    pub(crate) fn of(&self, solver: usize, rows: &[usize]) -> impl Iterator<Item = Score> + Clone {
        rows.iter().filter_map(move |&row| self.columns[solver][row])
    }

    /// One solver's scores on some rows, in [`Score::order`].
    pub(crate) fn sorted(&self, solver: usize, rows: &[usize]) -> Vec<Score> {
        let mut scores: Vec<Score> = self.of(solver, rows).collect();
        scores.sort_unstable_by(Score::order);
        scores
    }

    /// Whether a solver takes the kind of board in this row.
    pub(super) fn covers(&self, solver: usize, row: usize) -> bool {
        self.columns[solver][row].is_some_and(|score| score.is_covered)
    }

    /// Whether an entrant has times. Stored answers have none.
    pub(crate) fn is_timed(&self, solver: usize) -> bool {
        self.header().solvers[solver].kind != EntrantKind::Answers
    }

    /// The best of these solvers' scores on a row, which is the score of the virtual best solver.
    pub(crate) fn best(&self, solvers: &[usize], row: usize) -> Option<Score> {
        let limit = self.header().timeout_seconds;
        let by_cost = |a: &Score, b: &Score| a.cost(limit).total_cmp(&b.cost(limit)).then(a.order(b));
        solvers.iter().filter_map(|&solver| self.columns[solver][row]).min_by(by_cost)
    }

    /// Whether there are timed answers, and none has a processor time, as in results from the first release.
    pub(crate) fn lack_processor_times(&self) -> bool {
        let records = self.puzzles.iter().flat_map(|measured| &measured.records);
        let mut answers =
            records.filter(|record| self.is_timed(record.solver) && record.status().is_answer()).peekable();
        answers.peek().is_some() && answers.all(|record| record.cpu_seconds.is_none())
    }
}

/// The repeats whose times count: all of them, or only the first if the solver remembers its answers.
fn counted(repeats: &[Record], remembers: bool) -> &[Record] {
    if remembers { &repeats[..repeats.len().min(1)] } else { repeats }
}
