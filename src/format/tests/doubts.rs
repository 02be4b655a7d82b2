//! Nothing is dropped in silence: it is applied, kept, named in a warning, or refused.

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
    assert_reads(&[json!({"puzzle": DOTS, "diagonal": "maybe"}).to_string()], &["neither `true` nor `false`"]);
}

#[test]
fn a_key_that_names_a_rule_holds_for_the_puzzles_under_it() {
    let read = entries(&json!({"classic": [DOTS], "diagonal": [DOTS], "windoku": DOTS}).to_string());
    let rules: Vec<usize> = read.iter().map(|entry| entry.as_ref().unwrap().board.rules().extra().len()).collect();
    assert_eq!(rules, [0, 2, 1]);
    assert_reads(&[json!({"killer": [DOTS]}).to_string()], &["killer cages come from"]);
}

#[test]
fn a_field_that_looks_like_a_rule_is_refused() {
    for name in ["arrow_sums", "thermoLines", "kropki-dots"] {
        assert_reads(&[json!({"puzzle": DOTS, name: [[0, 1]]}).to_string()], &[&format!("`{name}` is not supported")]);
    }
    assert_reads(&[json!({"board_version": 1, "givens": DOTS, "cage": ["r1c1"], "sum": 1}).to_string()], &["`cage`"]);
    let misspelt = json!({"board_version": 1, "givens": DOTS, "rules": [{"cgae": ["r1c1"], "sum": 1}]});
    assert_reads(&[misspelt.to_string()], &["did you mean `cage`?"]);
    assert_reads(&[json!({"puzzle": "1.....2.........", "layout": "AAABCABBCCDBCDDA"}).to_string()], &["nearly a map"]);
}

