//! Checks the solver's outcomes, and formats them as lines, grids or JSON.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use anstyle::AnsiColor;
use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::board::{Board, Rules};
use crate::cli::batches::InputBatch;
use crate::cli::exit::{Exit, wants_colour};
use crate::format::{BoardJson, Notes, ReadError, boxed_grid, write_line};
use crate::solver::{Outcome, Status, Stop};
use crate::support::duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum SolveFormat {
    /// A boxed grid, with the time taken
    Grid,
    /// A line for each puzzle: the solution, then ` multiple` if there are more; or else the status
    Line,
    /// An object for each puzzle, one a line
    Json,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct OutputStyle {
    format: SolveFormat,
    terminal: bool,
    colour: bool,
}

impl OutputStyle {
    pub(super) fn for_stdout(format: Option<SolveFormat>) -> Self {
        let terminal = io::stdout().is_terminal();
        let colour = wants_colour();
        Self {
            format: format.unwrap_or(if terminal { SolveFormat::Grid } else { SolveFormat::Line }),
            terminal,
            colour,
        }
    }

    pub(super) fn is_lines(self) -> bool {
        self.format == SolveFormat::Line
    }

    /// Writes one grid of a list of solutions.
    pub(super) fn write_solution(self, out: &mut Vec<u8>, board: &Board, notes: &Notes, grid: &[u8]) {
        match self.format {
            SolveFormat::Line => write_line(out, grid, notes.alphabet),
            SolveFormat::Grid => out.extend(self.boxed(board, notes, grid).as_bytes()),
            SolveFormat::Json => out.extend(serde_json::json!({ "solution": grid }).to_string().as_bytes()),
        }
        out.push(b'\n');
    }

    /// Draws a solution in a frame, with the filled-in digits in colour. On a terminal without colour, the puzzle is
    /// drawn beside it instead.
    fn boxed(self, board: &Board, notes: &Notes, grid: &[u8]) -> String {
        let paint = |cell: usize, text: String| {
            let style =
                if board.givens()[cell] == 0 { AnsiColor::Cyan.on_default() } else { anstyle::Style::new().bold() };
            if self.colour { format!("{style}{text}{style:#}") } else { text }
        };
        let solved = boxed_grid(board, grid, notes.alphabet, paint);
        if self.colour || !self.terminal {
            return solved;
        }
        let puzzle = boxed_grid(board, board.givens(), notes.alphabet, paint);
        puzzle.lines().zip(solved.lines()).map(|(left, right)| format!("{left}   {right}\n")).collect()
    }
}

/// What is to be printed for one batch.
pub(super) struct BatchOutput {
    pub(super) text: Vec<u8>,
    /// For standard error.
    pub(super) messages: Vec<String>,
    pub(super) exit: Exit,
    pub(super) puzzles: usize,
    pub(super) share_read: Option<f64>,
    style: OutputStyle,
}

/// An outcome whose grids have been checked.
pub(super) struct CheckedOutcome<'a> {
    board: &'a Board,
    notes: &'a Notes,
    outcome: &'a Outcome,
    status: Status,
    solution: Option<&'a [u8]>,
    reason: Option<String>,
}

#[derive(Serialize, Default)]
struct AnswerJson<'a> {
    status: &'a str,
    count: u64,
    givens: Option<&'a [u8]>,
    #[serde(flatten)]
    setting: Map<String, Value>,
    solution: Option<&'a [u8]>,
    seconds: f64,
    stats: BTreeMap<&'a str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

impl<'a> CheckedOutcome<'a> {
    #[inline]
    pub(super) fn new(board: &'a Board, notes: &'a Notes, outcome: &'a Outcome) -> Self {
        let mut answer =
            Self { board, notes, outcome, status: outcome.status(), solution: outcome.solution(), reason: None };
        if let Err(fault) = outcome.solutions().try_for_each(|grid| board.check(grid)) {
            answer.mark_wrong(&fault);
        } else if answer.status == Status::Unsolvable {
            answer.reason = board
                .clash()
                .map(|clash| {
                    clash.describe(|digit| notes.alphabet.spell(digit)) + &box_shape_hint(board).unwrap_or_default()
                })
                .or_else(|| board.unsatisfiable_rule());
        } else if !answer.status.is_answer() {
            answer.reason = outcome.reason().map(String::from);
        }
        answer
    }

    pub(super) fn mark_wrong(&mut self, fault: &impl std::fmt::Display) {
        self.status = Status::Failed;
        self.solution = None;
        self.reason = Some(format!("the solver is wrong: {fault}"));
    }

    /// The status and the time in words, such as `multiple: exactly 872 solutions, in 1.20 ms`.
    fn summary(&self) -> String {
        let detail = match (&self.reason, self.outcome.stop(), self.outcome.count()) {
            (Some(reason), ..) => format!(": {reason}"),
            (None, Stop::Exhausted, count @ 2..) => format!(": exactly {count} solutions"),
            (None, Stop::Limit, count @ 2..) => format!(": at least {count} solutions"),
            (None, Stop::Time, count) => format!(": {count} found so far (--timeout allows more time)"),
            _ => String::new(),
        };
        format!("{}{detail}, in {}", self.status, duration::show(self.outcome.time().as_secs_f64()))
    }
}

