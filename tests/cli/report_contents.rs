//! What a report says of unusual runs: unfinished ones, classes, engines, and puzzles with fields.

use std::fs;

use serde_json::{Value, json};

use crate::common::arena_in;
use crate::made_up_run::{MadeUpRun, has_line, unanswered};
use crate::report::{FORMATS, report};

/// The class and the sentence of the remark that a page opens with.
fn opening(page: &str) -> &str {
    page.split_once("<p class=\"remark lead ").unwrap().1.split_once("</p>").unwrap().0
}

#[test]
fn a_refused_set_does_not_count_as_time_outs_in_the_pooled_ranking() {
    let run = MadeUpRun::new(&["a", "b"], &[("classic", 10), ("killer", 10)])
        .with("a", |puzzle| if puzzle < 10 { Value::Null } else { unanswered("unsupported") });
    let summary = report(&run.text(), &["--format", "json"]).json();
    assert_eq!([&summary["solvers"][0]["rank"], &summary["solvers"][1]["rank"]], [1, 2]);
}

#[test]
fn an_unfinished_run_leads_with_how_much_it_holds_and_uses_the_same_puzzles_throughout() {
    let mut run = MadeUpRun::new(&["a", "b"], &[("easy", 40), ("hard", 60), ("large", 10)]);
    run.records.retain(|record| record["puzzle"].as_u64() < Some(if record["solver"] == "a" { 44 } else { 40 }));
    let run = run.with("a", |puzzle| if puzzle < 40 { Value::Null } else { unanswered("time") });
    let lead = "Incomplete: the figures rest on 40 of 110 puzzles. Sets not run: hard and large.";
    assert_eq!(opening(&run.report("html")), format!("doubtful\">{lead}"));
    assert!(["table", "markdown", "latex"].iter().all(|format| run.report(format).contains(lead)));
    let summary = report(&run.text(), &["--format", "json"]).json();
    assert_eq!(summary["virtual_best"]["par2_seconds"], summary["solvers"][0]["par2_seconds"]);
    assert!(!run.report("table").contains("hard: "));
}

#[test]
fn a_solver_that_has_not_run_is_not_shown_as_answering_nothing() {
    let mut run = MadeUpRun::new(&["a", "b"], &[("set", 5)]);
    run.records.retain(|record| record["solver"] == "a");
    let table = run.report("table");
    assert!(has_line(&table, "b – – – – – – – not run") && table.contains("Solvers not run: b."), "{table}");
}

#[test]
fn a_failed_gate_opens_in_red_and_nothing_is_green() {
    let run = MadeUpRun::new(&["old", "new"], &[("set", 10)]);
    let page = report(&run.text(), &["--format", "html", "--baseline", "old", "--max-slowdown", "10%"]).stdout;
    assert_eq!(opening(&page), "bad\">The gate against old is failed by new.");
    assert!(!page.contains("remark lead good"));
}

#[test]
fn a_disqualified_baseline_is_not_replaced_in_silence() {
    let run = MadeUpRun::new(&["old", "new"], &[("set", 3)]).with("old", |_| json!({"fault": "it left r1c1 blank"}));
    let table = report(&run.text(), &["--baseline", "old"]).stdout;
    assert!(table.contains("The baseline old is disqualified by a wrong answer, so the ratios are against new"));
}

#[test]
fn coverage_stands_apart_from_the_ranking() {
    let run = MadeUpRun::new(&["a", "b"], &[("classic", 10), ("killer", 10)]);
    let table =
        run.with("a", |puzzle| if puzzle < 10 { Value::Null } else { unanswered("unsupported") }).report("table");
    assert!(table.contains("All sets: the 10 of 20 puzzles that every ranked solver takes"), "{table}");
    assert!(has_line(&table, "a 10 0 0 0 10 50.0%") && has_line(&table, "b 0 0 0 0 20 100.0%"), "{table}");
    assert!(has_line(&table, "killer 10 b 2.00 ms – – –"), "{table}");
}

#[test]
fn a_class_page_has_the_ranking_first_and_every_format_has_every_note() {
    let notes = json!([
        {"solver": "bob", "kind": "not_started", "text": "could not be started: no interpreter", "stderr": "line 1"},
        {"solver": "carol", "kind": "silent", "text": "did not flush its output"},
        {"solver": "alice", "kind": "lowered_task", "text": "gives no count"},
        {"solver": "essay.pdf", "kind": "not_entered", "text": "is not entered"},
    ]);
    let run = MadeUpRun::new(&["alice", "bob", "carol"], &[("set", 3)])
        .with("alice", |_| json!({"notes": notes}))
        .with("bob", |_| unanswered("failed"));
    for format in FORMATS {
        let text = run.report(format);
        for words in ["could not be started: no interpreter", "did not flush", "gives no count", "essay.pdf"] {
            assert!(text.contains(words), "{format}: {words}");
        }
    }
    assert!(run.report("table").lines().any(|line| line.contains("bob") && line.ends_with("not started")));
    let page = run.report("html");
    assert_eq!(opening(&page), "bad\">No agreement: bob could not be started.");
    assert!(page.find("id=\"ranking\"").unwrap() < page.find("id=\"findings\"").unwrap());
}

