//! `run`: suites, resuming and shards.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::common::{NEWSPAPER, arena_in};

pub const SUITE: &str = r#"
solvers = ["candidates", "dlx"]
timeout = "30s"
seed = 1
repeats = 2

[[sets]]
name = "read"
path = "puzzles.txt"   # relative to this file
isomorphs = 3

[[sets]]
size = [4, 9]
givens = ["25%", 0.5]
count = 2
"#;

/// A folder with a suite in `suites/suite.toml`.
pub fn with_suite(text: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("suites")).unwrap();
    fs::write(folder.path().join("suites/puzzles.txt"), NEWSPAPER).unwrap();
    fs::write(folder.path().join("suites/suite.toml"), text).unwrap();
    folder
}

pub fn run(folder: &TempDir, flags: &[&str]) {
    let ran = arena_in(folder.path(), &[&["run", "suites/suite.toml"], flags].concat());
    assert_eq!(ran.code, 0, "{ran:?}");
}

fn records(file: &Path) -> Vec<Value> {
    let lines = fs::read_to_string(file).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|line| line["place"].is_string())
        .collect()
}

/// All that the records in these files say, but for times and memory, in a fixed order.
pub fn findings(folder: &TempDir, files: &[&str]) -> Vec<String> {
    let fields = ["puzzle", "solver", "repeat", "status", "count", "grids", "stats"];
    let records = files.iter().flat_map(|file| records(&folder.path().join(file)));
    let mut lines: Vec<String> =
        records.map(|record| fields.map(|field| record[field].to_string()).join(" ")).collect();
    lines.sort();
    lines
}

#[test]
fn lists_of_sizes_and_shares_make_a_set_each() {
    let folder = with_suite(SUITE);
    run(&folder, &["--out=out"]);
    let records = records(&folder.path().join("out"));
    let mut sets: Vec<_> =
        records.iter().map(|it| (it["set"].as_str().unwrap(), it["givens"].as_u64().unwrap())).collect();
    assert_eq!(sets.len(), (3 + 4 * 2) * 2 * 2);
    sets.sort_unstable();
    sets.dedup();
    assert_eq!(sets, [("4x4 25%", 4), ("4x4 50%", 8), ("9x9 25%", 20), ("9x9 50%", 41), ("read", 30)]);
}

#[test]
fn shards_and_a_resumed_run_measure_what_a_plain_run_does() {
    let folder = with_suite(SUITE);
    run(&folder, &["--out=plain"]);
    let plain = findings(&folder, &["plain"]);

    (1..=3).for_each(|shard| run(&folder, &[&format!("--shard={shard}/3"), &format!("--out={shard}")]));
    assert_eq!(findings(&folder, &["1", "2", "3"]), plain);

    let whole = fs::read(folder.path().join("plain")).unwrap();
    fs::write(folder.path().join("torn"), &whole[..whole.len() / 2]).unwrap();
    run(&folder, &["--out=torn"]);
    assert_eq!(findings(&folder, &["torn"]), plain);
}

#[test]
fn a_changed_suite_or_set_does_not_resume() {
    for (file, text) in
        [("suite.toml", format!("memory = \"9GB\"{SUITE}")), ("puzzles.txt", NEWSPAPER.replacen('8', "0", 1))]
    {
        let folder = with_suite(SUITE);
        run(&folder, &["--out=out"]);
        fs::write(folder.path().join("suites").join(file), text).unwrap();
        let ran = arena_in(folder.path(), &["run", "suites/suite.toml", "--out=out"]);
        assert!(ran.code == 2 && ran.stderr.contains("another plan"), "{ran:?}");
    }
}

#[test]
fn a_suite_saved_on_windows_reads_the_same() {
    let measured = |suite: &[u8]| {
        let folder = with_suite(suite);
        run(&folder, &["--out=out"]);
        let stored = fs::read_to_string(folder.path().join("out")).unwrap();
        let header: Value = serde_json::from_str(stored.lines().next().unwrap()).unwrap();
        (header, findings(&folder, &["out"]))
    };
    let (expected, text) = (measured(SUITE.as_bytes()), format!("\u{feff}{}", SUITE.replace('\n', "\r\n")));
    assert_eq!(expected.1.len(), 44);
    assert_eq!(measured(text.as_bytes()), expected);
    assert_eq!(measured(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), expected);
}

#[test]
fn a_mistake_is_an_error_with_its_line() {
    let mistakes = [
        ("timeout", "timout", "suite.toml:3: there is no key `timout` here; did you mean `timeout`?"),
        ("isomorphs", "isomorfs", "suite.toml:10: there is no key `isomorfs`"),
        ("\"dlx\"", "\n\"dxl\"", "suite.toml:3: no solver is named `dxl`"),
        ("30s", "soon", "suite.toml:3: `soon` is not a length of time"),
        ("seed = 1", "seed = ", "suite.toml:4:"),
        ("repeats = 2", "repeats = 0", "suite.toml:5:"),
        ("puzzles.txt", "gone.txt", "suite.toml:9:"),
        ("[4, 9]", "[4, 7]", "suite.toml:13: a 7x7 board"),
        ("[4, 9]", "[]", "suite.toml:13: an empty list makes no set"),
        ("isomorphs", "shuffle = false\nisomorphs", "`shuffle = false` contradicts"),
        ("repeats = 2", "repeats = -1", "expected a number from 1"),
        ("0.5", "30", "suite.toml:14: `30` is not a share"),
        ("count = 2", "", "suite.toml:12: a set needs a `path`"),
        ("count = 2", "count = 999_999_999_999", "suite.toml:15: a run holds at most"),
    ];
    for (right, wrong, message) in mistakes {
        let ran = arena_in(with_suite(SUITE.replace(right, wrong)).path(), &["run", "suites/suite.toml"]);
        assert!(ran.code == 2 && ran.stderr.contains(message), "{message}: {ran:?}");
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_described_without_the_name_of_a_type() {
    let ran = arena_in(with_suite("sets = [\"easy.txt\"]").path(), &["run", "suites/suite.toml"]);
    assert!(ran.code == 2 && ran.stderr.contains("expected a table that starts with `[[sets]]`"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn an_outside_solver_runs_in_the_suites_folder() {
    let folder = with_suite("timeout = \"30s\"\n[external]\nmine = \"sh mine\"\n[[sets]]\npath = \"@unsolvable\"");
    crate::scripts::write_script(&folder.path().join("suites/mine"), "while read -r _; do echo unsupported; done");
    run(&folder, &[]);
}
