//! The JSON of f-puzzles, and the links that hold it.

use serde_json::{Value, json};

use super::*;
use crate::board::{Cage, Rule};
use crate::format::{BoardJson, Input, OutputForm, PuzzleWriter};

/// A 4x4 f-puzzles file with these further fields, and with `corner` as its first cell.
fn f_puzzles(corner: Value, mut fields: Value) -> String {
    fields["grid"] =
        json!([[corner, {}, {}, {"value": 2, "given": true}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]]);
    fields.to_string()
}

#[test]
fn f_puzzles_gives_its_rules_and_not_its_drawing() {
    let fields = json!({
        "title": "Small", "ruleset": "Words.", "antiknight": true, "antiking": false, "diagonal+": true, "disjointgroups": true,
        "extraregion": [{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"]}],
        "killercage": [{"cells": ["R1C1", "R1C2"], "value": "7"}, {"cells": ["R4C4"]}],
        "line": [{"lines": [["R1C1", "R2C2"]]}], "text": [{"cells": ["R1C1"], "value": "?"}], "thermometer": [],
    });
    let puzzle = only(&f_puzzles(json!({"value": 3, "c": "#FF0000", "centerPencilMarks": [1]}), fields));
    assert_eq!((puzzle.board.givens(), puzzle.notes.name()), (&digits("...2............")[..], Some("Small")));
    let cages = [Cage::new(vec![0, 1], Some(7)), Cage::new(vec![15], None)].map(Rule::Cage);
    let others = [Rule::AntiKnight, Rule::RisingDiagonal, Rule::DisjointGroups, Rule::Region(vec![5, 6, 9, 10])];
    let rules = puzzle.board.rules().extra();
    assert!(rules.len() == 6 && others.iter().chain(&cages).all(|rule| rules.contains(rule)), "{rules:?}");
    assert_eq!(puzzle.board.marks(), None);
    assert_eq!(only(&f_puzzles(json!({"givenPencilMarks": [1, 4]}), json!({}))).board.allowed(0).len(), 2);
}

#[test]
fn a_region_of_f_puzzles_replaces_the_cells_box() {
    let text = f_puzzles(json!({"region": 1}), json!({})).replace("\"value\":2", "\"value\":2,\"region\":0");
    assert_eq!(only(&text).board.rules().extra(), [Rule::Jigsaw(vec![1, 0, 1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3])]);
    assert_reads(&[f_puzzles(json!({"region": 1}), json!({}))], &["region 1"]);
}

/// The rules that these fields make, in our own JSON.
fn rules_of(fields: Value) -> Value {
    json!(BoardJson::from(&only(&f_puzzles(json!({}), fields))))["rules"].take()
}

#[test]
fn each_form_of_clue_is_read_as_f_puzzles_means_it() {
    let cases = [
        (json!({"odd": [{"cell": "R2C1"}]}), json!([{"odd": "r2c1"}])),
        (json!({"ratio": [{"cells": ["R1C1", "R1C2"]}]}), json!([{"ratio": ["r1c1", "r1c2"], "times": 2}])),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}]}), json!([{"xv": ["r1c1", "r1c2"], "sum": 5}])),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "0"}]}), json!([{"cage": ["r1c1"]}])),
        (json!({"sandwichsum": [{"cell": "R0C1"}], "xv": [{"cells": ["R1C1", "R1C2"], "value": ""}]}), json!(null)),
        (json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR"}]}), json!(null)),
        (json!({"extraregion": [{"cells": ["R1C1", "R2C3"]}]}), json!([{"cage": ["r1c1", "r2c3"]}])),
        (json!({"cage": [{"value": "antiknight: true"}]}), json!(["anti-knight"])),
        (json!({"sandwichsum": [{"cell": "R5C2", "value": "0"}]}), json!([{"sandwich": "r5c2", "sum": 0}])),
        (json!({"negative": ["xv"], "antiking": "yes"}), json!(["anti-king", "negative-xv"])),
        (
            json!({"renban": [{"lines": [["R1C1", "R2C1"], ["R4C4", "R3C3"]]}]}),
            json!([{"renban": ["r1c1", "r2c1"]}, {"renban": ["r4c4", "r3c3"]}]),
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2", "R3C3", "R4C3"]]}]}),
            json!([{"arrow": ["r2c2", "r3c2", "r3c3", "r4c3"], "circle": ["r1c1", "r1c2"]}]),
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]}),
            json!([{"little-killer": ["r1c2", "r2c1"], "sum": 5}]),
        ),
    ];
    for (fields, rules) in cases {
        assert_eq!(rules_of(fields), rules);
    }
    let parity = only(&f_puzzles(json!({"parity": "Even"}), json!({}))).board;
    assert_eq!(parity.allowed(0), [2, 4].into_iter().collect());
}

