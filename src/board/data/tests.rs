//! Tests of rules as data: what each kind means, and how bad ones are refused.

use serde_json::{Value, json};

use crate::board::{Board, Rule, Rules, Shape};
use crate::model::ModelError;

/// Its first row is 5 3 4 6 7 8 9 1 2.
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn board(rule: &Value) -> Result<Board, String> {
    let rules = Rules::new(Shape::CLASSIC, [Rule::from_json(rule, 9)?]);
    Ok(Board::empty(rules.map_err(|error| error.to_string())?))
}

/// Whether the grid keeps the rule, on which the checker and the model must agree.
fn holds(rule: &Value) -> bool {
    let grid: Vec<u8> = SOLVED.bytes().map(|byte| byte - b'0').collect();
    let board = board(rule).unwrap();
    assert_eq!(board.check(&grid).is_ok(), board.model().unwrap().is_solved_by(&grid), "{rule}");
    board.check(&grid).is_ok()
}

fn refusal(rule: Value) -> String {
    board(&rule).unwrap_err()
}

fn first_cells(count: usize) -> Vec<String> {
    (0..count).map(|cell| Shape::CLASSIC.cell_name(cell)).collect()
}

#[test]
fn each_kind_means_what_it_says() {
    let cells = first_cells(3);
    let transitions = json!([[0, 5, 1], [0, 5, 2], [2, 3, 2], [2, 4, 3], [1, 3, 1]]);
    let examples = [
        [[5, 3, 4], [3, 5, 4]].map(|row| json!({ "table": cells, "allowed": [[9, 9, 9], row] })),
        [7, 6].map(|total| json!({ "linear": cells, "weights": [2, -1, 0], "total": total })),
        [3, 1].map(|end| json!({ "regular": cells, "start": 0, "end": end, "transitions": transitions })),
        ["[135]*[246]*", "[135]*"].map(|regex| json!({ "pattern": cells, "regex": regex })),
        ["5|53|5 3 4", "34"].map(|regex| json!({ "pattern": cells, "regex": regex })),
        ["abs(a - b) < 3", "a > b"].map(|condition| json!({ "pairs": cells, "where": condition })),
    ];
    for [holding, broken] in examples {
        assert!(holds(&holding), "{holding}");
        assert!(!holds(&broken), "{broken}");
    }
}

#[test]
fn expressions_follow_the_usual_arithmetic() {
    let is_true = |text: &str| holds(&json!({ "holds": text }));
    for text in [
        "r1c1 + r1c2 * r1c3 == 17",
        "r1c1 - r1c2 - r1c3 == -2",
        "R1C1 == 5 || r1c2 == 9 && r1c3 == 9",
        "-r1c1 / r1c2 == -1 && -r1c1 % r1c2 == -2",
        "min(r1c1, r1c2, r1c3) + max(r1c1, 7) == abs(r1c9 - 12)",
        "!(r1c1 < r1c2) && (r1c1 > r1c2) + (r1c2 > r1c3) + (r1c4 >= 6) == 2",
    ] {
        assert!(is_true(text), "{text}");
    }
    for text in ["!(r1c1 / (r1c2 - 3) == 7)", "r1c1 == 5 || r1c3 % (r1c2 - 3) == 0", "r1c1 > 0 && 1 > 2"] {
        assert!(!is_true(text), "{text}");
    }
}

#[test]
fn a_long_sum_is_lowered_without_listing_its_rows() {
    assert!(holds(&json!({ "holds": first_cells(18).join(" + ") + " == 90" })));
}

#[test]
fn a_pattern_spells_large_digits_as_letters() {
    let shape = Shape::new(3, 4).unwrap();
    let rule = Rule::from_json(&json!({ "pattern": ["r1c9", "r1c10", "r1c11"], "regex": "9Ab" }), 12).unwrap();
    assert!(Board::empty(Rules::new(shape, [rule]).unwrap()).check(&shape.pattern()).is_ok());
}

