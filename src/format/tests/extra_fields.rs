//! What a file says around a puzzle that changes it. Each is applied or doubted, and never passed over.

use serde_json::{Value, json};

use super::*;
use crate::board::{Board, Rule};

const SMALL: &str = "1.....2.........";
const REGIONS: &str = "AAABCABBCCDBCDDD";
/// A 6x6 grid with a few blanks, valid with boxes three high and two wide.
const TALL: [&str; 6] = ["1.2536", "25361.", "361425", "4152.3", "526341", "6.4152"];

fn board(json: &Value) -> Board {
    only(&json.to_string()).board
}

fn jigsaw() -> Rule {
    Rule::Jigsaw(REGIONS.bytes().map(|label| label - b'A').collect())
}

fn grid_of(cell: impl Fn(u8, u8) -> Value) -> Vec<Vec<Value>> {
    let cells: Vec<Value> =
        digits(DOTS).into_iter().zip(digits(FULL)).map(|(given, other)| cell(given, other)).collect();
    cells.chunks(9).map(Vec::from).collect()
}

#[test]
fn a_grid_of_objects_gives_its_givens() {
    let played = |given: u8, other: u8| if given == 0 { other } else { given };
    let grids = [
        grid_of(|given, _| json!({"value": given})),
        grid_of(|given, _| json!({"value": given, "locked": false})),
        grid_of(|given, other| json!({"given": given, "value": other})),
        grid_of(|given, other| json!({"value": played(given, other), "locked": false, "isOriginal": given > 0})),
        grid_of(|given, _| json!({"digit": (given > 0).then_some(given), "notes": []})),
        grid_of(|given, other| json!({"value": played(given, other), "isGiven": given > 0})),
        grid_of(|given, other| json!({"value": played(given, other), "editable": given == 0})),
    ];
    for name in ["grid", "board"] {
        assert_reads(&grids.each_ref().map(|grid| json!({name: grid, "paused": true}).to_string()), &[DOTS]);
    }
    assert_reads(
        &[json!({"grid": grid_of(|given, _| json!({"z": given}))}).to_string()],
        &["`value` must be in some cell"],
    );
    let beside = [grid_of(|_, other| json!({"value": other})), grid_of(|_, _| json!([]))];
    assert_reads(&beside.map(|cells| json!({"puzzle": DOTS, "cells": cells}).to_string()), &[DOTS]);
    let flagged = grid_of(|given, _| json!({"value": given, "given": given > 0}));
    assert_eq!(board(&json!({"variant": "diagonal", "board": flagged})).rules().extra().len(), 2);
}

#[test]
fn a_full_grid_gives_way_to_the_puzzle_that_it_solves() {
    let unsolved = FULL.replace(['1', '5'], ".");
    for name in ["initial_board", "masked", "shown"] {
        for text in [json!({"grid": FULL, name: unsolved}).to_string(), format!("grid,{name}\n{FULL},{unsolved}")] {
            assert_eq!(only(&text).board.to_string(), unsolved, "{text}");
        }
    }
    let played = FULL.replace('1', ".");
    assert_reads(&[json!({"board": played, "initialBoard": unsolved}).to_string()], &[&unsolved]);
}

