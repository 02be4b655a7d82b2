//! Tests of recording a search, and of reading a stored trace back.

use serde_json::{Value, json};

use super::recorder::{RecordedSearch, record};
use super::{DEFAULT_STEPS, Trace};
use crate::board::Board;
use crate::format::{Puzzle, PuzzleStream, ReadOptions};
use crate::registry;
use crate::solver::{Event, Halt, Limit, Run, Solver, Status, Task};

const NEWSPAPER: &str = "008004710040600090000010000251030069800000003430050871000020000010005030093800100";
const TINY: &str = "...4.2.1....2...";

/// A solver whose search is a plain function.
struct Scripted(fn(&Board, &mut Run) -> Result<(), Halt>);

impl Solver for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        self.0(board, run)
    }
}

fn read(text: &str) -> Puzzle {
    PuzzleStream::of_text(text, &ReadOptions::default()).next().unwrap().unwrap()
}

fn naive(puzzle: &str, task: Task, most_steps: usize) -> RecordedSearch {
    record(&*registry::solver("naive").unwrap(), &read(puzzle), &task, most_steps)
}

fn scripted(search: fn(&Board, &mut Run) -> Result<(), Halt>, most_steps: usize) -> RecordedSearch {
    record(&Scripted(search), &read(TINY), &Task::new(), most_steps)
}

fn stored_tiny() -> Value {
    let puzzle = read(TINY);
    let solvers = registry::solvers("naive").unwrap();
    serde_json::to_value(Trace::record(&puzzle, "tiny", &solvers, &Task::new(), DEFAULT_STEPS).unwrap()).unwrap()
}

#[test]
fn a_capped_search_keeps_its_first_steps_and_its_whole_answer() {
    let (whole, capped) = (naive(NEWSPAPER, Task::new(), usize::MAX), naive(NEWSPAPER, Task::new(), 10));
    assert_eq!((whole.capped, capped.capped), (false, true));
    assert_eq!(capped.steps, whole.steps[..10]);
    assert_eq!((capped.status, capped.total_steps), (Status::Unique, whole.steps.len() as u64));
    assert_eq!((capped.solution, capped.stats), (whole.solution, whole.stats));
}

#[test]
fn listing_many_solutions_keeps_a_trace_small() {
    let search = naive(&".".repeat(81), Task::new().with_limit(Limit::at_most(3000)), usize::MAX);
    assert_eq!((search.count, search.capped), (3000, true));
}

#[test]
fn a_wrong_solution_is_a_failure_and_is_not_shown() {
    let search = scripted(|_, run| run.found(&[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]), 100);
    assert_eq!((search.status, search.solution, search.steps), (Status::Failed, None, vec![]));
    assert_eq!(search.reason.unwrap(), "it changed the given at r2c2 from 2 to 4");
}

#[test]
fn a_panic_is_a_failure_that_keeps_the_steps_before_it() {
    let search = scripted(|_, run| run.guess(0, 1, 1).map(|()| panic!("on purpose")), 100);
    assert_eq!((search.status, search.steps), (Status::Failed, vec![json!(["guess", 0, 1, 1])]));
}

#[test]
fn a_long_local_search_is_thinned_evenly() {
    let wander = |_: &Board, run: &mut Run| {
        (0..100).for_each(|cost| run.emit(|| Event::Wander { grid: &[1; 16], cost, temperature: 1.0 }));
        Err(Halt::time())
    };
    let search = scripted(wander, 10);
    let costs: Vec<&Value> = search.steps.iter().map(|step| &step[1]).collect();
    assert_eq!(costs, [0, 16, 32, 48, 64, 80, 96]);
    assert_eq!((search.stride, search.total_steps, search.capped), (16, 100, false));
}

#[test]
fn a_stored_trace_reads_back_the_same_and_tolerates_new_fields() {
    let stored = stored_tiny();
    let mut newer = stored.clone();
    newer["colour"] = json!("blue");
    newer["searches"][0]["mood"] = json!(3);
    assert_eq!(serde_json::to_value(Trace::from_json(&newer.to_string()).unwrap()).unwrap(), stored);
}

