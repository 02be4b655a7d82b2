//! `solve` and `solvers`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::common::{NEWSPAPER, arena, arena_fed};

const EMPTY_4X4: &str = "................";

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn each_puzzle_keeps_its_line_whatever_its_status() {
    let (short, clash, open) = (&NEWSPAPER[1..], format!("11{}", "0".repeat(79)), "0".repeat(81));
    let ran = arena_fed(&["solve"], format!("{NEWSPAPER}\r\n{short}\r\n# a comment\r\n{clash}\r\n{open}\r\n"));
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert!(lines[0].starts_with("328594716") && lines[0].len() == 81);
    assert_eq!((lines[1], lines[2], &lines[3][81..], lines.len()), ("invalid", "unsolvable", " multiple", 4));
    assert!(ran.stderr.contains("stdin:2: ") && ran.stderr.contains("stdin:4: unsolvable: r1c1 and r1c2 are both 1"));
    assert_eq!(ran.code, 2);
}

#[test]
fn the_exit_code_tells_the_worst_status() {
    let code = |arguments: &[&str]| arena(&[&["solve"], arguments].concat()).code;
    assert_eq!(code(&["@multiple"]), 0);
    assert_eq!(code(&["@easy", "@unsolvable"]), 1);
    assert_eq!(code(&["no-such-file.txt", "@unsolvable"]), 2);
    assert_eq!(code(&[]), 2);
    assert_eq!(code(&["@4x4", "--solver", "simd"]), 3);
    assert_eq!(code(&[&"0".repeat(81), "--solver", "simd", "--limit", "all", "--timeout", "20ms"]), 3);
}

#[test]
fn json_has_the_promised_fields() {
    let answer = arena(&["solve", "1.34341221434321", "--format", "json", "--solver", "candidates"]).json();
    assert_eq!(
        (&answer["status"], &answer["count"], &answer["stats"]),
        (&json!("unique"), &json!(1), &json!({"guesses": 0}))
    );
    assert_eq!((&answer["givens"][1], &answer["solution"][1]), (&json!(0), &json!(2)));
    assert!(answer["seconds"].is_f64());
}

#[test]
fn a_solver_that_cannot_count_is_asked_for_one_solution() {
    assert_eq!(arena(&["solve", EMPTY_4X4, "--solver", "anneal", "--format", "json"]).json()["status"], "solved");
}

