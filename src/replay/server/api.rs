//! What the live page can ask for. Requests name solvers and built-in sets, never a program or a path.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::board::Shape;
use crate::format::{Alphabet, Notes, Puzzle, ReadOptions, Reader, builtin};
use crate::generate::{self, Recipe, Solutions};
use crate::registry;
use crate::replay::page;
use crate::replay::sheet::Sheet;
use crate::replay::trace::{DEFAULT_STEPS, MOST_SOLVERS, Trace};
use crate::solver::{Limit, Task};

/// Solvers run inside the server, and on larger boards some build models of gigabytes before they look at the clock.
const LARGEST_SIZE: usize = 25;

/// JSON for the page, or the message that it shows.
type Reply = Result<String, Box<dyn Error>>;

/// Answers the body of a request within a time limit.
pub(super) type Action = fn(&[u8], Duration) -> Reply;

pub(super) fn action(path: &str) -> Option<Action> {
    Some(match path {
        "/api/read" => |body, _| read(serde_json::from_slice(body)?),
        "/api/pick" => |body, _| pick(serde_json::from_slice(body)?),
        "/api/generate" => |body, timeout| make(serde_json::from_slice(body)?, timeout),
        "/api/race" => |body, timeout| race(serde_json::from_slice(body)?, timeout),
        _ => return None,
    })
}

/// The live page, with the choices that it offers.
pub(super) fn page() -> String {
    let opening = built_in("famous", 1).expect("the binary embeds this set").0;
    let solvers = registry::BACKENDS.iter().map(|backend| json!({ "name": backend.name, "summary": backend.summary }));
    page::live(&json!({
        "opening": opening,
        "sets": builtin::SETS.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "solvers": solvers.collect::<Vec<_>>(),
        "most_solvers": MOST_SOLVERS,
    }))
}

/// A puzzle for the editor.
#[derive(Serialize)]
struct Offer {
    #[serde(flatten)]
    sheet: Sheet,
    remark: String,
}

fn offer(sheet: Sheet, remark: String) -> Reply {
    Ok(serde_json::to_string(&Offer { sheet, remark })?)
}

fn check_size(size: usize) -> Result<(), String> {
    if size > LARGEST_SIZE {
        return Err(format!("this page takes boards up to {LARGEST_SIZE}x{LARGEST_SIZE}; `trace` takes larger ones"));
    }
    Ok(())
}

#[derive(Deserialize)]
struct Pasted {
    text: String,
}

fn read(Pasted { text }: Pasted) -> Reply {
    let mut reader = Reader::of_text(&text, &ReadOptions::default());
    let puzzle = reader.next().ok_or("there is no puzzle in the text")??;
    check_size(puzzle.board.size())?;
    let remark = if reader.next().is_some() { "the text goes on; this is its first puzzle" } else { "" };
    offer(Sheet::new(&puzzle, ""), remark.into())
}

#[derive(Deserialize)]
struct Picked {
    set: String,
    number: i64,
}

fn pick(Picked { set, number }: Picked) -> Reply {
    let (sheet, count) = built_in(&set, number)?;
    offer(sheet, format!("puzzle {number} of the {count} in @{set}"))
}

/// A puzzle of a built-in set, counted from 1, and the size of that set.
fn built_in(set: &str, number: i64) -> Result<(Sheet, usize), Box<dyn Error>> {
    let (_, text) = builtin::SETS.iter().find(|(name, _)| *name == set).ok_or("no built-in set has this name")?;
    let puzzles = Reader::of_text(text, &ReadOptions::default()).collect::<Result<Vec<_>, _>>()?;
    let found = (1..).zip(&puzzles).find(|&(place, _)| place == number);
    let (_, puzzle) = found.ok_or_else(|| format!("@{set} has puzzles 1 to {}", puzzles.len()))?;
    Ok((Sheet::new(puzzle, &format!("@{set}, puzzle {number}")), puzzles.len()))
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(rename = "box")]
    shape: String,
    rules: String,
    seed: u64,
    /// The rules alone, for the user to fill in.
    empty: bool,
}

fn make(Wanted { shape, rules, seed, empty }: Wanted, timeout: Duration) -> Reply {
    let shape: Shape = shape.parse()?;
    check_size(shape.size())?;
    let mut recipe = Recipe { rules: vec![rules.parse()?], timeout, ..Recipe::new(shape) };
    // A minimal puzzle on a large board takes longer to make than anyone waits at a button.
    recipe.givens = if empty { Some(0) } else { (shape.size() > 9).then_some(shape.cells() * 45 / 100) };
    recipe.solutions = if empty { Solutions::Any } else { Solutions::One };
    let board = generate::puzzle(&recipe, seed, 0)?;
    let name = if empty { String::new() } else { format!("Generated from seed {seed}") };
    offer(Sheet::new(&Puzzle { board, notes: Notes::new(1, Alphabet::usual(shape.size())) }, &name), String::new())
}

#[derive(Deserialize)]
struct Race {
    #[serde(flatten)]
    sheet: Sheet,
    solvers: Vec<String>,
    unique: bool,
}

fn race(Race { sheet, solvers, unique }: Race, timeout: Duration) -> Reply {
    let puzzle = sheet.puzzle()?;
    check_size(puzzle.board.size())?;
    if solvers.is_empty() {
        return Err("choose at least one solver".into());
    }
    let solvers = registry::solvers(&solvers.join(","))?;
    let task = Task::new().with_limit(if unique { Limit::UNIQUE } else { Limit::FIRST }).with_timeout(timeout);
    Ok(Trace::record(&puzzle, "", &solvers, &task, DEFAULT_STEPS)?.to_json())
}