#[test]
fn a_damaged_trace_is_refused_with_its_place() {
    let step = "/searches/0/steps/0";
    for (place, value, message) in [
        ("/trace_version", json!(2), "this trace has version 2, and this release reads up to 1"),
        ("/searches", json!([]), "from 1 to 4 solvers"),
        ("/puzzle/givens", json!([1, 2]), "`givens` has 2 cells"),
        ("/searches/0/solution/0", json!(0), "in search 1, the solution is wrong: it left r1c1 blank"),
        (step, json!(["guess", 16, 1, 0]), "in search 1, step 1 is no step"),
        (step, json!(["deduce", 0, 5, ["naked-single"]]), "step 1 is no step"),
        (step, json!(["fail", ["no-place", 12, 1]]), "step 1 is no step"),
        (step, json!(7), "step 1 is no step"),
        (step, json!(["backtrack"]), "step 1 backtracks with no guess to undo"),
        (step, json!(["solution", vec![1; 16]]), "step 1 does not solve this puzzle"),
    ] {
        let mut stored = stored_tiny();
        *stored.pointer_mut(place).unwrap() = value;
        let error = Trace::from_json(&stored.to_string()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

/// The diagnosis in the trace of a 4x4 puzzle whose solver is asked for one solution.
fn diagnosis(givens: &str, rules: Value) -> Value {
    let puzzle = read(&json!({ "board_version": 1, "givens": format!("{givens:.<16}"), "rules": rules }).to_string());
    let task = Task::new().with_limit(Limit::FIRST);
    let trace = Trace::record(&puzzle, "", &registry::solvers("naive").unwrap(), &task, 1).unwrap();
    serde_json::to_value(trace).unwrap()["diagnosis"].take()
}

#[test]
fn a_broken_clue_is_blamed_on_the_givens_that_break_it() {
    let rising = json!([{ "thermometer": ["r1c1", "r1c2", "r1c3"] }]);
    let too_long = json!([{ "thermometer": ["r1c1", "r1c2", "r1c3", "r1c4", "r2c4"] }]);
    let nonconsecutive = json!(["nonconsecutive"]);
    for (givens, rules, start, cells) in [
        ("4", &rising, "No solution: the 4 in r1c1 breaks the thermometer at r1c1.", vec![0]),
        ("3.4", &rising, "No solution: the 3 in r1c1 breaks", vec![0]),
        ("", &too_long, "No solution: no digits can satisfy the thermometer", vec![0, 1, 2, 3, 7]),
        ("12.....1....43", &nonconsecutive, "No solution: the 1 in r1c1 and the 2 in r1c2 break", vec![0, 1, 12, 13]),
    ] {
        let found = diagnosis(givens, rules.clone());
        assert!(found["text"].as_str().unwrap().starts_with(start), "{found}");
        assert_eq!(found["cells"], json!(cells), "{found}");
    }
}

#[test]
fn a_trace_knows_of_no_solution_or_several_whatever_its_task() {
    assert_eq!(diagnosis("1.3434.221434321", json!([])), Value::Null);
    assert_eq!(diagnosis("1234", json!([]))["status"], "multiple");
    let hidden = diagnosis("12.....3..3", json!([]));
    assert_eq!((&hidden["status"], &hidden["cells"]), (&json!("unsolvable"), &json!([0, 1, 7])));
}

#[test]
fn logic_and_explain_write_digits_as_the_puzzle_does() {
    let puzzle = read(r#"{"board_version": 1, "alphabet": "A-P", "givens": "A.CDCDABBADCDCBA"}"#);
    let sentence = "One cell of box 1 is empty, and only B is missing. So r1c2 is B.";
    assert_eq!(puzzle.explain(None).steps()[0].text(), sentence);
    assert_eq!(record(&*registry::solver("logic").unwrap(), &puzzle, &Task::new(), 1).steps[0][3], sentence);
}
