//! Tests that a results file loses nothing, and that a resumed run gives no credit that a whole run would refuse.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::common::{Ran, arena_in};
use crate::scripts::{
    ARENA, TRAP, TRAP_SOLUTION, eventually, folder_with_set, honest_answer, honest_solver, solver, write_script,
};

const FLAGS: [&str; 5] = ["compare", "set.txt", "--solvers=none", "--out=out", "--format=json"];
const PATIENT: [&str; 3] = ["--external=mine=sh mine", "--limit=1", "--timeout=10m"];
const LAST_PUZZLE: &str = "..1..4.....23...";

fn with_script(script: &str) -> TempDir {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), script);
    folder
}

fn compare(folder: &Path, flags: &[&str]) -> Ran {
    arena_in(folder, &[&FLAGS, flags].concat())
}

/// The kind of the first finding in the stored file, if it has one.
fn stored_finding(folder: &Path) -> Option<String> {
    let report = arena_in(folder, &["report", "out", "--format=json"]).json();
    report["findings"][0]["kind"].as_str().map(String::from)
}

/// Starts a run, and signals it once its journal holds `evidence`. The script is honest from then on.
fn interrupt(folder: &Path, flags: &[&str], evidence: &str, signal: Signal) {
    let mut command = Command::new(ARENA);
    command.args(FLAGS).args(flags).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = command.spawn().unwrap();
    let journal = folder.join("out.journal");
    eventually("the error is seen", || fs::read_to_string(&journal).is_ok_and(|text| text.contains(evidence)));
    kill(Pid::from_raw(run.id().cast_signed()), signal).unwrap();
    run.wait().unwrap();
    fs::write(folder.join("mended"), "").unwrap();
}

#[test]
fn a_wrong_answer_just_before_ctrl_c_or_a_kill_stands_when_the_run_is_resumed() {
    let script = format!(
        "while read -r puzzle; do
            if [ -e mended ]; then {0}
            elif [ $puzzle = {TRAP} ]; then echo none
            elif [ $puzzle = {LAST_PUZZLE} ]; then exec sleep 600
            else {0}; fi
        done",
        honest_answer()
    );
    for entry in ["--external=mine=sh mine", "--batch=mine=sh mine"] {
        for signal in [Signal::SIGINT, Signal::SIGKILL] {
            let (folder, flags) = (with_script(&script), [entry, "--limit=1", "--timeout=10m"]);
            interrupt(folder.path(), &flags, TRAP, signal);
            assert_eq!(compare(folder.path(), &flags).code, 1, "{entry} {signal}");
            assert_eq!(stored_finding(folder.path()).as_deref(), Some("wrong"));
            assert!(!folder.path().join("out.journal").exists());
        }
    }
}

#[test]
fn a_wrong_answer_in_probing_stands_until_the_results_are_deleted() {
    let script = format!(
        "[ -e mended ] || {{ [ -e begun ] && exec sleep 600; echo > begun; read -r _; echo none; }}\n{}",
        honest_solver()
    );
    let flags = ["--external=mine=sh mine", "--timeout=10m"];
    for (is_deleted, code) in [(false, 1), (true, 0)] {
        let folder = with_script(&script);
        interrupt(folder.path(), &flags, "wrong_in_practice", Signal::SIGKILL);
        if is_deleted {
            fs::remove_file(folder.path().join("out")).unwrap();
        }
        assert_eq!(compare(folder.path(), &flags).code, code);
        assert_eq!(stored_finding(folder.path()).is_some(), !is_deleted);
    }
}

#[test]
fn a_resumed_program_is_asked_again_and_judged() {
    let breakages =
        [(solver("echo none", ""), "wrong"), (solver("echo unsupported", ""), "failed"), ("exit 1".into(), "failed")];
    for (broken, finding) in breakages {
        let folder = with_script(". ./module");
        let (module, out) = (folder.path().join("module"), folder.path().join("out"));
        fs::write(&module, honest_solver()).unwrap();
        assert_eq!(compare(folder.path(), &PATIENT).code, 0);
        let stored = fs::read(&out).unwrap();
        assert_eq!((compare(folder.path(), &PATIENT).code, fs::read(&out).unwrap()), (0, stored));

        fs::write(&module, &broken).unwrap();
        assert_eq!(compare(folder.path(), &PATIENT).code, 1, "{broken}");
        assert_eq!(stored_finding(folder.path()).as_deref(), Some(finding), "{broken}");
        let stored = fs::read(&out).unwrap();
        assert_eq!((compare(folder.path(), &PATIENT).code, fs::read(&out).unwrap()), (1, stored));
    }
}

#[test]
fn a_results_file_that_is_deleted_in_mid_run_is_written_again_whole() {
    let folder = with_script(&solver(&format!("rm out; echo {TRAP_SOLUTION}"), ""));
    assert_eq!(compare(folder.path(), &[&PATIENT[..], &["--repeats=2"]].concat()).code, 0);
    let report = arena_in(folder.path(), &["report", "out", "--format=json"]);
    assert_eq!((report.code, report.json()["missing"].as_u64()), (0, Some(0)));
}

#[test]
fn a_results_file_that_something_else_changes_is_an_error() {
    for change in [": > out", "echo junk >> out", "cp out new; mv new out", "printf x 1<> out"] {
        let folder = with_script(&solver(&format!("{change}; echo {TRAP_SOLUTION}"), ""));
        let ran = compare(folder.path(), &PATIENT);
        assert!(ran.code == 2 && ran.stderr.contains("out: something else changed"), "{change}: {ran:?}");
    }
}
