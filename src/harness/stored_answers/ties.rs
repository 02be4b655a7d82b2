//! Ties each row of a file of answers to its puzzle: by a field, by the row's own puzzle, or else by its order.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::column_names::ColumnName;
use super::columns::{Columns, quoted};
use super::free_text::grids_in;
use super::questions::{Question, Questions};
use super::rows::Row;
use super::values::text_of;
use crate::board::Grid;
use crate::support::words::{count, plain};

/// The columns that a reader takes as a puzzle's name, and not as one of its fields.
const NAME_FIELDS: [&str; 4] = ["id", "name", "title", "label"];

pub(super) enum Ties<'a> {
    Field { column: String, questions: HashMap<&'a str, usize> },
    Puzzle { column: String, questions: HashMap<&'a [u8], Twins> },
    Order,
}

/// The questions that have the same board. Their rows are dealt to them in turn.
pub(super) struct Twins {
    questions: Vec<usize>,
    dealt: usize,
}

impl<'a> Ties<'a> {
    /// Ties rows by the field that the user named.
    pub(super) fn by_field(field: &str, columns: &Columns, questions: &'a Questions) -> Result<Self, String> {
        let column = columns.find(field)?;
        let mut keyed = HashMap::new();
        for (index, question) in questions.all.iter().enumerate() {
            let Some(key) = key_of(question, field) else {
                return Self::by_puzzle_in(&column, columns, questions).ok_or_else(|| lacks_field(question, field));
            };
            if let Some(earlier) = keyed.insert(key, index) {
                let places = [&questions.all[earlier], question].map(Question::place).join(" and ");
                return Err(format!("rows cannot be tied by `{field}`, since {places} both have `{}`", plain(key)));
            }
        }
        Ok(Self::Field { column, questions: keyed })
    }

    /// Ties rows by their own puzzles if they have such a column, and otherwise by their order.
    pub(super) fn found(scored: Option<&str>, columns: &Columns, questions: &'a Questions) -> Self {
        let may_hold_puzzles = |name: &&str| {
            Some(*name) != scored && matches!(ColumnName::of(name), ColumnName::Question | ColumnName::Grid)
        };
        let mut candidates = columns.names.iter().copied().filter(may_hold_puzzles);
        candidates.find_map(|column| Self::by_puzzle_in(column, columns, questions)).unwrap_or(Self::Order)
    }

    fn by_puzzle_in(column: &str, columns: &Columns, questions: &'a Questions) -> Option<Self> {
        let mut by_givens: HashMap<&[u8], Twins> = HashMap::new();
        for (index, Question { puzzle, .. }) in questions.all.iter().enumerate() {
            let twins = by_givens.entry(puzzle.board.givens()).or_insert(Twins { questions: Vec::new(), dealt: 0 });
            twins.questions.push(index);
            // Killers, for one, differ in their rules alone, and their givens do not tell them apart.
            if questions.all[twins.questions[0]].puzzle.board != puzzle.board {
                return None;
            }
        }
        // A prompt may hold examples, so it counts only if it holds a known puzzle. A bare grid always does.
        let is_puzzle = |value: &Value| {
            let is_bare = !text_of(value).contains(char::is_lowercase);
            puzzles_in(value, questions).any(|grid| by_givens.contains_key(&grid[..]) || is_bare && grid.contains(&0))
        };
        let holds_puzzles = columns.values(column).any(is_puzzle);
        holds_puzzles.then(|| Self::Puzzle { column: column.to_owned(), questions: by_givens })
    }

    /// The column by which rows are tied, if it is not their order.
    pub(super) fn column(&self) -> Option<&str> {
        match self {
            Self::Field { column, .. } | Self::Puzzle { column, .. } => Some(column),
            Self::Order => None,
        }
    }

    /// The question that the row with this index answers. By order, that may be past the last question.
    pub(super) fn question_of(&mut self, row: &Row, index: usize, all: &Questions) -> Result<usize, String> {
        let value_in = |column: &str| {
            let cause = row.damage.as_deref().unwrap_or("it is missing");
            row.get(column).ok_or_else(|| format!("this row has no `{}` to tie it to a puzzle: {cause}", plain(column)))
        };
        match self {
            Self::Order => Ok(index),
            Self::Field { column, questions } => {
                let key = text_of(value_in(column)?);
                let found = questions.get(as_key(&key)).copied();
                found.ok_or_else(|| format!("no puzzle has `{}` as its `{}`", plain(&key), plain(column)))
            }
            Self::Puzzle { column, questions } => {
                let known = puzzles_in(value_in(column)?, all).filter(|grid| questions.contains_key(&grid[..])).last();
                let twins = known.and_then(|grid| questions.get_mut(&grid[..]));
                let twins = twins.ok_or_else(|| format!("its `{}` is none of the puzzles", plain(column)))?;
                twins.dealt += 1;
                Ok(twins.questions[(twins.dealt - 1) % twins.questions.len()])
            }
        }
    }

    /// What names a question that has no row.
    pub(super) fn describe(&self, question: &Question) -> String {
        match self {
            Self::Field { column, .. } => {
                format!("{}, whose `{column}` is `{}`", question.place(), key_of(question, column).unwrap_or_default())
            }
            _ => question.place(),
        }
    }
}

/// Refuses to go by order if the rows' own names show that it is not the puzzles'. `option` would tie by a field.
pub(super) fn check_order(columns: &Columns, questions: &Questions, option: &str) -> Result<(), String> {
    for &column in columns.names.iter().filter(|column| NAME_FIELDS.contains(column)) {
        let keys: Vec<String> = columns.values(column).map(text_of).collect();
        let in_order = || questions.all.iter().map(|question| key_of(question, column));
        if keys.iter().zip(in_order()).all(|(key, own)| own == Some(as_key(key))) {
            continue;
        }
        let known: BTreeSet<&str> = in_order().flatten().collect();
        if keys.iter().all(|key| known.contains(as_key(key))) {
            return Err(format!("its `{column}` names the puzzles in another order; tie them with {option}"));
        }
    }
    Ok(())
}

/// Refuses a file that is tied by order, unless it has one row for each puzzle.
pub(super) fn check_count(rows: usize, questions: &Questions, option: &str) -> Result<(), String> {
    let counts = format!("{} for {}", count(rows, "answer"), count(questions.len(), "puzzle"));
    let advice = format!("it needs one for each puzzle in the same order, a column of their puzzles, or {option}");
    match questions.all.get(rows) {
        Some(first) => Err(format!("this file has too few answers: {counts}, so {} has none; {advice}", first.place())),
        None if rows > questions.len() => Err(format!("this file has too many answers: {counts}; {advice}")),
        None => Ok(()),
    }
}

/// The grids in a value, which may be a prompt or a chat.
fn puzzles_in(value: &Value, questions: &Questions) -> impl Iterator<Item = Grid> {
    let text = match value {
        Value::Array(items) if !items.iter().any(Value::is_object) => text_of(value),
        Value::Array(_) | Value::Object(_) => value.to_string(),
        _ => text_of(value),
    };
    // A spreadsheet or a data frame that took a line of digits for a number has dropped its leading blanks.
    let is_number = text.bytes().all(|symbol| symbol.is_ascii_digit());
    questions.kinds().flat_map(move |kind| match kind.symbols.cells() {
        cells if is_number && (cells / 2..cells).contains(&text.len()) => {
            grids_in(&format!("{text:0>cells$}"), kind.symbols)
        }
        _ => grids_in(&text, kind.symbols),
    })
}

/// What a puzzle has in a field.
fn key_of<'a>(question: &'a Question, field: &str) -> Option<&'a str> {
    let notes = &question.puzzle.notes;
    let own = notes.fields().iter().find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, text)| text.as_str());
    let is_name = || NAME_FIELDS.iter().any(|name| name.eq_ignore_ascii_case(field));
    own.or_else(|| notes.name().filter(|_| is_name())).map(as_key)
}

/// A key without the spaces round it, or the `.0` that a spreadsheet puts after a whole number.
fn as_key(text: &str) -> &str {
    let text = text.trim();
    text.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(text)
}

fn lacks_field(question: &Question, field: &str) -> String {
    let notes = &question.puzzle.notes;
    let fields: Vec<&str> =
        notes.name().map(|_| "id").into_iter().chain(notes.fields().keys().map(String::as_str)).collect();
    let has = if fields.is_empty() { "it has no fields".into() } else { format!("it has {}", quoted(&fields)) };
    format!("{} has no `{}` to be tied by; {has}", question.place(), plain(field))
}
