//! Records one solver's search, by observing its events and keeping them as the steps of a trace.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::step_json;
use crate::board::{Board, Fault};
use crate::format::Puzzle;
use crate::solver::{Event, Observer, Outcome, Run, Solver, Status, Stop, Task};

/// Steps that hold a grid, a relaxation or a graph are far larger than the rest, so they have a cap of their own. This
/// cap counts their cells, shares and nodes.
const MOST_ITEMS: usize = 200_000;

/// What one solver did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct RecordedSearch {
    pub(super) solver: String,
    pub(super) status: Status,
    pub(super) count: u64,
    pub(super) solution: Option<Vec<u8>>,
    pub(super) reason: Option<String>,
    pub(super) seconds: f64,
    pub(super) stats: BTreeMap<String, u64>,
    pub(super) total_steps: u64,
    /// Whether `steps` ends before the search did.
    pub(super) capped: bool,
    /// `steps` holds one in this many of a local search's states.
    pub(super) stride: u64,
    pub(super) steps: Vec<Value>,
    /// The implied sums and the helper variables that the steps refer to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) definitions: Vec<Value>,
}

/// Watches `solver` on `puzzle`, and keeps its first `most_steps` steps.
///
/// The search goes on past the cap, so that its answer and counters are those of a run that nobody watches.
pub(super) fn record(solver: &dyn Solver, puzzle: &Puzzle, task: &Task, most_steps: usize) -> RecordedSearch {
    let board = &puzzle.board;
    let spell = |digit| puzzle.notes.alphabet.spell(digit);
    let mut recorder = Recorder::new(board, most_steps);
    let run = Run::new(task).observed(&mut recorder).spelling_digits(&spell);
    let watched = catch_unwind(AssertUnwindSafe(|| run.solve(solver, board)));
    let (outcome, failure) = match watched {
        Ok(outcome) => (outcome, recorder.fault.map(|fault| fault.to_string())),
        Err(_) => (Outcome::new(Stop::Failed), Some("it panicked".into())),
    };
    // Recording slows a search, so a second run gives the time.
    let unwatched = (failure.is_none() && outcome.status().is_answer()).then(|| solver.solve(board, task));
    let timed = unwatched.as_ref().unwrap_or(&outcome);
    RecordedSearch {
        solver: solver.name().into(),
        status: if failure.is_some() { Status::Failed } else { outcome.status() },
        count: outcome.count(),
        solution: outcome.solution().filter(|_| failure.is_none()).map(Vec::from),
        reason: failure.or_else(|| match outcome.status() {
            Status::Unsolvable => board.unsatisfiable_rule(),
            _ => outcome.reason().map(String::from),
        }),
        seconds: timed.time().min(task.timeout().unwrap_or(Duration::MAX)).as_secs_f64(),
        stats: outcome.counters().map(|(name, value)| (name.into(), value)).collect(),
        total_steps: recorder.seen,
        capped: recorder.capped,
        stride: recorder.stride,
        steps: recorder.steps,
        definitions: recorder.definitions,
    }
}

struct Recorder<'a> {
    board: &'a Board,
    most_steps: usize,
    steps: Vec<Value>,
    definitions: Vec<Value>,
    /// The items in the large steps so far.
    items: usize,
    seen: u64,
    capped: bool,
    /// Of a local search's states (`Event::Wander`), one in this many is kept.
    stride: u64,
    fault: Option<Fault>,
}

impl<'a> Recorder<'a> {
    fn new(board: &'a Board, most_steps: usize) -> Self {
        Self {
            board,
            most_steps,
            steps: Vec::new(),
            definitions: Vec::new(),
            items: 0,
            seen: 0,
            capped: false,
            stride: 1,
            fault: None,
        }
    }

    fn keep(&mut self, event: Event<'_>) {
        self.items += match event {
            Event::Solution(grid) | Event::Wander { grid, .. } => grid.len(),
            Event::Relaxation(shares) => shares.len(),
            Event::Conflict { graph, .. } => graph.len(),
            _ => 0,
        };
        self.capped |= self.steps.len() >= self.most_steps || self.items > MOST_ITEMS;
        if !self.capped {
            self.steps.push(step_json::write(event, self.board));
        }
    }

    /// Keeps an even sample of a local search's states. Each state is a whole grid, so those between can be left out.
    fn keep_sample(&mut self, wander: Event<'_>) {
        if !self.seen.is_multiple_of(self.stride) {
            return;
        }
        self.steps.push(step_json::write(wander, self.board));
        // When the steps fill up, every other one is dropped. Doing so before the cap is passed leaves room for the
        // solution.
        let most_grids = MOST_ITEMS / self.board.shape().cells();
        if self.steps.len() >= most_grids.min(self.most_steps).max(2) {
            self.steps = std::mem::take(&mut self.steps).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }
}

impl Observer for Recorder<'_> {
    fn see(&mut self, event: Event<'_>) -> ControlFlow<()> {
        if let Event::Solution(grid) = event
            && let Err(fault) = self.board.check(grid)
        {
            self.fault = Some(fault);
            return ControlFlow::Break(());
        }
        match event {
            Event::ImpliedSum { .. } | Event::Helpers { .. } => {
                self.definitions.push(step_json::write(event, self.board));
                return ControlFlow::Continue(());
            }
            Event::Wander { .. } if self.steps.first().is_none_or(|first| first[0] == "wander") => {
                self.keep_sample(event)
            }
            _ => self.keep(event),
        }
        self.seen += 1;
        ControlFlow::Continue(())
    }
}
