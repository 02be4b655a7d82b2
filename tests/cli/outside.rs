//! Outside solvers, played by shell scripts.

use std::fs;

use serde_json::Value;

use crate::common::{Ran, arena_in};
use crate::scripts::{ARENA, TRAP_SOLUTION, folder_with_set, solver, write_script};

/// Compares one script, entered with `flag`, and no other solver.
fn alone(flag: &str, script: &str, flags: &[&str]) -> (Ran, Value) {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), script);
    let entry = ["compare", "set.txt", "--format=json", "--solvers=none", flag, "mine=sh mine"];
    let patient = if flags.iter().any(|flag| flag.starts_with("--timeout")) { &[][..] } else { &["--timeout=30s"] };
    let ran = arena_in(folder.path(), &[&entry, flags, patient].concat());
    let report = ran.json();
    (ran, report)
}

/// Asserts that the trap alone was a finding, counted under `tally`, and gives that finding.
fn caught(on_trap: &str, extras: &str, tally: &str, reason: &str) -> Value {
    let (ran, report) = alone("--external", &solver(on_trap, extras), &[]);
    let (finding, standing) = (&report["findings"][0], &report["solvers"][0]);
    assert_eq!((ran.code, &finding["puzzle"]), (1, &"set.txt:2".into()), "{ran:?}");
    assert!(finding["reason"].as_str().unwrap().contains(reason), "{finding}");
    assert_eq!([&standing[tally], &standing["answered"]], [1, 2], "{report}");
    finding.clone()
}

#[test]
fn one_process_answers_every_puzzle_with_its_own_time_and_counters() {
    let folder = folder_with_set();
    let answers = solver(&format!("echo '# a comment'; echo; echo {TRAP_SOLUTION} 2"), "1 seconds=0.5 guesses=7");
    write_script(&folder.path().join("mine"), &format!("echo \"$SUDOKU_ARENA_LIMIT\" >> starts\n{answers}"));
    let flags =
        ["compare", "set.txt", "--solvers=dlx", "--external=mine=sh mine", "--limit=2", "--timeout=30s", "--out=out"];
    assert_eq!(arena_in(folder.path(), &flags).code, 0);
    assert_eq!(fs::read_to_string(folder.path().join("starts")).unwrap(), "2\n");
    let stored = fs::read_to_string(folder.path().join("out")).unwrap();
    let first: Value =
        serde_json::from_str(stored.lines().skip(1).find(|line| line.contains("\"mine\"")).unwrap()).unwrap();
    assert_eq!([&first["status"], &first["own_seconds"]], [&Value::from("unique"), &0.5.into()]);
    assert_eq!(first["stats"]["guesses"], 7);
    assert!(first["startup_seconds"].is_f64() && first["pipe_seconds"].is_f64(), "{first}");
}

#[test]
fn a_fixed_grid_is_wrong_and_unranked_however_it_is_printed() {
    let grid = "2134341212434321";
    for script in [
        format!("while read -r _; do echo {grid}; done"),
        format!("echo {grid}"),
        format!("while :; do echo {grid}; done"),
    ] {
        let (ran, report) = alone("--external", &script, &[]);
        assert_eq!((ran.code, &report["solvers"][0]["rank"]), (1, &Value::Null), "{script}");
        assert_eq!(report["findings"][0]["reason"], "it changed the given at r1c1 from 1 to 2", "{script}");
    }
}

#[test]
fn false_claims_are_refuted_with_no_other_solver_in_the_run() {
    caught("echo none", "", "wrong", "it claims no solution");
    caught(&format!("echo {TRAP_SOLUTION} 1"), "1", "wrong", "it claims exactly 1 solution");
}

