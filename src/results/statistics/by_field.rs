//! Splits the puzzles by one of their fields, such as a rating, and ranks the solvers on each part.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::ranking::Ranking;
use super::scores::Scores;
use crate::results::storage::MeasuredPuzzle;

const SIZE: &str = "size";
const GIVENS: &str = "givens";
/// The fields that every puzzle has. A field of the same name in the puzzle's file takes precedence.
pub(crate) const FIELDS_OF_EVERY_PUZZLE: [&str; 2] = [SIZE, GIVENS];
/// A numeric field with more values than this is cut into as many ranges.
const MOST_RANGES: usize = 12;
/// If a text field has more distinct values than this, the rarest ones are put together in one part.
const MOST_WORDS: usize = 20;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct FieldBreakdown {
    pub field: String,
    /// In the order of the field's values, and last the puzzles that lack the field.
    pub parts: Vec<PuzzleGroup>,
}

/// Some of a run's puzzles, under a name: a set, or a part of a breakdown.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct PuzzleGroup {
    pub name: String,
    /// The median of a numeric field over these puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The puzzles, as rows of the scores.
    #[serde(skip)]
    pub rows: Vec<usize>,
}

/// A group that is not ranked yet.
struct Bin {
    name: String,
    value: Option<f64>,
    rows: Vec<usize>,
}

impl FieldBreakdown {
    pub(crate) fn new(scores: &Scores, field: &str, baseline: Option<usize>) -> Self {
        let mut texts = Vec::new();
        let mut lacking = Vec::new();
        for &row in &scores.rows {
            match text_of(scores.puzzles[row], field) {
                Some(text) => texts.push((text, row)),
                None => lacking.push(row),
            }
        }
        let numbers: Option<Vec<(f64, usize)>> = texts.iter().map(|(text, row)| Some((number(text)?, *row))).collect();
        let mut bins = match numbers {
            Some(numbers) => by_number(numbers),
            None => by_word(texts),
        };
        if !lacking.is_empty() {
            bins.push(Bin { name: "(not stated)".into(), value: None, rows: lacking });
        }
        let part = |Bin { name, value, mut rows }| {
            rows.sort_unstable();
            PuzzleGroup { name, value, ranking: Ranking::new(scores, &rows, baseline), rows }
        };
        Self { field: field.to_owned(), parts: bins.into_iter().map(part).collect() }
    }

    /// The stored fields that are worth a breakdown by default: they vary, and do not just name or number the puzzles.
    pub(crate) fn informative_fields<'a>(scores: &Scores<'a>) -> impl Iterator<Item = &'a String> {
        scores.field_names().into_iter().filter(|field| {
            let by_base: BTreeMap<usize, String> =
                scores.puzzles.iter().filter_map(|measured| Some((measured.base, text_of(measured, field)?))).collect();
            let values: BTreeSet<&String> = by_base.values().collect();
            let numbers: Option<Vec<f64>> = values.iter().map(|text| number(text)).collect();
            let has_repeated_values = values.len() < by_base.len();
            let groups_puzzles = match numbers {
                Some(numbers) => has_repeated_values || numbers.iter().any(|number| number.fract() != 0.0),
                None => has_repeated_values && values.len() <= MOST_WORDS,
            };
            values.len() > 1 && groups_puzzles
        })
    }
}

fn text_of(measured: &MeasuredPuzzle, field: &str) -> Option<String> {
    match (measured.fields().and_then(|fields| fields.get(field)), field) {
        (Some(Value::String(text)), _) => Some(text.clone()),
        (Some(Value::Null), _) => None,
        (Some(value), _) => Some(value.to_string()),
        (None, SIZE) => Some(measured.size.to_string()),
        (None, GIVENS) => Some(measured.givens.to_string()),
        (None, _) => None,
    }
}

/// Parses a field's value as a number. One that is too large for a float to hold exactly is taken as a name, such as a
/// hash.
fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15)
}

/// A bin for each value, or else for each range of values, with about as many puzzles in each.
fn by_number(mut numbers: Vec<(f64, usize)>) -> Vec<Bin> {
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let has_few_values = numbers.chunk_by(|a, b| a.0 == b.0).count() <= MOST_RANGES;
    let mut bins = Vec::new();
    let mut rest = &numbers[..];
    while !rest.is_empty() {
        let wanted = if has_few_values { 1 } else { rest.len().div_ceil(MOST_RANGES - bins.len()) };
        let low = rest[0].0;
        let high = rest[wanted - 1].0;
        let (taken, left) = rest.split_at(rest.partition_point(|&(number, _)| number <= high));
        bins.push(Bin {
            name: if low == high { low.to_string() } else { format!("{low} to {high}") },
            value: Some(taken[taken.len() / 2].0),
            rows: taken.iter().map(|&(_, row)| row).collect(),
        });
        rest = left;
    }
    bins
}

/// A bin for each word, in the order in which the puzzles first use them.
fn by_word(texts: Vec<(String, usize)>) -> Vec<Bin> {
    let mut rows = BTreeMap::<String, Vec<usize>>::new();
    for (text, row) in texts {
        rows.entry(text).or_default().push(row);
    }
    let mut bins: Vec<Bin> = rows.into_iter().map(|(name, rows)| Bin { name, value: None, rows }).collect();
    bins.sort_by_key(|bin| Reverse(bin.rows.len()));
    let rarest = if bins.len() > MOST_WORDS { bins.split_off(MOST_WORDS - 1) } else { Vec::new() };
    bins.sort_by_key(|bin| bin.rows[0]);
    if !rarest.is_empty() {
        let name = format!("({} others)", rarest.len());
        bins.push(Bin { name, value: None, rows: rarest.into_iter().flat_map(|bin| bin.rows).collect() });
    }
    bins
}
