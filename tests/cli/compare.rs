//! `compare`, on the built-in solvers.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::common::{NEWSPAPER, Ran, arena, arena_fed, arena_in};

/// The newspaper puzzle's own.
const SOLUTION: &str = "328594716147682395965317284251738469879461523436259871684123957712945638593876142";

fn compare_fed(flags: &[&str], input: &str) -> Ran {
    arena_fed(&[&["compare", "-", "--format=json", "--timeout=30s"], flags].concat(), input)
}

/// The header and the records that `compare --out` writes.
fn stored(flags: &[&str]) -> (Value, Vec<Value>) {
    let folder = tempdir().unwrap();
    let ran = arena_in(folder.path(), &[&["compare", "--out=out.jsonl", "--timeout=30s"], flags].concat());
    assert_eq!(ran.code, 0, "{ran:?}");
    let text = fs::read_to_string(folder.path().join("out.jsonl")).unwrap();
    let mut lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    (lines.next().unwrap(), lines.collect())
}

fn column(records: &[Value], field: &str) -> Vec<String> {
    records.iter().filter_map(|record| record[field].as_str().map(String::from)).collect()
}

#[test]
fn solvers_agree_on_one_many_and_no_solutions() {
    let input = format!("{NEWSPAPER}\n{}\n11{}\n", ".".repeat(81), ".".repeat(79));
    for mode in [&[][..], &["--throughput"]] {
        let ran = compare_fed(&[&["--solvers=naive,candidates,dlx,simd"], mode].concat(), &input);
        let report = ran.json();
        assert_eq!((ran.code, &report["agree"], &report["puzzles"]), (0, &true.into(), &3.into()));
        assert!(report["solvers"].as_array().unwrap().iter().all(|solver| solver["answered"] == 3), "{report}");
    }
}

#[test]
fn with_no_input_it_runs_the_tour() {
    let ran = arena(&["compare", "--timeout=50ms"]);
    assert_eq!(ran.code, 0, "{ran:?}");
    assert!(["@tour", "naive", "candidates", "sat", "agree"].iter().all(|word| ran.stdout.contains(word)), "{ran:?}");
}

#[test]
fn a_time_out_is_data() {
    let against_naive = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let ran = arena(&["compare", against_naive, "--solvers=naive", "--timeout=10ms", "--format=json"]);
    let naive = &ran.json()["solvers"][0];
    assert_eq!((ran.code, &naive["timeouts"], &naive["par2_seconds"]), (0, &1.into(), &0.02.into()));
}

#[test]
fn the_task_is_uniqueness_unless_a_solver_cannot_count() {
    let status = |solvers| column(&stored(&["1.3434.221.34321", "--solvers", solvers]).1, "status");
    assert_eq!(status("naive,dlx"), ["unique", "unique"]);
    assert_eq!(status("naive,anneal"), ["solved", "solved"]);
}

#[test]
fn every_solution_is_counted_and_checked() {
    let (_, records) = stored(&["................", "--solvers=candidates", "--limit=all"]);
    assert_eq!([&records[0]["count"], &records[0]["valid"]], [288, 288]);
}

#[test]
fn a_refusal_is_unsupported() {
    let ran = compare_fed(&["--solvers=simd,candidates", "--rules=diagonal"], &".".repeat(81));
    let solvers = &ran.json()["solvers"];
    assert_eq!((ran.code, &solvers[0]["unsupported"], &solvers[1]["answered"]), (0, &1.into(), &1.into()));
}

#[test]
fn the_seed_alone_decides_samples_and_isomorphs() {
    let drawn =
        |flags: &[&str]| column(&stored(&[&["@easy", "--solvers=simd", "--sample=5"], flags].concat()).1, "text");
    let (plain, shuffled) = (drawn(&["--seed=1"]), drawn(&["--seed=1", "--shuffle"]));
    assert_eq!((plain.len(), shuffled.len()), (5, 5));
    assert_eq!(shuffled, drawn(&["--seed=1", "--shuffle"]));
    assert_ne!(plain, drawn(&["--seed=2"]));
    for (plain, shuffled) in plain.iter().zip(&shuffled) {
        assert_ne!(plain, shuffled);
        assert_eq!(plain.matches('.').count(), shuffled.matches('.').count());
    }
}

#[test]
fn each_solver_meets_each_isomorph_in_each_repeat() {
    let (_, records) = stored(&[NEWSPAPER, "--solvers=dlx,dlx", "--isomorphs=3", "--repeats=2"]);
    assert_eq!(records.len(), 12);
    assert_eq!(column(&records, "solver").iter().filter(|name| *name == "dlx#2").count(), 6);
    assert!(records.iter().all(|record| record["base"] == 0));
}

#[test]
fn a_true_stated_solution_holds_for_isomorphs_too() {
    let ran = compare_fed(&["--solvers=dlx", "--isomorphs=4"], &format!("{NEWSPAPER}:1:{SOLUTION}\n"));
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn a_file_that_is_itself_wrong_is_a_finding() {
    let swapped = format!("23{}", &SOLUTION[2..]);
    for line in [format!("{NEWSPAPER}:1:{swapped}\n"), format!("{NEWSPAPER}:0\n")] {
        let ran = compare_fed(&["--solvers=dlx", "--shuffle"], &line);
        let report = ran.json();
        assert_eq!((ran.code, &report["findings"][0]["solver"]), (1, &"the file".into()), "{line}");
        assert_eq!(report["solvers"][0]["wrong"], 0);
    }
}

#[test]
fn bad_input_is_refused_before_anything_is_measured() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("short.txt"), format!("{NEWSPAPER}\n{}\n", &NEWSPAPER[1..])).unwrap();
    fs::write(folder.path().join("empty.txt"), "").unwrap();
    let refusals: [(&[&str], &str); 9] = [
        (&["@easy", "short.txt", "--sample=1"], "short.txt:2:"),
        (&["empty.txt"], "empty.txt"),
        (&["missing.txt"], "missing.txt"),
        (&["--solvers=stat"], "did you mean `sat`?"),
        (&["--solvers=none"], "no solver"),
        (&["--baseline=oracle"], "oracle"),
        (&["--external=mine=./missing"], "there is no program `./missing`"),
        (&["--external=mine=cat 'open"], "never closed"),
        (&["--sample=0"], "--sample"),
    ];
    for (flags, message) in refusals {
        let ran = arena_in(folder.path(), &[&["compare", "--out=out.jsonl"], flags].concat());
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(message), "{ran:?}");
        assert!(!folder.path().join("out.jsonl").exists());
    }
}

#[test]
fn a_missing_path_is_named_with_what_was_looked_for() {
    let folder = tempdir().unwrap();
    let cases: [(&[&str], &str); 6] = [
        (&["compare", "--class=gone"], "gone: there is no such folder of submissions"),
        (&["compare", "--source=ada=gone"], "gone: there is no such source file or folder"),
        (&["compare", "--languages=gone"], "gone: there is no such TOML file"),
        (
            &["compare", NEWSPAPER, "--solvers=dlx", "--out=gone/out"],
            "gone/out: there is no such folder to write it in",
        ),
        (&["run", "gone"], "gone: there is no such TOML file"),
        (&["report", "gone"], "gone: there is no such results file"),
    ];
    for (arguments, message) in cases {
        let ran = arena_in(folder.path(), arguments);
        assert_eq!((ran.code, ran.stderr), (2, format!("error: {message}\n")));
    }
}