#[test]
fn a_malformed_clue_is_refused_with_its_rule_and_cause() {
    let cases = [
        (json!({"thermometer": [{"lines": [["R4C4", "R5C4"]]}]}), "`thermometer` is malformed: `R5C4` is not a cell"),
        (json!({"thermometer": [{"cells": ["R1C1"]}]}), "`thermometer` is malformed: it has no `lines`"),
        (json!({"thermometer": {"lines": [["R1C1"]]}}), "`thermometer` must be a list"),
        (json!({"odd": ["R1C1"]}), "`odd` must be a list of clues"),
        (
            json!({"littlekillersum": [{"cell": "R0C1", "value": "5"}]}),
            "`littlekillersum` is malformed: it has no `direction`",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C1", "direction": "UL", "value": "5"}]}),
            "does not point from just outside",
        ),
        (json!({"xsum": [{"cell": "R0C0", "value": "5"}]}), "`R0C0` is not a place beside the board"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": "<7"}]}),
            "`killercage` is malformed: `<7` is not a whole number",
        ),
        (json!({"killercage": [{"cells": ["R1C1"], "unique": false}]}), "its field `unique` is not supported"),
        (json!({"arrow": [{"cells": ["R1C1", "R1C2", "R1C3"], "lines": [["R1C1", "R2C1"]]}]}), "the arrow at r1c1"),
        (json!({"size": 9}), "`size` must be the number of rows"),
    ];
    for (fields, cause) in cases {
        assert_reads(&[f_puzzles(json!({}), fields)], &[cause]);
    }
}

#[test]
fn an_unknown_rule_is_refused_by_name() {
    let cases = [
        (json!({"lockout": [{"lines": [["R1C1", "R1C2"]]}]}), "`lockout` is not supported"),
        (json!({"negative": ["quadruple"]}), "`negative quadruple` is not supported"),
    ];
    for (fields, cause) in cases {
        assert_reads(&[f_puzzles(json!({}), fields)], &[cause]);
    }
}

#[test]
fn prose_and_drawings_are_doubts_unless_they_show_a_rule_that_was_read() {
    let line = json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Whispers"}]);
    let cases = [
        (json!({"ruleset": "Digits on the snake are prime."}), "prose"),
        (json!({"metadata": {"rules": "The snake is prime."}}), "prose"),
        (json!({"cage": [{"value": "rules: the snake is prime"}]}), "prose"),
        (json!({"cage": [{"cells": ["R1C1"], "value": "DR3"}]}), "a drawing"),
        (json!({"line": line}), "a drawing"),
        (json!({"neverheardof": true}), "`neverheardof`"),
        (json!({"neverheardof": [{"a": 1}]}), "`neverheardof`"),
    ];
    for (fields, doubt) in cases {
        assert_doubted(&[f_puzzles(json!({}), fields)], doubt);
    }
    let harmless = json!({
        "ruleset": "Normal sudoku rules apply.", "author": "Ann", "line": line, "whispers": line,
        "cage": [{"value": "title: Fog"}, {"cells": ["R1C1"], "value": "FOW"}], "triggereffect": [{"trigger": {}}],
    });
    assert_eq!(warnings(&f_puzzles(json!({}), harmless)), "");
}

#[test]
fn the_negative_ratio_covers_the_ratios_that_the_dots_show() {
    let with_dot = |value: &str| json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": value}], "negative": ["ratio"]});
    assert_eq!(rules_of(with_dot("2"))[0], "negative-ratio");
    assert_eq!(rules_of(with_dot("4"))[0], "negative-dot-ratios");
    let ours = json!({"givens": vec![0; 16], "rules": ["negative-ratio", {"ratio": ["r1c1", "r1c2"], "times": 4}]});
    let written = PuzzleWriter::new(OutputForm::FPuzzles).write(&mut Vec::new(), &only(&ours.to_string()));
    assert!(written.unwrap_err().contains("cannot hold the negative ratio"));
}

