//! A puzzle whose rule stands where no reader applies it never gets a false `multiple` or `unsolvable`.

use serde_json::{Value, json};

use super::*;
use crate::board::{Board, DEFINITIONS, Rules, Shape};
use crate::format::{BoardJson, OutputForm, PuzzleWriter};
use crate::generate::{self, Recipe};
use crate::solver::{Status, Task};

/// The ways to tell of a board's rules, without stating them in a form that is read.
fn hints(board: &Board, name: &str) -> [String; 5] {
    let as_data = json!(BoardJson::from(board))["rules"].to_string();
    [
        name.into(),
        format!("Monday's {name} sudoku"),
        format!("variant: {name}"),
        board.rules().statement(),
        as_data.replace('"', ""),
    ]
}

fn written(board: &Board, form: OutputForm) -> String {
    let mut text = Vec::new();
    PuzzleWriter::new(form).write(&mut text, &Puzzle::bare(board.clone(), 1)).unwrap();
    String::from_utf8(text).unwrap()
}

/// A classic board in every form, with a hint in each place that the form has for one.
fn files(board: &Board, hint: &str) -> Vec<String> {
    let (line, size) = (board.to_string(), board.size());
    let rows: Vec<&[u8]> = board.givens().chunks(size).collect();
    let sheet: String = rows.iter().map(|row| format!("{row:?}\n").replace(['[', ']', ' '], "")).collect();
    let fact = |(cell, digit): (usize, &u8)| format!("given({},{},{digit}).\n", cell / size + 1, cell % size + 1);
    let facts = format!("size({size}).\n") + &board.givens().iter().enumerate().map(fact).collect::<String>();
    let ours = [OutputForm::Line, OutputForm::Grid, OutputForm::Json, OutputForm::FPuzzles, OutputForm::Link];
    let bodies = ours.map(|form| written(board, form)).into_iter().chain([sheet, facts, format!("grid = {rows:?}\n")]);

    let mut files = Vec::new();
    for body in bodies {
        files.extend([format!("{hint}\n{body}"), format!("% {hint}\n\n{body}"), format!("{body}\n{hint}\n")]);
    }
    files.extend([
        format!("{line} {hint}"),
        format!("{line},\"{hint}\""),
        format!("puzzle,notes\n{line},\"{hint}\""),
        format!("| name | puzzle |\n|---|---|\n| {hint} | {line} |"),
        format!("puzzle: \"{line}\"\nabout: {hint}"),
        format!("<sudoku><puzzle>{line}</puzzle><about>{hint}</about></sudoku>"),
        format!("<?xml version='1.0'?><opensudoku><name>{hint}</name><game data='{line}'/></opensudoku>"),
        json!({"puzzle": line, "description": hint}).to_string(),
        json!({"grid": rows, "meta": {"tags": [hint]}}).to_string(),
        json!({"title": hint, "puzzles": [line]}).to_string(),
        json!({"board_version": 1, "givens": line, "about": hint}).to_string(),
    ]);
    let f_puzzles: Value = serde_json::from_str(&written(board, OutputForm::FPuzzles)).unwrap();
    for (field, value) in [
        ("ruleset", json!(format!("See: {hint}"))),
        ("title", json!(hint)),
        ("cage", json!([{"value": format!("rules: see {hint}")}])),
    ] {
        let mut with_hint = f_puzzles.clone();
        with_hint[field] = value;
        files.push(with_hint.to_string());
    }
    files
}

#[test]
fn a_rule_that_no_reader_applies_never_gives_a_false_verdict() {
    let solver = crate::registry::solver("auto").unwrap();
    let (mut tried, mut false_verdicts) = (Vec::new(), Vec::new());
    for (seed, name) in (1..).zip(DEFINITIONS.iter().map(|rule| rule.name).chain(["diagonal", "killer", "kropki"])) {
        let Ok(rule) = name.parse() else { continue };
        let recipe = |shape| Recipe { rules: vec![Clone::clone(&rule)], ..Recipe::new(shape) };
        let shapes = [Shape::new(2, 3).unwrap(), Shape::CLASSIC];
        let variant = shapes.into_iter().find_map(|shape| generate::puzzle(&recipe(shape), seed, 0).ok()).expect(name);
        let classic = Board::new(Rules::classic(variant.shape()), variant.givens()).unwrap();
        tried.extend((solver.solve(&classic, &Task::new()).status() != Status::Unique).then_some(name));
        for file in hints(&variant, name).iter().flat_map(|hint| files(&classic, hint)) {
            let mut puzzles = PuzzleStream::of_text(&file, &ReadOptions::new()).flatten();
            if puzzles.any(|puzzle| solver.solve(&puzzle.board, &Task::new()).status() != Status::Unique) {
                false_verdicts.push(file);
            }
        }
    }
    assert!(tried.len() > 35, "only these puzzles need their rule: {tried:?}");
    assert!(
        false_verdicts.is_empty(),
        "{} such as\n{}",
        false_verdicts.len(),
        false_verdicts[..false_verdicts.len().min(20)].join("\n\n")
    );
}
