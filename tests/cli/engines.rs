//! Installed engines and their flags, played by shell scripts. `.ci/engines` tries the real ones.

use std::fs;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::common::Ran;
use crate::scripts::write_script;

/// Its one blank is r1c1, which must be 1.
const PUZZLE: &str = ".234341221434321";
/// Its one blank is r1c2, which must be 2.
const OTHER_PUZZLE: &str = "1.34341221434321";

/// Plays HiGHS on the two puzzles, running `on_other` first on the second. It gives up on the practice puzzle.
/// With one blank, the only row that is an inequality is the one that excludes the solution.
fn highs(on_other: &str) -> String {
    format!(
        r#"[ "$1" = --version ] && echo 'HiGHS version 9.8.7 Githash n/a' && exit
        text=$(while read -r line; do echo "$line"; done < "$5")
        case $text in
            *'given r1c2=2'*'row1: + r1c1_1 ='*) name=r1c1_1;;
            *'given r1c1=1'*'row1: + r1c2_2 ='*) name=r1c2_2; {on_other};;
            *) printf 'Model status\nTime limit reached\n' > "$4"; exit;;
        esac
        echo 'Nodes 3'; echo 'Timing 0.00'
        case $text in
            *'<= 0'*) printf 'Model status\nInfeasible\n';;
            *) printf 'Model status\nOptimal\n%s 1\n' $name;;
        esac > "$4""#
    )
}

/// A folder that is the whole `PATH`, and holds these programs.
struct Machine(TempDir);

