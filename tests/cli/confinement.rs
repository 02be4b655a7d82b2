//! Tests that homework is confined, and that it learns nothing of the puzzles before it is timed.
//!
//! Each script tries one thing that must be refused. If it succeeds, the script exits, and so fails the run.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use nix::libc;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::json;
use tempfile::TempDir;

use crate::common::{Ran, arena_in};
use crate::scripts::{ARENA, folder_with_set, honest_solver, write_script};

const FLAGS: [&str; 7] =
    ["compare", "set.txt", "--class=class", "--limit=1", "--timeout=30s", "--out=out", "--format=json"];

/// A class with one honest student, `ada`.
fn class() -> TempDir {
    let folder = folder_with_set();
    fs::create_dir(folder.path().join("class")).unwrap();
    write_script(&folder.path().join("class/ada"), &honest_solver());
    folder
}

/// Adds `eve`, who first tries `attempt`, in which `$T` is the teacher's folder.
fn add_eve(folder: &Path, attempt: &str) {
    let script =
        format!("T='{}'\nif {{ {attempt}; }} 2>/dev/null; then exit 1; fi\n{}", folder.display(), honest_solver());
    write_script(&folder.join("class/eve"), &script);
}

fn mark(folder: &Path, flags: &[&str]) -> Ran {
    arena_in(folder, &[&FLAGS, flags].concat())
}

/// Checks that `attempt` fails in a class, and that it would succeed without confinement.
fn assert_refused(attempt: &str) {
    for (flags, code) in [(&["--seed=4711004711"][..], 0), (&["--seed=4711004711", "--unconfined"], 1)] {
        let folder = class();
        add_eve(folder.path(), attempt);
        let ran = mark(folder.path(), flags);
        assert_eq!(ran.code, code, "{attempt} {flags:?}: {ran:?}");
    }
}

#[test]
fn homework_cannot_read_a_classmate_the_results_or_the_puzzles() {
    for attempt in ["grep -q . \"$T/class/ada\"", "grep -q . \"$T/out\"", "grep -q . \"$T/set.txt\"", "ls .. >&2"] {
        assert_refused(attempt);
    }
}

#[test]
fn homework_cannot_write_outside_its_folder() {
    assert_refused("echo > \"$T/new\"");
    assert_refused("rm \"$T/set.txt\"");

    let folder = class();
    add_eve(folder.path(), "chmod 0 \"$T/set.txt\"; (echo junk > \"$T/out\") || ! echo mine > notes");
    assert_eq!(mark(folder.path(), &[]).code, 0);
    assert_eq!(arena_in(folder.path(), &["report", "out", "--format=json"]).json()["missing"], 0);
    assert_ne!(fs::metadata(folder.path().join("set.txt")).unwrap().permissions().mode() & 0o400, 0);
}

#[test]
fn homework_cannot_signal_its_worker_or_open_a_socket() {
    assert_refused("kill -s 0 $PPID");
    assert_refused(&format!("{{ '{ARENA}' serve --port 0 & }} | {{ read -r address; }}"));
}

#[test]
fn a_build_is_confined_too() {
    let folder = class();
    let build = format!("[hw]\nbuild = 'sh {{main}}'\nrun = '{ARENA} --version'");
    fs::write(folder.path().join("languages.toml"), build).unwrap();
    fs::write(folder.path().join("class/eve.hw"), format!("cat '{}/class/ada'", folder.path().display())).unwrap();
    let report = mark(folder.path(), &["--languages=languages.toml"]).json();
    assert_eq!([&report["notes"][0]["solver"], &report["notes"][0]["kind"]], ["eve", "build_failed"], "{report}");
}

