//! What a report says of its own scope: which puzzles, solvers and repeats its ranks and plots rest on.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::arena;
use crate::made_up_run::{MadeUpRun, has_line, unanswered};
use crate::report::report;

/// `picky` refuses the second set, of which `shaky` crashes on half and runs out of time on one.
fn with_a_refused_set() -> MadeUpRun {
    let shaky = |puzzle| match puzzle {
        10..15 => unanswered("failed"),
        15 => unanswered("time"),
        _ => Value::Null,
    };
    MadeUpRun::new(&["shaky", "picky", "steady"], &[("small", 10), ("large", 10)])
        .with("picky", |puzzle| if puzzle < 10 { Value::Null } else { unanswered("unsupported") })
        .with("shaky", shaky)
}

fn ranks(run: &MadeUpRun) -> Value {
    let summary = report(&run.text(), &["--format", "json"]).json();
    summary["solvers"].as_array().unwrap().iter().map(|solver| solver["rank"].clone()).collect()
}

#[test]
fn in_a_class_one_students_refusals_cost_that_student_alone() {
    let mut run = with_a_refused_set();
    for solver in run.header["solvers"].as_array_mut().unwrap() {
        solver["homework"] = true.into();
    }
    assert_eq!(ranks(&run), json!([2, 3, 1]));
}

#[test]
fn a_report_opens_with_the_failures_that_refusals_keep_out_of_the_ranks() {
    let caveat = "The ranks leave out 10 of the 20 puzzles, refused by picky. \
        That hides the failures of shaky (5 crashes and 1 time-out).";
    let run = with_a_refused_set();
    assert_eq!(run.report("table").lines().nth(1), Some(caveat));
    for format in crate::report::FORMATS {
        assert!(run.report(format).contains(caveat), "{format}");
    }
}

#[test]
fn coverage_counts_crashes_and_wrong_answers_and_gives_every_reason_for_a_refusal() {
    let reason = |puzzle| if puzzle < 17 { "it does not handle cages" } else { "it does not handle arrows" };
    let table = with_a_refused_set()
        .with("picky", |puzzle| if puzzle < 10 { Value::Null } else { json!({"reason": reason(puzzle)}) })
        .with("steady", |puzzle| if puzzle < 18 { Value::Null } else { json!({"fault": "it left r1c1 blank"}) })
        .report("table");
    assert!(has_line(&table, "solver unsupported time-outs crashes wrong answered share answered"), "{table}");
    assert!(has_line(&table, "shaky 0 1 5 0 14 70.0%") && has_line(&table, "steady 0 0 0 2 18 90.0%"), "{table}");
    assert!(table.contains("10 unsupported (7: it does not handle cages; 3: it does not handle arrows)"), "{table}");
}

#[test]
fn a_none_that_nobody_can_check_earns_no_rank_and_leaves_the_run_undecided() {
    let referee = json!({"stop": "time", "count": 0, "valid": 0});
    let mut run = MadeUpRun::new(&["bluffer", "auto"], &[("set", 2)])
        .with("bluffer", |puzzle| match puzzle {
            0 => json!({"count": 0, "valid": 0, "referee": referee}),
            _ => json!({"seconds": 0.5}),
        })
        .with("auto", |puzzle| if puzzle == 0 { unanswered("time") } else { Value::Null });
    run.header["solvers"][0]["kind"] = "external".into();
    let ran = report(&run.text(), &[]);
    assert_eq!((ran.code, ranks(&run)), (3, json!([2, 1])));
    assert!(ran.stdout.lines().nth(1).unwrap().starts_with("Unconfirmed: the referee could not finish 1 puzzle"));
}

#[test]
fn a_program_that_remembers_its_answers_is_ranked_by_its_first_attempts() {
    let mut run = MadeUpRun::new(&["cached", "honest"], &[("set", 6)]).repeated(3, |record| {
        if record["solver"] == "cached" {
            record["seconds"] = json!(if record["repeat"] == 0 { 0.02 } else { 0.0001 });
        }
    });
    run.header["solvers"][0]["kind"] = "external".into();
    let cached = &report(&run.text(), &["--format", "json"]).json()["solvers"][0];
    assert_eq!((&cached["rank"], &cached["median_seconds"]), (&json!(2), &json!(0.02)));
    assert!((cached["paired"]["ratio"].as_f64().unwrap() - 10.0).abs() < 1e-9);
}

