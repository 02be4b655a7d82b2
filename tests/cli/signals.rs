//! Tests that no worker or outside program outlives a run, however that ends. Linux says which processes live.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::common::arena_in;
use crate::scripts::{eventually, folder_with_set, solver, write_script};

/// Starts a child, and a grandchild whose parent ends, and lists them with the script and its worker.
const START_CHILDREN: &str = "sleep 600 & child=$!; orphan=$(sleep 600 > /dev/null & echo $!)
echo $PPID $$ $child $orphan > family.new; mv family.new family";

fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/status")).is_ok_and(|status| status.contains("VmRSS"))
}

fn assert_family_ends(folder: &Path) {
    let family = fs::read_to_string(folder.join("family")).unwrap();
    assert_eq!(family.split_whitespace().count(), 4);
    eventually("the family ends", || !family.split_whitespace().any(is_alive));
}

/// Like `START_CHILDREN`, but the grandchild is in a session of its own, which no signal to a group reaches.
fn start_children_outside_the_group() -> String {
    // The grandchild gives its own number, so the script goes on only once it has left the group.
    START_CHILDREN.replace("sleep 600 > /dev/null & echo $!", "setsid sh -c 'echo $$; exec sleep 600 > /dev/null' &")
}

/// A run that has measured the first puzzle, and hangs on the second.
fn hanging_run() -> (TempDir, Child) {
    start_run(&format!("{START_CHILDREN}; wait"))
}

/// Starts a run, and waits until its script has started its children on the second puzzle.
///
/// The run has a session of its own, so that a signal to a whole group reaches nothing else.
fn start_run(on_trap: &str) -> (TempDir, Child) {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), &solver(on_trap, ""));
    let mut command = Command::new("setsid");
    command.arg(env!("CARGO_BIN_EXE_sudoku-arena"));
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
    assert_eq!((output.status.code(), &report["solvers"][0]["answered"]), (Some(3), &1.into()), "{report}");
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
fn nothing_outlives_a_script_that_signals_its_own_group() {
    let children = start_children_outside_the_group();
    for signal in ["TERM", "KILL"] {
        let on_trap = format!("trap 'kill -s {signal} 0' EXIT; {children}; until [ -e go ]; do sleep 0.01; done; exit");
        let (folder, run) = start_run(&on_trap);
        let family = fs::read_to_string(folder.path().join("family")).unwrap();
        // A stopped parent cannot clean up before the signal has done its harm.
        let parent = Pid::from_raw(run.id() as i32);
        kill(parent, Signal::SIGSTOP).unwrap();
        fs::write(folder.path().join("go"), "").unwrap();
        eventually("the script ends", || !is_alive(family.split(' ').nth(1).unwrap()));
        kill(parent, Signal::SIGCONT).unwrap();
        assert_eq!(run.wait_with_output().unwrap().status.code(), Some(1));
        assert_family_ends(folder.path());
    }
}

#[test]
fn nothing_outlives_a_signal_to_the_parent_and_its_worker_together() {
    for (signal, start_children) in
        [(Signal::SIGTERM, start_children_outside_the_group()), (Signal::SIGKILL, START_CHILDREN.into())]
    {
        let (folder, mut run) = start_run(&format!("{start_children}; wait"));
        let family = fs::read_to_string(folder.path().join("family")).unwrap();
        let worker = Pid::from_raw(family.split(' ').next().unwrap().parse().unwrap());
        // A stopped parent cannot clean up between the two signals.
        let parent = Pid::from_raw(run.id() as i32);
        kill(parent, Signal::SIGSTOP).unwrap();
        kill(worker, signal).unwrap();
        run.kill().unwrap();
        run.wait().unwrap();
        assert_family_ends(folder.path());
    }
}

#[test]
fn processes_left_behind_are_killed_and_reported() {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), &solver(&format!("{START_CHILDREN}; echo 1234341221434321"), ""));
    let flags = ["compare", "set.txt", "--solvers=none", "--external=mine=sh mine", "--timeout=30s", "--out=out"];
    assert_eq!(arena_in(folder.path(), &flags).code, 0);
    assert_family_ends(folder.path());
    let report = arena_in(folder.path(), &["report", "out", "--format=json"]).json();
    assert!(report["notes"].to_string().contains("left 2 processes running"), "{report}");
}
