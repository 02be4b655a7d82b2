//! The live page's API: the calls that it makes to read, check and race puzzles. A request names solvers and built-in
//! sets, and never a program or a path.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::diagnosis::PuzzleDiagnosis;
use super::shown_puzzle::ShownPuzzle;
use super::trace::{DEFAULT_STEPS, Trace};
use crate::board::{Alphabet, Shape};
use crate::format::{Notes, OnDoubt, Puzzle, PuzzleStream, ReadOptions, builtin};
use crate::generate::{self, Recipe, Solutions};
use crate::registry;
use crate::solver::{Limit, Task};

/// A larger board is too small to read on a page.
const LARGEST_SIZE: usize = 25;

/// A minimal puzzle above 9x9 takes longer to make than anyone waits at a button, so a larger board gets this
/// percentage of its cells as givens.
const PERCENT_GIVEN_ON_LARGE_BOARDS: usize = 45;

/// JSON for the page, or the message that it shows.
type Reply = Result<String, Box<dyn Error>>;

/// Answers a request within a time limit.
type Call = fn(&str, Duration) -> Reply;

const CALLS: [(&str, Call); 6] = [
    ("read", |request, timeout| read(serde_json::from_str(request)?, timeout)),
    ("pick", |request, _| pick(serde_json::from_str(request)?)),
    ("generate", |request, timeout| make(serde_json::from_str(request)?, timeout)),
    ("check", |request, _| check(serde_json::from_str(request)?)),
    ("race", |request, timeout| race(serde_json::from_str(request)?, timeout)),
    ("open", |request, _| open(request)),
];

pub(super) fn exists(call: &str) -> bool {
    CALLS.iter().any(|(name, _)| *name == call)
}

/// Answers one of the live page's calls, such as `read` or `race`, with JSON or with a message.
///
/// `docs/traces.md` gives the fields of each. A solver or the generator gets `timeout` for its work.
///
/// ```
/// use std::time::Duration;
///
/// let reply = sudoku_arena::live::answer("pick", r#"{"set": "4x4", "number": 1}"#, Duration::from_secs(5))?;
/// assert!(reply.contains(r#""size":4"#));
/// # Ok::<(), String>(())
/// ```
pub fn answer(call: &str, request: &str, timeout: Duration) -> Result<String, String> {
    let (_, respond) = CALLS.iter().find(|(name, _)| *name == call).ok_or("there is no such call")?;
    respond(request, timeout).map_err(|error| error.to_string())
}

/// A puzzle for the editor.
#[derive(Serialize)]
struct PuzzleReply {
    #[serde(flatten)]
    shown: ShownPuzzle,
    remark: String,
}

fn puzzle_reply(shown: ShownPuzzle, remark: String) -> Reply {
    Ok(serde_json::to_string(&PuzzleReply { shown, remark })?)
}

fn check_size(size: usize) -> Result<(), String> {
    if size > LARGEST_SIZE {
        return Err(format!("this page takes boards up to {LARGEST_SIZE}x{LARGEST_SIZE}; `trace` takes larger ones"));
    }
    Ok(())
}

#[derive(Deserialize)]
struct ReadRequest {
    text: String,
    /// Whether to take a doubted puzzle as it was read.
    #[serde(default)]
    lenient: bool,
}

fn read(ReadRequest { text, lenient }: ReadRequest, timeout: Duration) -> Reply {
    let on_doubt = OnDoubt::of_flags(false, lenient);
    let mut reader =
        PuzzleStream::of_text(&text, &ReadOptions { on_doubt, time_to_settle: timeout, ..ReadOptions::default() });
    let puzzle = reader.next().ok_or("there is no puzzle in the text")??;
    check_size(puzzle.board.size())?;
    // What is left over may be a part of this puzzle, such as the last row of a grid that has one too many.
    let goes_on = reader.next().transpose()?.map(|_| "the text goes on; this is its first puzzle".to_owned());
    let remarks: Vec<String> = goes_on.into_iter().chain(reader.warnings()).collect();
    puzzle_reply(ShownPuzzle::new(&puzzle, ""), remarks.join("; "))
}

#[derive(Deserialize)]
struct PickRequest {
    set: String,
    number: i64,
}

fn pick(PickRequest { set, number }: PickRequest) -> Reply {
    let (shown, count) = built_in(&set, number)?;
    puzzle_reply(shown, format!("puzzle {number} of the {count} in @{set}"))
}

/// A puzzle of a built-in set, counted from 1, and the size of that set.
pub(super) fn built_in(set: &str, number: i64) -> Result<(ShownPuzzle, usize), Box<dyn Error>> {
    let (_, text) = builtin::SETS.iter().find(|(name, _)| *name == set).ok_or("no built-in set has this name")?;
    let puzzles = PuzzleStream::of_text(text, &ReadOptions::default()).collect::<Result<Vec<_>, _>>()?;
    let found = (1..).zip(&puzzles).find(|&(place, _)| place == number);
    let (_, puzzle) = found.ok_or_else(|| format!("@{set} has puzzles 1 to {}", puzzles.len()))?;
    Ok((ShownPuzzle::new(puzzle, &format!("@{set}, puzzle {number}")), puzzles.len()))
}

#[derive(Deserialize)]
struct GenerateRequest {
    #[serde(rename = "box")]
    shape: String,
    rules: String,
    seed: u64,
    /// Whether to make a board with no givens, for the user to fill in.
    empty: bool,
}

fn make(GenerateRequest { shape, rules, seed, empty }: GenerateRequest, timeout: Duration) -> Reply {
    let shape: Shape = shape.parse()?;
    check_size(shape.size())?;
    let mut recipe = Recipe { rules: vec![rules.parse()?], timeout, ..Recipe::new(shape) };
    recipe.givens =
        if empty { Some(0) } else { (shape.size() > 9).then_some(shape.cells() * PERCENT_GIVEN_ON_LARGE_BOARDS / 100) };
    recipe.solutions = if empty { Solutions::Any } else { Solutions::One };
    let board = generate::puzzle(&recipe, seed, 0)?;
    let name = if empty { String::new() } else { format!("Generated from seed {seed}") };
    puzzle_reply(
        ShownPuzzle::new(&Puzzle { board, notes: Notes::new(1, Alphabet::usual(shape.size())) }, &name),
        String::new(),
    )
}

fn check(shown: ShownPuzzle) -> Reply {
    let puzzle = shown.puzzle()?;
    check_size(puzzle.board.size())?;
    Ok(serde_json::to_string(&PuzzleDiagnosis::at_sight(&puzzle))?)
}

fn open(stored: &str) -> Reply {
    let trace = Trace::from_json(stored)?;
    check_size(trace.shown.puzzle()?.board.size())?;
    Ok(trace.to_json())
}

#[derive(Deserialize)]
struct RaceRequest {
    #[serde(flatten)]
    shown: ShownPuzzle,
    solvers: Vec<String>,
    unique: bool,
}

fn race(RaceRequest { shown, solvers, unique }: RaceRequest, timeout: Duration) -> Reply {
    let puzzle = shown.puzzle()?;
    check_size(puzzle.board.size())?;
    if solvers.is_empty() {
        return Err("choose at least one solver".into());
    }
    let solvers = registry::solvers(&solvers.join(","))?;
    let task = Task::new().with_limit(if unique { Limit::UNIQUE } else { Limit::FIRST }).with_timeout(timeout);
    Ok(Trace::record(&puzzle, "", &solvers, &task, DEFAULT_STEPS)?.to_json())
}