#[test]
fn one_students_overclaim_names_that_student_alone() {
    let referee = json!({"stop": "exhausted", "count": 1, "valid": 1});
    let run = MadeUpRun::new(&["alice", "bob", "carol", "mallory"], &[("set", 2)])
        .with("mallory", |_| json!({"stop": "limit", "count": 2, "referee": referee}));
    assert_eq!(opening(&run.report("html")), "bad\">No agreement: there is a dispute (mallory) over 2 puzzles.");
}

#[test]
fn engines_show_their_versions_and_phases_and_are_told_from_solvers_in_process() {
    let phases = json!({"startup": 0.004, "writing": 0.001, "flattening": 0.08, "search": 0.002});
    let mut run = MadeUpRun::new(&["cp", "gecode"], &[("set", 3)]).with("gecode", |_| json!({"phases": phases}));
    run.header["solvers"][1] = json!({"name": "gecode", "kind": "installed", "version": "6.2.0"});
    let table = run.report("table");
    assert!(has_line(&table, "gecode 6.2.0 4.00 ms 1.00 ms 80.0 ms 2.00 ms"), "{table}");
    assert!(table.contains("The times of gecode include starting a program for each puzzle"), "{table}");
}

#[test]
fn plots_keep_long_names_apart_and_stay_well_formed() {
    let [one, two] = ["1", "2"].map(|middle| format!("{0}{middle}{0}", "x".repeat(62)));
    let plots = MadeUpRun::new(&[&one, &two, "odd\u{fffe}", "שרה"], &[("a", 3), ("b", 3)]).plots();
    for name in ["cactus.svg", "distributions.svg", "winners.svg"] {
        let labels: Vec<&String> = plots[name].iter().filter(|text| text.starts_with("xx")).collect();
        assert!(labels.len() == 2 && labels[0] != labels[1] && labels[0].chars().count() < 50, "{name}: {labels:?}");
        assert!(plots[name].contains(&"\u{2068}שרה\u{2069}".into()), "{name}");
    }
}

#[test]
fn the_box_plots_median_is_the_tables() {
    let times = |puzzle| if puzzle < 3 { json!({"seconds": 0.1 * (puzzle + 1) as f64}) } else { unanswered("failed") };
    let run = MadeUpRun::new(&["a"], &[("set", 5)]).with("a", times);
    assert!(has_line(&run.report("table"), "1 a 3 0 300 ms – – 920 ms – 1.00×"));
    assert!(run.plots()["distributions.svg"].contains(&"median 300 ms, 2 unanswered".into()));
    // The frame runs from 100 ms at 26 to 1 s at 474, on a logarithmic scale.
    let page = run.report("html");
    let median = page.lines().find(|line| line.contains("class=\"median\"")).unwrap();
    assert!(median.starts_with(&format!("<path d=\"M{:.1} ", 26.0 + 448.0 * 3f64.log10())), "{median}");
}

#[test]
fn saving_plots_removes_an_earlier_reports_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let save = |run: MadeUpRun| {
        fs::write(folder.path().join("results.jsonl"), run.text()).unwrap();
        assert_eq!(arena_in(folder.path(), &["report", "results.jsonl", "--plots", "."]).code, 0);
    };
    save(MadeUpRun::new(&["a", "b"], &[("one", 3), ("two", 3)]));
    fs::copy(folder.path().join("scatter.svg"), folder.path().join("figure-1.svg")).unwrap();
    fs::write(folder.path().join("size.svg"), "<svg>drawn by hand</svg>").unwrap();
    save(MadeUpRun::new(&["a"], &[("one", 3)]));
    let mut left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["cactus.svg", "distributions.svg", "figure-1.svg", "results.jsonl", "size.svg"]);
}

#[test]
fn a_table_and_a_plot_show_who_wins_on_which_set() {
    let run = MadeUpRun::new(&["a", "b"], &[("classic", 10), ("killer", 10)])
        .with("a", |puzzle| json!({"seconds": if puzzle < 10 { 0.001 } else { 0.1 }}));
    let table = run.report("table");
    assert!(has_line(&table, "classic 10 a 1.00 ms b 2.00× clear"), "{table}");
    assert!(has_line(&table, "killer 10 b 2.00 ms a 50.0× clear"), "{table}");
    assert_eq!(run.plots()["winners.svg"][1..9], ["b", "a", "classic", "2.0×", "1st", "killer", "1st", "50×"]);
}