/// Suggests the box shape with rows and columns swapped, if the givens fit that. Few files say which shape they mean.
fn box_shape_hint(board: &Board) -> Option<String> {
    let turned = board.shape().turned()?;
    let fits = board.rules().is_classic() && Board::new(Rules::classic(turned), board.givens()).ok()?.clash().is_none();
    fits.then(|| format!("; the givens do not clash with `--box {turned}`"))
}

impl BatchOutput {
    pub(super) fn empty(style: OutputStyle) -> Self {
        Self { text: Vec::new(), messages: Vec::new(), exit: Exit::Done, puzzles: 0, share_read: None, style }
    }

    /// An empty output, with room for a 9x9 line for each puzzle of the batch.
    pub(super) fn for_input(style: OutputStyle, input: &InputBatch) -> Self {
        const BYTES_PER_LINE: usize = 96;
        let text = Vec::with_capacity(BYTES_PER_LINE * (input.bare.givens.len() + input.batch.entries.len()));
        Self { text, share_read: input.share_read, ..Self::empty(style) }
    }

    /// Adds the entries of a batch, whose boards have these outcomes.
    pub(super) fn add_batch(&mut self, input: &InputBatch, outcomes: &[Outcome]) {
        let mut solved = input.batch.boards.iter().zip(outcomes);
        for entry in &input.batch.entries {
            match entry {
                Ok(notes) => {
                    let (board, outcome) = solved.next().expect("each readable entry has a board and an outcome");
                    self.add(&input.source, &CheckedOutcome::new(board, notes, outcome), true);
                }
                Err(error) => self.add_unreadable(error),
            }
        }
    }

    /// Adds the line of a classic puzzle whose grids have passed the check.
    #[inline]
    pub(super) fn add_classic_line(&mut self, grid: &[u8; 81], ending: &[u8]) {
        self.puzzles += 1;
        self.text.extend(grid.iter().map(|digit| digit | b'0'));
        self.text.extend_from_slice(ending);
    }

    /// Adds an answer, leaving out its grid where that was listed already.
    #[inline]
    pub(super) fn add(&mut self, source: &str, answer: &CheckedOutcome, with_grid: bool) {
        let CheckedOutcome { board, notes, outcome, status, solution, reason } = answer;
        self.puzzles += 1;
        self.exit = self.exit.worse(Exit::for_status(*status));
        if let Some(reason) = reason.as_ref().filter(|_| self.style.format != SolveFormat::Grid) {
            self.messages.push(format!("{source}:{}: {status}: {reason}", notes.line));
        }
        match (self.style.format, solution.filter(|_| with_grid)) {
            (SolveFormat::Line, Some(grid)) if status.is_answer() => {
                write_line(&mut self.text, grid, notes.alphabet);
                if *status == Status::Multiple {
                    self.text.extend(b" multiple");
                }
            }
            (SolveFormat::Line, _) => self.text.extend(status.word().as_bytes()),
            (SolveFormat::Grid, grid) => {
                let name = notes.name().map(|name| format!(" {name}")).unwrap_or_default();
                let grid = grid.map(|grid| self.style.boxed(board, notes, grid)).unwrap_or_default();
                self.text.extend(format!("# {source}:{}{name}\n{grid}# {}\n", notes.line, answer.summary()).as_bytes());
            }
            (SolveFormat::Json, _) => self.add_json(&AnswerJson {
                status: status.word(),
                count: outcome.count(),
                givens: Some(board.givens()),
                setting: BoardJson::setting(board),
                solution: *solution,
                seconds: outcome.time().as_secs_f64(),
                stats: outcome.counters().collect(),
                build_seconds: outcome.build_time().map(|time| time.as_secs_f64()),
                name: notes.name(),
                reason: reason.as_deref(),
            }),
        }
        self.text.push(b'\n');
    }

    /// Reports an error. A damaged puzzle also gets a line, so that the output stays aligned with the input. A fatal
    /// error gets none.
    pub(super) fn add_unreadable(&mut self, error: &ReadError) {
        self.exit = Exit::BadInput;
        self.messages.push(format!("error: {error}"));
        if error.is_fatal() {
            return;
        }
        self.puzzles += 1;
        match self.style.format {
            SolveFormat::Line => self.text.extend(b"invalid"),
            SolveFormat::Grid => self.text.extend(b"# invalid\n"),
            SolveFormat::Json => {
                self.add_json(&AnswerJson {
                    status: "invalid",
                    reason: Some(&error.to_string()),
                    ..AnswerJson::default()
                });
            }
        }
        self.text.push(b'\n');
    }

    fn add_json(&mut self, json: &AnswerJson) {
        serde_json::to_writer(&mut self.text, json).expect("an answer has only string keys");
    }
}