#[test]
fn a_checked_proof_refutes_a_second_solution_that_does_not_exist() {
    let script = solver(&format!("echo {TRAP_SOLUTION} 2"), "$([ $puzzle = 1.3434.221.34321 ] && echo 2 || echo 1)");
    let (ran, report) = alone("--external", &script, &[]);
    let finding = &report["findings"][0];
    assert_eq!((ran.code, &finding["kind"], &finding["puzzle"]), (1, &"wrong".into(), &"set.txt:1".into()), "{report}");
    assert!(finding["reason"].as_str().unwrap().contains("a checked proof"), "{finding}");
}

#[test]
fn a_breakdown_costs_one_puzzle_and_shows_the_end_of_standard_error() {
    let breakdowns = [
        ("exit 7", "it crashed (exit status: 7)"),
        ("sleep 600 & exit 7", "it crashed (exit status: 7)"),
        ("echo Solving...", "it printed `Solving...`"),
        ("while :; do printf 1234567890; done", "it flooded its output"),
        ("exit 0", "it exited without answering"),
    ];
    for (on_trap, reason) in breakdowns {
        let finding = caught(&format!("echo 'my last words' >&2; {on_trap}"), "", "failed", reason);
        assert!(finding["stderr"].as_str().unwrap().ends_with("my last words"), "{finding}");
    }
}

#[test]
fn a_hang_is_a_time_out() {
    let (ran, report) = alone("--external", &solver("echo pondering >&2; sleep 600", ""), &["--timeout=1s"]);
    assert_eq!([&report["solvers"][0]["timeouts"], &report["solvers"][0]["answered"]], [1, 2]);
    assert!(ran.code == 0 && ran.stderr.contains("its standard error ends: pondering"), "{ran:?}");
}

#[test]
fn a_program_that_waits_for_the_end_of_its_input_needs_batch_mode() {
    let script = format!("'{ARENA}' solve - --limit 1 --format line > answers; cat answers");
    let (ran, _) = alone("--external", &script, &["--timeout=10ms"]);
    assert!(ran.stderr.contains("--batch"), "{ran:?}");
    let (ran, report) = alone("--batch", &script, &[]);
    assert_eq!(
        (ran.code, &report["solvers"][0]["answered"], &report["header"]["timing"]),
        (0, &3.into(), &"throughput".into())
    );
}

#[test]
fn an_entrant_that_cannot_run_does_not_lower_the_task() {
    let (_, report) = alone("--external", "exit 7", &[]);
    assert_eq!(report["header"]["limit"], "2");
    let (ran, report) = alone("--external", &solver(&format!("echo {TRAP_SOLUTION}"), ""), &[]);
    assert!(report["header"]["limit"] == "1" && ran.stderr.contains("mine gives no count"), "{ran:?}");
}

#[test]
fn a_wrong_first_answer_does_not_hide_behind_the_practice_puzzle() {
    let script = format!("read -r _; echo none\n{}", solver(&format!("echo {TRAP_SOLUTION}"), ""));
    let (ran, report) = alone("--external", &script, &[]);
    assert_eq!((ran.code, &report["findings"][0]["puzzle"]), (1, &"set.txt:1".into()), "{ran:?}");
}

#[test]
fn each_repeat_meets_a_process_that_remembers_nothing() {
    let script = solver(&format!("[ -z \"$seen\" ] || exit 7; seen=yes; echo {TRAP_SOLUTION}"), "");
    assert_eq!(alone("--external", &script, &["--repeats=3"]).0.code, 0);
}

#[test]
fn a_program_that_answers_once_is_started_again_within_a_batch() {
    let script = format!("read -r puzzle; echo \"$puzzle\" | '{ARENA}' solve - --limit 1 --format line");
    let (ran, report) = alone("--external", &script, &["--throughput"]);
    assert_eq!((ran.code, &report["solvers"][0]["answered"]), (0, &3.into()), "{ran:?}");
}

#[test]
fn a_batch_program_that_dies_after_its_answers_has_failed() {
    let (ran, report) = alone("--batch", &format!("'{ARENA}' solve - --limit 1 --format line; kill -ABRT $$"), &[]);
    assert_eq!((ran.code, &report["solvers"][0]["failed"]), (1, &3.into()), "{ran:?}");
}