#[test]
fn what_an_outer_object_states_holds_for_the_puzzles_in_it() {
    let diagonals = [Rule::FallingDiagonal, Rule::RisingDiagonal];
    for puzzles in [json!([DOTS]), json!([{"puzzle": DOTS}]), json!({"easy": [DOTS]})] {
        assert_eq!(board(&json!({"variant": "diagonal", "puzzles": puzzles})).rules().extra(), diagonals);
        assert_eq!(board(&json!({"meta": {"type": "Sudoku X"}, "puzzles": puzzles})).rules().extra(), diagonals);
        assert!(board(&json!({"type": "collection", "puzzles": puzzles})).rules().is_classic());
        assert_doubted(&[json!({"cages": [[0, 1]], "puzzles": puzzles}).to_string()], "`cages`");
    }
    let own = json!([{"puzzle": DOTS, "variant": "classic", "windoku": false}]);
    assert!(board(&json!({"variant": "diagonal", "windoku": true, "puzzles": own})).rules().is_classic());
    assert!(
        board(&json!({"meta": {"killer": 3}, "settings": {"arrows": true}, "puzzles": [DOTS]})).rules().is_classic()
    );
    assert_doubted(&[json!({"about": "Diagonal ones", "puzzles": [DOTS]}).to_string()], "`diagonal`");
    let ours = json!({"rules": ["diagonal"], "puzzles": [{"board_version": 1, "givens": DOTS}]});
    assert_eq!(board(&ours).rules().extra(), diagonals);
    assert_eq!(board(&json!({"box": "3x2", "puzzles": [TALL]})).shape().to_string(), "3x2");
    assert_eq!(board(&json!({"layout": REGIONS, "puzzles": [SMALL]})).rules().extra(), [jigsaw()]);
}

#[test]
fn regions_are_read_under_any_of_their_names() {
    let cells_of = |label| (0..16).filter(|&cell| REGIONS.as_bytes()[cell] == label).collect::<Vec<_>>();
    for name in ["jigsaw", "region_map", "layout", "boxes"] {
        for regions in [json!(REGIONS), json!(b"ABCD".map(cells_of))] {
            let object = json!({"puzzle": SMALL, "variant": "jigsaw", name: regions});
            assert_eq!(board(&object).rules().extra(), [jigsaw()], "{object}");
        }
        assert_eq!(only(&format!("puzzle,type,{name}\n{SMALL},jigsaw,{REGIONS}")).board.rules().extra(), [jigsaw()]);
    }
    assert!(board(&json!({"puzzle": SMALL, "boxes": "1234341221434321"})).rules().is_classic());
    assert!(board(&json!({"puzzle": SMALL, "regions": "AABBAABBCCDDCCDD"})).rules().is_classic());
}

#[test]
fn a_rule_beside_the_puzzle_is_applied_or_doubted() {
    for (name, value) in [("constraints", "diagonal"), ("type", "diagonal"), ("rules", "Diagonal sudoku rules apply.")]
    {
        for text in [json!({"puzzle": DOTS, name: value}).to_string(), format!("puzzle,{name}\n{DOTS},{value}")] {
            assert_eq!(only(&text).board.rules().extra().len(), 2, "{text}");
        }
    }
    for (name, value) in [
        ("thermo", json!([[0, 1]])),
        ("kropki", json!("r1c1-r1c2")),
        ("sandwich", json!(true)),
        ("thermo_cells", json!("r1c3 r1c4")),
    ] {
        assert_doubted(&[json!({"puzzle": DOTS, name: value}).to_string()], &name[..6]);
    }
    for kind in [json!("easy, windoku"), json!(["easy", "windoku"])] {
        assert_eq!(board(&json!({"puzzle": DOTS, "type": kind})).rules().extra(), [Rule::Windoku]);
    }
    assert_eq!(board(&json!({"puzzle": DOTS, "type": "windoku anti-king"})).rules().extra().len(), 2);
    assert_eq!(only(&format!("Aufgabe,windoku\n{DOTS},1")).board.rules().extra(), [Rule::Windoku]);
    assert_eq!(only(&format!("puzzle,variant,description\n{DOTS},windoku,abc")).board.rules().extra(), [Rule::Windoku]);
    assert_doubted(&[json!({"puzzle": DOTS, "type": "kropki"}).to_string()], "`kropki`");
    assert_settles(&json!({"puzzle": SPARSE, "type": "killer"}).to_string(), &["write the cages as JSON"]);
    assert!(
        board(&json!({"puzzle": DOTS, "type": "easy", "rules": "Normal sudoku rules apply."})).rules().is_classic()
    );
}

