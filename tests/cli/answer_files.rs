//! `compare --answers` on files as models and their scripts write them: columns, ties, arrays and samples.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{Ran, arena_in};

/// Three puzzles that are no isomorphs, and their solutions.
const PUZZLES: [&str; 3] = ["1.3434.221.34321", ".32121.334.212.4", "..4141232314..32"];
const RIGHT: [&str; 3] = ["1234341221434321", "4321214334121234", "3241412323141432"];
/// A full grid that solves none of them.
const WRONG: &str = "1234341221434324";

/// Scores a file, in which `A`, `B` and `C` after a `$` are the solutions, `$a` and so on the puzzles, and `$W` is wrong.
fn score(file: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let filled = |text: &str| {
        let grids = ["$a", "$b", "$c", "$A", "$B", "$C", "$W"]
            .into_iter()
            .zip([PUZZLES, RIGHT].concat().into_iter().chain([WRONG]));
        grids.fold(text.to_owned(), |text, (mark, grid)| text.replace(mark, grid))
    };
    let file = str::from_utf8(file.as_ref()).map_or(file.as_ref().to_vec(), |text| filled(text).into_bytes());
    fs::write(folder.path().join("model.txt"), file).unwrap();
    fs::write(folder.path().join("test.csv"), filled("id,puzzle,level\n10,$a,expert\n11,$b,easy\n12,$c,medium\n"))
        .unwrap();
    let format = if flags.contains(&"--format") { &[][..] } else { &["--format", "json"] };
    arena_in(folder.path(), &[&["compare", "test.csv", "--answers", "model=model.txt"], format, flags].concat())
}

fn figures(file: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    score(file, flags).json()["solvers"][0].take()
}

#[track_caller]
fn assert_two_of_three(file: &str, flags: &[&str]) {
    assert_eq!(figures(file, flags)["accuracy"], 2.0 / 3.0, "{file}");
}

#[track_caller]
fn assert_refused(file: &str, flags: &[&str], message: &str) {
    let ran = score(file, flags);
    assert!(ran.code == 2 && ran.stderr.contains(message), "{ran:?}");
}

fn digits(grid: &str) -> Vec<u8> {
    grid.bytes().map(|digit| digit - b'0').collect()
}

#[test]
fn the_sample_files_score_as_listed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/answers");
    for line in fs::read_to_string(folder.join("expected.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = format!("model={}", case["file"].as_str().unwrap());
        let ran = arena_in(&folder, &["compare", "puzzles.csv", "--answers", &file, "--format", "json"]);
        match case["refusal"].as_str() {
            Some(name) => assert!(ran.code == 2 && ran.stderr.contains(name), "{ran:?}"),
            None => assert_eq!(ran.json()["solvers"][0]["accuracy"], case["accuracy"], "{file}"),
        }
    }
}

#[test]
fn the_column_of_predictions_is_told_by_its_name_or_by_being_the_only_one_left() {
    for header in
        ["y_true,y_pred", "expected_output,output", "answer,generation", "solution,gpt4", "target,modelAnswer"]
    {
        assert_two_of_three(&format!("{header},model,response_time\n$A,$A,gpt,1.5\n$B,$W,gpt,2\n$C,$C,gpt,3\n"), &[]);
    }
    assert_two_of_three("id,answer\n10,$A\n11,$W\n12,$C\n", &[]);
    assert_two_of_three("Run 3, seed 1\n\ntruth;guess;seed\n$A;$A;1\n$B;$W;1\n$C;$C;1\n", &[]);
    assert_two_of_three(",response\n0,\"Well,\n$A\"\n1,\n2,$C\n", &[]);
    assert_two_of_three("prediction\n$A\nERROR\n$C\n", &[]);
    assert_two_of_three("pred_a,pred_b\n$W,$A\n$W,$W\n$W,$C\n", &["--answer-column", "model=pred_b"]);
}

#[test]
fn the_truth_is_never_scored_unasked() {
    let truth = "puzzle,solution\n$a,$A\n$b,$B\n$c,$C\n";
    assert_refused(truth, &[], "its columns are `puzzle` and `solution`; name one with `--answer-column NAME`");
    assert_eq!(figures(truth, &["--answer-column", "solution"])["accuracy"], 1.0);
    assert_refused(
        truth,
        &["--answer-column", "guess"],
        "it has no column `guess`; its columns are `puzzle` and `solution`",
    );
    assert_refused(",solution\n0,$A\n1,$B\n2,$C\n", &[], "no column is named as a prediction");
    assert_refused("solution\n$A\n$B\n$C\n", &[], "no column is named as a prediction");
    assert_refused("output,response\n$A,no\n$B,no\n$C,no\n", &[], "`output` and `response`");
    assert_refused("filled,said\n$A,no\n$B,no\n$C,no\n", &[], "`filled` and `said`");
    assert_refused(&"{\"doc\": {\"solution\": \"$A\"}}\n".repeat(3), &[], "no column is named as a prediction");
    assert_refused("$W,$A\n$W,$B\n$W,$C\n", &[], "line 1 has two full grids");
}

