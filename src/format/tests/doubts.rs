//! Nothing is dropped in silence: it is applied, kept or doubted, and the gate settles the doubts.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::board::Rule;

#[test]
fn a_known_rule_is_applied_in_any_ordinary_spelling() {
    let names = [
        "antiknight",
        "anti_knight",
        "AntiKnight",
        "is_anti_knight",
        "antiKnightConstraint",
        "knights_move",
        "anti_knight_flag",
    ];
    let values = [json!(true), json!(1), json!("yes"), json!("True"), json!({"active": true})];
    let switches = names.iter().flat_map(|&name| values.iter().map(move |value| (name, value.clone())));
    let lists = [
        json!(["anti-knight"]),
        json!({"anti_knight": true, "diagonal": false}),
        json!([{"type": "antiknight"}]),
        json!([{"name": "antiknight", "active": true}]),
    ];
    let kinds = ["variantType", "gameMode", "ruleset", "extra_rules"].map(|name| (name, json!("Anti-Knight")));
    let others = kinds.into_iter().chain([("type", json!({"name": "anti_knight"}))]);
    for (name, value) in switches.chain(lists.map(|list| ("constraints", list))).chain(others) {
        for object in [json!({"puzzle": DOTS, name: value}), json!({"board_version": 1, "givens": DOTS, name: value})] {
            assert_eq!(only(&object.to_string()).board.rules().extra(), [Rule::AntiKnight], "{object}");
        }
    }
    for off in [json!(0), json!("no"), json!({"active": false}), json!(null)] {
        assert!(only(&json!({"puzzle": DOTS, "diagonal": off}).to_string()).board.rules().is_classic());
    }
    assert_doubted(&[json!({"puzzle": DOTS, "diagonal": "maybe"}).to_string()], "`diagonal`");
}

#[test]
fn a_key_that_names_a_rule_holds_for_the_puzzles_under_it() {
    let read = entries(&json!({"classic": [DOTS], "diagonal": [DOTS], "windoku": DOTS}).to_string());
    let rules: Vec<usize> = read.iter().map(|entry| entry.as_ref().unwrap().board.rules().extra().len()).collect();
    assert_eq!(rules, [0, 2, 1]);
    assert_doubted(&[json!({"killer": [DOTS]}).to_string()], "`killer`");
}

#[test]
fn a_doubted_puzzle_passes_only_if_it_is_unique() {
    let unsolvable = DOTS.replacen('.', "8", 1);
    let text = format!("Diagonal Sudoku\n{DOTS}\n{SPARSE}\n{unsolvable}\n");
    assert_settles(
        &text,
        &[DOTS, "it has several solutions, and the name of the rule `diagonal` on line 1", "it has no solution"],
    );
    assert_settles(&text, &[DOTS, "give `rules=diagonal`, or give `lenient`", "line 4"]);
    assert_reads(&[&text], &[DOTS, SPARSE, &unsolvable]);
    assert!(entries_with(&text, &ReadOptions::new().strict()).iter().all(Result::is_err));
    assert!(
        entries_with(&text, &ReadOptions::new().strict().with_rules("diagonal").unwrap()).iter().all(Result::is_ok)
    );
    assert_settles(&text.replace("Diagonal Sudoku", "Tuesday's draft, page 12"), &[DOTS, SPARSE, &unsolvable]);
}

#[test]
fn a_doubted_puzzle_that_is_not_settled_in_time_is_refused() {
    let text = json!({"puzzle": vec![0; 36 * 36], "toroidal": true}).to_string();
    let read = summary(&entries_with(&text, &ReadOptions::new().with_timeout(Duration::ZERO)));
    assert!(read[0].contains("was not shown to have one solution"), "{read:?}");
}

