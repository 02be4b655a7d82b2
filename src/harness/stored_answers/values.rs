//! Reads the answers in one value of a file: a text, an array of digits or of scores, a chat, or a list of samples.

use serde_json::Value;

use super::free_text::{Symbols, answer_in};
use crate::board::{Board, Grid};

/// The fields under which the replies of language models' services hold what was written, the likeliest first.
const HOLDERS: [&str; 15] = [
    "prediction",
    "final_answer",
    "body",
    "choices",
    "candidates",
    "message",
    "content",
    "parts",
    "output_text",
    "output",
    "text",
    "answer",
    "solution",
    "grid",
    "board",
];

/// One answer. It is `None` if it cannot be read.
pub(super) type Sample = Option<Grid>;

/// The puzzle that a value answers.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    pub board: &'a Board,
    pub symbols: Symbols,
}

impl Asked<'_> {
    /// The answers in a value. There is at least one.
    pub(super) fn samples_in(self, value: &Value) -> Vec<Sample> {
        match value {
            Value::String(text) => match text.starts_with('[').then(|| serde_json::from_str(text)) {
                Some(Ok(list)) => self.samples_in(&list),
                _ => vec![self.grid_of_numbers_in(text).or_else(|| answer_in(text, self.symbols))],
            },
            Value::Number(_) => vec![answer_in(&text_of(value), self.symbols)],
            Value::Array(items) => self.samples_in_list(value, items),
            Value::Object(fields) => match HOLDERS.iter().find_map(|&name| fields.get(name)) {
                Some(inner) => self.samples_in(inner),
                None => vec![None],
            },
            Value::Null | Value::Bool(_) => vec![None],
        }
    }

    fn samples_in_list(self, list: &Value, items: &[Value]) -> Vec<Sample> {
        let mut numbers = Vec::new();
        if flatten(list, &mut numbers).is_some()
            && let Some(grid) = self.grid_of_numbers(&numbers)
        {
            return vec![Some(grid)];
        }
        // The messages of a chat, or the parts of one message, are one answer. Only the model's own turns count.
        if items.iter().any(|item| item.get("role").or(item.get("type")).is_some()) {
            let is_models = |item: &&Value| item.get("role").is_none_or(|role| role == "assistant" || role == "model");
            let last_turn = items.rsplit(|item| !is_models(&item)).next().unwrap_or_default();
            return vec![last_turn.iter().flat_map(|item| self.samples_in(item)).flatten().last()];
        }
        let samples: Vec<Sample> = items.iter().flat_map(|item| self.samples_in(item)).collect();
        if samples.iter().any(Option::is_some) {
            return samples;
        }
        let of_rows = answer_in(&items.iter().map(text_of).collect::<Vec<_>>().join("\n"), self.symbols);
        if of_rows.is_some() || items.iter().all(|item| self.is_part_of_a_grid(item)) { vec![of_rows] } else { samples }
    }

    /// Whether an item of a list is a row or a cell, so that the list is one damaged grid and not many samples.
    fn is_part_of_a_grid(self, item: &Value) -> bool {
        let text = text_of(item);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        (1..self.symbols.cells() / 2).contains(&digits) && !text.contains(char::is_alphabetic)
    }

    /// The grid in a text that is nothing but numbers, as NumPy prints or saves an array.
    fn grid_of_numbers_in(self, text: &str) -> Option<Grid> {
        let words = text.split(|symbol: char| symbol.is_whitespace() || "[](),;".contains(symbol));
        let numbers: Option<Vec<f64>> = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
        self.grid_of_numbers(&numbers?)
    }

    /// The grid of an array that has a digit for each cell, or a score for each digit of each cell.
    fn grid_of_numbers(self, numbers: &[f64]) -> Option<Grid> {
        let (size, cells) = (self.symbols.size, self.symbols.cells());
        let is_class = |&number: &f64| number.is_nan() || number.fract() == 0.0 && (-1.0..256.0).contains(&number);
        if numbers.len() == cells && numbers.iter().all(is_class) {
            return Some(self.likeliest_grid(&[numbers.iter().map(|&number| number as u8).collect()], [0, 1, -1]));
        }
        let classes = numbers.len() / cells;
        // Nine grids of digits are as many numbers as one grid of scores.
        let are_digits = || {
            numbers.iter().all(|number| is_class(number) && (0.0..=size as f64).contains(number))
                && 2 * numbers.iter().filter(|&&number| number > 1.0).count() > numbers.len()
        };
        if numbers.len() != classes * cells || !(size..=size + 2).contains(&classes) || are_digits() {
            return None;
        }
        let best = |cell_stride: usize, class_stride: usize| -> Grid {
            (0..cells)
                .map(|cell| largest(numbers[cell * cell_stride..].iter().step_by(class_stride).take(classes)))
                .collect()
        };
        // The classes beyond the digits are for a blank and for padding, and usually come first.
        let shifts = match classes - size {
            0 => [0, 0, 0],
            1 => [-1, 0, 0],
            _ => [-2, -1, 0],
        };
        Some(self.likeliest_grid(&[best(classes, 1), best(1, cells)], shifts))
    }

    /// An array does not say which axis holds its classes, or which class is the digit 1. The first layout with the first
    /// shift is the usual reading. Another is taken only if it keeps more of the givens, and most of them.
    fn likeliest_grid(self, layouts: &[Grid], shifts: [i8; 3]) -> Grid {
        let shifted = |classes: &Grid, shift| classes.iter().map(|class| class.saturating_add_signed(shift)).collect();
        let givens = self.board.givens();
        let given_count = self.board.given_count();
        let support = |grid: &Grid| match given_count {
            0 => usize::from(self.board.check(grid).is_ok()),
            _ => givens.iter().zip(grid).filter(|&(&given, &digit)| given != 0 && given == digit).count(),
        };
        let usual: Grid = shifted(&layouts[0], shifts[0]);
        let to_beat = support(&usual).max(given_count / 2);
        if to_beat >= given_count.max(1) {
            return usual;
        }
        let readings = layouts.iter().flat_map(|classes| shifts.map(|shift| shifted(classes, shift)));
        readings.filter(|grid| support(grid) > to_beat).rev().max_by_key(support).unwrap_or(usual)
    }
}

/// The position of the first largest score, from 1. It is 0 if no score is a number.
fn largest<'a>(scores: impl Iterator<Item = &'a f64>) -> u8 {
    let mut best = (0, f64::NEG_INFINITY);
    for (position, &score) in (1..).zip(scores) {
        if score > best.1 {
            best = (position, score);
        }
    }
    best.0
}

/// Appends the numbers of nested lists, if they hold nothing else. JSON has `null` for what is not finite.
fn flatten(value: &Value, numbers: &mut Vec<f64>) -> Option<()> {
    match value {
        Value::Array(items) => return items.iter().try_for_each(|item| flatten(item, numbers)),
        Value::Number(number) => numbers.push(number.as_f64()?),
        Value::String(text) => numbers.push(text.parse().ok().or(text.is_empty().then_some(f64::NAN))?),
        Value::Bool(is_hot) => numbers.push(f64::from(u8::from(*is_hot))),
        Value::Null => numbers.push(f64::NAN),
        Value::Object(_) => return None,
    }
    Some(())
}

/// A value as a person would type it. A whole number has no `.0`.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(" "),
        Value::Object(_) => "an object".into(),
        other => other.to_string(),
    }
}