#[test]
fn an_interrupted_run_says_how_many_repeats_it_has() {
    let timing = |records: usize| {
        let mut run = MadeUpRun::new(&["a"], &[("set", 4)]).repeated(5, |_| {});
        run.records.truncate(records);
        let table = run.report("table");
        table.split_once("at a time), ").unwrap().1.split_once(", on").unwrap().0.to_owned()
    };
    let expected =
        ["only the first of 5 planned repeats", "median of 1 to 2 repeats (5 planned)", "median of 5 repeats"];
    assert_eq!([4, 6, 20].map(timing), expected);
}

#[test]
fn each_saved_plot_carries_its_key_and_its_scope() {
    let mut run = with_a_refused_set();
    run.header["sets"].as_array_mut().unwrap().push(json!({"name": "later", "hash": "", "puzzles": 5}));
    let plots = run.plots();
    let keys = [
        ("cactus.svg", "Lower is faster"),
        ("profile.svg", "Higher is better"),
        ("distributions.svg", "The box holds the middle half"),
        ("scatter.svg", "Above the diagonal"),
    ];
    for (name, key) in keys {
        let text = plots[name].join(" ");
        assert!(text.contains(key), "{text}");
        assert!(text.contains("Only 10 of the 20 puzzles: those that every ranked solver takes."), "{text}");
    }
    for text in plots.values().map(|lines| lines.join(" ")) {
        assert!(text.contains("Incomplete: the figures rest on 20 of 25 puzzles."), "{text}");
        assert!(text.contains("time limit 1.00 s"), "{text}");
    }
}

#[test]
fn the_plot_of_winners_draws_every_ranked_solver_and_names_the_others() {
    let names: Vec<String> = (1..=14).map(|number| format!("s{number}")).collect();
    let run = MadeUpRun::new(&names.iter().map(String::as_str).collect::<Vec<_>>(), &[("one", 2), ("two", 2)])
        .with("s14", |_| json!({"fault": "it left r1c1 blank"}));
    let labels = &run.plots()["winners.svg"];
    assert!(names[..13].iter().all(|name| labels.contains(name)), "{labels:?}");
    assert!(labels.join(" ").contains("Not drawn: s14 (wrong)."), "{labels:?}");
}

#[test]
fn each_built_in_solver_has_its_own_colour() {
    let listed = &arena(&["solvers", "--format", "json"]).json()["solvers"];
    let names: Vec<&str> = listed.as_array().unwrap().iter().filter_map(|solver| solver["name"].as_str()).collect();
    let page = MadeUpRun::new(&names, &[("set", 1)]).report("html");
    let colours: HashSet<&str> = page.split("style=\"background: ").skip(1).map(|rest| &rest[..7]).collect();
    assert!(names.len() >= 10 && colours.len() == names.len(), "{names:?} {colours:?}");
}

#[test]
fn a_numeric_field_with_missing_values_is_sorted_and_plotted() {
    let rating = |puzzle: u64| if puzzle.is_multiple_of(10) { json!("NA") } else { json!((40 - puzzle) as f64 / 7.0) };
    let run =
        MadeUpRun::new(&["a", "b"], &[("set", 40)]).with("a", |puzzle| json!({"fields": {"rating": rating(puzzle)}}));
    let parts = &report(&run.text(), &["--by", "rating", "--format", "json"]).json()["breakdowns"][0]["parts"];
    assert_eq!([&parts[0]["name"], &parts[12]["name"]], ["0.1429 to 0.4286", "(not stated)"]);
    let text = run.plots()["by-rating.svg"].join(" ");
    assert!(text.starts_with("Time against rating") && text.contains("Only 36 of the 40 puzzles"), "{text}");
}
