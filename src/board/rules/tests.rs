//! Tests of the variant rules: worked examples of each, and agreement between its check, its lowering and its JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::DEFINITIONS;
use crate::board::{Board, DATA_DEFINITIONS, Digits, Isomorphism, Key, Rule, Rules, Shape, random_clue};
use crate::model::ModelError;
use crate::solver::{Status, Task};
use crate::support::deadline::Deadline;
use crate::support::random::Random;

/// ```text
/// 5 3 4 | 6 7 8 | 9 1 2
/// 6 7 2 | 1 9 5 | 3 4 8
/// 1 9 8 | 3 4 2 | 5 6 7
/// 8 5 9 | 7 6 1 | 4 2 3
/// ```
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn rules(shape: Shape, list: &[Value]) -> Result<Rules, String> {
    let read: Result<Vec<Rule>, String> = list.iter().map(|rule| Rule::from_json(rule, shape.size())).collect();
    Rules::new(shape, read?).map_err(|error| error.to_string())
}

fn holds(rule: &Value) -> bool {
    let grid: Vec<u8> = SOLVED.bytes().map(|byte| byte - b'0').collect();
    Board::empty(rules(Shape::CLASSIC, std::slice::from_ref(rule)).unwrap()).check(&grid).is_ok()
}

fn cells(names: &str) -> Value {
    names.split(' ').map(|name| format!("r{}c{}", &name[..1], &name[1..])).collect()
}

#[test]
fn each_rule_means_what_setters_mean_by_it() {
    let line =
        |name: &str, holding: &str, broken: &str| [json!({ name: cells(holding) }), json!({ name: cells(broken) })];
    let number = |name: &str, place: Value, field: &str, values: [u32; 2]| {
        values.map(|value| json!({ name: place, field: value }))
    };
    let examples = [
        ["r1c1", "r1c3"].map(|cell| json!({ "odd": cell })),
        ["r1c3", "r1c1"].map(|cell| json!({ "even": cell })),
        ["r1c7", "r1c1"].map(|cell| json!({ "maximum": cell })),
        ["r1c2", "r1c1"].map(|cell| json!({ "minimum": cell })),
        line("difference", "12 13", "11 12"),
        number("difference", cells("11 12"), "by", [2, 3]),
        line("ratio", "28 29", "11 12"),
        number("xv", cells("17 18"), "sum", [10, 5]),
        ["12 13", "13 12"].map(|copy| json!({ "clone": cells("27 28"), "copy": cells(copy) })),
        [[3, 7], [3, 3]].map(|digits| json!({ "quadruple": cells("11 12 21 22"), "digits": digits })),
        number("little-killer", cells("13 22 31"), "sum", [12, 13]),
        ["22", "21"].map(|circle| json!({ "arrow": cells("12 13"), "circle": cells(circle) })),
        ["19 18", "17 18"].map(|pill| json!({ "arrow": cells("29 28"), "circle": cells(pill) })),
        line("thermometer", "12 13 14", "14 13 12"),
        line("slow-thermometer", "14 21 22", "21 14 12"),
        line("palindrome", "33 42 41", "33 42 43"),
        line("whispers", "22 23 32", "21 31 42"),
        line("renban", "11 12 13", "12 13 14"),
        line("nabner", "11 12 22", "12 11 13"),
        line("between-line", "12 13 14", "11 12 13"),
        line("double-arrow", "12 22 13", "11 12 13"),
        line("zipper-line", "11 12 25 14 13", "11 12 13"),
        line("region-sum-line", "12 13 15", "12 13 14"),
        line("entropic-line", "31 21 22 23", "11 12 13"),
        line("modular-line", "11 12 13", "12 13 14"),
        number("sandwich", json!("r2c0"), "sum", [0, 1]),
        number("sandwich", json!("r4c10"), "sum", [13, 14]),
        number("x-sum", json!("r1c0"), "sum", [25, 24]),
        number("skyscraper", json!("r1c0"), "visible", [5, 4]),
        number("skyscraper", json!("r1c10"), "visible", [2, 5]),
        line("column-indexer", "31", "11"),
        line("row-indexer", "18", "11"),
        line("inequality", "12 11", "11 12"),
        number("kenken-sum", cells("13 23 19"), "target", [8, 9]),
        number("kenken-product", cells("13 23 19"), "target", [16, 8]),
        number("kenken-difference", cells("11 12"), "target", [2, 1]),
        number("kenken-quotient", cells("12 14"), "target", [2, 3]),
    ];
    for [holding, broken] in examples {
        assert!(holds(&holding), "{holding}");
        assert!(!holds(&broken), "{broken}");
    }
}

