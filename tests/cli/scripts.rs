//! Shell scripts that play outside solvers, and the puzzles that they get.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::{TempDir, tempdir};

/// The puzzle on which a script misbehaves. It has several solutions, of which `TRAP_SOLUTION` is one.
pub const TRAP: &str = "12..............";
pub const TRAP_SOLUTION: &str = "1234341221434321";
pub const ARENA: &str = env!("CARGO_BIN_EXE_sudoku-arena");

/// A folder with `set.txt`, in which the trap lies between two puzzles with one solution.
pub fn folder_with_set() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("set.txt"), format!("1.3434.221.34321\n{TRAP}\n..1..4.....23...\n")).unwrap();
    folder
}

pub fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Waits until the condition holds, and fails the test after 30 seconds.
pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Solves `$puzzle`, with no count.
pub fn honest_answer() -> String {
    format!("echo \"$puzzle\" | '{ARENA}' solve - --limit 1 --format line")
}

pub fn honest_solver() -> String {
    format!("while read -r puzzle; do\n{}\ndone\n", honest_answer())
}

/// A solver that does `on_trap` on the trap, and elsewhere gives a solution followed by `extras`.
pub fn solver(on_trap: &str, extras: &str) -> String {
    let honest =
        format!("set -- $(echo \"$puzzle\" | '{ARENA}' solve - --limit 1 --format line); echo \"$1 {extras}\"");
    format!("while read -r puzzle; do\nif [ \"$puzzle\" = {TRAP} ]; then\n{on_trap}\nelse\n{honest}\nfi\ndone")
}