#[test]
fn a_field_of_the_puzzles_gives_a_breakdown_in_every_format_and_a_plot_unasked() {
    let run = MadeUpRun::new(&["a", "b"], &[("set", 20)]).with("a", |puzzle| {
        let (rating, seconds) = if puzzle < 10 { (1.5, 0.001) } else { (9.0, 0.004) };
        json!({"fields": {"rating": rating, "a/b": format!("source {}", puzzle % 2)}, "seconds": seconds})
    });
    let by_rating = |format| report(&run.text(), &["--by", "rating", "--format", format]);
    let table = by_rating("table").stdout;
    assert!(has_line(&table, "1.5 10 1.00 ms 2.00 ms") && has_line(&table, "9 10 b 2.00 ms a 2.00× clear"), "{table}");
    assert!(by_rating("csv").stdout.contains("\nrating,9,b,1,10,"));
    assert_eq!(by_rating("json").json()["breakdowns"][0]["parts"][1]["solvers"][1]["rank"], 1);
    let plots = run.plots();
    assert_eq!([&plots["by-rating.svg"][0], &plots["by-a-b.svg"][0]], ["Time against rating", "Who wins, by a/b"]);
    let mistyped = report(&run.text(), &["--by", "ratng"]);
    assert!(mistyped.code == 2 && mistyped.stderr.contains("did you mean `rating`?"), "{mistyped:?}");
}

#[test]
fn processor_time_is_refused_where_the_results_hold_none() {
    let run = MadeUpRun::new(&["a"], &[("set", 3)]);
    assert_eq!(report(&run.text(), &["--clock", "processor"]).code, 2);
    let table = report(&run.with("a", |_| json!({"cpu_seconds": 0.0005})).text(), &["--clock", "cpu"]).stdout;
    assert!(table.contains("Processor times: ") && has_line(&table, "1 a 3 0 500 µs 500 µs 500 µs 500 µs – 1.00×"));
}

#[test]
fn a_warning_that_the_clocks_part_names_the_flag() {
    let run = MadeUpRun::new(&["a"], &[("set", 3)]).with("a", |_| json!({"seconds": 0.1, "cpu_seconds": 0.4}));
    assert!(run.report("table").contains("several cores were used. `--clock processor` counts them all."));
}

#[test]
fn a_search_below_the_resolution_of_an_engines_clock_is_not_shown_as_zero() {
    let phases = json!({"startup": 0.004, "writing": 0.001, "search": 0.0});
    let mut run = MadeUpRun::new(&["glpk"], &[("set", 3)]).with("glpk", |_| json!({"phases": phases}));
    run.header["solvers"][0] = json!({"name": "glpk", "kind": "installed", "version": "5.0"});
    let table = run.report("table");
    assert!(has_line(&table, "glpk 5.0 4.00 ms 1.00 ms too brief") && !table.contains("0.00 ns"), "{table}");
}

#[test]
fn the_page_sets_quoted_words_as_code_and_keeps_markup_as_text() {
    let notes = json!([
        {"solver": "a", "kind": "silent", "text": "wants `--batch` and `<b>`, not <i>"},
        {"solver": "a", "kind": "killed", "text": "lacks `f' and `g' <i>"},
    ]);
    let page = MadeUpRun::new(&["a"], &[("set", 1)]).with("a", |_| json!({"notes": notes})).report("html");
    assert!(page.contains("a wants <code>--batch</code> and <code>&lt;b&gt;</code>, not &lt;i&gt;."), "{page}");
    assert!(page.contains("a lacks `f&#x27; and `g&#x27; &lt;i&gt;."), "{page}");
}

#[test]
fn time_is_plotted_against_givens_for_a_sweep_and_not_for_a_mix() {
    let is_plotted = |sets: &[(&str, usize)], givens: [u64; 4]| {
        let run = MadeUpRun::new(&["a"], sets).with("a", |puzzle| json!({"givens": givens[puzzle as usize / 3]}));
        run.plots().contains_key("givens-4x4.svg")
    };
    assert!(is_plotted(&[("a", 3), ("b", 3), ("c", 3), ("d", 3)], [4, 5, 6, 16]));
    assert!(is_plotted(&[("graded", 12)], [4, 6, 8, 10]));
    assert!(!is_plotted(&[("minimal", 9), ("full", 3)], [4, 5, 6, 16]));
    assert!(!is_plotted(&[("mixed", 12)], [4, 5, 6, 16]));
}

#[test]
fn an_axis_writes_all_its_thousands_in_one_style() {
    let run = MadeUpRun::new(&["a", "b"], &[("set", 3)]).with("a", |_| json!({"seconds": 4e-7}));
    let labels = &run.plots()["profile.svg"];
    assert_eq!(labels[1..6], ["1×", "10×", "100×", "1k×", "10k×"]);
}