#[test]
fn the_disjoint_groups_of_a_jigsaw_go_by_its_regions_there_and_by_the_boxes_here() {
    let regions = [0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 2, 3, 2, 3, 3, 3];
    let grid: Vec<Vec<Value>> =
        regions.chunks(4).map(|row| row.iter().map(|region| json!({"region": region})).collect()).collect();
    let theirs = only(&json!({"grid": grid, "disjointgroups": true}).to_string());
    assert!(theirs.board.rules().extra().contains(&Rule::Region(vec![0, 3, 8, 11])));

    let ours = only(&json!({"givens": vec![0; 16], "rules": [{"jigsaw": regions}, "disjoint-groups"]}).to_string());
    let mut text = Vec::new();
    PuzzleWriter::new(OutputForm::FPuzzles).write(&mut text, &ours).unwrap();
    assert!(only(str::from_utf8(&text).unwrap()).board.rules().extra().contains(&Rule::Region(vec![0, 2, 8, 10])));
}

#[test]
fn a_players_digit_is_no_given_even_with_marks_in_every_cell() {
    let mut grid = vec![vec![json!({"centerPencilMarks": [1, 2]}); 4]; 4];
    grid[0][0] = json!({"value": 3});
    assert_reads(&[json!({"size": 4, "grid": grid}).to_string()], &["................"]);
}

fn packed(text: &str) -> String {
    lz_str::compress_to_base64(text)
}

#[test]
fn a_link_reads_as_the_json_in_it() {
    let json = f_puzzles(json!({}), json!({"title": "Größe ◯ 🧩 aaaaaaaaaaaaaaaa", "antiknight": true}));
    let (puzzle, packed) = (only(&json), packed(&json));
    let encoded = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let links = [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("f-puzzles.com/?load={encoded}"),
        format!("https://sudokupad.app/fpuzzles{encoded}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed}"),
        packed.clone(),
    ];
    for link in links {
        assert_eq!(Input::new(&link), Input::Typed(link.clone()));
        for text in [format!("Try [this one]({link})."), json!([link]).to_string(), link] {
            assert_eq!(only(&text), puzzle, "{text}");
        }
    }
}

#[test]
fn a_link_that_is_not_read_says_what_to_do() {
    let whole = format!("https://f-puzzles.com/?load={}", packed(&f_puzzles(json!({}), json!({}))));
    let cases = [
        ("https://sudokupad.app/abc123xyz".to_owned(), "open it in a browser"),
        ("https://f-puzzles.com/?id=yxyz1234".to_owned(), "open it in a browser"),
        (format!("https://sudokupad.app/scl{}", packed(r#"{"cells": []}"#)), "give the puzzle's f-puzzles link"),
        (whole[..whole.len() - 20].to_owned(), "damaged or cut short"),
        (whole.clone() + "diagonal", "glued to the end"),
        (whole.trim_end_matches('=').to_owned() + &whole, "glued to the end"),
    ];
    for (link, remedy) in cases {
        assert_eq!(Input::new(&link), Input::Typed(link.clone()));
        assert_reads(&[&link], &[remedy]);
        assert_reads(&[format!("{link}\n{whole}\n{link}")], &[remedy, "...2", remedy]);
    }
    assert_reads(&[format!("https://sudokupad.app/abc123xyz\n{}", rows(DOTS).join("\n"))], &[DOTS]);
}

#[test]
fn a_link_is_unpacked_only_up_to_the_limit() {
    // The letter `a`, and then again and again the code of the phrase that is one `a` longer than the last.
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..4000u32).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<u32> = codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).collect();
    let symbols = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let symbol = |bits: &[u32]| char::from(symbols[bits.iter().fold(0, |sextet, bit| sextet << 1 | bit) as usize]);
    let packed: String = bits.chunks(6).map(symbol).collect();
    assert_reads(&[format!("https://f-puzzles.com/?load={packed}")], &["more than the limit of 4 MiB"]);
}
