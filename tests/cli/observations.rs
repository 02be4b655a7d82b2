//! Tests that all that a program does, in practice, probing, a batch or a retry, is judged and stored.
//!
//! So each test reads its verdict from `report`, which has only the stored file.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{NEWSPAPER, arena_in};
use crate::scripts::{TRAP, TRAP_SOLUTION, folder_with_set, honest_answer, solver, write_script};

/// A finished run of one script.
struct Stored {
    folder: TempDir,
    code: i32,
    report: Value,
    records: Vec<Value>,
}

impl Stored {
    /// The script is entered with `flag`. `set.txt` is there for `arguments` to name.
    fn run(flag: &str, script: &str, arguments: &[&str]) -> Self {
        let folder = folder_with_set();
        write_script(&folder.path().join("mine"), script);
        Self::run_in(folder, flag, arguments)
    }

    fn run_in(folder: TempDir, flag: &str, arguments: &[&str]) -> Self {
        let entry = ["compare", "--solvers=none", "--out=out", flag, "mine=sh mine"];
        let patient = if arguments.iter().any(|it| it.starts_with("--timeout")) { &[][..] } else { &["--timeout=30s"] };
        let compared = arena_in(folder.path(), &[&entry, arguments, patient].concat());
        let reported = arena_in(folder.path(), &["report", "out", "--format=json"]);
        assert_eq!(compared.code, reported.code, "{compared:?} {reported:?}");
        let lines = fs::read_to_string(folder.path().join("out")).unwrap();
        let records = lines.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { folder, code: reported.code, report: reported.json(), records }
    }

    /// The kind and puzzle of each finding.
    fn findings(&self) -> Vec<[&str; 2]> {
        let findings = self.report["findings"].as_array().unwrap();
        findings.iter().map(|finding| ["kind", "puzzle"].map(|key| finding[key].as_str().unwrap())).collect()
    }

    fn note(&self, kind: &str) -> Option<&Value> {
        self.report["notes"].as_array().unwrap().iter().find(|note| note["kind"] == kind)
    }

    fn column(&self, field: &str) -> Vec<&Value> {
        self.records.iter().map(|record| &record[field]).collect()
    }
}

#[test]
fn a_false_none_in_practice_is_wrong_though_no_real_puzzle_shows_it() {
    let stored = Stored::run("--external", "while read -r _; do echo none; done", &["@unsolvable", "--sample=2"]);
    assert_eq!((stored.code, stored.findings()), (1, vec![["wrong", "the practice puzzle"]]));
    assert_eq!(stored.report["solvers"][0]["rank"], Value::Null);
    let words = shlex::split(stored.report["findings"][0]["command"].as_str().unwrap()).unwrap();
    let again: Vec<&str> = words[1..].iter().map(String::as_str).collect();
    assert_eq!(arena_in(stored.folder.path(), &again).code, 1);
}

#[test]
fn the_command_for_a_false_count_in_probing_asks_for_a_count_again() {
    let script = solver(&format!("echo {TRAP_SOLUTION} 2"), "2");
    let stored = Stored::run("--external", &script, &[TRAP, "--solvers=anneal"]);
    assert_eq!(
        (stored.findings(), &stored.report["header"]["limit"]),
        (vec![["wrong", "the practice puzzle"]], &json!("1"))
    );
    assert!(stored.report["findings"][0]["command"].as_str().unwrap().contains("--limit 2"));
}

#[test]
fn a_wrong_answer_to_a_probe_is_wrong() {
    let script = format!(
        "while read -r puzzle; do
            if [ $puzzle != {TRAP} ]; then echo unsupported
            elif [ -e probed ]; then echo {TRAP_SOLUTION} 2
            else echo > probed; echo none; fi
        done"
    );
    assert_eq!(Stored::run("--external", &script, &[TRAP]).findings()[0][0], "wrong");
}

