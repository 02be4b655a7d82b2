//! `--seeds`: each solver meets each board with several seeds, also in shards and resumed runs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{NEWSPAPER, arena, arena_in};
use crate::made_up_run::{MadeUpRun, has_line, unanswered};
use crate::scripts::{folder_with_set, honest_answer, write_script};

const SUITE: &str = "solvers = ['candidates:ties=random']\nseeds = 3\nrepeats = 2\nshuffle = true\ntimeout = '30s'\n\
    [[sets]]\npath = '@hard'\nsample = 2";

/// The measurements in a results file, in the order of their puzzles and repeats.
fn records(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    let mut records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    records.retain(|record| record["solver"].is_string());
    records.sort_by_key(|record| (record["puzzle"].as_u64(), record["repeat"].as_u64()));
    records
}

/// What decides and what shows each search.
fn searches(records: &[Value]) -> Vec<Value> {
    records.iter().map(|record| json!([record["puzzle"], record["seed"], record["stats"]])).collect()
}

/// A program that gives the seed that it sees as its count of guesses.
fn tells_its_seed() -> String {
    format!("while read -r puzzle; do\necho $({}) guesses=$SUDOKU_ARENA_SEED\ndone", honest_answer())
}

#[test]
fn each_seed_makes_another_search_and_a_stored_seed_makes_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let empty = ".".repeat(81);
    let flags = ["--solvers=anneal", "--seeds=4", "--timeout=30s", "--out=out", "--plots=plots"];
    let ran = arena_in(folder.path(), &[&["compare", &empty][..], &flags].concat());
    assert!(ran.code == 0 && ran.stdout.contains("mean over 4 seeds"), "{ran:?}");
    assert!(folder.path().join("plots/runtime-distribution.svg").exists());

    let records = records(&folder.path().join("out"));
    let moves: BTreeSet<u64> = records.iter().map(|record| record["stats"]["moves"].as_u64().unwrap()).collect();
    assert_eq!(moves.len(), 4);
    let seed = records[2]["seed"].to_string();
    let again = arena(&["solve", &empty, "--solver=anneal", "--seed", &seed, "--format=json"]).json();
    assert_eq!(again["stats"]["moves"], records[2]["stats"]["moves"]);
}

#[test]
fn an_outside_program_gets_each_seed_and_homework_learns_nothing_of_the_runs() {
    let folder = folder_with_set();
    fs::create_dir(folder.path().join("class")).unwrap();
    write_script(&folder.path().join("class/ada"), &tells_its_seed());
    let seeds_seen = |entry: &[&str], out: &str| {
        let flags = ["compare", "set.txt", "--seeds=3", "--seed=4711", "--timeout=30s", "--out", out];
        assert_eq!(arena_in(folder.path(), &[&flags, entry].concat()).code, 0);
        let records = records(&folder.path().join(out));
        assert!(records.iter().all(|record| record["seed"] == record["stats"]["guesses"]), "{records:?}");
        records.iter().map(|record| record["seed"].as_u64().unwrap()).collect::<BTreeSet<_>>()
    };
    assert_eq!(seeds_seen(&["--solvers=none", "--external=ada=class/ada"], "alone").len(), 3);
    assert_eq!(seeds_seen(&["--class=class", "--unconfined"], "marks"), [1, 2, 3].into());
}

#[test]
fn shards_and_a_resumed_run_make_the_searches_of_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("suite.toml"), SUITE).unwrap();
    let run = |flags: &[&str]| arena_in(folder.path(), &[&["run", "suite.toml"], flags].concat());
    assert!(run(&["--out=whole"]).stdout.contains("mean over 3 seeds, median of 2 repeats"));
    let whole = records(&path("whole"));
    // A board is stored where it is first shown: all seeds share it, and the second repeat has another.
    assert_eq!(
        whole[..6].iter().map(|record| record["text"].is_string()).collect::<Vec<_>>(),
        [true, false, false].repeat(2)
    );

    run(&["--shard=1/2", "--out=one"]);
    run(&["--shard=2/2", "--out=two"]);
    assert_eq!(arena_in(folder.path(), &["report", "one", "two"]).code, 0);
    assert_eq!(searches(&[records(&path("one")), records(&path("two"))].concat()), searches(&whole));

    let start: Vec<String> = fs::read_to_string(path("whole")).unwrap().lines().take(4).map(String::from).collect();
    fs::write(path("cut"), start.join("\n")).unwrap();
    let unfinished = arena_in(folder.path(), &["report", "cut"]);
    assert!(unfinished.code == 3 && unfinished.stdout.contains("mean over 1 to 2 seeds (3 planned)"), "{unfinished:?}");
    assert_eq!(run(&["--out=cut"]).code, 0);
    assert_eq!(searches(&records(&path("cut"))), searches(&whole));

    fs::write(path("suite.toml"), SUITE.replace("seeds = 3\nrepeats = 2", "seeds = 2\nrepeats = 3")).unwrap();
    assert!(run(&["--out=cut"]).stderr.contains("another number of seeds"));
}

#[test]
fn a_number_of_seeds_out_of_range_is_refused() {
    for seeds in ["--seeds=0", "--seeds=10001", "--seeds=many"] {
        let ran = arena(&["compare", NEWSPAPER, seeds]);
        assert!(ran.code == 2 && ran.stderr.contains("give a number of seeds from 1 to 10,000"), "{ran:?}");
    }
}

#[test]
fn the_report_counts_runs_and_gives_the_best_cut_off() {
    let mut run = MadeUpRun::new(&["a"], &[("set", 2)]).repeated(4, |record| {
        if record["repeat"] == 3 {
            record.as_object_mut().unwrap().extend(unanswered("time").as_object().unwrap().clone());
        }
        record["stats"] = json!({"guesses": 40});
    });
    run.header["seeds"] = 4.into();
    let table = run.report("table");
    assert!(has_line(&table, "1 a 6 2 251 ms 251 ms 251 ms 501 ms 40 1.00×"), "{table}");
    assert!(has_line(&table, "a 501 ms 1.00 ms 40 1.33 ms 376×"), "{table}");
}