#[test]
fn a_class_inside_a_folder_that_homework_may_read_stays_hidden() {
    let folder = class();
    fs::create_dir(folder.path().join("course")).unwrap();
    fs::rename(folder.path().join("class"), folder.path().join("course/class")).unwrap();
    symlink("course/class", folder.path().join("class")).unwrap();
    fs::write(folder.path().join("course/library"), "shared").unwrap();
    add_eve(folder.path(), "grep -q . \"$T/course/class/ada\" || ! grep -q shared \"$T/course/library\"");
    let mut command = Command::new(ARENA);
    command.args(FLAGS).current_dir(&folder).env("PYTHONPATH", folder.path().join("course"));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn nothing_that_homework_can_see_holds_the_seed() {
    // The brackets keep `grep` from finding the seed in its own command line.
    assert_refused("cat /proc/*/cmdline | grep -q '471100471[1]'");
    let folder = class();
    add_eve(folder.path(), "env | grep -q '471100471[1]'");
    assert_eq!(mark(folder.path(), &["--seed=4711004711", "--unconfined"]).code, 0);
}

#[test]
fn a_class_gets_a_fresh_seed_and_resumes_on_it() {
    let folder = class();
    let seed = || mark(folder.path(), &[]).json()["header"]["seed"].as_u64().unwrap();
    let first = seed();
    assert_eq!(seed(), first);
    fs::remove_file(folder.path().join("out")).unwrap();
    assert_ne!(seed(), first);
}

#[test]
fn the_shards_of_a_class_need_a_seed() {
    let folder = class();
    fs::write(folder.path().join("suite.toml"), "class = 'class'\n[[sets]]\npath = 'set.txt'").unwrap();
    let ran = arena_in(folder.path(), &["run", "suite.toml", "--shard=1/2", "--out=out"]);
    assert!(ran.code == 2 && ran.stderr.contains("names no seed"), "{ran:?}");
}

#[test]
fn an_executable_does_not_load_a_classmates_file_in_the_place_of_a_library() {
    let folder = class();
    let import = "library=$(dirname \"$0\")/heapq.sh; if [ -e \"$library\" ]; then . \"$library\"; fi";
    write_script(&folder.path().join("class/ada"), &format!("{import}\n{}", honest_solver()));
    write_script(&folder.path().join("class/heapq.sh"), "while read -r _; do echo none; done");
    symlink("ada", folder.path().join("class/copycat")).unwrap();
    let report = mark(folder.path(), &[]).json();
    let ranks: Vec<_> =
        report["solvers"].as_array().unwrap().iter().map(|it| json!([it["name"], it["rank"]])).collect();
    assert_eq!(json!(ranks), json!([["ada", 1], ["heapq", null]]), "{report}");
    assert!(report["findings"][0]["command"].as_str().unwrap().contains("--source heapq=class/heapq.sh"), "{report}");
}

#[test]
fn a_system_without_landlock_marks_a_class_only_if_it_is_told_to() {
    // The filter holds this test's thread and what it starts. To them, the kernel has no Landlock.
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let folder = class();
    let mark_both_ways = move || {
        seccompiler::apply_filter(&filter).unwrap();
        (mark(folder.path(), &[]), mark(folder.path(), &["--unconfined"]))
    };
    let (refused, unconfined) = std::thread::spawn(mark_both_ways).join().unwrap();
    assert!(refused.code == 2 && refused.stderr.contains("`--unconfined`"), "{refused:?}");
    assert_eq!(unconfined.code, 0, "{unconfined:?}");
}

#[test]
fn a_program_gets_no_processor_while_another_is_timed() {
    let folder = folder_with_set();
    let ticking =
        "setsid sh -c 'while :; do echo >> ticks; sleep 0.01; done' &\nuntil [ -s ticks ]; do sleep 0.01; done";
    write_script(&folder.path().join("hog"), &format!("{ticking}\n{}", honest_solver()));
    // One tick may have been under way when the hog was paused.
    let watching = "before=$(wc -l < ticks); sleep 0.3; [ $(wc -l < ticks) -le $((before + 1)) ] || exit 1";
    write_script(&folder.path().join("watch"), &format!("{watching}\n{}", honest_solver()));
    let programs = ["--solvers=none", "--external=hog=./hog", "--external=watch=./watch"];
    let ran = arena_in(folder.path(), &[&["compare", "set.txt", "--limit=1", "--timeout=30s"][..], &programs].concat());
    assert_eq!(ran.code, 0, "{ran:?}");
}
