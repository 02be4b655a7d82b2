//! A user's own models. The encoders here are scripts around `convert`, and `.ci/models` tries the real engines.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Ran, arena_in};
use crate::scripts::{ARENA, folder_with_set, write_script};

/// Lets a script tell the second puzzle of `set.txt`, which has several solutions, by its question.
const IS_TRAP: &str = r#"*'"givens":[1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0]'*"#;

/// A folder with `set.txt`, and the script `encoder`. That logs each call, and may pipe `$question` through `model`,
/// which prints our own extended clauses.
struct Folder(TempDir);

impl Folder {
    fn with_encoder(body: &str) -> Self {
        let folder = Self(folder_with_set());
        folder.write_encoder(body);
        folder
    }

    fn write_encoder(&self, body: &str) {
        let board = r#""${question%%,\"domains\"*}}""#;
        let model =
            format!(r#"model() {{ echo "{{\"board_version${{board#*board_version}}" | '{ARENA}' convert - "$@"; }}"#);
        let clauses = "clauses() { model --to dimacs --encoding extended; }";
        let script = format!("read -r question; board={board}; echo call >> calls\n{model}\n{clauses}\n{body}");
        write_script(&self.0.path().join("encoder"), &script);
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        arena_in(self.0.path(), arguments)
    }

    /// Compares the solvers on `set.txt`, and gives the stored measurements too.
    fn compare(&self, arguments: &[&str]) -> (Ran, Vec<Value>) {
        let common = ["compare", "set.txt", "--model=mine=./encoder", "--timeout=30s", "--format=json", "--out=out"];
        let ran = self.run(&[&common, arguments].concat());
        (ran, self.read("out").lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap_or_default()
    }
}

/// A script that prints our clauses with these added, which may use two helper variables after the choices.
fn with_clauses(extra: &[&str]) -> String {
    let header = format!(r#""p cnf $(($3 + 2)) $(($4 + {}))""#, extra.len());
    let copy =
        format!("while read -r line; do case $line in p*) set -- $line; echo {header};; *) echo $line;; esac; done");
    let echoes: Vec<String> = extra.iter().map(|clause| format!("echo \"{clause} 0\"")).collect();
    format!("clauses | {{ {copy}; {}; }}", echoes.join("; "))
}

fn names(ran: &Ran) -> Value {
    ran.json()["solvers"].as_array().unwrap().iter().map(|standing| standing["name"].clone()).collect()
}

#[test]
fn a_model_is_written_once_for_each_board_and_searched_as_ours_is() {
    let folder = Folder::with_encoder("clauses");
    let solvers = "--solvers=sat:engine=batsat:encoding=extended,sat:engine=textbook,naive";
    let (ran, records) = folder.compare(&[solvers, "--repeats=2", "--limit=all"]);
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_eq!(
        names(&ran).as_array().unwrap()[3..],
        ["sat:engine=batsat:model=mine", "sat:engine=textbook:model=mine"]
    );
    // The three puzzles, and a practice puzzle of each of two sizes.
    assert_eq!(folder.read("calls").lines().count(), 5);
    let work = |solver: &str| -> Vec<_> {
        let of_solver = records.iter().filter(|record| record["solver"] == solver);
        of_solver.map(|record| (&record["count"], &record["stats"])).collect()
    };
    assert_eq!(work("sat:engine=batsat:model=mine"), work("sat:engine=batsat:encoding=extended"));
}

#[test]
fn beside_a_model_nobodys_time_includes_encoding() {
    let folder = Folder::with_encoder("clauses");
    let (ran, records) = folder.compare(&["--solvers=sat,naive"]);
    let has_encoding_time = |record: &Value| record["encoding_seconds"].as_f64().is_some_and(|seconds| seconds > 0.0);
    assert!(records.iter().all(|record| has_encoding_time(record) == (record["solver"] != "naive")), "{ran:?}");
    let table = folder.run(&["report", "out"]).stdout;
    assert!(table.contains("Wall times without encoding") && table.contains("clauses  encoding"), "{table}");
    let by_engines = table.split("SAT models by engines").nth(1).unwrap();
    let row = by_engines.lines().find(|line| line.starts_with("mine")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("64"), "{table}");

    let alone = folder.run(&["compare", "set.txt", "--solvers=sat", "--format=json"]).json();
    assert_eq!(alone["solvers"][0]["encoding_seconds"], Value::Null);
}

#[test]
fn a_slow_encoder_is_not_held_to_the_engines_time_limit() {
    let folder = Folder::with_encoder("case $question in *'\"size\":4'*) sleep 2;; esac; clauses");
    let arguments = ["compare", "1.3434.221.34321", "--model=mine=./encoder", "--solvers=sat:model=mine"];
    let standing = &folder.run(&[&arguments[..], &["--timeout=2s", "--format=json"]].concat()).json()["solvers"][0];
    assert!(standing["answered"] == 1 && standing["encoding_seconds"].as_f64().unwrap() >= 2.0, "{standing}");
}

#[test]
fn helpers_that_repeat_a_grid_do_not_change_its_count() {
    let folder = Folder::with_encoder(&with_clauses(&["$(($3 + 1)) $(($3 + 2))", "1 -1", "1 1 2 3 4 5 6 7 8 9"]));
    let (ran, records) = folder.compare(&["--solvers=none", "--limit=all"]);
    assert!(names(&ran).as_array().unwrap().contains(&json!("sat:engine=textbook:model=mine")), "{ran:?}");
    // An empty 4x4 board has 288 solutions, and two givens in a row leave a twelfth of them.
    let counts = [1, 288 / 12, 1];
    assert!(records.iter().all(|record| record["count"] == counts[record["puzzle"].as_u64().unwrap() as usize]));
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn a_model_that_allows_too_much_or_too_little_is_wrong_and_stress_shrinks_the_case() {
    // The first has no clause against two equal digits, and the second forbids a 1 in the first cell.
    let too_much = r#"echo p cnf 64 16; v=0; while [ $v -lt 64 ]; do echo $((v+1)) $((v+2)) $((v+3)) $((v+4)) 0; v=$((v+4)); done"#;
    for body in [too_much.to_owned(), with_clauses(&["-1"])] {
        let folder = Folder::with_encoder(&body);
        let (ran, _) = folder.compare(&["--solvers=sat:model=mine,sat:engine=batsat:model=mine"]);
        let report = ran.json();
        assert!(
            ran.code == 1 && report["solvers"][0]["wrong"] != 0 && report["solvers"][0]["rank"].is_null(),
            "{ran:?}"
        );
        let command = report["findings"][0]["command"].as_str().unwrap();
        let words = shlex::split(command).unwrap();
        let again = folder.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(again.code, 1, "{command}: {again:?}");

        let stress = folder.run(&["stress", "--box=2x2", "--model=mine=./encoder", "--solvers=sat:model=mine"]);
        assert!(stress.code == 1 && stress.stdout.contains("Shrunk to"), "{stress:?}");
    }
}

#[test]
fn an_encoder_that_misbehaves_costs_one_puzzle_and_is_quoted() {
    let cases = [
        ("echo 'out of luck' >&2; exit 3", "failed", "out of luck"),
        (":", "failed", "printed nothing"),
        ("echo p cnf 64 1; echo '[1, 2]'", "failed", "line 2 is `[1, 2]`"),
        ("echo p cnf 64 9; echo 1 0", "failed", "line 1 is `p cnf 64 9`"),
        ("echo Minimize", "failed", "`Minimize`"),
        ("echo unsupported: too sparse", "unsupported", "`too sparse`"),
    ];
    for (on_trap, status, quote) in cases {
        let folder = Folder::with_encoder(&format!("case $question in {IS_TRAP}) {on_trap};; *) clauses;; esac"));
        let (ran, records) = folder.compare(&["--solvers=sat:model=mine"]);
        let statuses: Vec<&Value> = records.iter().map(|record| &record["status"]).collect();
        assert_eq!(statuses, ["unique", status, "unique"], "{ran:?}");
        assert!(records[1].to_string().contains(quote), "{}", records[1]);
    }
}

#[test]
fn an_encoder_that_stalls_costs_one_puzzle_and_is_quoted() {
    let folder =
        Folder::with_encoder(&format!("case $question in {IS_TRAP}) echo c thinking; sleep 600;; esac; clauses"));
    let ran = folder.run(&[
        "compare",
        "set.txt",
        "--model=mine=./encoder",
        "--solvers=sat:model=mine",
        "--timeout=5s",
        "--format=json",
    ]);
    let standing = &ran.json()["solvers"][0];
    assert_eq!([&standing["answered"], &standing["timeouts"]], [2, 1], "{ran:?}");
    assert!(ran.stderr.contains("`c thinking`"), "{ran:?}");
}

#[test]
fn a_model_that_cannot_run_as_asked_is_refused_before_anything_is_measured() {
    let folder = Folder::with_encoder("clauses");
    fs::write(folder.0.path().join("cp.mzn"), "").unwrap();
    let cases = [
        (&["--solvers=highs:model=mine"][..], "which is DIMACS clauses"),
        (&["--solvers=gecode:model=mine"], "sat, cadical, kissat and minisat can"),
        (&["--solvers=naive:model=mine"], "`naive` cannot solve"),
        (&["--solvers=sat:model=cp", "--model=cp=cp.mzn"], "which is a MiniZinc file"),
        (&["--solvers=sat:model=mien"], "did you mean `mine`?"),
        (&["--solvers=sat:model=mine:encoding=minimal"], "takes no options"),
        (&["--solvers=sat:model=mine:engine=batsit"], "did you mean `batsat`?"),
        (&["--model=mine=./encoder"], "another model is named `mine`"),
        (&["--model=a:b=./encoder"], "cannot be a model's name"),
        (&["--model=other=missing.mzn"], "missing.mzn"),
        (&["--model=other=./missing"], "there is no program `./missing`"),
    ];
    for (arguments, message) in cases {
        let (ran, records) = folder.compare(arguments);
        assert!(ran.code == 2 && records.is_empty() && ran.stderr.contains(message), "{arguments:?}: {ran:?}");
    }
}

#[test]
fn an_engine_with_a_command_solves_a_model_in_its_language() {
    // It finds the one solution unless a row excludes it, and gives up on any model that lacks the user's mark.
    let engine = r#"answer==unkn=; while read -r line; do case $line in
        'r1c1_1 + helper = 1') [ $answer = =infeas= ] || answer='r1c1_1 1';; '+ r1c1_1') answer==infeas=;; esac; done < "$1"
        echo "$answer""#;
    let program = r"printf 'Minimize\n helper\nSubject To\n r1c1_1 + helper = 1\nBinary\n r1c1_1\nEnd\n'";
    let folder = Folder::with_encoder(&format!(
        "case $question in *'\"givens\":[0,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1]'*) {program};; *) model --to lp --encoding full;; esac"
    ));
    write_script(&folder.0.path().join("engine"), engine);
    let flags = ["--solvers=none", "--mip=mip=./engine", "--model=mine=./encoder", "--timeout=30s", "--format=json"];
    let ran = folder.run(&[&["compare", ".234341221434321"], &flags[..]].concat());
    let standing = &ran.json()["solvers"][1];
    assert_eq!((&standing["name"], &standing["answered"]), (&json!("mip:model=mine"), &json!(1)), "{ran:?}");
    assert_eq!([&standing["stats"]["variables"], &standing["stats"]["constraints"]], [2.0, 1.0]);
}

#[test]
fn a_suite_with_a_model_runs_in_shards_and_a_broken_encoder_loses_its_stored_credit() {
    let folder = Folder::with_encoder(". ./part");
    fs::write(folder.0.path().join("part"), "clauses").unwrap();
    let suite = "solvers = ['sat']\ntimeout = '30s'\n[model]\nmine = './encoder'\n[[sets]]\npath = 'set.txt'";
    fs::write(folder.0.path().join("suite.toml"), suite).unwrap();
    fs::create_dir(folder.0.path().join("away")).unwrap();
    let run = |arguments: &[&str]| arena_in(&folder.0.path().join("away"), arguments);
    for (shard, out) in [("1/2", "one"), ("2/2", "two")] {
        let ran = run(&["run", "../suite.toml", "--shard", shard, "--out", out]);
        assert_eq!(ran.code, 0, "{ran:?}");
    }
    let merged = run(&["report", "one", "two", "--format=json"]);
    assert_eq!((merged.code, &merged.json()["solvers"][1]["answered"]), (0, &json!(3)), "{merged:?}");

    let resume = || run(&["run", "../suite.toml", "--shard=1/2", "--out=one"]);
    assert_eq!(resume().code, 0);
    fs::write(folder.0.path().join("part"), "echo p cnf 0 1; echo 0").unwrap();
    assert_eq!(resume().code, 1);
}

#[test]
fn dzn_holds_the_shape_and_the_givens_of_a_classic_board_only() {
    let folder = Folder::with_encoder("");
    let data = folder.run(&["convert", "1.3434.221.34321", "--to=dzn"]).stdout;
    let expected = "n=4;box_rows=2;box_columns=2;givens=[|1,0,3,4|3,4,0,2|2,1,0,3|4,3,2,1|];";
    assert_eq!(data.split_whitespace().collect::<String>(), expected);
    let killer = folder.run(&["convert", "@killer", "--puzzle=1", "--to=dzn"]);
    assert!(killer.code == 2 && killer.stderr.contains("further rules"), "{killer:?}");
}