impl Machine {
    fn with(programs: &[(&str, &str)]) -> Self {
        let folder = tempdir().unwrap();
        for (name, script) in programs {
            write_script(&folder.path().join(name), script);
        }
        fs::create_dir(folder.path().join("tmp")).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
        command.args(arguments).current_dir(&self.0).timeout(Duration::from_secs(120));
        command.env_clear().env("PATH", self.0.path()).env("TMPDIR", self.0.path().join("tmp"));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Runs `compare`, and gives the lines of its results too.
    fn compare(&self, arguments: &[&str]) -> (Ran, Vec<Value>) {
        let ran = self.run(&[&["compare", "--timeout=30s", "--format=json", "--out=out"], arguments].concat());
        (ran, self.results())
    }

    fn results(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.0.path().join("out")).unwrap_or_default();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_missing_engine_is_refused_before_anything_is_measured() {
    let (ran, results) = Machine::with(&[]).compare(&[PUZZLE, "--solvers=auto,glpk"]);
    assert_eq!((ran.code, results.len()), (2, 0));
    assert!(ran.stderr.contains("`glpsol`") && ran.stderr.contains("apt install glpk-utils"), "{ran:?}");
}

#[test]
fn a_mistyped_engine_gets_the_nearest_name() {
    let ran = Machine::with(&[]).run(&["compare", PUZZLE, "--solvers=cadicl"]);
    assert!(ran.code == 2 && ran.stderr.contains("did you mean `cadical`?"), "{ran:?}");
}

#[test]
fn the_list_says_which_engines_are_found_and_how_to_get_the_others() {
    let minizinc = "echo '  Gecode Gist 1.0 (org.gecode.gist)'; echo '  Gecode 6.2.0 (org.gecode.gecode)'";
    let machine = Machine::with(&[("highs", &highs(":")), ("minizinc", minizinc), ("python3", "exit 1")]);
    let list = machine.run(&["solvers", "--format=json"]).json();
    let engine = |name: &str| list["engines"].as_array().unwrap().iter().find(|engine| engine["name"] == name).unwrap();
    assert_eq!(list["groups"]["installed"], json!(["highs", "gecode"]));
    assert_eq!([&engine("highs")["version"], &engine("gecode")["version"]], ["9.8.7", "6.2.0"]);
    assert_eq!(engine("chuffed")["installed"], false);
    let table = machine.run(&["solvers"]).stdout;
    assert!(table.contains("9.8.7") && table.contains("apt install cadical"), "{table}");
}

#[test]
fn an_engine_proves_uniqueness_by_a_second_run_and_its_work_is_recorded() {
    let machine = Machine::with(&[("highs", &highs(":"))]);
    let (ran, results) = machine.compare(&[PUZZLE, "--solvers=installed,highs"]);
    assert_eq!((ran.code, results.len()), (0, 2), "{ran:?}");
    assert_eq!(results[0]["solvers"][0]["version"], "9.8.7");
    let record = &results[1];
    assert_eq!((&record["status"], &record["stats"]["nodes"]), (&json!("unique"), &json!(6)));
    let phases = ["writing", "startup", "search"].map(|phase| record["phases"][phase].as_f64().unwrap());
    assert!(phases[0] > 0.0 && phases.iter().sum::<f64>() <= record["seconds"].as_f64().unwrap(), "{record}");
    assert_eq!(fs::read_dir(machine.0.path().join("tmp")).unwrap().count(), 0, "it left files behind");
}

#[test]
fn an_engine_that_misbehaves_loses_one_puzzle_and_is_quoted() {
    let cases = [
        ("echo 'out of luck'; kill -SEGV $$", "failed", "`out of luck`"),
        ("echo 'no licence'; exit", "failed", "`no licence`"),
        (r#"printf 'Model status\nSolve error\n' > "$4"; exit"#, "failed", "`Solve error`"),
        (r#"printf 'Model status\nOptimal\nr1c2_2 0.5\n' > "$4"; exit"#, "failed", "`r1c2_2 0.5`"),
        (r#"printf 'Model status\nTime limit reached\n' > "$4"; exit 1"#, "timeout", "`Time limit reached`"),
    ];
    for (on_other, status, quote) in cases {
        let machine = Machine::with(&[("highs", &highs(on_other))]);
        let (ran, results) = machine.compare(&[OTHER_PUZZLE, PUZZLE, "--solvers=highs"]);
        assert_eq!([&results[1]["status"], &results[2]["status"]], [status, "unique"], "{ran:?}");
        assert!(results[1]["reason"].as_str().unwrap().contains(quote), "{}", results[1]);
    }
}

#[test]
fn an_engine_that_ignores_the_exclusion_or_refutes_falsely_is_wrong() {
    for on_other in ["text=", r#"printf 'Model status\nInfeasible\n' > "$4"; exit"#] {
        let (ran, _) = Machine::with(&[("highs", &highs(on_other))]).compare(&[OTHER_PUZZLE, "--solvers=highs"]);
        assert_eq!((ran.code, &ran.json()["solvers"][0]["wrong"]), (1, &json!(1)), "{ran:?}");
    }
}

#[test]
fn a_known_engine_runs_in_a_folder_of_its_own_unless_its_command_names_a_file_here() {
    let machine = Machine::with(&[("highs", &highs("echo > Highs.log"))]);
    let log = machine.0.path().join("Highs.log");
    for entry in ["--solvers=highs", "--mip=mine=./highs", "--mip=mine=./highs a b c {solution} {model}"] {
        let ran = machine.run(&["compare", OTHER_PUZZLE, "--timeout=30s", "--solvers=none", entry, "--format=json"]);
        assert_eq!((&ran.json()["solvers"][0]["answered"], log.exists()), (&json!(1), false), "{ran:?}");
    }
    machine.compare(&[OTHER_PUZZLE, "--solvers=none", "--mip=mine=highs a b --c=tmp {solution} {model}"]);
    assert!(log.exists());
}

#[test]
fn an_installed_engine_takes_the_options_of_our_model() {
    let machine = || Machine::with(&[("cadical", "echo s UNKNOWN"), ("highs", &highs(":"))]);
    let empty = ".".repeat(16);
    let solvers = "--solvers=cadical:encoding=minimal,cadical:encoding=extended:at-most-one=binary,highs:model=full";
    let (ran, results) = machine().compare(&[&empty, solvers]);
    let size = |line: usize, unit: &str| json!([results[line]["stats"]["variables"], results[line]["stats"][unit]]);
    // There are 16 cells, and 48 groups for a digit in a house. Each has four choices, so six pairs or two bits.
    assert_eq!(size(1, "clauses"), json!([64, 16 + 48 * 6]), "{ran:?}");
    assert_eq!(size(2, "clauses"), json!([64 + 64 * 2, 64 * (1 + 4 * 2)]));
    assert_eq!(size(3, "constraints"), json!([64, 64]));

    let (_, results) = machine().compare(&["@killer", "--sample=1", "--solvers=cadical,cadical:implied=on"]);
    assert!(results[1]["stats"]["clauses"].as_u64() < results[2]["stats"]["clauses"].as_u64());

    for (spec, message) in [("cadical:encoding=minimul", "`minimal`?"), ("highs:encoding=minimal", "no option")] {
        let (ran, results) = machine().compare(&[PUZZLE, "--solvers", spec]);
        assert!(ran.code == 2 && results.is_empty() && ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn a_sat_solver_that_prints_no_model_has_failed_and_is_not_wrong() {
    let machine = Machine::with(&[("quiet", "echo s SATISFIABLE; exit 10")]);
    let (ran, results) = machine.compare(&[PUZZLE, "--solvers=none", "--dimacs=quiet=quiet"]);
    assert_eq!(results[1]["result"], "failed", "{ran:?}");
    assert!(results[1]["reason"].as_str().unwrap().contains("`-n`"), "{}", results[1]);
}

#[test]
fn or_tools_is_refused_if_it_is_too_old_for_the_script() {
    for (version, is_taken) in [("9.8.3296", false), ("9.9.3963", true), ("9.15.1", true), ("10.0", true)] {
        let machine = Machine::with(&[("python3", &format!("echo OR-Tools {version}"))]);
        let installed = &machine.run(&["solvers", "--format=json"]).json()["groups"]["installed"];
        assert_eq!(*installed == json!(["cp-sat"]), is_taken, "{version}");
    }
}

#[test]
fn chuffed_is_asked_for_a_search_that_it_knows() {
    let minizinc = r#"[ "$1" = --solvers ] && echo '  Chuffed 0.13.2 (org.chuffed.chuffed)' && exit
        for model; do :; done
        while read -r line; do case $line in solve*) echo "$line";; esac; done < "$model""#;
    for entry in ["--solvers=chuffed", "--minizinc=mine=minizinc --solver Chuffed"] {
        let (_, results) = Machine::with(&[("minizinc", minizinc)]).compare(&[PUZZLE, "--solvers=none", entry]);
        assert!(results[1]["reason"].as_str().unwrap().contains("first_fail"), "{}", results[1]);
    }
}

#[test]
fn an_engine_gets_any_seed_but_zero_in_its_own_range() {
    let machine = || Machine::with(&[("cadical", r#"echo "first $1""#)]);
    let cases = [
        (["--solvers=cadical", "--seed=7"], "`first --seed=7`"),
        (["--solvers=cadical", "--seed=4000000002"], "`first --seed=3`"),
        (["--solvers=cadical", "--seed=0"], "model.cnf`"),
        (["--dimacs=mine=cadical -s{seed}", "--seed=7"], "`first -s7`"),
    ];
    for ([entry, seed], quote) in cases {
        let (_, results) = machine().compare(&[PUZZLE, "--solvers=none", entry, seed]);
        assert!(results[1]["reason"].as_str().unwrap().contains(quote), "{}", results[1]);
    }
}

#[test]
fn a_suite_enters_engines_that_have_no_name() {
    // Each answers the puzzle, and gives up on any other model.
    let mip = r#"answer==unkn=; while read -r line; do case $line in
        'row1: + r1c1_1 = 1') answer='r1c1_1 1';; *'+ r1c1_1 <= 0') answer==infeas=;; esac; done < "$2"
        echo "$answer" > "${1#out=}""#;
    let minizinc = r#"givens=0; while read -r line; do case $line in
        'constraint x['*) givens=$((givens + 1));; *'[x[1,1] != 1]'*) echo =====UNSATISFIABLE=====; exit;; esac; done < "$1"
        [ $givens = 15 ] && printf '%% a comment\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n----------\n' || echo =====UNKNOWN====="#;
    let machine = Machine::with(&[("my-mip", mip), ("my-cp", minizinc)]);
    let suite = "timeout = '30s'\nmip = { a = 'my-mip out={solution} {}' }\nminizinc = { b = 'my-cp' }\n\
                 [[sets]]\npath = 'set.txt'";
    fs::write(machine.0.path().join("set.txt"), PUZZLE).unwrap();
    fs::write(machine.0.path().join("suite.toml"), suite).unwrap();
    let ran = machine.run(&["run", "suite.toml", "--out=out"]);
    let statuses: Vec<Value> = machine.results()[1..].iter().map(|record| record["status"].clone()).collect();
    assert_eq!((ran.code, json!(statuses)), (0, json!(["unique", "unique"])), "{ran:?}");
}
