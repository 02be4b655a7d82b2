//! Turns the records of a file of answers into rows, each with the answers to one puzzle.
//!
//! Most records are rows already. The exceptions are lines of [plain text](super::plain_text), one JSON object that holds
//! the whole file, and a table with a column for each cell.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::questions::Questions;
use super::{AnswerFile, plain_text};
use crate::format::{ReadError, ReadOptions, Record};
use crate::harness::error::Error;

/// So many rows are read before a column is chosen.
const ROWS_IN_HEAD: usize = 200;

pub(super) struct Row {
    pub line: u64,
    pub value: Value,
    /// Why the record cannot be read, in which case the value is null.
    pub damage: Option<String>,
}

impl Row {
    pub(super) fn new(line: u64, value: Value) -> Self {
        Self { line, value, damage: None }
    }

    /// Whether it only stands between the rows of a table: a comment, a fence, or a row whose cells are all empty.
    pub(super) fn is_filler(&self) -> bool {
        match &self.value {
            Value::String(text) => ["#", "//", "```"].iter().any(|mark| text.starts_with(mark)),
            Value::Object(fields) => fields.len() > 1 && fields.values().all(|cell| cell == ""),
            _ => false,
        }
    }

    /// The value in a column, or at a path such as `result.choices.0`.
    pub(super) fn get(&self, column: &str) -> Option<&Value> {
        let fields = self.value.as_object()?;
        fields.get(column).or_else(|| self.value.pointer(&format!("/{}", column.replace('.', "/"))))
    }
}

/// A file's first rows, and the others, which are read as they are asked for.
pub(super) struct Rows {
    pub head: Vec<Row>,
    pub rest: Box<dyn Iterator<Item = Result<Row, ReadError>>>,
}

impl Rows {
    pub(super) fn open(file: &AnswerFile, options: &ReadOptions, questions: &Questions) -> Result<Self, Error> {
        let cell_counts: Vec<usize> = questions.kinds().map(|kind| kind.symbols.cells()).collect();
        let mut rest = file.input.records()?.map(move |record| match record {
            Ok(Record { line, value }) => Ok(Row::new(line, with_cell_columns_joined(value, &cell_counts))),
            Err(error) if error.is_fatal() => Err(error),
            Err(error) => {
                Ok(Row { line: error.line().unwrap_or(0), value: Value::Null, damage: Some(error.to_string()) })
            }
        });
        let mut head: Vec<Row> = rest.by_ref().take(ROWS_IN_HEAD).collect::<Result<_, _>>()?;
        if head.iter().all(|row| plain_text::is_line(&row.value, questions)) {
            head.extend(rest.collect::<Result<Vec<_>, _>>()?);
            let rows = plain_text::rows(head, file, options, questions);
            return Ok(Self::of(rows.map_err(|cause| format!("{}: {cause}", file.name()))?));
        }
        if let [Row { line, value: Value::Object(fields), .. }] = &mut head[..]
            && let Some(values) = unpacked(fields, file.field.as_deref(), questions.len())
        {
            return Ok(Self::of(values.into_iter().map(|value| Row::new(*line, value)).collect()));
        }
        Ok(Self { head, rest: Box::new(rest) })
    }

    fn of(mut rows: Vec<Row>) -> Self {
        let rest = rows.split_off(rows.len().min(ROWS_IN_HEAD));
        Self { head: rows, rest: Box::new(rest.into_iter().map(Ok)) }
    }
}

/// The rows in an object that is a whole file: a list of them under some name, a list for each column, or an answer under
/// each puzzle's name. `field` is what the user ties rows by.
fn unpacked(fields: &mut Map<String, Value>, field: Option<&str>, puzzles: usize) -> Option<Vec<Value>> {
    if puzzles == 1 {
        return None;
    }
    let is_long_list = |value: &Value| value.as_array().is_some_and(|items| items.len() >= puzzles);
    if let Some(field) = field.filter(|&field| !fields.contains_key(field) && fields.len() >= puzzles)
        && !fields.values().any(|value| value.get(0).is_some_and(|item| item.get(field).is_some()))
    {
        return Some(
            fields.iter_mut().map(|(key, answer)| json!({ field: key, "prediction": answer.take() })).collect(),
        );
    }
    let mut lists: Vec<(&String, &mut Vec<Value>)> = (fields.iter_mut())
        .filter(|(_, value)| is_long_list(value))
        .filter_map(|(name, value)| Some((name, value.as_array_mut()?)))
        .collect();
    if let [(_, items)] = &mut lists[..]
        && items.iter().all(Value::is_object)
    {
        return Some(std::mem::take(*items));
    }
    let length = lists.iter().map(|(_, items)| items.len()).max()?;
    let row = |index: usize| {
        let cells = lists.iter_mut().filter_map(|(name, items)| Some((name.as_str(), items.get_mut(index)?.take())));
        Value::from_iter(cells)
    };
    Some((0..length).map(row).collect())
}

/// Makes one column, such as `pred_*`, of those that have a cell each and differ only in their numbers.
fn with_cell_columns_joined(mut value: Value, cell_counts: &[usize]) -> Value {
    let is_wide = |fields: &&mut Map<String, Value>| cell_counts.iter().any(|&cells| fields.len() >= cells);
    let Some(fields) = value.as_object_mut().filter(is_wide) else { return value };
    let mut groups = BTreeMap::<String, Vec<(Vec<u64>, String)>>::new();
    for name in fields.keys() {
        let numbers = name.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|number| number.parse().ok());
        let pattern = name.replace(|symbol: char| symbol.is_ascii_digit(), "") + "*";
        groups.entry(pattern).or_default().push((numbers.collect(), name.clone()));
    }
    for (pattern, mut names) in groups.into_iter().filter(|(_, names)| cell_counts.contains(&names.len())) {
        names.sort_unstable();
        let cells = names.iter().filter_map(|(_, name)| fields.remove(name)).collect();
        fields.insert(pattern, cells);
    }
    value
}
