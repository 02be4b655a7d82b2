//! Solvers in shared libraries, and the gate on them. The library is built from Rust, which is all that the tests need.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use sudoku_arena::{Benchmark, Gate, ReadOptions};
use tempfile::TempDir;

use crate::common::{Ran, arena_in};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/library.rs");
const GRID: &str = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
/// The line of the set that holds the puzzle on which the library may misbehave.
const TRAP_LINE: usize = 90;
const PUZZLES: usize = 120;

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixture-library.so");
    let flags = ["--edition=2021", "-O", "--crate-type=cdylib", SOURCE, "-o"];
    assert!(Command::new("rustc").args(flags).arg(&path).status().unwrap().success());
    path
});

/// A folder with the library as `lib.so`, and a set of nearly full grids, which are quick enough to go back to back.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(&*LIBRARY, folder.path().join("lib.so")).unwrap();
    let puzzle = |line: usize| {
        let is_blank =
            |cell: usize| if line == TRAP_LINE { cell < 9 } else { [line % 81, line * 7 % 79].contains(&cell) };
        GRID.char_indices()
            .map(|(cell, digit)| if is_blank(cell) { '.' } else { digit })
            .chain(['\n'])
            .collect::<String>()
    };
    fs::write(folder.path().join("set.txt"), (1..=PUZZLES).map(puzzle).collect::<String>()).unwrap();
    folder
}

fn compare(folder: &TempDir, flags: &[&str]) -> Ran {
    let patient = if flags.iter().any(|flag| flag.starts_with("--timeout")) { &[][..] } else { &["--timeout=30s"] };
    arena_in(folder.path(), &[&["compare", "set.txt", "--solvers=none", "--format=json"], flags, patient].concat())
}

