//! A trace: one puzzle and the recorded searches of a few solvers. `docs/traces.md` describes its JSON.

use serde::{Deserialize, Serialize};

use super::diagnosis::PuzzleDiagnosis;
use super::recorder::{RecordedSearch, record};
use super::shown_puzzle::ShownPuzzle;
use super::{html, step_json};
use crate::board::Board;
use crate::format::Puzzle;
use crate::solver::{Limit, Solver, Status, Task};

const VERSION: u64 = 1;

/// More grids than this do not fit side by side.
pub(super) const MOST_SOLVERS: usize = 4;

/// The steps that are kept of each search, unless the user says otherwise.
pub(crate) const DEFAULT_STEPS: u32 = 100_000;

/// One puzzle, and the recorded searches of a few solvers on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    trace_version: u64,
    tool: String,
    #[serde(flatten)]
    pub(super) shown: ShownPuzzle,
    /// The solution limit, or none to find them all.
    limit: Option<u64>,
    timeout_seconds: Option<f64>,
    seed: u64,
    pub(super) searches: Vec<RecordedSearch>,
    /// Whether the puzzle is known to have no solution or several, whatever the searches were asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<PuzzleDiagnosis>,
}

impl Trace {
    /// Records each solver in turn. A puzzle with no name of its own is called `place`.
    pub(crate) fn record(
        puzzle: &Puzzle,
        place: &str,
        solvers: &[Box<dyn Solver>],
        task: &Task,
        most_steps: u32,
    ) -> Result<Self, String> {
        check_solver_count(solvers.len())?;
        let searches: Vec<_> = solvers
            .iter()
            .map(|solver| record(&**solver, puzzle, &task.on_one_thread(), most_steps as usize))
            .collect();
        let is_unique = searches.iter().any(|search| search.status == Status::Unique);
        Ok(Self {
            trace_version: VERSION,
            tool: concat!("sudoku-arena ", env!("CARGO_PKG_VERSION")).into(),
            shown: ShownPuzzle::new(puzzle, place),
            limit: Some(task.limit()).filter(|&limit| limit != Limit::ALL).map(Limit::get),
            timeout_seconds: task.timeout().map(|timeout| timeout.as_secs_f64()),
            seed: task.seed(),
            searches,
            diagnosis: if is_unique { None } else { PuzzleDiagnosis::by_search(puzzle, task.timeout()) },
        })
    }

    /// Reads a stored trace. Its solutions are checked again, and its steps must fit its puzzle.
    pub(crate) fn from_json(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            trace_version: u64,
        }
        let not_a_trace = |error| format!("this is not a trace in JSON: {error}");
        let Versioned { trace_version } = serde_json::from_str(text).map_err(not_a_trace)?;
        if trace_version > VERSION {
            return Err(format!(
                "this trace has version {trace_version}, and this release reads up to {VERSION}; upgrade"
            ));
        }
        let stored: Self = serde_json::from_str(text).map_err(not_a_trace)?;
        let puzzle = stored.shown.puzzle()?;
        check_solver_count(stored.searches.len())?;
        for (number, search) in (1..).zip(&stored.searches) {
            search.check(&puzzle.board).map_err(|fault| format!("in search {number}, {fault}"))?;
        }
        Ok(Self { shown: ShownPuzzle::new(&puzzle, ""), ..stored })
    }

    /// The steps as JSON, which `docs/traces.md` describes.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a trace has only text for keys") + "\n"
    }

    /// The self-contained page.
    pub fn to_html(&self) -> String {
        html::stored(self)
    }

    /// Whether a solver was wrong or broke down.
    pub(crate) fn has_failure(&self) -> bool {
        self.searches.iter().any(|search| search.status == Status::Failed)
    }

    /// A line for each search that the trace does not show from start to answer.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = String> {
        self.searches.iter().filter_map(|search| Some(format!("{}: {}", search.solver, search.remark()?)))
    }
}

impl RecordedSearch {
    /// What the reader should know, unless the trace shows this search from its start to its answer.
    fn remark(&self) -> Option<String> {
        let status = self.status;
        if let Some(reason) = &self.reason {
            Some(format!("{status}: {reason}"))
        } else if self.capped {
            Some(format!("{status}; the trace keeps the first {} of {} steps", self.steps.len(), self.total_steps))
        } else if !status.is_answer() {
            Some(status.to_string())
        } else {
            None
        }
    }

    fn check(&self, board: &Board) -> Result<(), String> {
        if let Some(grid) = &self.solution {
            board.check(grid).map_err(|fault| format!("the solution is wrong: {fault}"))?;
        }
        step_json::check_definitions(&self.definitions, board)?;
        step_json::check(&self.steps, board)
    }
}

fn check_solver_count(count: usize) -> Result<(), String> {
    match count {
        1..=MOST_SOLVERS => Ok(()),
        _ => Err(format!("a trace shows from 1 to {MOST_SOLVERS} solvers side by side, not {count}")),
    }
}
