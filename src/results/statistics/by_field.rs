//! Splits the puzzles by one of their fields, such as a rating, and ranks the solvers on each part.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::level_order::level_of;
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
/// How R, pandas, spreadsheets, databases and people write that a number is missing, in lower case.
const MISSING_MARKS: [&str; 12] = ["", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none", "\\n", "-", "?"];
/// A part's name shows this many significant digits, or more if two names would then be alike.
const DIGITS_SHOWN: usize = 4;
/// Numbers that agree to this many significant digits differ only by a rounding error, as 0.1 + 0.2 and 0.3 do.
const DIGITS_KEPT: usize = 12;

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
        let FieldValues { numbers, words, lacking } = FieldValues::of(scores, field, &scores.rows);
        let mut bins = by_number(numbers);
        bins.extend(by_word(words));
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
        // Isomorphs repeat their puzzle's fields, so one row stands for them all.
        let by_base: BTreeMap<usize, usize> = scores.puzzles.iter().map(|measured| measured.base).zip(0..).collect();
        let rows: Vec<usize> = by_base.into_values().collect();
        scores.field_names().into_iter().filter(move |field| FieldValues::of(scores, field, &rows).group_puzzles())
    }
}

/// The values of one field, each with its row.
#[derive(Default)]
struct FieldValues {
    numbers: Vec<(f64, usize)>,
    words: Vec<(String, usize)>,
    lacking: Vec<usize>,
}

impl FieldValues {
    /// A field is numeric if it has more numbers than other values, not counting the marks for a missing number. Its
    /// few words, such as `unrated`, stay words. In any other field, every value is a word.
    fn of(scores: &Scores, field: &str, rows: &[usize]) -> Self {
        let texts: Vec<_> = rows.iter().map(|&row| (text_of(scores.puzzles[row], field), row)).collect();
        let stated = texts.iter().filter_map(|(text, _)| text.as_deref()).filter(|text| !is_missing_mark(text));
        let is_numeric = 2 * stated.clone().filter_map(number).count() > stated.count();
        let mut values = Self::default();
        for (text, row) in texts {
            let Some(text) = text.filter(|text| !(is_numeric && is_missing_mark(text))) else {
                values.lacking.push(row);
                continue;
            };
            match number(&text) {
                Some(number) if is_numeric => values.numbers.push((number, row)),
                _ => values.words.push((text, row)),
            }
        }
        values
    }

    /// Whether the values vary, and do not just name or number the puzzles.
    fn group_puzzles(&self) -> bool {
        if self.numbers.is_empty() {
            let distinct: BTreeSet<&String> = self.words.iter().map(|(word, _)| word).collect();
            return (2..=MOST_WORDS).contains(&distinct.len()) && distinct.len() < self.words.len();
        }
        let distinct: BTreeSet<u64> = self.numbers.iter().map(|(number, _)| number.to_bits()).collect();
        let has_fractions = self.numbers.iter().any(|(number, _)| number.fract() != 0.0);
        distinct.len() > 1 && (distinct.len() < self.numbers.len() || has_fractions)
    }
}

fn is_missing_mark(text: &str) -> bool {
    MISSING_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text.trim()))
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
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15)?;
    Some(rounded(number, DIGITS_KEPT))
}

/// A number to so many significant digits. Its whole part is never rounded away.
fn rounded(number: f64, digits: usize) -> f64 {
    if number.abs() >= 10f64.powi(digits as i32) {
        return number.round();
    }
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// A bin for each value, or else for each range of values, with about as many puzzles in each.
fn by_number(mut numbers: Vec<(f64, usize)>) -> Vec<Bin> {
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let has_few_values = numbers.chunk_by(|a, b| a.0 == b.0).count() <= MOST_RANGES;
    let mut ranges = Vec::new();
    let mut rest = &numbers[..];
    while !rest.is_empty() {
        let wanted = if has_few_values { 1 } else { rest.len().div_ceil(MOST_RANGES - ranges.len()) };
        let high = rest[wanted - 1].0;
        let (taken, left) = rest.split_at(rest.partition_point(|&(number, _)| number <= high));
        ranges.push(taken);
        rest = left;
    }
    let names = range_names(&ranges.iter().map(|range| [range[0].0, range[range.len() - 1].0]).collect::<Vec<_>>());
    let bin = |(range, name): (&[(f64, usize)], String)| Bin {
        name,
        value: Some(range[range.len() / 2].0),
        rows: range.iter().map(|&(_, row)| row).collect(),
    };
    ranges.into_iter().zip(names).map(bin).collect()
}

/// Names such as `1.5` and `2.25 to 3.142`, in as few digits as keep them apart.
fn range_names(ranges: &[[f64; 2]]) -> Vec<String> {
    let show =
        |number: f64| if number != 0.0 && number.abs() < 1e-4 { format!("{number:e}") } else { number.to_string() };
    let names_in = |digits| -> Vec<String> {
        let name = |range: &[f64; 2]| match range.map(|end| show(rounded(end, digits))) {
            [low, high] if low == high => low,
            [low, high] => format!("{low} to {high}"),
        };
        ranges.iter().map(name).collect()
    };
    let are_distinct = |names: &Vec<String>| names.windows(2).all(|pair| pair[0] != pair[1]);
    (DIGITS_SHOWN..DIGITS_KEPT).map(names_in).find(are_distinct).unwrap_or_else(|| names_in(DIGITS_KEPT))
}

/// A bin for each word: levels of difficulty from the easiest, and then the others as the puzzles first use them.
fn by_word(texts: Vec<(String, usize)>) -> Vec<Bin> {
    let mut rows = BTreeMap::<String, Vec<usize>>::new();
    for (text, row) in texts {
        rows.entry(text).or_default().push(row);
    }
    let mut bins: Vec<Bin> = rows.into_iter().map(|(name, rows)| Bin { name, value: None, rows }).collect();
    bins.sort_by_key(|bin| Reverse(bin.rows.len()));
    let rarest = if bins.len() > MOST_WORDS { bins.split_off(MOST_WORDS - 1) } else { Vec::new() };
    bins.sort_by_key(|bin| (level_of(&bin.name).unwrap_or(usize::MAX), bin.rows[0]));
    if !rarest.is_empty() {
        let name = format!("({} others)", rarest.len());
        bins.push(Bin { name, value: None, rows: rarest.into_iter().flat_map(|bin| bin.rows).collect() });
    }
    bins
}