#[test]
fn a_wrong_answer_in_a_batch_that_then_stalls_is_wrong_on_its_own_puzzle() {
    let assert_caught = |answer: &str| {
        // It is right on the trap if that comes first, as it does once the batch is cut up.
        let script = format!(
            "while read -r puzzle; do
                if [ $puzzle = {TRAP} ] && [ -n \"$begun\" ]; then echo {answer}; exec sleep 600; fi
                begun=yes; {}
            done",
            honest_answer()
        );
        let stored = Stored::run("--batch", &script, &["set.txt", "--timeout=2s", "--limit=1"]);
        assert_eq!(stored.findings(), [["wrong", "set.txt:2"]], "{}", stored.report);
        assert_eq!((&stored.report["solvers"][0]["rank"], stored.column("result")[1]), (&Value::Null, &json!("wrong")));
    };
    // Each waits out the time limit, so they wait side by side.
    std::thread::scope(|threads| {
        threads.spawn(|| assert_caught("none"));
        assert_caught("2134341212434321");
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_wrong_answer_in_a_batch_that_then_passes_the_memory_limit_is_wrong() {
    let script = format!(
        "while read -r puzzle; do
            if [ $puzzle = {TRAP} ] && [ -n \"$begun\" ]; then
                echo none; hoard=$(head -c 80000000 /dev/zero | tr '\\0' x); sleep 600
            fi
            begun=yes; {}
        done",
        honest_answer()
    );
    let stored = Stored::run("--batch", &script, &["set.txt", "--memory=60MB", "--limit=1"]);
    assert_eq!(stored.findings(), [["wrong", "set.txt:2"]], "{}", stored.report);
    assert!(stored.note("batch_split").unwrap()["text"].as_str().unwrap().contains("memory limit"));
}

#[test]
fn all_the_time_of_a_batch_that_is_split_counts() {
    // It stalls once, before its first answer or after it. When it is asked again, it is quick.
    let assert_counts = |stalls_on: &str| {
        let script = format!(
            "while read -r puzzle; do
                if [ $puzzle = {stalls_on} ] && [ ! -e seen ]; then echo > seen; exec sleep 600; fi
                {}
            done",
            honest_answer()
        );
        let stored = Stored::run("--batch", &script, &["set.txt", "--timeout=3s", "--limit=1"]);
        let total: f64 = stored.column("seconds").iter().map(|seconds| seconds.as_f64().unwrap()).sum();
        assert!(total > 2.99 && stored.column("result") == [&json!("answered"); 3], "{:?}", stored.records);
    };
    std::thread::scope(|threads| {
        threads.spawn(|| assert_counts(TRAP));
        assert_counts("1.3434.221.34321");
    });
}

#[test]
fn work_that_a_program_stores_during_probing_counts() {
    let script = format!(
        "while read -r puzzle; do
            if [ $puzzle != {TRAP} ]; then echo unsupported
            else [ -e seen ] || sleep 0.5; echo > seen; echo {TRAP_SOLUTION} 2; fi
        done"
    );
    assert!(Stored::run("--external", &script, &[TRAP]).column("seconds")[0].as_f64().unwrap() >= 0.5);
}

#[test]
fn each_stored_line_has_the_judged_result_beside_the_solvers_own_status() {
    let script = solver("echo 2134341212434321", "");
    let stored = Stored::run("--external", &script, &["set.txt", "--limit=1"]);
    assert_eq!(stored.column("status"), ["solved"; 3]);
    assert_eq!(stored.column("result"), ["answered", "wrong", "answered"]);
}

#[test]
fn each_repeat_of_a_shuffled_run_has_new_isomorphs() {
    let script = format!("while read -r puzzle; do echo $puzzle >> seen; {}; done", honest_answer());
    let stored = Stored::run("--external", &script, &[NEWSPAPER, "--shuffle", "--repeats=3", "--limit=1"]);
    let mut boards: Vec<&str> = stored.column("text").iter().map(|text| text.as_str().unwrap()).collect();
    let seen = fs::read_to_string(stored.folder.path().join("seen")).unwrap();
    assert!(stored.code == 0 && boards.iter().all(|board| seen.contains(board)), "{seen}");
    boards.sort_unstable();
    boards.dedup();
    assert_eq!(boards.len(), 3);
}

#[test]
fn a_program_that_remembers_its_answers_gets_a_note() {
    let script = format!(
        "while read -r puzzle; do
            [ -e $puzzle ] || {{ [ $puzzle = {TRAP} ] && sleep 1; {} > $puzzle; }}
            read -r answer < $puzzle; echo $answer
        done",
        honest_answer()
    );
    assert!(
        Stored::run("--external", &script, &["set.txt", "--repeats=4", "--limit=1"]).note("quick_repeats").is_some()
    );
}

#[test]
fn a_crash_that_comes_after_the_time_limit_is_a_failure_with_its_standard_error() {
    let script = "sleep 0.5; echo Exception >&2; exit 1";
    let stored = Stored::run("--external", script, &[TRAP, "--timeout=200ms", "--limit=1"]);
    assert_eq!((stored.code, stored.column("result")), (1, vec![&json!("failed")]));
    assert_eq!(stored.report["findings"][0]["stderr"], "Exception");
}

#[test]
fn an_exit_code_after_an_answer_is_no_fault_on_the_next_puzzle() {
    let answer = format!("if [ $puzzle = 11.............. ]; then echo none; exit 1; fi; {}", honest_answer());
    for script in [format!("read -r puzzle; {answer}"), format!("while read -r puzzle; do {answer}; done")] {
        for timing in ["--seed=0", "--throughput"] {
            let folder = folder_with_set();
            write_script(&folder.path().join("mine"), &script);
            fs::write(folder.path().join("set.txt"), format!("{TRAP}\n11..............\n{TRAP}\n")).unwrap();
            let stored = Stored::run_in(folder, "--external", &["set.txt", "--limit=1", timing]);
            assert_eq!((stored.code, stored.column("result")), (0, vec![&json!("answered"); 3]), "{script} {timing}");
            assert!(stored.note("started_for_each_puzzle").is_some());
        }
    }
}

#[test]
fn a_crash_after_an_answer_is_a_failure_of_no_later_puzzle() {
    let stored =
        Stored::run("--external", &format!("read -r puzzle; {}; kill -s KILL $$", honest_answer()), &["set.txt"]);
    assert_eq!(stored.findings(), [["failed", "a puzzle that it had answered"]]);
    assert_eq!(stored.column("result"), [&json!("answered"); 3]);
}

#[test]
fn a_crash_on_a_puzzle_that_was_read_is_not_forgiven_by_a_second_try() {
    let script = solver(&format!("[ -e tried ] && echo {TRAP_SOLUTION} && continue; echo > tried; exit 1"), "");
    assert_eq!(Stored::run("--external", &script, &["set.txt"]).findings(), [["failed", "set.txt:2"]]);
}

#[test]
fn the_notes_say_who_lowered_the_task_and_who_could_not_start() {
    let stored = Stored::run("--external", &solver(&format!("echo {TRAP_SOLUTION}"), ""), &["set.txt"]);
    assert_eq!(stored.note("lowered_task").unwrap()["solver"], "mine");

    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), "");
    fs::write(folder.path().join("mine"), "#!/no/such/interpreter\n").unwrap();
    let ran =
        arena_in(folder.path(), &["compare", "set.txt", "--solvers=none", "--external=a=./mine", "--format=json"]);
    let report = ran.json();
    assert_eq!((ran.code, &report["notes"][0]["kind"]), (1, &json!("not_started")), "{report}");
    assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report}");
}

#[test]
fn resuming_after_an_edit_gives_a_warning() {
    let script = solver(&format!("echo {TRAP_SOLUTION}"), "");
    let folder = Stored::run("--external", &script, &["set.txt"]).folder;
    let again = ["compare", "set.txt", "--solvers=none", "--out=out", "--external=mine=sh mine", "--timeout=30s"];
    assert!(!arena_in(folder.path(), &again).stderr.contains("has changed"));
    write_script(&folder.path().join("mine"), &format!("{script} # edited"));
    assert!(arena_in(folder.path(), &again).stderr.contains("mine has changed"));
}

#[test]
fn a_puzzles_fields_are_stored_with_it() {
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), &solver(&format!("echo {TRAP_SOLUTION}"), ""));
    fs::write(folder.path().join("set.csv"), format!("puzzle,rating,source\n{NEWSPAPER},4.5,007\n")).unwrap();
    let stored = Stored::run_in(folder, "--external", &["set.csv"]);
    assert_eq!(stored.records[0]["fields"], json!({"rating": 4.5, "source": "007"}));
}

