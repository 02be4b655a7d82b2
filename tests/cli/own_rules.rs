//! Rules as data, and the strings of Interactive Sudoku Solver, through each command.

use serde_json::json;

use crate::common::{arena, arena_fed, arena_in};

/// Its one solution is `1234341221434321`, and it needs its rules to have only one.
fn puzzle() -> String {
    let rules = json!([
        { "table": ["r1c1", "r1c2", "r1c3"], "allowed": [[1, 2, 3], [1, 1, 2]], "name": "opening" },
        { "linear": ["r2c1", "r2c2"], "weights": [2, -1], "total": 2 },
        { "pattern": ["r2c3", "r2c4", "r3c4"], "regex": "1.*" },
        { "holds": "r3c1 * r3c2 * r3c3 == 8 && r3c3 > 3" },
        { "pairs": ["r4c1", "r4c2", "r4c3"], "where": "a > b" },
    ]);
    json!({ "board_version": 1, "givens": vec![0; 16], "rules": rules }).to_string()
}

#[test]
fn each_command_takes_rules_as_data() {
    let (puzzle, folder) = (puzzle(), tempfile::tempdir().unwrap());
    let run = |command: &str, flags: &[&str]| {
        let ran = arena_in(folder.path(), &[&[command, &puzzle], flags].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.stdout
    };
    assert_eq!(run("solve", &["--format", "line"]), "1234341221434321\n");
    assert!(run("explain", &[]).contains("the rule \"opening\" at r1c1"));
    assert!(run("prove", &["--out", "proof"]).starts_with("unique"));
    assert!(run("convert", &["--to", "minizinc"]).contains("% the rule \"opening\" at r1c1"));
    assert!(run("compare", &["--solvers", "naive,dlx,sat,tuned", "--isomorphs", "8"]).contains("solvers agree"));
    run("trace", &["--out", "trace.html"]);
    assert!(std::fs::read_to_string(folder.path().join("trace.html")).unwrap().contains("purple dots"));
}

#[test]
fn a_form_that_cannot_hold_a_rule_does_not_drop_it() {
    let puzzle = json!({ "board_version": 1, "givens": vec![0; 16], "rules": [{ "holds": "r1c1 > 2" }] }).to_string();
    for form in ["line", "fpuzzles"] {
        let ran = arena(&["convert", &puzzle, "--to", form]);
        assert!(ran.code == 2 && ran.stderr.contains("cannot hold"), "{ran:?}");
    }
}

#[test]
fn a_typed_string_of_iss_keeps_its_meaning_as_json() {
    let string = ".Shape~4x4.SumLine~4~R1C4~R2C3~R3C2";
    let count =
        |input: &str| arena_fed(&["solve", "-", "--limit", "all", "--format", "json"], input).json()["count"].take();
    // ISS counts 42.
    assert_eq!((count(string), count(&arena(&["convert", string, "--to", "json"]).stdout)), (json!(42), json!(42)));
    let refused = arena(&["solve", ".FullRank~R1~3~"]);
    assert!(refused.code == 2 && refused.stderr.contains("`FullRank` is not supported"), "{refused:?}");
}
