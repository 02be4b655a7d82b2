//! Workbooks, Parquet files, `--column`, and records as they stand.

use serde_json::{Value, json};

use super::*;
use crate::format::{Input, Record};

const WORKBOOK: &[u8] = include_bytes!("../../../tests/fixtures/workbook.xlsx");
const PARQUET: &[u8] = include_bytes!("../../../tests/fixtures/table.parquet");
/// The first puzzle of both.
const STORED: &str = ".1...24....4....5..2..1...69..4.78..3.26..............6.859...........4...32...8.";

#[test]
fn a_workbook_is_read_as_its_csv_would_be() {
    assert_eq!(read_bytes(WORKBOOK.into()), [STORED]);
}

#[test]
fn the_rows_of_a_parquet_file_are_records() {
    let puzzles: Vec<Puzzle> = reader_of_bytes(PARQUET.into()).map(Result::unwrap).collect();
    assert_eq!((puzzles.len(), puzzles[0].board.to_string()), (3, STORED.into()));
    assert_eq!((puzzles[2].notes.line, &*puzzles[0].notes.fields()["source"]), (3, "a"));
    assert!(puzzles.iter().all(|puzzle| puzzle.board.check(puzzle.notes.solution().unwrap()).is_ok()));
}

#[test]
fn a_parquet_dictionary_that_claims_billions_of_values_is_refused() {
    let file = include_bytes!("../../../tests/fixtures/huge-dictionary.parquet");
    assert!(read_bytes(file.into())[0].contains("a dictionary has fewer bytes than values"));
}

#[test]
fn a_damaged_workbook_or_parquet_file_is_an_error_and_no_panic() {
    for file in [WORKBOOK, PARQUET] {
        assert!(read_bytes(file[..file.len() / 2].into())[0].contains("damaged"));
        for at in (4..file.len()).step_by(41) {
            let mut changed = file.to_vec();
            changed[at] ^= 0x15;
            assert!(!read_bytes(changed).is_empty());
        }
    }
}

#[test]
fn a_named_column_wins_over_any_guess() {
    let read = |text: &str, column: &str| summary(&entries_with(text, &lenient().with_column(column)));
    let table = format!("puzzle,Second Try\n{DOTS},{SPARSE}\n");
    let nested = json!({"items": [{"puzzle": DOTS, "second_try": SPARSE}]}).to_string();
    for text in [&table, &table.replace("puzzle", "first"), &nested] {
        assert_eq!(read(text, "second_try"), [SPARSE], "{text}");
    }
    assert!(read(&table, "third")[0].contains("the choices are puzzle, Second Try"));
    assert_reads(
        &[format!("a,b,solution\n{DOTS},{SPARSE},\n")],
        &["`a` and `b` may each be the puzzle; name one with `column=NAME`"],
    );
}

#[test]
fn a_string_of_a_record_is_read_as_a_file_would_be() {
    let texts = [format!("9 9\n{}", separated(DOTS, " ", "-")), format!("Complete this grid: {}\n", zeros())];
    assert_reads(&texts.map(|text| json!({"problem": text}).to_string()), &[DOTS]);
    assert_doubted(&[json!({"prompt": format!("Solve this killer:\n{DOTS}")}).to_string()], "`killer`");
}

#[test]
fn records_are_given_as_they_stand() {
    let values = |text: &str| -> Vec<Value> {
        let records = Input::Typed(text.into()).records().unwrap();
        records.map(|record| record.map_or(Value::Null, |Record { value, .. }| value)).collect()
    };
    let rows = [json!({"y_true": "1", "y_pred": "a\nb"}), json!({"y_true": "ERROR", "y_pred": ""})];
    assert_eq!(values("y_true,y_pred\n1,\"a\nb\"\n\nERROR\n"), rows);
    assert_eq!(values(&json!(rows).to_string()), rows);
    assert_eq!(
        values(&format!("{}\n{{\"cut\": [1,\n{}\n", rows[0], rows[1])),
        [&rows[0], &Value::Null, &rows[1]].map(Value::clone)
    );
    assert_eq!(values(&format!("{FULL}\nERROR\n")), [FULL, "ERROR"]);
    assert_eq!(values("[1, 2]\n[3, 4]\n"), [json!([1, 2]), json!([3, 4])]);
    assert_eq!(Input::Typed("a,b\n\n1,2".into()).records().unwrap().next().unwrap().unwrap().line, 3);
}