#[test]
fn an_empty_field_of_our_own_form_says_nothing() {
    for empty in [json!({}), json!([]), json!(null)] {
        assert_reads(&[json!({"givens": digits(DOTS), "marks": empty, "rules": empty}).to_string()], &[DOTS]);
    }
    let regions: Vec<usize> = (0..25).map(|cell| cell / 5).collect();
    assert_eq!(board(&json!({"givens": vec![0; 25], "rules": [{"jigsaw": regions}]})).size(), 5);
}

#[test]
fn tall_boxes_are_read_from_the_gaps_or_the_fields() {
    let spaced = format!("{}\n\n{}", TALL[..3].join("\n"), TALL[3..].join("\n"));
    let stated = json!({"grid": TALL, "blockHeight": 3, "blockWidth": 2}).to_string();
    for text in [spaced, stated] {
        let board = only(&text).board;
        assert_eq!((board.shape().to_string(), board.clash()), ("3x2".into(), None), "{text}");
    }
    assert_eq!(only("12. 456\n456 .23\n231 564\n\n.64 231\n312 645\n645 3.2").board.shape().to_string(), "2x3");
}

#[test]
fn digits_from_zero_are_not_taken_for_blanks() {
    let from_zero: String = DOTS.bytes().map(|byte| char::from(if byte == b'.' { byte } else { byte - 1 })).collect();
    assert_reads(&[from_zero.clone(), rows(&from_zero).join("\n")], &["give `alphabet=1-9` or `alphabet=0-8`"]);
    let options = ReadOptions { alphabet: "0-8".parse().ok(), ..ReadOptions::default() };
    assert_eq!(summary(&entries_with(&from_zero, &options)), [DOTS]);
    assert_reads(&[DOTS.replacen('.', "0", 3)], &[DOTS]);
}

#[test]
fn a_row_does_not_vanish_as_a_comment() {
    assert_reads(&[format!("id,puzzle\n#1,{DOTS}\n# 2,{FULL}\n%3,{SPARSE}")], &[DOTS, SPARSE]);
    assert_reads(&[format!("#,puzzle,level\n#1,{DOTS}\n#2,5.3E+80,1")], &[DOTS, "a spreadsheet turned"]);
    assert_reads(&[format!("{DOTS}\n#VALUE!\n{SPARSE}")], &[DOTS, "line 2: a spreadsheet left `#VALUE!`", SPARSE]);
}

#[test]
fn a_labelled_solution_belongs_to_the_line_above() {
    let unsolved = FULL.replace(['1', '5'], ".");
    let puzzle = only(&format!("Puzzle 1: {unsolved}\nSolution 1: {FULL}\n"));
    assert_eq!((puzzle.board.to_string(), puzzle.notes.solution()), (unsolved, Some(&digits(FULL)[..])));
}

#[test]
fn of_a_list_of_solutions_the_first_is_stated() {
    let puzzle = only(&json!({"input": unsolved(), "solutions": [FULL]}).to_string());
    assert_eq!(puzzle.notes.solution(), Some(&digits(FULL)[..]));
}

#[test]
fn marks_drawn_three_by_three_are_a_9x9_board() {
    let mark = |row: usize, column: usize| {
        let (given, digit) = (digits(DOTS)[row / 3 * 9 + column / 3], (row % 3 * 3 + column % 3 + 1) as u8);
        char::from(if given == 0 || given == digit { b'0' + digit } else { b'.' })
    };
    let text: Vec<String> = (0..27).map(|row| (0..27).map(|column| mark(row, column)).collect()).collect();
    assert_reads(&[text.join("\n")], &[DOTS]);
}

#[test]
fn prose_is_passed_over_only_if_it_tells_the_classic_rules() {
    let with = |rules: &str| {
        [json!({"rules": rules, "puzzles": [DOTS]}).to_string(), format!("puzzle,rules\n{DOTS},\"{rules}\"")]
    };
    for text in [with("Fill each row, column and 3x3 box with 1-9."), with("9x9")].concat() {
        assert_eq!(warnings(&text), "");
    }
    assert_doubted(&with("Fill each row and column with 1-9. No boxes."), "`rules`");
    assert_doubted(&with("Adjacent cells must not be consecutive."), "`nonconsecutive`");
}
