//! `report` on stored results.

use serde_json::{Value, json};

use crate::common::{Ran, arena, arena_fed, arena_in};

/// Written by the first release. Every later one must read it, so it never changes.
const VERSION_1: &str = include_str!("../fixtures/results-v1.jsonl");
pub const FORMATS: [&str; 6] = ["table", "json", "csv", "markdown", "latex", "html"];

pub fn report(results: &str, flags: &[&str]) -> Ran {
    arena_fed(&[&["report", "-"], flags].concat(), results)
}

/// A run in which the second solver takes twice as long as the first on each puzzle.
fn two_solvers(names: [&str; 2], puzzles: usize) -> String {
    let header = json!({
        "format": "sudoku-arena results", "version": 1, "plan": "p", "machine": {}, "seed": 0, "limit": "2",
        "timeout_seconds": 1, "timing": "latency", "repeats": 1, "from_a_later_release": true,
        "solvers": names.map(|name| json!({"name": name, "kind": "builtin"})),
        "sets": [{"name": names[1], "hash": "h", "puzzles": puzzles}],
    });
    let record = |index: usize| {
        let (puzzle, solver) = (index / 2, index % 2);
        json!({
            "solver": names[solver], "puzzle": puzzle, "repeat": 0, "stop": "exhausted", "count": 1, "valid": 1,
            "seconds": ((puzzle % 997 + 1) * (solver + 1)) as f64 * 1e-4, "place": names[1], "base": puzzle,
            "size": 4, "givens": 13, "text": "1.3434.221.34321", "stats": {names[1]: 1}, "from_a_later_release": 1,
        })
    };
    [header].into_iter().chain((0..2 * puzzles).map(record)).map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_version_1_file_still_gives_its_counts_and_findings() {
    let ran = report(VERSION_1, &["--format", "json"]);
    let summary = ran.json();
    assert_eq!((ran.code, &summary["agree"], &summary["puzzles"]), (1, &json!(false), &json!(6)));
    let counts =
        |it: &Value| json!([it["name"], it["answered"], it["timeouts"], it["unsupported"], it["wrong"], it["failed"]]);
    let counts: Value = summary["solvers"].as_array().unwrap().iter().map(counts).collect();
    // Counted from the file's `status` and `fault` fields with jq.
    let expected = json!([
        ["naive", 5, 1, 0, 0, 0],
        ["simd", 5, 0, 1, 0, 0],
        ["sat:engine=batsat", 6, 0, 0, 0, 0],
        ["fixed", 0, 0, 0, 5, 1],
        ["quitter", 0, 0, 0, 0, 6]
    ]);
    assert_eq!(counts, expected);
}

#[test]
fn every_format_gives_the_same_exit_code_and_says_why() {
    for format in FORMATS {
        let ran = report(VERSION_1, &["--format", format]);
        assert_eq!(ran.code, 1, "{format}");
        assert!((ran.stdout + &ran.stderr).contains("it changed the given at"), "{format}");
    }
}

#[test]
fn the_table_fits_100_columns_and_ends_with_the_verdict() {
    let table = report(&two_solvers(["candidates", "sat"], 10), &[]).stdout;
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
    let row = table.lines().find(|line| line.starts_with("2  sat")).unwrap();
    let cells = row.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(cells, "2 sat 10 0 1.10 ms 1.91 ms 2.00 ms 1.10 ms – 2.00×");
    assert!(table.ends_with("The solvers agree on all 10 puzzles, and every grid passed the checker.\n"));
}

#[test]
fn the_gate_sets_the_exit_code() {
    let code = |puzzles, baseline, allowed| {
        report(&two_solvers(["a", "b"], puzzles), &["--baseline", baseline, "--max-slowdown", allowed]).code
    };
    assert_eq!([code(10, "a", "10%"), code(10, "a", "150%"), code(10, "b", "10%"), code(2, "a", "10%")], [1, 0, 0, 3]);
    assert_eq!([code(10, "c", "10%"), code(10, "a", "0.1")], [2, 2]);
}

#[test]
fn a_torn_last_line_leaves_the_results_incomplete() {
    let results = two_solvers(["a", "b"], 10);
    let ran = report(&results[..results.len() - 9], &["--format", "json"]);
    assert_eq!((ran.code, &ran.json()["missing"]), (3, &json!(1)));
    for format in FORMATS {
        assert_eq!(report(results.lines().next().unwrap(), &["--format", format]).code, 3, "{format}");
    }
}

#[test]
fn bad_results_get_their_place_and_cause() {
    let results = two_solvers(["a", "b"], 2);
    let cases = [
        (String::new(), "empty"),
        ("1.3434.221.34321\n".into(), ":1: this is not a results file"),
        ("1.3434.221.34321\n".into(), "`compare --out` writes one"),
        (results.replace("0.0002", "-1"), ":3: damaged record: -1.0 is no length of time"),
        (
            results.replace("\"puzzle\":1", "\"puzzle\":2"),
            ":4: damaged record: the header plans no repeat 0 of puzzle 2",
        ),
        (results.replacen("\"count\":1,", "", 1), ":2: damaged record: missing field `count`"),
        (results.clone() + &two_solvers(["a", "c"], 2), ":6: these results belong to another plan, with other solvers"),
    ];
    for (text, message) in cases {
        let ran = report(&text, &[]);
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(message), "{message}: {ran:?}");
    }
    assert!(arena(&["report", "absent.jsonl"]).stderr.starts_with("error: absent.jsonl: "));
}

#[test]
fn users_names_stay_text_in_every_format() {
    let results = two_solvers(["a", "=1+1,\"</script><b>|\\input{x}%_\u{1b}[2J"], 10);
    let text = |format| report(&results, &["--format", format]).stdout;
    assert!(FORMATS.iter().all(|format| !text(format).contains('\u{1b}')));
    assert!(text("csv").contains("\n\"'=1+1,\"\"</script>"));
    assert!(text("markdown").contains(r"\</script\>\<b\>\|\\input{x}%\_"));
    assert!(text("latex").contains(r"\textbar{}\textbackslash{}input\{x\}\%\_"));
    let page = text("html");
    assert!(page.matches("</script>").count() == 2 && !page.contains("<b>|"));
}

#[test]
fn the_csv_has_one_row_for_each_solver() {
    let csv = report(&two_solvers(["a", "b"], 10), &["--format", "csv"]).stdout;
    let starts: Vec<String> = csv.lines().map(|line| line.split(',').take(4).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(starts, ["name,rank,puzzles,answered", "a,1,10,10", "b,2,10,10"]);
}

#[test]
fn the_page_does_not_grow_with_the_run_and_loads_nothing() {
    let [small, large] =
        [2500, 10_000].map(|puzzles| report(&two_solvers(["a", "b"], puzzles), &["--format", "html"]).stdout);
    assert!(large.len() < small.len() * 11 / 10, "{} and {}", small.len(), large.len());
    assert!(["src=", "href=\"http", "url(", "@import"].iter().all(|load| !large.contains(load)));
    assert!(large.contains("class=\"board\""));
}

#[test]
fn saved_plots_are_well_formed_svg() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("results.jsonl"), two_solvers(["a", "<b> & c"], 10)).unwrap();
    assert_eq!(arena_in(folder.path(), &["report", "results.jsonl", "--plots", "plots"]).code, 0);
    for name in ["cactus", "profile", "distributions", "scatter"] {
        let svg = std::fs::read_to_string(folder.path().join(format!("plots/{name}.svg"))).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().any(|node| node.text() == Some("<b> & c")), "{name}");
        assert!(!svg.contains("NaN"), "{name}");
    }
}