#[test]
fn what_is_unknown_is_named_in_one_warning_or_refused_when_strict() {
    let cases = [
        (json!({"puzzle": DOTS, "orth_adj": true}).to_string(), "`orth_adj` on line 1"),
        (json!({"snake": [1, 2], "puzzles": [DOTS]}).to_string(), "`snake` on line 1"),
        (json!({"board_version": 1, "givens": DOTS, "meta": {"toroidal": true}}).to_string(), "`toroidal` on line 1"),
        (json!({"puzzle": DOTS, "anti_queen": 1}).to_string(), "`anti_queen` on line 1"),
        (json!({"puzzle": DOTS, "category": "Diagonal"}).to_string(), "`category` on line 1"),
        (format!("name,puzzle\na,{DOTS}\nb,\n"), "a row without a puzzle on line 3"),
        (format!("{DOTS}\n/* note\n{SPARSE}\n"), "a comment that is never closed on line 2"),
        (format!("puzzle,toroidal\n{DOTS},yes"), "`toroidal` on line 2"),
        (format!("{DOTS}\n\n00 30 2060 09 0 row\n"), "digits on line 3"),
        (format!("12345678\n\n{}\n", rows(DOTS).join("\n")), "digits on line 1"),
    ];
    for (text, named) in cases {
        assert!(warnings(&text).contains(named), "{text}: {}", warnings(&text));
        let strict = entries_with(&text, &ReadOptions::new().strict());
        assert!(
            strict.iter().any(|entry| entry.as_ref().is_err_and(|cause| cause.contains("strict refuses"))),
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

#[test]
fn a_quoted_name_is_read_whole() {
    let name = |text: String| only(&text).notes.name().unwrap().to_owned();
    assert_eq!(name(format!("name,puzzle\n\"say \"\"hi\"\", Ann\",{DOTS}")), "say \"hi\", Ann");
    assert_eq!(name(format!("\"say \"\"hi\"\"\",{DOTS}")), "say \"hi\"");
    assert_eq!(name(format!("name,puzzle\n\"two\n# lines\",{DOTS}")), "two # lines");
    for text in [
        format!("name,puzzle\nAnn’s “best” – 1,{DOTS}"),
        format!("{DOTS} Ann’s “best” – 1"),
        format!("Ann’s “best” – 1\n{}", rows(DOTS).join("\n")),
    ] {
        assert_eq!(name(text), "Ann’s “best” – 1");
    }
    assert_reads(&[format!("name,puzzle\na,\"{}\"", rows(DOTS).join("\n"))], &[DOTS]);
    assert_reads(&[format!("name,puzzle\n\"open,{DOTS}\nb,{SPARSE}\n")], &[DOTS, SPARSE]);
}

#[test]
fn a_solution_is_no_further_puzzle() {
    let puzzle = unsolved();
    let [grid, solved] = [&*puzzle, FULL].map(|line| banded(line, " # # # | # # # | # # #", "-------|-------|-------"));
    let texts = [
        format!("{grid}\n\n{solved}\n\nNumber of Givens: 63\nDifficulty: Simple\n"),
        format!("{puzzle}\n{FULL}\nNumber of Givens: 63\n"),
        format!("Puzzle:\n{puzzle}\nSolution:\n{FULL}\n"),
        format!("{grid}\nThe solved grid\n{FULL}\n"),
        format!("puzzle = {:?}\nsolution = {:?}\n", table(&puzzle), table(FULL)),
    ];
    for text in texts.into_iter().chain([format!("{}\n", json!([[puzzle, FULL]]))]) {
        assert_reads(&[text.repeat(2)], &[&puzzle, &puzzle]);
        // A batch takes runs of plain lines by a short cut.
        let batch = Reader::of_text(&text.repeat(2), &ReadOptions::default()).read_batch(9);
        let solutions: Vec<_> = batch.entries.iter().map(|notes| notes.as_ref().unwrap().solution()).collect();
        assert_eq!(solutions, [Some(&digits(FULL)[..]); 2], "{text}");
    }
    assert_reads(&[format!("{puzzle}\n{FULL}\n"), format!("{puzzle}\n{FULL} already solved\n")], &[&puzzle, FULL]);
}

#[test]
fn a_grid_in_a_comment_is_no_puzzle() {
    let (grid, full) = (rows(DOTS).join("\n"), rows(FULL).join("\n"));
    let by_line = ["$ ", "; ", ";", "! ", "-- ", "% "]
        .map(|sign| format!("{grid}\n{sign}{}\n", full.replace('\n', &format!("\n{sign}"))));
    assert_reads(&by_line, &[DOTS]);
    assert_reads(&[format!("/*\n{full}\n*/\n{grid}"), format!("{grid}\n<!--\n{full}\n-->")], &[DOTS]);
    assert_reads(&[format!("$ solve {DOTS}")], &[DOTS]);
}

#[test]
fn a_text_cut_inside_its_last_grid_says_so() {
    for (first, last) in [(zeros(), zeros()), (DOTS.into(), DOTS.into())] {
        let (first, last) = (format!("Grid 01\n{}\nGrid 02\n", rows(&first).join("\n")), rows(&last).join("\n"));
        for kept in 1..last.len() {
            let read = entries(&format!("{first}{}", &last[..kept]));
            assert!(matches!(&read[..], [Ok(_), Err(_)]), "{kept}: {:?}", summary(&read));
        }
    }
    assert_reads(&[format!("{DOTS}\n{}", ".......1.4.........2...........5.4.6")], &[DOTS, "this line has 36 cells"]);
    assert_reads(&[format!("{}\n\n008", rows(&zeros()).join("\n"))], &[DOTS, "ends inside the first row"]);
}

#[test]
fn a_row_too_many_or_a_header_in_place_of_a_row_is_an_error() {
    assert_reads(
        &[format!("{}\n{}\n", &DOTS[..9], rows(DOTS).join("\n"))],
        &["has 10 rows of 9 cells, and needs 9 rows"],
    );
    let eight = separated(DOTS, " ", ".").lines().skip(1).collect::<Vec<_>>().join("\n");
    assert_reads(&[format!("1 2 3 4 5 6 7 8 9\n{eight}\n")], &["a header and then 8 rows"]);
}

#[test]
fn a_map_beside_a_puzzle_leaves_no_verdict_on_that_puzzle() {
    let map: String = "000222222000002212031111118331614448333664488366644588366744558367755558777777558".into();
    let beside = "a map of regions stands beside this puzzle";
    assert_reads(&[format!("{DOTS}\n{SPARSE}\n{map}\n")], &[DOTS, beside, "this is a map"]);
    assert_reads(&[format!("{}\n{}\n", rows(&map).join("\n"), rows(DOTS).join("\n"))], &["this is a map", beside]);
    let stripes: String = ('1'..='9').flat_map(|digit| [digit; 9]).collect();
    assert_reads(&[&stripes], &[&stripes]);
}
