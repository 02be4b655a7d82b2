//! `trace`. The page itself is tested in a browser, by `.ci/web`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::{NEWSPAPER, arena, arena_fed, arena_in};

const VERSION_1: &str = include_str!("../fixtures/trace-v1.json");

fn trace(arguments: &[&str]) -> Value {
    arena(&[&["trace", "--format", "json"], arguments].concat()).json()
}

fn steps(search: &Value) -> &[Value] {
    search["steps"].as_array().unwrap()
}

/// The grid that the guesses and deductions make when the first solution is reported.
fn replay(givens: &Value, steps: &[Value]) -> Value {
    let (mut grid, mut saved) = (givens.clone(), Vec::new());
    for step in steps.iter().take_while(|step| step[0] != "solution") {
        saved.extend((step[0] == "guess").then(|| grid.clone()));
        match step[0].as_str().unwrap() {
            "guess" | "deduce" => grid[step[1].as_u64().unwrap() as usize] = step[2].clone(),
            "backtrack" => grid = saved.pop().unwrap(),
            _ => {}
        }
    }
    grid
}

#[test]
fn the_steps_lead_to_the_solution_and_add_up_to_the_counters_of_an_unwatched_run() {
    let escargot = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    for solver in ["naive", "candidates", "candidates:infer=locked", "candidates:infer=all-different", "dlx"] {
        let trace = trace(&[escargot, "--solvers", solver, "--max-steps", "1000000"]);
        let search = &trace["searches"][0];
        let solved = arena(&["solve", escargot, "--solver", solver, "--format", "json"]).json();
        assert_eq!(replay(&trace["puzzle"]["givens"], steps(search)), solved["solution"], "{solver}");
        let guesses = steps(search).iter().filter(|step| step[0] == "guess" && step[3] != 0).count();
        assert_eq!(guesses, solved["stats"]["guesses"], "{solver}");
    }
}

#[test]
fn watching_changes_no_solver_s_answer_or_counters() {
    for listed in arena(&["solvers", "--format", "json"]).json()["solvers"].as_array().unwrap() {
        let solver = listed["name"].as_str().unwrap();
        let search = &trace(&[NEWSPAPER, "--solvers", solver, "--limit", "1", "--timeout", "60s"])["searches"][0];
        let solved = arena(&["solve", NEWSPAPER, "--solver", solver, "--limit", "1", "--format", "json"]).json();
        assert_eq!(search["status"], "solved", "{solver}");
        assert_eq!((&search["solution"], &search["stats"]), (&solved["solution"], &solved["stats"]), "{solver}");
    }
}

#[test]
fn uniqueness_is_examined_unless_a_solver_cannot_count() {
    assert_eq!(trace(&[NEWSPAPER])["searches"][1]["status"], "unique");
    assert_eq!(trace(&["@4x4", "--solvers", "naive,anneal"])["searches"][0]["status"], "solved");
}

#[test]
fn clashing_givens_are_unsolvable_with_no_step() {
    let search = &trace(&["11.............."])["searches"][0];
    assert_eq!((&search["status"], &search["steps"]), (&json!("unsolvable"), &json!([])));
}

#[test]
fn a_hundred_thousand_steps_take_under_five_megabytes_and_the_cap_is_told() {
    let ran = arena(&["trace", "@famous", "--puzzle", "4", "--solvers", "naive", "--timeout", "60s"]);
    assert!(ran.stderr.contains("naive: unique; the trace keeps the first 100000 of"), "{}", ran.stderr);
    assert!(ran.stdout.starts_with("<!doctype html>") && ran.stdout.len() < 5_000_000);
}

#[test]
fn a_trace_of_version_1_opens_unchanged_but_for_new_fields_in_its_layout() {
    let mut reopened = arena_fed(&["trace", "--from", "-", "--format", "json"], format!("\u{feff}{VERSION_1}")).json();
    for added in ["domains", "clues", "statement", "drawing"] {
        reopened["layout"].as_object_mut().unwrap().remove(added).unwrap();
    }
    assert_eq!(reopened, serde_json::from_str::<Value>(VERSION_1).unwrap());
}

