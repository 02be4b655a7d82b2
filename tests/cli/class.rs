//! `--class` and `--source`: homework as it is handed in. `.ci/homework` tries the real compilers.
//!
//! These tests need none: the teacher's table makes `.hw` a language that `sh -n` checks and `cp` builds.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{NEWSPAPER, Ran, arena_in};
use crate::scripts::{folder_with_set, honest_solver, write_script};

const LANGUAGES: &str = r#"
[hw]
build = "sh -c 'sh -n \"$0\" && cp \"$0\" \"$1\"' {main} {program}"
run = "sh {program}"

[sh]
run = "sh {main}"
"#;

/// A folder with `set.txt`, `languages.toml`, and these files in `my class`. None is executable.
fn with_class(files: &[(&str, &str)]) -> TempDir {
    let folder = folder_with_set();
    fs::write(folder.path().join("languages.toml"), LANGUAGES).unwrap();
    for (name, text) in files {
        let path = folder.path().join("my class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn mark(folder: &TempDir) -> Ran {
    let flags = ["--class=my class", "--languages=languages.toml", "--timeout=30s", "--out=out", "--format=json"];
    let unconfined = if cfg!(target_os = "linux") { &[][..] } else { &["--unconfined"] };
    arena_in(folder.path(), &[&["compare", "set.txt", "--limit=1"][..], &flags, unconfined].concat())
}

/// Each entrant's name with its number of right answers, in the order of the names.
fn answered(report: &Value) -> Vec<(&str, u64)> {
    let solvers = report["solvers"].as_array().unwrap().iter();
    let mut rows: Vec<_> = solvers.map(|it| (it["name"].as_str().unwrap(), it["answered"].as_u64().unwrap())).collect();
    rows.sort_unstable();
    rows
}

#[test]
fn sources_folders_and_executables_each_get_a_row() {
    let from_windows = format!("\u{feff}{}", honest_solver().replace('\n', "\r\n"));
    let script = format!("#!/bin/sh\r\n{}", honest_solver().replace('\n', "\r\n"));
    let folder = with_class(&[
        ("ada.HW", &from_windows),
        ("bob b.v2/src/helper.sh", &honest_solver()),
        ("bob b.v2/src/main.sh", ". ./src/helper.sh"),
        ("-cy {main}", &script),
        ("dee.sh", &honest_solver()),
        ("dee.hw", &honest_solver()),
        ("__MACOSX/._ada.hw", ""),
    ]);
    write_script(&folder.path().join("my class/eve"), &honest_solver());
    let ran = mark(&folder);
    let names = ["-cy {main}", "ada", "bob b.v2", "dee.hw", "dee.sh", "eve"];
    assert_eq!((ran.code, answered(&ran.json())), (0, names.map(|name| (name, 3)).into()), "{ran:?}");
    assert_eq!(fs::read_to_string(folder.path().join("my class/ada.HW")).unwrap(), from_windows);
    assert_eq!(fs::read_dir(folder.path().join("my class")).unwrap().count(), 7);
}

#[test]
fn a_failed_build_is_that_students_result_and_every_file_is_accounted_for() {
    let folder = with_class(&[
        ("ada.hw", &honest_solver()),
        ("bob.hw", "if"),
        ("cy/a.hw", ""),
        ("cy/b.hw", ""),
        ("dee.pdf", ""),
    ]);
    assert_eq!(mark(&folder).code, 1);
    let report = arena_in(folder.path(), &["report", "out", "--format=json"]).json();
    assert_eq!(answered(&report), [("ada", 3), ("bob", 0), ("cy", 0)]);
    let notes: Vec<_> =
        report["notes"].as_array().unwrap().iter().map(|it| json!([it["solver"], it["kind"]])).collect();
    assert_eq!(json!(notes), json!([["bob", "build_failed"], ["cy", "build_failed"], ["dee.pdf", "not_entered"]]));
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.len() == 2 && findings[0]["stderr"].as_str().unwrap().starts_with("bob.hw:"), "{report}");
    assert!(findings[1]["reason"].as_str().unwrap().contains("a.hw and b.hw"), "{report}");
}

#[test]
fn the_command_of_a_finding_builds_the_source_again_and_needs_no_classmate() {
    let folder = with_class(&[("ada.hw", "while read -r _; do echo none; done"), ("bob.hw", &honest_solver())]);
    let finding = &mark(&folder).json()["findings"][0];
    assert!(finding["reason"].as_str().unwrap().contains("bob gave a grid"), "{finding}");
    fs::remove_file(folder.path().join("my class/bob.hw")).unwrap();
    let words = shlex::split(finding["command"].as_str().unwrap()).unwrap();
    let again = arena_in(folder.path(), &words[1..].iter().map(String::as_str).collect::<Vec<_>>());
    assert!(again.code == 1 && again.stdout.contains("claims no solution, but auto gave"), "{again:?}");
}

#[test]
fn a_class_resumes_and_a_new_hand_in_gets_a_warning() {
    let folder = with_class(&[("ada.hw", &honest_solver())]);
    assert_eq!([mark(&folder).code, mark(&folder).code], [0, 0]);
    fs::write(folder.path().join("my class/ada.hw"), honest_solver() + "# second try").unwrap();
    assert!(mark(&folder).stderr.contains("ada has changed"));
}

#[test]
fn a_mistake_in_the_teachers_table_is_an_error_with_its_line() {
    let mistakes = [
        (
            "run = \"sh {main}",
            "run = \"sh {mian}",
            "languages.toml:7: `{mian}` stands for nothing; did you mean `{main}`?",
        ),
        ("[hw]\n", "", "expected a table, such as [py]"),
        ("build", "biuld", "languages.toml:3: there is no key `biuld`"),
        ("run = \"sh {program}\"", "", "languages.toml:2: `hw` needs a command to `run`"),
    ];
    for (right, wrong, message) in mistakes {
        let folder = with_class(&[("ada.hw", "")]);
        fs::write(folder.path().join("languages.toml"), LANGUAGES.replace(right, wrong)).unwrap();
        let ran = mark(&folder);
        assert!(ran.code == 2 && ran.stderr.contains(message), "{message}: {ran:?}");
    }
}

/// The first release passed over sources, and gave every repeat the same isomorphs. The fixture ends after one repeat.
#[test]
fn a_class_run_of_the_first_release_resumes_under_its_own_plan() {
    let folder = folder_with_set();
    fs::write(folder.path().join("set.txt"), "1.3434.221.34321\n12..............\n").unwrap();
    fs::write(folder.path().join("out"), include_str!("../fixtures/class-v1.jsonl")).unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/bob.sh"), "").unwrap();
    let seen = folder.path().join("seen");
    let script = format!("while read -r puzzle; do echo $puzzle >> '{}'; echo unsupported; done", seen.display());
    write_script(&folder.path().join("class/ada"), &script);
    let flags = ["--solvers=candidates", "--class=class", "--repeats=2", "--timeout=30s", "--out=out", "--format=json"];
    let ran = arena_in(folder.path(), &[&["compare", "set.txt", "--unconfined"][..], &flags].concat());
    assert_eq!((ran.code, &ran.json()["missing"]), (0, &json!(0)), "{ran:?}");
    let seen = fs::read_to_string(seen).unwrap();
    assert!(seen.ends_with(".23113.424.33142\n..........32....\n"), "{seen}");
}

#[test]
fn advice_names_the_flag_on_a_command_line_and_the_key_in_a_suite() {
    let folder = with_class(&[("essay.pdf", "")]);
    fs::write(folder.path().join("suite.toml"), "class = 'my class'\n[[sets]]\npath = 'set.txt'").unwrap();
    let (compared, run) = (mark(&folder), arena_in(folder.path(), &["run", "suite.toml"]));
    assert!(compared.stderr.contains("and `--languages` adds"), "{compared:?}");
    assert!(run.stderr.contains("and the key `languages` adds"), "{run:?}");
}

#[test]
fn a_student_who_refuses_a_whole_set_hides_nobodys_crashes() {
    let on_9x9 = |action: &str| {
        let honest = crate::scripts::honest_answer();
        format!("while read -r puzzle; do\nif [ ${{#puzzle}} = 81 ]; then {action}; else {honest}; fi\ndone")
    };
    let (picky, shaky) = (on_9x9("echo unsupported"), on_9x9("exit 1"));
    let slow = honest_solver().replacen("do\n", "do\nsleep 0.2\n", 1);
    let folder = with_class(&[("picky.sh", &picky), ("shaky.sh", &shaky), ("slow.sh", &slow)]);
    let flags = ["--class=my class", "--limit=1", "--timeout=30s", "--format=json", "--unconfined"];
    let report = arena_in(folder.path(), &[&["compare", "set.txt", NEWSPAPER][..], &flags].concat()).json();
    assert_eq!((&report["solvers"][2]["name"], &report["solvers"][2]["rank"]), (&json!("slow"), &json!(1)));
    assert_eq!(report["common_puzzles"], 4);
}