#[test]
fn a_doubt_holds_for_the_puzzles_below_it_and_above_it() {
    let lines = format!("{SPARSE}\n");
    let verdicts = |text: String| PuzzleStream::of_text(&text, &ReadOptions::new()).read_batch(1000).boards.len();
    assert_eq!(verdicts(lines.repeat(400)), 400);
    assert_eq!(verdicts(format!("# windoku\n{}", lines.repeat(400))), 0);
    assert_eq!(verdicts(lines.repeat(200) + "All of these are windokus."), 0);
    assert_eq!(verdicts(lines.repeat(400) + "\n# All of these are windokus.\n\n"), 0);
    assert_eq!(verdicts(lines.repeat(400) + "Thanks for playing!"), 400);
    assert_eq!(verdicts(lines.repeat(400) + SPARSE + " a windoku"), 400);
}

#[test]
fn a_note_at_the_end_of_a_file_that_is_read_in_parts_bears_on_its_first_puzzle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{SPARSE}\n") + &format!("{DOTS}\n").repeat(5000) + "Rules: diagonal\n").unwrap();
    let read: Vec<_> = crate::format::Input::new(file.path()).open(&ReadOptions::new()).unwrap().collect();
    assert!(read[0].as_ref().unwrap_err().to_string().contains("`diagonal` at the end"));
    assert_eq!(read.iter().flatten().count(), 5000);
}

#[test]
fn a_type_that_is_not_known_is_doubted() {
    let typed = |kind: &str| json!({"puzzle": SPARSE, "type": kind}).to_string();
    assert_settles(&typed("wheel"), &["it has several solutions, and `type`"]);
    for harmless in ["Very hard", "classic", "9x9", "standard sudoku", "test", "3"] {
        assert_settles(&typed(harmless), &[SPARSE]);
    }
}

#[test]
fn a_full_grid_is_no_evidence_beside_a_list_that_may_hide_its_cells() {
    assert_settles(&json!({"grid": FULL, "hidden": [3, 17, 40, 66]}).to_string(), &["it has no blank, and `hidden`"]);
}

#[test]
fn a_field_that_looks_like_a_rule_is_doubted() {
    for name in ["arrow_sums", "thermoLines", "kropki-dots"] {
        assert_doubted(&[json!({"puzzle": DOTS, name: [[0, 1]]}).to_string()], &format!("`{name}`"));
    }
    assert_doubted(&[json!({"board_version": 1, "givens": DOTS, "cage": ["r1c1"], "sum": 1}).to_string()], "`cage`");
    assert_doubted(&[json!({"puzzle": "1.....2.........", "layout": "AAABCABBCCDBCDDA"}).to_string()], "`layout`");
    let misspelt = json!({"board_version": 1, "givens": DOTS, "rules": [{"cgae": ["r1c1"], "sum": 1}]});
    assert_reads(&[misspelt.to_string()], &["did you mean `cage`?"]);
}

#[test]
fn data_in_a_layout_that_is_not_known_is_doubted() {
    let below = ["A1>A2", "use_x = true;", "a=12", "X", "..#..#...", "# 1 1 1 2 2 2 3 3 3", "No boxes"];
    let sentence = "Deux cases voisines ne peuvent pas contenir des chiffres qui se suivent";
    let mut texts: Vec<String> = below.iter().chain([&sentence]).map(|text| format!("{SPARSE}\n\n{text}\n")).collect();
    texts.push(SPARSE.replacen('.', "*", 3));
    for (name, value) in [("use_boxes", json!(false)), ("is_wheel", json!(1)), ("path", json!("a1-a2"))] {
        texts.push(json!({"puzzle": SPARSE, name: value}).to_string());
    }
    texts.iter().for_each(|text| assert_settles(text, &["it has several solutions"]));
    for harmless in
        ["n = 9", "Page A4", "Grid 1111", "unique: yes", "This one is from the paper that my aunt left on the train"]
    {
        assert_settles(&format!("{harmless}\n{SPARSE}\n"), &[SPARSE]);
    }
}

#[test]
fn walls_in_a_frame_are_a_drawing() {
    let rule = "+-------+-------+-------+";
    let grid = format!("{rule}\n{}\n{rule}\n", banded(DOTS, "| # # # | # # # | # # # |", rule));
    let walls =
        [grid.replacen("8 | . . 4", "8 . | . 4", 1), grid.replacen("|\n+-------+-------+", "|\n+-------+       +", 1)];
    assert_doubted(&walls, "a drawing");
    assert_eq!(warnings(&grid), "");
}