#[test]
fn a_command_never_reaches_a_shell() {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), "printf '%s\\n' \"$@\" > words");
    arena_in(folder.path(), &["compare", "set.txt", "--solvers=none", "--external=mine=sh mine 'a b' $HOME ; > *"]);
    assert_eq!(fs::read_to_string(folder.path().join("words")).unwrap(), "a b\n$HOME\n;\n>\n*\n");
}

#[test]
fn a_sat_solver_is_held_to_the_convention_and_to_the_truth() {
    let verdicts = [
        ("echo 's UNSATISFIABLE'; exit 20", "wrong", "it claims no solution"),
        ("echo 's SATISFIABLE'; echo 'v 0'; exit 10", "wrong", "blank"),
        ("echo 's SATISFIABLE'; echo 'v one'; exit 10", "failed", "no list of literals"),
        ("echo 's UNSATISFIABLE'", "failed", "exit code 10"),
    ];
    for (script, tally, reason) in verdicts {
        let (ran, report) = alone("--dimacs", script, &[]);
        assert_eq!((ran.code, &report["solvers"][0][tally]), (1, &3.into()), "{report}");
        assert!(report["findings"][0]["reason"].as_str().unwrap().contains(reason), "{report}");
    }
}

#[test]
fn a_sat_solver_proves_uniqueness_by_a_second_call() {
    // With one blank there is one variable. The script obeys a unit clause that forbids it, and gives up on
    // the practice puzzle.
    let folder = folder_with_set();
    let script = "formula=$(cat \"$1\"); echo \"$formula\" | grep -q '^p cnf 1 ' || { echo 's UNKNOWN'; exit; }\n\
                  echo \"$formula\" | grep -qx -- '-1 0' && echo 's UNSATISFIABLE' && exit 20\n\
                  echo 'c thinking'; echo 's SATISFIABLE'; echo 'v 1'; echo 'v 0'; exit 10";
    write_script(&folder.path().join("mine"), script);
    let flags =
        ["compare", ".234341221434321", "--solvers=none", "--dimacs=mine=sh mine {}", "--timeout=30s", "--out=out"];
    assert_eq!(arena_in(folder.path(), &flags).code, 0);
    assert!(fs::read_to_string(folder.path().join("out")).unwrap().contains("\"status\":\"unique\""));
}

#[test]
fn stress_passes_a_right_solver_and_gives_a_command_for_a_wrong_one() {
    let folder = folder_with_set();
    assert_eq!(arena_in(folder.path(), &["stress", "--solvers=dlx", "--count=12", "--timeout=30s"]).code, 0);
    write_script(&folder.path().join("mine"), "while read -r _; do echo none; done");
    let ran = arena_in(folder.path(), &["stress", "--external=mine=sh mine", "--box=2x2", "--timeout=30s"]);
    let command = ran.stdout.lines().find_map(|line| line.strip_prefix("To reproduce: sudoku-arena ")).unwrap();
    let words = shlex::split(command).unwrap();
    let again = arena_in(folder.path(), &words.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!((ran.code, again.code), (1, 1), "{ran:?} {again:?}");
}

#[test]
fn stress_gives_no_command_for_an_error_that_needs_an_earlier_puzzle() {
    let folder = folder_with_set();
    let honest = format!("echo \"$puzzle\" | '{ARENA}' solve - --limit 1 --format line");
    let script = format!("for _ in 1 2 3; do read -r puzzle; {honest}; done; while read -r _; do echo Tired; done");
    write_script(&folder.path().join("mine"), &script);
    let ran = arena_in(folder.path(), &["stress", "--external=mine=sh mine", "--box=2x2", "--timeout=30s"]);
    assert!(ran.code == 1 && ran.stdout.contains("A fresh process does not repeat this"), "{ran:?}");
}
