//! Reads a file of answers that has no columns: an answer on each line, or grids as people type them.

use serde_json::{Value, json};

use super::AnswerFile;
use super::column_names::ColumnName;
use super::free_text::grids_in;
use super::questions::Questions;
use super::rows::Row;
use super::values::text_of;
use crate::format::{Puzzle, PuzzleStream, ReadOptions};

/// So many lines show how a file is laid out.
const LINES_TO_JUDGE_BY: usize = 200;

/// Whether a record is no more than a line of text, or one row of a grid.
pub(super) fn is_line(value: &Value, questions: &Questions) -> bool {
    match value {
        Value::Object(_) => false,
        Value::Array(items) => {
            let is_short = questions.kinds().all(|kind| items.len() <= kind.symbols.size + 2);
            is_short && !items.is_empty() && items.iter().all(|item| item.as_f64().is_some_and(|number| number < 1e3))
        }
        _ => true,
    }
}

/// The rows that these lines make. Those of a file with a header have that one column.
pub(super) fn rows(
    mut lines: Vec<Row>,
    file: &AnswerFile,
    options: &ReadOptions,
    questions: &Questions,
) -> Result<Vec<Row>, String> {
    let answers: Vec<&Row> = lines.iter().filter(|row| !is_comment(row)).collect();
    let first_answers = &answers[..answers.len().min(LINES_TO_JUDGE_BY)];
    if let Some(Row { line, .. }) = first_answers.iter().find(|row| has_two_bare_grids(&row.value, questions)) {
        return Err(format!(
            "line {line} has two full grids; name the columns in a first line, such as `truth,prediction`"
        ));
    }
    let first_line = answers.first().map(|row| text_of(&row.value)).unwrap_or_default();
    if is_header(&first_line, file) {
        let rows = table_rows(&whole_text(&lines));
        if rows.len() == questions.len() {
            return Ok(rows);
        }
    }
    if answers.len() != questions.len() && !mostly_hold_grids(first_answers, questions) {
        if questions.len() == 1 {
            return Ok(vec![Row::new(1, whole_text(&lines).into())]);
        }
        let grids = typed_grids(&whole_text(&lines), options);
        if !grids.is_empty() {
            return Ok(with_failures(grids, lines, questions));
        }
    }
    if answers.len() == lines.len() {
        return Ok(with_empty_lines(lines, questions));
    }
    lines.retain(|row| !is_comment(row));
    Ok(lines)
}

fn is_comment(row: &Row) -> bool {
    row.value.as_str().is_some_and(|text| text.starts_with('#'))
}

fn mostly_hold_grids(lines: &[&Row], questions: &Questions) -> bool {
    let has_grid = |row: &Row| questions.kinds().any(|kind| kind.samples_in(&row.value).iter().any(Option::is_some));
    2 * lines.iter().filter(|row| has_grid(row)).count() >= lines.len()
}

/// The lines as one text, each where it stood.
fn whole_text(lines: &[Row]) -> String {
    let mut text = String::new();
    let mut last = 1;
    for row in lines {
        text.extend(std::iter::repeat_n('\n', row.line.saturating_sub(last) as usize));
        text += if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        text += &text_of(&row.value);
        last = row.line;
    }
    text
}

/// Whether a line is a table's row with the truth and a prediction, and no header to say which is which.
fn has_two_bare_grids(line: &Value, questions: &Questions) -> bool {
    let Some(text) = line.as_str().filter(|text| !text.contains('\n') && text.split_whitespace().count() <= 4) else {
        return false;
    };
    questions.kinds().any(|kind| grids_in(text, kind.symbols).iter().filter(|grid| !grid.contains(&0)).count() > 1)
}

/// Whether a first line names one column, or numbers the columns as a data frame does.
fn is_header(line: &str, file: &AnswerFile) -> bool {
    let is_named = !matches!(ColumnName::of(line), ColumnName::Unknown | ColumnName::Remark) && !line.contains(':');
    is_named || numbers_columns(line) || file.column.as_deref() == Some(line)
}

fn numbers_columns(line: &str) -> bool {
    line.trim_start_matches(',').split(',').zip(0..).all(|(text, number)| text.parse() == Ok(number))
}

/// The rows of a table with one column, or with a numbered column for each cell. A quoted field may span lines.
fn table_rows(text: &str) -> Vec<Row> {
    let mut table = csv::ReaderBuilder::new().flexible(true).comment(Some(b'#')).from_reader(text.as_bytes());
    let header = table.headers().cloned().unwrap_or_default();
    // A data frame's first column, which has no name, numbers its rows.
    let unnamed = usize::from(header.get(0) == Some(""));
    let name = header.get(unnamed).filter(|&name| name != "0");
    let row = |record: csv::StringRecord| {
        let cells = record.iter().skip(unnamed).collect::<Vec<_>>().join(",");
        let line = record.position().map_or(0, csv::Position::line);
        Row::new(line, if let Some(name) = name { json!({ name: cells }) } else { cells.into() })
    };
    table.records().map_while(Result::ok).map(row).collect()
}

/// Counts the empty lines as answers, if the file has a line for each puzzle only with them.
fn with_empty_lines(lines: Vec<Row>, questions: &Questions) -> Vec<Row> {
    let is_one_a_line = lines.is_sorted_by(|a, b| a.line < b.line);
    if !is_one_a_line || lines.last().is_none_or(|last| last.line != questions.len() as u64) {
        return lines;
    }
    let mut lines = lines.into_iter().peekable();
    let row = |number| lines.next_if(|row| row.line == number).unwrap_or(Row::new(number, Value::Null));
    (1..=questions.len() as u64).map(row).collect()
}

/// The grids in any form that puzzles may have. One that states a solution too is a row with two columns.
fn typed_grids(text: &str, options: &ReadOptions) -> Vec<Row> {
    let row = |Puzzle { board, notes }| match notes.solution() {
        Some(solution) if solution != board.givens() => {
            Row::new(notes.line, json!({ "puzzle": board.givens(), "solution": solution }))
        }
        _ => Row::new(notes.line, board.givens().into()),
    };
    let entries = PuzzleStream::of_text(text, &options.clone().lenient());
    let rows = entries.filter_map(|entry| match entry {
        Ok(puzzle) => Some(row(puzzle)),
        Err(error) if error.is_fatal() => None,
        Err(error) => Some(Row::new(error.line().unwrap_or(0), Value::Null)),
    });
    rows.collect()
}

/// Puts the lines of words, such as `ERROR`, among the grids, if they are as many as the grids that are missing.
fn with_failures(mut grids: Vec<Row>, mut lines: Vec<Row>, questions: &Questions) -> Vec<Row> {
    let is_words =
        |text: &str| text.starts_with(char::is_alphabetic) && !text.contains(|symbol: char| symbol.is_ascii_digit());
    lines.retain(|row| row.value.as_str().is_some_and(is_words));
    if grids.len() + lines.len() == questions.len() {
        lines.append(&mut grids);
        lines.sort_by_key(|row| row.line);
        return lines;
    }
    grids
}
