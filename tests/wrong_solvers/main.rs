//! Tests that the harness catches solvers that are wrong, crash or hang.
//!
//! These solvers must run in real worker processes, yet stay out of the shipped program. So this binary has
//! its own `main`: with `AS_ARENA` set it is the program with those solvers added, and otherwise it tests that.

mod solvers;

use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use solvers::TRAP;
use sudoku_arena::{Board, Task, compare};

/// The trap is on line 2, between two puzzles with one solution.
const PUZZLES: [&str; 3] = ["1.3434.221.34321", TRAP, "..1..4.....23..."];

fn main() -> ExitCode {
    if env::var_os("AS_ARENA").is_some() {
        return sudoku_arena::cli::main_with(solvers::all());
    }
    macro_rules! trials {
        ($($test:ident),* $(,)?) => {
            vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
        };
    }
    let trials = trials![
        a_wrong_answer_is_caught_with_no_other_solver_in_the_run,
        a_wrong_answer_in_a_batch_is_caught,
        a_breakdown_costs_one_puzzle,
        a_crash_is_reported_with_the_end_of_standard_error,
        an_endless_loop_is_a_time_out,
        passing_the_memory_limit_is_data,
        a_claim_beyond_a_solvers_abilities_is_void,
        a_solver_that_does_less_than_the_task_has_not_answered,
        a_batch_that_goes_wrong_only_as_a_whole_is_still_reported,
        stress_shrinks_a_false_unique_to_a_small_puzzle,
        the_library_catches_wrong_answers_and_panics,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The exit code and standard output of the program, in a folder that holds `set.txt`.
fn arena(arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.txt"), PUZZLES.join("\n")).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.env("AS_ARENA", "1").current_dir(&folder).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// The exit code and report of a comparison of one solver.
fn alone(solver: &str, flags: &[&str]) -> (i32, Value) {
    let (code, report) = arena(&[&["compare", "set.txt", "--format=json", "--solvers", solver], flags].concat());
    (code, serde_json::from_str(&report).unwrap())
}

/// Asserts that the trap alone was a finding, counted under `tally`, and that the run went on.
fn assert_caught(solver: &str, flags: &[&str], tally: &str, reason: &str) -> Value {
    let (code, report) = alone(solver, &[flags, &["--timeout=30s"]].concat());
    let (finding, standing) = (&report["findings"][0], &report["solvers"][0]);
    assert_eq!((code, &report["agree"]), (1, &false.into()), "{report}");
    assert_eq!([&finding["solver"], &finding["puzzle"]], [solver, "set.txt:2"], "{report}");
    assert!(finding["reason"].as_str().unwrap().contains(reason), "{finding}");
    assert_eq!([&standing[tally], &standing["answered"]], [1, 2], "{report}");
    report
}

const WRONG: [(&str, &str); 6] = [
    ("changes-a-given", "it changed the given at r1c1 from 1 to 2"),
    ("breaks-a-rule", "in column 1"),
    ("says-unsolvable", "it claims no solution"),
    ("says-unique", "it claims exactly 1 solution"),
    ("repeats-itself", "the same solution twice"),
    ("spoils-the-second", "in column 1"),
];

fn a_wrong_answer_is_caught_with_no_other_solver_in_the_run() {
    for (solver, reason) in WRONG {
        assert!(assert_caught(solver, &[], "wrong", reason)["solvers"][0]["rank"].is_null());
    }
}

fn a_wrong_answer_in_a_batch_is_caught() {
    for (solver, reason) in WRONG {
        assert_caught(solver, &["--throughput"], "wrong", reason);
    }
}

fn a_breakdown_costs_one_puzzle() {
    for flags in [&[][..], &["--throughput"]] {
        assert_caught("panics", flags, "failed", "it panicked: out of ideas");
        assert_caught("aborts", flags, "failed", "it crashed");
    }
}

fn a_crash_is_reported_with_the_end_of_standard_error() {
    assert_eq!(assert_caught("aborts", &[], "failed", "it crashed")["findings"][0]["stderr"], "my last words");
}

fn an_endless_loop_is_a_time_out() {
    for flags in [&["--timeout=300ms"][..], &["--timeout=300ms", "--throughput"]] {
        let (code, report) = alone("loops", flags);
        let standing = &report["solvers"][0];
        assert_eq!(code, 0, "{report}");
        assert_eq!([&standing["timeouts"], &standing["answered"], &standing["failed"]], [1, 2, 0], "{report}");
    }
}

fn passing_the_memory_limit_is_data() {
    if cfg!(target_os = "linux") {
        let (code, report) = alone("hoards", &["--memory=60MB", "--timeout=30s"]);
        let standing = &report["solvers"][0];
        assert_eq!(code, 0, "{report}");
        assert_eq!([&standing["out_of_memory"], &standing["answered"]], [1, 2], "{report}");
        let (_, unlimited) = alone("hoards", &["--timeout=30s"]);
        assert!(unlimited["solvers"][0]["peak_memory_bytes"].as_u64().unwrap() > 100_000_000, "{unlimited}");
    }
}

fn a_claim_beyond_a_solvers_abilities_is_void() {
    assert_caught("overreaches", &[], "failed", "which it declares that it cannot prove");
    assert_eq!(alone("overreaches", &["--limit=2"]).1["solvers"][0]["unsupported"], 3);
}

fn a_solver_that_does_less_than_the_task_has_not_answered() {
    let (code, report) = alone("does-less", &["--throughput"]);
    assert_eq!((code, &report["solvers"][0]["answered"]), (1, &0.into()));
    assert_eq!(report["findings"][0]["reason"], "it stopped at 1 of the 2 solutions asked for");
}

fn a_batch_that_goes_wrong_only_as_a_whole_is_still_reported() {
    let (code, report) = alone("drops-its-batch", &["--throughput"]);
    assert_eq!(code, 1);
    assert!(report["findings"][0]["reason"].as_str().unwrap().starts_with("it gave 1 outcomes for a batch of"));
}

fn stress_shrinks_a_false_unique_to_a_small_puzzle() {
    let (code, said) = arena(&["stress", "--solvers=never-looks-twice"]);
    let shrunk = said.lines().skip_while(|line| !line.starts_with("Shrunk")).nth(1).unwrap();
    let blanks = shrunk.matches('.').count();
    assert_eq!(code, 1, "{said}");
    assert!(blanks.min(81 - blanks) <= 6, "{said}");
    assert_eq!(arena(&["compare", shrunk, "--solvers=never-looks-twice"]).0, 1);
}

fn the_library_catches_wrong_answers_and_panics() {
    let names = ["says-unique", "panics", "slowed"];
    let wrong_solvers = solvers::all().into_iter().filter(|wrong| names.contains(&wrong.name()));
    let boards: Vec<Board> = PUZZLES.iter().map(|text| text.parse().unwrap()).collect();
    let comparison = compare(wrong_solvers, &boards, &Task::new().with_timeout(Duration::from_secs(30))).unwrap();
    let tallies: Vec<_> =
        comparison.solvers().iter().map(|it| (it.name(), it.answered(), it.wrong(), it.failed())).collect();
    assert_eq!(tallies, [("says-unique", 2, 1, 0), ("panics", 2, 0, 1), ("slowed", 3, 0, 0)]);
    assert!(compare([], &boards, &Task::new()).is_err());
}
