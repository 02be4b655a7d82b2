//! Sweeps: `option=a/b/c` on the command line and in suites, and what the report makes of them.

use std::fs;

use serde_json::{Value, json};

use crate::common::{NEWSPAPER, arena, arena_in};
use crate::made_up_run::{MadeUpRun, has_line};

fn names(report: &Value) -> Vec<&str> {
    report["solvers"].as_array().unwrap().iter().map(|solver| solver["name"].as_str().unwrap()).collect()
}

#[test]
fn a_sweep_enters_a_solver_for_each_combination_on_the_command_line_and_in_a_suite() {
    let sweep = "candidates:order=first/fewest:infer=naked/hidden";
    let expected = [
        "candidates:order=first:infer=naked",
        "candidates:order=first:infer=hidden",
        "candidates:order=fewest:infer=naked",
        "candidates:order=fewest:infer=hidden",
    ];
    let compared = arena(&["compare", NEWSPAPER, "--solvers", sweep, "--timeout=30s", "--format=json"]).json();
    assert_eq!(names(&compared), expected);
    assert_eq!(compared["sweeps"][0]["options"][1], json!({"name": "infer", "values": ["naked", "hidden"]}));

    let folder = tempfile::tempdir().unwrap();
    let suite = format!("solvers = ['{sweep}']\ntimeout = '30s'\n[[sets]]\npath = '@4x4'\nsample = 2");
    fs::write(folder.path().join("suite.toml"), suite).unwrap();
    assert_eq!(names(&arena_in(folder.path(), &["run", "suite.toml", "--format=json"]).json()), expected);
}

#[test]
fn a_bad_sweep_is_refused_before_anything_is_measured() {
    let fifteen = (1..=15).map(|value| format!("0.{value:02}")).collect::<Vec<_>>().join("/");
    let cases = [
        (format!("anneal:cooling={fifteen}:temperature={fifteen}"), "over 200 swept solvers"),
        ("anneal:cooling=0.9/2".into(), "`anneal:cooling` cannot be `2`; give a number from 0.01 to 0.9999"),
        ("candidates:infer=naked/hiden".into(), "did you mean `hidden`?"),
        ("candidates:infer=naked/".into(), "`candidates:infer` cannot be ``"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (sweep, message) in cases {
        let ran = arena_in(folder.path(), &["compare", NEWSPAPER, "--solvers", &sweep, "--out=out"]);
        assert!(ran.code == 2 && ran.stderr.contains(message) && !folder.path().join("out").exists(), "{ran:?}");
    }
    let ran = arena(&["solve", NEWSPAPER, "--solver", "candidates:infer=naked/hidden"]);
    assert!(ran.code == 2 && ran.stderr.contains("is a sweep of several solvers"), "{ran:?}");
}

#[test]
fn two_options_are_shown_as_a_grid_and_a_numeric_one_is_plotted() {
    let solvers = ["a:unit=100:mode=x", "a:unit=100:mode=y", "a:unit=20:mode=x", "a:unit=20:mode=y"];
    let run = MadeUpRun::new(&solvers, &[("set", 4)]);
    let table = run.report("table");
    assert!(has_line(&table, "20 3.00 ms 4.00 ms") && has_line(&table, "100 1.00 ms 2.00 ms"), "{table}");
    assert!(has_line(&table, "a:unit=100:mode=x 4 4 1.00 ms 1.00 ms"), "{table}");
    let plots = run.plots();
    assert_eq!(plots["sweep-a-grid.svg"][1..9], ["x", "y", "20", "3.0×", "4.0×", "100", "best", "2.0×"]);
    assert!(plots["sweep-a-unit.svg"].contains(&"mode: y".into()) && !plots.contains_key("sweep-a-mode.svg"));
}

#[test]
fn a_winner_that_one_puzzle_chose_is_not_credited_with_it() {
    // Each setting takes 1 ms on one puzzle, and 100 ms on the other.
    let seconds = |lucky| move |puzzle| json!({"seconds": if puzzle == lucky { 0.001 } else { 0.1 }});
    let run = MadeUpRun::new(&["a:x=1", "a:x=2"], &[("set", 2)]).with("a:x=1", seconds(0)).with("a:x=2", seconds(1));
    assert!(has_line(&run.report("table"), "a:x=1 2 2 50.5 ms 100 ms"));
    assert!(run.report("html").contains("On puzzles that did not choose it, the best setting&#x27;s is 100 ms."));
}