#[test]
fn list_prints_every_solution_and_then_the_status() {
    let ran = arena(&["solve", EMPTY_4X4, "--list"]);
    let grids: std::collections::HashSet<&str> = ran.stdout.lines().filter(|line| line.len() == 16).collect();
    assert_eq!((grids.len(), ran.stdout.lines().count(), ran.stdout.lines().last()), (288, 289, Some("multiple")));
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let output = |threads| arena(&["solve", "@multiple", "@tour", "@hard", "@minimal", "--threads", threads]).stdout;
    assert!(output("1").lines().count() > 200);
    assert_eq!(output("1"), output("5"));
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = spawn(&["solve"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..5 {
        writeln!(input, "{NEWSPAPER}").unwrap();
        assert!(output.next().unwrap().unwrap().starts_with("328594716"));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["solve", &"0".repeat(81), "--list"]);
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn an_unknown_solver_gets_the_nearest_name() {
    let ran = arena(&["solve", "@easy", "--solver", "stat"]);
    assert_eq!((ran.code, &*ran.stderr), (2, "error: no solver is named `stat`; did you mean `sat`?\n"));
}

#[test]
fn an_engine_or_a_group_is_told_from_an_unknown_name() {
    let commands =
        [["solve", "@easy", "--solver"], ["trace", "@easy", "--solvers"], ["generate", "--seed=1", "--hard-for"]];
    for command in commands {
        let ran = arena(&[&command[..], &["cadical"]].concat());
        let message =
            "error: `cadical` is not built in; installed engines work only in `compare`, `run` and `stress`\n";
        assert_eq!((ran.code, &*ran.stderr), (2, message));
    }
    let ran = arena(&["solve", "@easy", "--solver", "encodings"]);
    assert!(ran.stderr.contains("`encodings` is a group; name one solver, such as `sat:encoding=minimal`"), "{ran:?}");
}

#[test]
fn solvers_lists_the_size_above_which_a_solver_refuses() {
    let listed = arena(&["solvers", "--format", "json"]).json();
    let largest = |name: &str| &listed["solvers"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["largest_size"];
    assert_eq!(json!([largest("simd"), largest("naive")]), json!([9, null]));
    let sizes = format!("up to {0}x{0}", largest("tuned"));
    let refused = arena(&["solve", &".".repeat(256), "--solver=tuned", "--format=json"]);
    assert!(refused.stdout.contains(&sizes), "{refused:?}");
    assert!(arena(&["solvers"]).stdout.lines().any(|line| line.starts_with("tuned") && line.contains(&sizes)));
}

#[test]
fn the_help_names_the_rules_that_need_no_cells() {
    for command in ["compare", "explain", "generate"] {
        let help = arena(&[command, "--help"]).stdout;
        for rule in ["anti-king", "nonconsecutive", "negative-ratio", "negative-xv"] {
            assert!(help.contains(rule), "{command}: {rule}");
        }
    }
}

#[test]
fn solvers_lists_options_and_abilities() {
    let listed = arena(&["solvers", "--format", "json"]).json();
    let named =
        |name: &str| listed["solvers"].as_array().unwrap().iter().find(|solver| solver["name"] == name).unwrap();
    assert_eq!(named("candidates")["options"]["order"], json!(["fewest", "first", "weighted"]));
    assert_eq!((&named("anneal")["refutes"], &named("simd")["box"]), (&json!(false), &json!("3x3")));
    assert_eq!(
        named("sat")["dependent_options"]["restarts"],
        json!({ "values": ["on", "off"], "needs": "engine=textbook" })
    );
    assert_eq!(named("dlx")["rules"], json!(["marks", "houses", "pairs", "cages", "tables", "sequences"]));
    assert!(arena(&["solvers"]).stdout.contains(&format!("its {} path", listed["simd_path"].as_str().unwrap())));
}

#[test]
fn a_json_answer_reads_back_as_the_board_that_was_solved() {
    let flags = ["................", "--box=1x4", "--rules=diagonal"];
    let answer = arena(&[&["solve", "--format=json"], &flags[..]].concat()).stdout;
    let wanted = arena(&[&["convert", "--to=json"], &flags[..]].concat()).stdout;
    assert_eq!(arena_fed(&["convert", "-", "--to=json", "--bare"], answer).stdout, wanted);
}

#[test]
fn givens_that_fit_only_tall_boxes_get_the_flag() {
    let ran = arena(&["solve", "1.253625361.3614254152.35263416.4152"]);
    assert!(ran.code == 1 && ran.stderr.contains("do not clash with `--box 3x2`"), "{ran:?}");
}

#[test]
fn lines_of_classic_puzzles_say_what_json_does_whatever_lies_between_them() {
    // Lines take a short way that JSON does not, up to the first entry of a batch that is no classic puzzle.
    let text_of = |set: &str| arena(&["convert", set, "--to", "line"]).stdout;
    let input = ["@easy", "@multiple", "@4x4", "@unsolvable", "@hard"].map(text_of).concat();
    for (solver, limit) in [("auto", "2"), ("simd", "1"), ("simd:path=portable", "3")] {
        let solve = |format| arena_fed(&["solve", "--solver", solver, "--limit", limit, "--format", format], &*input);
        let as_line = |answer: &serde_json::Value| {
            let Some(digits) = answer["solution"].as_array() else { return answer["status"].as_str().unwrap().into() };
            let grid: String = digits.iter().map(ToString::to_string).collect();
            grid + if answer["status"] == "multiple" { " multiple" } else { "" }
        };
        let (lines, json) = (solve("line"), solve("json"));
        let expected: Vec<String> = json.json_lines().iter().map(as_line).collect();
        assert!(expected.len() > 250);
        assert_eq!(lines.stdout.lines().collect::<Vec<_>>(), expected);
        assert_eq!((lines.code, lines.stderr), (json.code, json.stderr));
    }
}

#[test]
fn a_search_with_slow_steps_reads_the_clock_at_each() {
    let flags = ["solve", "-", "--solver=candidates", "--timeout=1ms", "--format=json"];
    let answer = arena_fed(&flags, crate::common::board_with_3000_cages().to_string()).json();
    assert!(answer["status"] == "timeout" && answer["stats"]["guesses"].as_u64().unwrap() <= 1, "{}", answer["stats"]);
}

#[cfg(target_os = "linux")]
#[test]
fn dlx_gives_up_on_a_matrix_that_would_not_fit_in_memory() {
    use crate::common::{arena_in_one_gigabyte, board_with_3000_cages};

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, board_with_3000_cages().to_string()).unwrap();
    let solve = |timeout| {
        let flags = ["solve", "--solver=dlx", "--threads=1", "--timeout", timeout];
        let output = arena_in_one_gigabyte().args(flags).arg(file.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(["timeout\n", "unsupported\n"].contains(&solve("100ms").as_str()));
    assert_eq!(solve("10m"), "unsupported\n");
}

#[test]
fn a_piped_grid_with_a_doubled_row_and_no_last_line_end_gets_no_verdict() {
    let mut rows: Vec<&str> = (0..9).map(|row| &NEWSPAPER[9 * row..][..9]).collect();
    rows.insert(1, rows[1]);
    let ran = arena_fed(&["solve", "-"], rows.join("\n"));
    assert!(ran.stdout.lines().all(|line| line == "invalid") && ran.stderr.contains("10 rows"), "{ran:?}");
}