/// Whether a full grid keeps the primitives, by each of the three ways in which a solver asks.
fn keeps_primitives(rules: &Rules, grid: &[u8]) -> bool {
    let board = Board::new(rules.clone(), grid).unwrap();
    let (size, singles): (usize, Vec<Digits>) = (board.size(), grid.iter().map(|&digit| Digits::only(digit)).collect());
    let all_kept = |kept: &[Digits]| kept.iter().all(|digits| !digits.is_empty());
    for relation in rules.relations() {
        let holds = relation.could_hold(grid, size);
        assert_eq!((all_kept(&relation.supported(&singles)), relation.cost(grid, size) == 0), (holds, holds));
    }
    let is_solved = board.model().unwrap().is_solved_by(grid);
    assert!(!is_solved || rules.cages().iter().all(|cage| all_kept(&cage.supported(&singles))));
    is_solved
}

#[test]
fn lowering_json_and_symmetries_agree_with_each_definition() {
    let mut random = Random::new(1);
    for (rows, columns) in [(2, 3), (3, 3), (3, 4)] {
        let shape = Shape::new(rows, columns).unwrap();
        let classic = Rules::classic(shape);
        let grids: Vec<_> =
            (0..40).map(|_| Isomorphism::random(&classic, &mut random).grid(&shape.pattern())).collect();
        for definition in DEFINITIONS.iter().chain(DATA_DEFINITIONS).flat_map(|definition| [definition; 10]) {
            let rule = Rule::from(random_clue(definition, shape, &mut random));
            let json = rule.to_json(shape);
            assert_eq!(Rule::from_json(&json, shape.size()).as_ref(), Ok(&rule));
            let board = Board::empty(Rules::new(shape, [rule]).unwrap());
            let symmetry = Isomorphism::random(board.rules(), &mut random);
            let image = symmetry.board(&board);
            for grid in &grids {
                let holds = board.check(grid).is_ok();
                assert_eq!(keeps_primitives(board.rules(), grid), holds, "{json} on {grid:?}");
                assert_eq!(image.check(&symmetry.grid(grid)).is_ok(), holds, "{json} on {grid:?}");
            }
        }
    }
}

#[test]
fn a_mark_exempts_its_neighbours_from_the_rule_for_unmarked_ones() {
    let count = |list: &[Value]| rules(Shape::CLASSIC, list).unwrap().relations().len();
    let (dot, letter) = (json!({ "ratio": cells("12 11") }), json!({ "xv": cells("11 12"), "sum": 5 }));
    assert_eq!(count(&[json!("nonconsecutive"), dot.clone()]), 144);
    assert_eq!(count(&[json!("negative-xv"), dot]), 145);
    assert_eq!(count(&[json!("negative-xv"), letter]), 144);
    assert_eq!(count(&[json!({ "maximum": "r1c1" }), json!({ "maximum": "r1c2" })]), 3);
}

#[test]
fn undotted_neighbours_avoid_the_ratios_that_the_dots_show() {
    let rules = rules(Shape::CLASSIC, &[json!("negative-dot-ratios"), json!({ "ratio": cells("98 99"), "times": 3 })]);
    let rules = rules.unwrap();
    let (_, beside_2) = rules.relations()[0].partners_beside(0, 2).unwrap();
    assert_eq!(beside_2, Digits::up_to(9) - Digits::only(6));
}