#[test]
fn no_built_in_set_is_doubted() {
    let warned = crate::format::builtin::SETS.iter().map(|(name, text)| (name, warnings(text)));
    let doubted: Vec<_> = warned.filter(|(_, warning)| !warning.is_empty()).collect();
    assert!(doubted.is_empty(), "{doubted:#?}");
}

#[test]
fn what_is_unknown_is_named_in_one_warning_or_refused_when_strict() {
    let cases = [
        (json!({"puzzle": DOTS, "orth_adj": true}).to_string(), "`orth_adj` on line 1"),
        (json!({"snake": [1, 2], "puzzles": [DOTS]}).to_string(), "`snake` on line 1"),
        (json!({"board_version": 1, "givens": DOTS, "meta": {"toroidal": true}}).to_string(), "`toroidal` on line 1"),
        (json!({"puzzle": DOTS, "anti_queen": 1}).to_string(), "on line 1"),
        (json!({"puzzle": DOTS, "category": "Diagonal"}).to_string(), "the rule `diagonal` on line 1"),
        (format!("puzzle,rules\n{DOTS},\n{DOTS}"), "the lack of the column `rules` on line 3"),
        (format!("{DOTS}\n/* note\n{SPARSE}\n"), "a comment that is never closed on line 2"),
        (format!("puzzle,toroidal\n{DOTS},yes"), "`toroidal` on line 2"),
        (format!("{DOTS}\n\n00 30 2060 09 0 row\n"), "numbers or labels on line 3"),
    ];
    for (text, named) in cases {
        assert!(warnings(&text).contains(named), "{text}: {}", warnings(&text));
        let strict = entries_with(&text, &ReadOptions::new().strict());
        assert!(
            strict.iter().any(|entry| entry.as_ref().is_err_and(|cause| cause.contains("`strict` refuses"))),
            "{text}"
        );
    }
    let many = format!("{}\n", json!({"puzzle": DOTS, "a": true, "b": [1]})).repeat(100);
    assert_eq!(warnings(&many), "passed over `a` on line 1 and `b` on line 1, which may bear on a puzzle");
}

#[test]
fn ordinary_remarks_earn_no_warning() {
    let answer =
        json!({"status": "unique", "count": 1, "givens": digits(DOTS), "seconds": 0.1, "stats": {"guesses": 1}});
    assert!(only(&answer.to_string()).notes.fields().is_empty());
    let texts = [
        answer.to_string(),
        json!({"puzzle": DOTS, "unique": true, "tags": [], "ratio": 0.4, "cage_count": 0}).to_string(),
        json!({"puzzle": DOTS, "level": 1, "symmetry": "diagonal"}).to_string(),
        format!("Hardest 2009-09-16\n{DOTS}\n11.9/1.2/1.2\n"),
        format!("--- Puzzle 2 of 2 ---\n{}\n2009-09-16\n", rows(DOTS).join("\n")),
    ];
    for text in texts {
        assert_eq!(warnings(&text), "", "{text}");
    }
}

#[test]
fn plain_fields_stay_with_the_puzzle() {
    let texts = [
        format!("id,name,puzzle,source,rating,clues\n7,Ann,{DOTS},\"a \"\"book\"\"\",2.5,30"),
        json!({"id": 7, "name": "Ann", "puzzle": DOTS, "source": "a \"book\"", "rating": 2.5, "clues": 30}).to_string(),
    ];
    for text in texts {
        let notes = only(&text).notes;
        assert_eq!(notes.name(), Some("7"));
        assert_eq!(
            json!(notes.fields()),
            json!({"name": "Ann", "source": "a \"book\"", "rating": "2.5", "clues": "30"})
        );
    }
}

#[test]
fn a_prediction_stays_with_the_puzzle() {
    let texts =
        [format!("puzzle,prediction\n{DOTS},{FULL}"), json!({"puzzle": DOTS, "prediction": table(FULL)}).to_string()];
    for text in texts {
        assert_reads(&[&only(&text).notes.fields()["prediction"]], &[FULL]);
        assert_eq!(warnings(&text), "");
    }
}