#[test]
fn a_syntax_error_gives_its_place() {
    for (text, message) in [
        ("r1c1 = 3", "at character 6, `= 3`: write `==` for `=`"),
        ("r1c1 + > 2", "at character 8, `> 2`: a number, a variable or `(` must come here"),
        ("(r1c1 > 2", "at character 10, which is the end: `)` must come here"),
        ("r1c1 < r1c2 < r1c3", "at character 13, `< r1c3`: comparisons cannot be chained"),
        ("r1c10 > 2", "at character 1, `r1c10 > 2`: a name must be abs, min, max or a cell from r1c1 to r9c9"),
        ("exit(1) > r1c1", "at character 1"),
        ("r1c1 && r1c2 > 1", "at character 6"),
        ("r1c1 + 2", "must be a condition"),
        ("1 < 2", "it names no cell"),
    ] {
        let refusal = refusal(json!({ "holds": text }));
        assert!(refusal.contains(message), "{refusal}");
    }
    let unclosed = refusal(json!({ "pattern": ["r1c1"], "regex": "12(3" }));
    assert!(unclosed.contains("at character 3, `(3`: unclosed group"), "{unclosed}");
}

#[test]
fn data_past_a_limit_or_unfit_for_its_cells_is_refused() {
    let cells = first_cells(2);
    for (rule, message) in [
        (json!({ "holds": first_cells(21).join(" * ") + " > 1" }), "could overflow"),
        (json!({ "holds": "r1c1 < 9223372036854775808" }), "overflows"),
        (json!({ "holds": "(".repeat(50_000) }), "nested more than 100 deep"),
        (json!({ "holds": "-".repeat(50_000) }), "nested more than 100 deep"),
        (json!({ "pattern": cells, "regex": "((.{99}){99}){99}" }), "more than 2 MB"),
        (json!({ "pattern": cells, "regex": "(".repeat(9_000) + &")".repeat(9_000) }), "nested"),
        (json!({ "table": cells, "allowed": vec![[1, 2]; 100_001] }), "more than 100,000 rows"),
        (json!({ "table": cells, "allowed": [[1, 2], [1]] }), "row 2 has 1 digit, and the table has 2 cells"),
        (json!({ "table": cells, "allowed": [[1, 10]] }), "row 1 holds 10"),
        (json!({ "table": [], "allowed": [] }), "has 0 cells"),
        (json!({ "table": cells, "rows": [] }), "its field `rows` is not supported"),
        (json!({ "linear": cells, "weights": [i64::MIN, 1], "total": 1 }), "can pass 100,000,000"),
        (json!({ "linear": cells, "weights": [1], "total": 1 }), "it has 2 cells and 1 weight"),
        (json!({ "regular": cells, "start": 0, "end": 1, "transitions": [[0, 0, 1]] }), "reads 0"),
        (json!({ "pairs": cells, "where": "a < c" }), "`a` or `b`"),
    ] {
        let refusal = refusal(rule);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_rule_whose_graph_is_too_large_is_named() {
    let rule = json!({ "pattern": first_cells(60), "regex": ".*1.{25}", "name": "far" });
    let too_large = ModelError::TooLargeAt("the rule \"far\" at r1c1".into());
    assert_eq!(board(&rule).unwrap().model().err(), Some(too_large));
}

#[test]
fn a_name_is_shown_on_one_line() {
    let board = board(&json!({ "holds": "r1c1 < r1c2", "name": "up\nhill" })).unwrap();
    let grid: Vec<u8> = SOLVED.bytes().map(|byte| byte - b'0').collect();
    let fault = board.check(&grid).unwrap_err().to_string();
    assert_eq!(fault, r#"it breaks the rule "up\nhill" at r1c1, whose cells hold 5 3"#);
    assert_eq!(board.rules().statement(), r#"The purple dots follow the rule "up\nhill"."#);
}