#[test]
fn a_clue_with_no_meaning_is_refused_with_its_cause() {
    let refusal = |rule: Value| rules(Shape::CLASSIC, &[rule]).unwrap_err();
    let pill = json!({ "arrow": cells("13"), "circle": cells("11 12") });
    assert_eq!(refusal(pill), "the arrow at r1c1 has a pill of 2 cells, too long for a sum that is at most 9");
    assert!(refusal(json!({ "thermometer": ["r1c1", "r1c10"] })).contains("`r1c10` is not a cell"));
    assert!(refusal(json!({ "little-killer": cells("22 33"), "sum": 5 })).contains("whole diagonal"));
    assert!(refusal(json!({ "sandwich": "r0c0", "sum": 5 })).contains("not a place beside a row"));
    assert!(refusal(json!({ "sandwich": "r0c1", "sum": "five" })).contains("not a whole number"));
    assert_eq!(refusal(json!({ "sandwich": "r0c1" })), "the sandwich sum at r1c1 needs its sum");
    assert!(rules(Shape::new(2, 2).unwrap(), &[json!({ "entropic-line": cells("11 12") })]).is_err());
}

#[test]
fn a_clue_that_nothing_satisfies_is_named() {
    let reason = |rule: Value| Board::empty(rules(Shape::CLASSIC, &[rule]).unwrap()).unsatisfiable_rule();
    let long = json!({ "thermometer": cells("11 12 13 14 15 16 17 18 19 29") });
    assert_eq!(reason(long).unwrap(), "no digits can satisfy the thermometer at r1c1");
    assert!(reason(json!({ "sandwich": "r0c1", "sum": 34 })).is_some());
    assert!(reason(json!({ "cage": cells("11 12"), "sum": 2 })).is_some());
    assert_eq!(reason(json!({ "sandwich": "r0c1", "sum": 35 })), None);
}

#[test]
fn lowering_stops_at_the_time_limit_and_is_finished_by_a_later_call() {
    let shape = Shape::new(8, 8).unwrap();
    let x_sums: Vec<Value> = (1..=64).map(|row| json!({ "x-sum": format!("r{row}c0"), "sum": 900 })).collect();
    let too_large = Board::empty(rules(shape, &x_sums).unwrap());
    // It would be `unsupported` if the lowering ran to its end.
    let outcome = crate::solver("auto").unwrap().solve(&too_large, &Task::new().with_timeout(Duration::ZERO));
    assert_eq!(outcome.status(), Status::Timeout);

    let board = Board::empty(rules(shape, &[json!({ "sandwich": "r1c0", "sum": 9 })]).unwrap());
    assert_eq!(board.model_within(Deadline::after(Duration::ZERO)).err(), Some(ModelError::OutOfTime));
    assert_eq!(board.model().unwrap().relations().len(), 1);
}

#[test]
fn names_and_keys_are_each_used_once() {
    for (index, definition) in DEFINITIONS.iter().enumerate() {
        for other in &DEFINITIONS[..index] {
            assert_ne!(definition.name, other.name);
            // Two rules stand for the word `ratio` in f-puzzles' list `negative`.
            assert!(definition.key != other.key || matches!(definition.key, Key::None | Key::Negative("ratio")));
        }
    }
}

#[test]
fn the_manual_has_a_row_for_every_rule() {
    let rows = include_str!("../../../docs/rules.md").lines().filter(|line| line.starts_with("| `"));
    let first_columns: Vec<&str> = rows.map(|row| row.split(" | ").next().unwrap()).collect();
    for name in DEFINITIONS.iter().map(|definition| definition.name) {
        assert!(first_columns.iter().any(|column| column.split(['`', '"']).any(|word| word == name)), "{name}");
    }
    assert!(include_str!("../../../README.md").contains(&format!("[{} variant rules]", DEFINITIONS.len())));
}