#[test]
fn the_name_of_the_output_picks_the_format_and_the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    arena_in(folder.path(), &["trace", NEWSPAPER, "--out", "t.json"]);
    arena_in(folder.path(), &["trace", "--from", "t.json", "--out", "t.html"]);
    assert_eq!(
        arena_in(folder.path(), &["trace", "--from", "t.json", "--out", "./t.json", "--format", "html"]).code,
        2
    );
    assert!(read("t.json").starts_with("{\"trace_version\":1") && read("t.html").starts_with("<!doctype html>"));
}

#[test]
fn neither_results_nor_the_source_of_standard_input_are_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let [results, puzzles, link] = ["results.jsonl", "puzzles.txt", "link.txt"].map(|name| folder.path().join(name));
    let stored_results = include_str!("../fixtures/results-v1.jsonl");
    fs::write(&results, stored_results).unwrap();
    fs::write(&puzzles, NEWSPAPER).unwrap();
    fs::hard_link(&puzzles, &link).unwrap();
    let [results_name, puzzles_name, link_name] = [&results, &puzzles, &link].map(|path| path.to_str().unwrap());
    for (input, out, message) in [
        ("@4x4", results_name, "holds the results of a comparison"),
        (puzzles_name, link_name, "is the input"),
        ("-", puzzles_name, "may be where standard input comes from"),
    ] {
        let ran = arena_fed(&["trace", input, "--out", out], NEWSPAPER);
        assert!(ran.code == 2 && ran.stderr.contains(message), "{ran:?}");
    }
    assert_eq!(fs::read_to_string(&results).unwrap(), stored_results);
    assert_eq!(fs::read_to_string(&puzzles).unwrap(), NEWSPAPER);
}

#[test]
fn a_stored_trace_on_standard_input_is_not_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, VERSION_1).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
    command.args(["trace", "--from", "-", "--out"]).arg(file.path()).stdin(file.reopen().unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), VERSION_1);
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_keeps_the_old_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.html"), "the old page").unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 4; exec "$0" trace @4x4 --out t.html"#;
    let mut command = Command::new("sh");
    let ran = command.args(["-c", script, env!("CARGO_BIN_EXE_sudoku-arena")]).current_dir(&folder).output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("t.html: it cannot be written"), "{ran:?}");
    assert_eq!(fs::read_to_string(folder.path().join("t.html")).unwrap(), "the old page");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn out_writes_through_a_link_and_to_a_device() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("page.html"), "the old page").unwrap();
    std::os::unix::fs::symlink("page.html", folder.path().join("link.html")).unwrap();
    arena_in(folder.path(), &["trace", NEWSPAPER, "--out", "link.html"]);
    assert!(fs::read_to_string(folder.path().join("page.html")).unwrap().starts_with("<!doctype html>"));
    assert!(arena(&["trace", NEWSPAPER, "--out", "/dev/stdout"]).stdout.starts_with("<!doctype html>"));

    let log = folder.path().join("log");
    fs::write(&log, "kept\n").unwrap();
    let appending = fs::File::options().append(true).open(&log).unwrap();
    let mut trace = std::process::Command::new(crate::scripts::ARENA);
    assert!(
        trace
            .args(["trace", NEWSPAPER, "--format=json", "--out=/dev/stdout"])
            .stdout(appending)
            .status()
            .unwrap()
            .success()
    );
    assert!(fs::read_to_string(log).unwrap().starts_with("kept\n{"));
}

#[test]
fn bad_usage_gets_its_cause() {
    for (arguments, message) in [
        (&[NEWSPAPER, "--solvers", "naive,candidates,dlx,auto,simd"][..], "from 1 to 4 solvers side by side, not 5"),
        (&[NEWSPAPER, "--puzzle", "3"], "there is no puzzle 3; the last is number 1"),
        (&["--from", "Cargo.toml"], "Cargo.toml: this is not a trace in JSON"),
        (&["--from", "Cargo.toml"], "; `trace --format json` writes one"),
        (&["--from", "t.json", "--rules", "diagonal"], "cannot be used with"),
    ] {
        let ran = arena(&[&["trace"], arguments].concat());
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(message), "{ran:?}");
    }
}