#[cfg(target_os = "linux")]
#[test]
fn processor_time_counts_a_childs_work_and_no_sleep() {
    // The child spins until its own limit of one second of processor time kills it.
    let on_trap = format!("(ulimit -t 1; while :; do :; done); sleep 0.6; echo {TRAP_SOLUTION}");
    let stored = Stored::run("--external", &solver(&on_trap, ""), &["set.txt", "--limit=1"]);
    let cpu: Vec<f64> = stored.column("cpu_seconds").iter().map(|seconds| seconds.as_f64().unwrap()).collect();
    assert!((0.8..1.5).contains(&cpu[1]) && cpu[0] < 0.5 && cpu[2] < 0.5, "{cpu:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_program_is_not_charged_for_the_memory_of_its_worker() {
    // The worker holds the formula of a nearly empty 36x36 board, which is far over the limit. No givens clash, but
    // r1c1 has no digit left.
    let mut givens: Vec<u8> = vec![0; 36 * 36];
    for column in 1..36 {
        givens[usize::from(column)] = column + 1;
    }
    givens[6 * 36] = 1;
    let folder = folder_with_set();
    write_script(&folder.path().join("mine"), "sleep 0.1; echo 's UNSATISFIABLE'; exit 20");
    fs::write(folder.path().join("large.json"), json!({"board_version": 1, "givens": givens}).to_string()).unwrap();
    let stored = Stored::run_in(folder, "--dimacs", &["large.json", "--memory=12MB"]);
    let standing = &stored.report["solvers"][0];
    assert_eq!([&standing["out_of_memory"], &standing["answered"]], [0, 1], "{standing}");
}
