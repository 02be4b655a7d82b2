//! No worker or outside program outlives a run, however that ends. Linux says which processes live.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::common::arena_in;
use crate::outside::{solver, stage, write_script};

/// Starts a child, and a grandchild whose parent ends, and lists them with the script and its worker.
const BREED: &str = "sleep 600 & child=$!; orphan=$(sleep 600 > /dev/null & echo $!)
echo $PPID $$ $child $orphan > family.new; mv family.new family";

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn assert_family_ends(folder: &Path) {
    let family = fs::read_to_string(folder.join("family")).unwrap();
    let is_alive =
        |id: &str| fs::read_to_string(format!("/proc/{id}/status")).is_ok_and(|status| status.contains("VmRSS"));
    assert_eq!(family.split_whitespace().count(), 4);
    eventually("the family ends", || !family.split_whitespace().any(is_alive));
}

/// A run that has measured the first puzzle, and hangs on the second.
fn hanging_run() -> (TempDir, Child) {
    let folder = stage();
    write_script(&folder.path().join("mine"), &solver(&format!("{BREED}; wait"), ""));
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
    command.args(["compare", "set.txt", "--solvers=dlx", "--external=mine=sh mine", "--timeout=10m", "--format=json"]);
    let run = command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the script hangs", || folder.path().join("family").exists());
    (folder, run)
}

#[test]
fn ctrl_c_reports_what_was_measured() {
    let (folder, run) = hanging_run();
    kill(Pid::from_raw(run.id() as i32), Signal::SIGINT).unwrap();
    let output = run.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["solvers"][0]["answered"]), (Some(3), &3.into()), "{report}");
    assert_family_ends(folder.path());
}

#[test]
fn nothing_outlives_sigkill() {
    let (folder, mut run) = hanging_run();
    run.kill().unwrap();
    run.wait().unwrap();
    assert_family_ends(folder.path());
}

#[test]
fn processes_left_behind_are_killed_and_reported() {
    let folder = stage();
    write_script(&folder.path().join("mine"), &solver(&format!("{BREED}; echo 1234341221434321"), ""));
    let ran =
        arena_in(folder.path(), &["compare", "set.txt", "--solvers=none", "--external=mine=sh mine", "--timeout=30s"]);
    assert!(ran.code == 0 && ran.stderr.contains("mine left 2 processes running"), "{ran:?}");
    assert_family_ends(folder.path());
}