fn stored(folder: &TempDir, file: &str) -> Vec<Value> {
    let text = fs::read_to_string(folder.path().join(file)).unwrap();
    text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_library_that_prints_or_only_counts_is_checked_like_a_sound_one() {
    let libraries = ["--library=a=lib.so:solve", "--library=b=lib.so:solve:4", "--library=c=./lib.so:solve:5"];
    let ran = compare(&folder(), &libraries);
    assert_eq!(ran.code, 0, "{ran:?}");
    for standing in ran.json()["solvers"].as_array().unwrap() {
        assert_eq!(standing["answered"], PUZZLES, "{standing}");
        assert!(standing["stats"]["guesses"].as_f64().is_some_and(|mean| (1.5..3.0).contains(&mean)), "{standing}");
    }
}

#[test]
fn a_crash_a_hang_and_a_wrong_grid_each_cost_one_puzzle() {
    let folder = folder();
    for (configuration, tally, code) in [(1, "failed", 1), (2, "timeouts", 0), (3, "wrong", 1)] {
        let ran = compare(&folder, &[&format!("--library=mine=lib.so:solve:{configuration}"), "--timeout=3s"]);
        let report = ran.json();
        assert_eq!(ran.code, code, "{ran:?}");
        assert_eq!([&report["solvers"][0][tally], &report["solvers"][0]["answered"]], [1, PUZZLES - 1], "{report}");
        for finding in report["findings"].as_array().unwrap() {
            assert_eq!(finding["puzzle"], format!("set.txt:{TRAP_LINE}"));
            assert!(finding["command"].as_str().unwrap().contains("--library mine=lib.so:solve:"), "{finding}");
        }
    }
}

#[test]
fn what_is_no_function_in_a_library_is_refused_before_the_run() {
    let folder = folder();
    let cases = [
        ("lib.so:slove", "lib.so: it exports no symbol `slove`"),
        ("set.txt:solve", "set.txt: this is no shared library"),
        ("missing.so:solve", "missing.so: "),
        ("lib.so", "name the file and then its function"),
    ];
    for (function, message) in cases {
        let ran = compare(&folder, &[&format!("--library=mine={function}"), "--out=out"]);
        assert!(ran.code == 2 && ran.stderr.contains(message), "{ran:?}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn a_source_that_exports_the_function_is_built_as_a_library_also_in_a_suite() {
    let folder = folder();
    let suite = format!("timeout = '30s'\n[source]\nbuilt = '{SOURCE}'\n[library]\nready = 'lib.so:solve'\n");
    fs::write(folder.path().join("suite.toml"), suite + "[[sets]]\npath = 'set.txt'\n[[sets]]\npath = '@4x4'").unwrap();
    let ran = arena_in(Path::new("/"), &["run", folder.path().join("suite.toml").to_str().unwrap(), "--format=json"]);
    let report = ran.json();
    for solver in 0..2 {
        assert_eq!(report["header"]["solvers"][solver]["kind"], "shared-library", "{ran:?}");
        assert_eq!([&report["solvers"][solver]["answered"], &report["solvers"][solver]["unsupported"]], [PUZZLES, 50]);
    }
}

#[test]
fn homework_that_exports_the_function_is_never_loaded() {
    let folder = folder();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::copy(SOURCE, folder.path().join("class/alice.rs")).unwrap();
    let report = compare(&folder, &["--class=class", "--unconfined", "--sample=1"]).json();
    assert_eq!(report["header"]["solvers"][0]["kind"], "source");
    assert_eq!(report["notes"][0]["kind"], "build_failed", "{report}");
}

#[test]
fn a_gate_measures_in_fresh_processes_until_it_can_tell_and_its_run_resumes() {
    let folder = folder();
    // Five puzzles make one round a pass, so a verdict takes extra passes.
    let gate = ["--baseline=old", "--max-slowdown=100000%"];
    let entries =
        ["--library=old=lib.so:solve", "--library=new=lib.so:solve", "--sample=5", "--out=out", "--budget=100s"];
    let first = compare(&folder, &[&entries[..], &gate].concat());
    assert_eq!(first.code, 0, "{first:?}");
    let records = stored(&folder, "out");
    let rounds: BTreeSet<u64> = records.iter().map(|record| record["round"].as_u64().unwrap()).collect();
    assert!(rounds.len() >= 5 && records.len() == 10 * rounds.len(), "{rounds:?}");

    let resumed = compare(&folder, &[&entries[..], &gate].concat());
    let reported = arena_in(folder.path(), &[&["report", "out", "--format=json"], &gate[..]].concat());
    assert_eq!([&resumed.json()["gate"], &reported.json()["gate"]], [&first.json()["gate"]; 2]);
    assert_eq!((reported.json()["missing"].as_u64(), stored(&folder, "out").len()), (Some(0), records.len()));
}

#[test]
fn a_counter_is_held_against_a_stored_run_of_the_same_puzzles_only() {
    let folder = folder();
    assert_eq!(compare(&folder, &["--library=mine=lib.so:solve", "--out=main"]).code, 0);
    let against = |flags: &[&str]| compare(&folder, &[&["--against=main", "--max-slowdown=0%"], flags].concat());
    assert_eq!(against(&["--library=mine=lib.so:solve", "--gate=guesses"]).code, 0);
    let slower = against(&["--library=new=lib.so:solve:6", "--gate=guesses"]);
    assert_eq!((slower.code, slower.json()["gate"][0]["ratio"].as_f64()), (1, Some(3.0)));

    let refusals = [
        (&["--gate=guesses", "--sample=100"][..], "other puzzles"),
        (&["--gate=guesses", "--shuffle"], "other puzzles"),
        (&["--gate=guesses", "--limit=1"], "another solution limit"),
        (&["--gate=guesses", "--baseline=mien"], "did you mean `mine`"),
        (&["--gate=guesses", "--out=main"], "cannot be held to itself"),
        (&["--gate=time"], "times from two runs"),
    ];
    for (flags, message) in refusals {
        let ran = against(&[&["--library=mine=lib.so:solve"], flags].concat());
        assert!(ran.code == 2 && ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn markdown_opens_with_the_verdict_and_folds_the_figures_away() {
    let folder = folder();
    compare(&folder, &["--library=old=lib.so:solve", "--library=new|1=lib.so:solve:6", "--out=out"]);
    let flags = ["report", "out", "--format=markdown", "--baseline=old", "--max-slowdown=5%", "--gate=guesses"];
    let text = arena_in(folder.path(), &flags).stdout;
    let (shown, folded) = text.split_once("<details>").unwrap();
    assert!(shown.starts_with("### Failed: guesses within 5% of the baseline"), "{text}");
    assert!(shown.contains("| new\\|1 | old | +200% | fails |") && folded.contains("PAR-2"), "{text}");
}

#[test]
fn the_rust_library_has_the_same_gate() {
    let folder = folder();
    let run = |configuration: u32, gate: Option<Gate>| {
        let mut benchmark = Benchmark::new([env!("CARGO_BIN_EXE_sudoku-arena")]);
        benchmark.set_timeout(None);
        benchmark.add_library("mine", &format!("{}:solve:{configuration}", LIBRARY.display())).unwrap();
        benchmark.add_puzzles("set", ReadOptions::new().read_file(folder.path().join("set.txt")).unwrap().puzzles);
        if let Some(gate) = gate {
            benchmark.set_gate(gate);
        }
        benchmark.run().unwrap()
    };
    let gate = Gate::new(0.5).with_measure("guesses").against(&run(0, None));
    assert_eq!(
        [0, 6].map(|configuration| run(configuration, Some(gate.clone())).gate()[0].passes()),
        [Some(true), Some(false)]
    );
}
