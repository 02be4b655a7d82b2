//! `count`: its lines, its JSON and its exit codes.

use crate::common::{NEWSPAPER, arena, arena_fed};

const NORVIGS_SPARSE: &str = ".....6....59.....82....8....45........3........6..3.54...325..6..................";

#[test]
fn each_puzzle_gets_its_exact_count_on_a_line() {
    let ran = arena(&["count", NORVIGS_SPARSE, NEWSPAPER, &".".repeat(36)]);
    assert_eq!((ran.code, &*ran.stdout), (0, "148357268\n1\n28200960\n"));
    let ran = arena(&["count", &format!("11{}", ".".repeat(79))]);
    assert_eq!((ran.code, &*ran.stdout), (1, "0\n"));
}

#[test]
fn json_has_the_count_as_a_string_and_a_line_for_a_damaged_puzzle() {
    let ran =
        arena_fed(&["count", "--format", "json"], format!("{NORVIGS_SPARSE}\n{}\n{NEWSPAPER}\n", &NEWSPAPER[1..]));
    let lines = ran.json_lines();
    assert_eq!((ran.code, lines.len()), (2, 3), "{ran:?}");
    assert_eq!((&lines[0]["status"], &lines[0]["count"]), (&"exact".into(), &"148357268".into()));
    assert_eq!(lines[1]["status"], "invalid");
}

#[test]
fn an_estimate_is_a_number_with_an_interval_and_follows_the_seed() {
    let run =
        |seed| arena(&["count", "................", "--estimate", "--timeout=10m", "--seed", seed, "--format=json"]);
    let (ran, json) = (run("1"), run("1").json());
    assert_eq!((ran.code, ran.json()), (0, json.clone()));
    assert_eq!((&json["status"], json["count"].is_null()), (&"estimate".into(), true));
    let [low, high] = [0, 1].map(|end| json["interval"][end].as_f64().unwrap());
    assert!((low..=high).contains(&json["estimate"].as_f64().unwrap()) && 260.0 < low && high < 320.0, "{json}");
}

#[test]
fn a_count_that_runs_out_of_time_says_so_and_gives_no_verdict() {
    let ran = arena(&["count", &".".repeat(81), "--rules", "diagonal", "--timeout", "50ms"]);
    assert!(ran.code == 3 && ran.stderr.contains("--timeout"), "{ran:?}");
    assert!(ran.stdout.starts_with("about ") || ran.stdout.starts_with("timeout"), "{ran:?}");
}