#[test]
fn every_report_names_what_it_scored_and_counts_the_unreadable() {
    let file = "id,output\n12,$C\n11,I cannot solve this\n10,$A\n";
    let model = figures(file, &["--match", "id"]);
    assert_eq!(model["scored"], json!({ "file": "model.txt", "column": "output", "matched_by": "id" }));
    assert_eq!(model["unreadable"], 1);
    for format in ["table", "markdown", "latex", "html", "csv"] {
        let report = score(file, &["--match", "id", "--format", format]).stdout;
        assert!(["model.txt", "output", "unreadable"].iter().all(|word| report.contains(word)), "{report}");
    }
}

#[test]
fn rows_are_tied_by_a_field_or_by_their_puzzles_and_none_is_left_over() {
    assert_two_of_three("id,pred\n12.0,$C.0\n10.0,$A.0\n11.0,$W.0\n", &["--match", "id"]);
    assert_two_of_three("prompt,pred\nSolve $c please,$C\nSolve $a please,$A\nERROR\n", &[]);
    assert_two_of_three(r#"{"12": "$C", "11": null, "10": "$A"}"#, &["--match", "id"]);
    assert_refused("id,pred\n12,$C\n10,$A\n11,$W\n", &[], "in another order; tie them with `--match FIELD`");
    assert_refused("id,pred\n10,$A\n13,$W\n14,$W\n", &["--match", "id"], "model.txt:3: no puzzle has `13` as its `id`");
    assert_refused("id,pred\n10,$A\n", &["--match", "id"], "no answer to puzzle 2 at test.csv:3, whose `id` is `11`");
    assert_refused(
        "puzzle,pred\n$a,$A\n1...............,$A\n",
        &[],
        "model.txt:3: its `puzzle` is none of the puzzles",
    );
    assert_refused("key,pred\n10,$A\n", &["--match", "key"], "has no `key` to be tied by; it has `id` and `level`");
}

#[test]
fn a_file_without_columns_keeps_the_place_of_each_failure() {
    let typed = |grid: &str| {
        grid.as_bytes().chunks(4).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect::<String>()
    };
    let grids = format!("{}\nERROR\n\n{}", typed(RIGHT[0]), typed(RIGHT[2]));
    for file in [
        "$A\nERROR\n$C\n",
        "$A\n\n$C\n",
        "# mine\n$A.0\n$W.0\n$C.0\n",
        "$a,$A\n$b,\n$c,$C\n",
        "0\n$A\n$W\n$C\n",
        &grids,
    ] {
        assert_two_of_three(file, &[]);
    }
}

#[test]
fn json_may_hold_its_rows_in_a_list_in_columns_or_as_a_services_replies() {
    assert_two_of_three(r#"{"model": "m", "results": [{"pred": "$A"}, {"pred": "$W"}, {"pred": "$C"}]}"#, &[]);
    assert_two_of_three(r#"{"labels": ["$A", "$B", "$C"], "predictions": ["$A", "$W", "$C"]}"#, &[]);
    let reply = |text: &str| json!({ "response": { "body": { "choices": [{ "message": { "role": "assistant", "content": text } }] } } });
    assert_two_of_three(&format!("{}\n{}\n{}\n", reply("It is $A."), reply("No."), reply("$C")), &[]);
    let chat = |text: &str| json!({ "messages": [{ "role": "user", "content": "$B" }, { "role": "assistant", "content": text }] });
    assert_two_of_three(&format!("{}\n{}\n{}\n", chat("$A"), chat("No."), chat("$C")), &[]);
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let names = |prefix: &str| (0..16).map(|cell| format!("{prefix}{cell},")).collect::<String>();
    let cells = |grid: &str| grid.chars().map(|digit| format!("{digit},")).collect::<String>();
    let rows = RIGHT
        .iter()
        .zip([RIGHT[0], WRONG, RIGHT[2]])
        .map(|(truth, answer)| format!("{}{}1\n", cells(truth), cells(answer)));
    assert_two_of_three(&format!("{}{}seed\n{}", names("true_"), names("pred_"), rows.collect::<String>()), &[]);
}

#[test]
fn scores_count_by_their_largest_whichever_axis_holds_the_classes() {
    for (classes, first_digit, are_last) in
        [(4, 0, true), (4, 0, false), (5, 1, true), (5, 1, false), (5, 0, true), (6, 2, true)]
    {
        let shape = if are_last { format!("(3, 16, {classes})") } else { format!("(3, {classes}, 4, 4)") };
        let mut array = b"\x93NUMPY\x01\x00v\x00".to_vec();
        array.extend(
            format!("{:117}\n", format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}, }}")).bytes(),
        );
        for grid in [RIGHT[0], WRONG, RIGHT[2]].map(digits) {
            for index in 0..16 * classes {
                let (cell, class) =
                    if are_last { (index / classes, index % classes) } else { (index % 16, index / 16) };
                let score = if class + 1 == usize::from(grid[cell]) + first_digit { -0.5 } else { -1.0 - class as f32 };
                array.extend(score.to_le_bytes());
            }
        }
        assert_eq!(figures(array, &[])["accuracy"], 2.0 / 3.0, "{shape}");
    }
    let from_zero = [RIGHT[0], WRONG, RIGHT[2]].map(|grid| Vec::from_iter(digits(grid).iter().map(|digit| digit - 1)));
    assert_two_of_three(&json!(from_zero).to_string(), &[]);
}

#[test]
fn samples_give_their_mean_pass_at_k_and_a_majority_vote() {
    let samples = [["$A", "$A", "$W", "no"], ["$W", "$W", "$B", "no"], ["no", "no", "$C", "$W"]];
    let rows = (0..4).flat_map(|turn| (0..3).map(move |puzzle| format!("{},{}\n", 10 + puzzle, samples[puzzle][turn])));
    let lists = samples.map(|of_one| format!("{}\n", json!({ "responses": of_one }))).concat();
    for model in
        [figures(format!("id,response\n{}", rows.collect::<String>()), &["--match", "id"]), figures(lists, &[])]
    {
        let near = |figure: &Value, expected: f64| (figure.as_f64().unwrap() - expected).abs() < 1e-12;
        // Of the six pairs of four samples, five hold one of two right samples, and three hold a single one.
        let pass_rates = [("1", 4.0 / 12.0), ("2", 11.0 / 18.0), ("3", 10.0 / 12.0), ("4", 1.0)];
        assert!(pass_rates.iter().all(|&(k, rate)| near(&model["pass_at_k"][k], rate)), "{model}");
        // The votes are won, lost and tied.
        assert!(near(&model["accuracy"], 1.0 / 3.0) && near(&model["majority_accuracy"], 0.5), "{model}");
        assert_eq!(json!([model["samples"], model["right_samples"], model["unreadable"]]), json!([12, 4, 4]));
    }
}

#[test]
fn two_models_are_compared_puzzle_by_puzzle() {
    let flags = ["--answers", "other=model.txt", "--answer-column", "model=pred_a", "--answer-column", "other=pred_b"];
    let paired = &figures("pred_a,pred_b\n$A,$W\n$B,$W\n$C,$C\n", &flags)["accuracy_against"]["other"];
    assert_eq!(json!([paired["difference"], paired["better"], paired["worse"]]), json!([2.0 / 3.0, 2, 0]));
    assert!((paired["p_value"].as_f64().unwrap() - 0.5).abs() < 1e-12);
}

#[test]
fn a_text_field_gets_a_plot_with_its_levels_in_their_order() {
    let plots = tempfile::tempdir().unwrap();
    score("$A\n$W\n$C\n", &["--by", "level", "--plots", plots.path().to_str().unwrap()]);
    let plot = fs::read_to_string(plots.path().join("accuracy-by-level.svg")).unwrap();
    assert!([">easy<", ">medium<", ">expert<"].map(|level| plot.find(level).unwrap()).is_sorted(), "{plot}");
}

#[test]
fn a_suite_scores_answers_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.csv"), format!("id,puzzle\n1,{}\n2,{}\n", PUZZLES[0], PUZZLES[1])).unwrap();
    fs::write(folder.path().join("model.csv"), format!("id,a,pred\n2,{0},{WRONG}\n1,{1},{1}\n", RIGHT[1], RIGHT[0]))
        .unwrap();
    let suite = "[answers]\nfirst = { path = 'model.csv', match = 'id' }\n\
        second = { path = 'model.csv', match = 'id', answer-column = 'a' }\n[[sets]]\npath = 'test.csv'\n";
    fs::write(folder.path().join("suite.toml"), suite).unwrap();
    let report = arena_in(folder.path(), &["run", "suite.toml", "--format", "json"]).json();
    assert_eq!(json!([report["solvers"][0]["accuracy"], report["solvers"][1]["accuracy"]]), json!([0.5, 1.0]));
}

#[test]
fn an_apology_on_the_first_line_is_no_header() {
    assert_two_of_three("Sorry, I cannot solve this\n$B\n$C\n", &[]);
}

#[test]
fn a_spreadsheets_empty_rows_are_passed_over_and_its_rounded_grids_refused() {
    assert_two_of_three("id,pred\n10,$A\n,\n11,\n12,$C\n,\n", &[]);
    assert_refused("id,pred\n10,1.23434E+15\n", &[], "model.txt:2: this grid was saved as a number and rounded");
}
