//! The answer sheet: collects the samples for each puzzle from the rows of a file.

use serde_json::Value;

use super::questions::Questions;
use super::rows::Row;
use super::ties::{Ties, check_count};
use super::values::{Sample, text_of};
use crate::harness::digest::Digest;

pub(super) struct AnswerSheet<'a> {
    questions: &'a Questions,
    /// The column that is scored, unless the rows have none.
    pub column: Option<String>,
    pub ties: Ties<'a>,
    /// The samples for each question that the run asks.
    pub samples: Vec<Vec<Sample>>,
    pub digest: Digest,
    /// The line of the first unreadable answer.
    pub first_unreadable: Option<u64>,
    rows: usize,
    /// The lines such as `ERROR`, which have no answer and do not say for which puzzle.
    stray_lines: Vec<u64>,
}

impl<'a> AnswerSheet<'a> {
    pub(super) fn new(questions: &'a Questions, column: Option<String>, ties: Ties<'a>) -> Self {
        let samples = vec![Vec::new(); questions.len()];
        let digest = Digest::default();
        Self { questions, column, ties, samples, digest, first_unreadable: None, rows: 0, stray_lines: Vec::new() }
    }

    pub(super) fn add(&mut self, row: &Row) -> Result<(), String> {
        if self.column.is_some() && row.is_filler() {
            return Ok(());
        }
        let value = match &self.column {
            Some(column) => row.get(column).unwrap_or(&Value::Null),
            None if row.value.is_object() => return Err("this row has columns, and the first rows have none".into()),
            None => &row.value,
        };
        if self.questions.kinds().any(|kind| is_rounded(value, kind.symbols.cells())) {
            return Err("this grid was saved as a number and rounded, so its digits are lost; save it as text".into());
        }
        match self.ties.question_of(row, self.rows, self.questions) {
            Ok(question) => self.answer(question, row.line, value),
            Err(_) if text_of(value).is_empty() => self.stray_lines.push(row.line),
            Err(cause) => return Err(cause),
        }
        self.rows += 1;
        Ok(())
    }

    fn answer(&mut self, index: usize, line: u64, value: &Value) {
        let Some(question) = self.questions.all.get(index) else { return };
        let samples = question.asked().samples_in(value);
        for sample in &samples {
            self.digest.add(sample.as_deref().unwrap_or_default());
            // No digit has this value, so it separates one answer from the next.
            self.digest.add(&[u8::MAX]);
        }
        if index != self.rows || samples.len() > 1 {
            self.digest.add(&(index as u64).to_le_bytes());
        }
        if question.is_asked {
            if samples.contains(&None) {
                self.first_unreadable.get_or_insert(line);
            }
            match &mut self.samples[index] {
                none if none.is_empty() => *none = samples,
                earlier => earlier.extend(samples),
            }
        }
    }

    /// Refuses a file that leaves a puzzle without an answer. `option` is how the user would tie rows by a field.
    ///
    /// Stray lines are the wrong answers of the puzzles that are short of one, if they are exactly as many.
    pub(super) fn finish(&mut self, option: &str) -> Result<(), String> {
        if self.ties.column().is_none() {
            return check_count(self.rows, self.questions, option);
        }
        let questions = self.questions;
        let asked = || (0..questions.len()).filter(|&index| questions.all[index].is_asked);
        if let Some(&first) = self.stray_lines.first() {
            let most = self.samples.iter().map(Vec::len).max().unwrap_or(0).max(1);
            let short_of_one = |index: usize| std::iter::repeat_n(index, most - self.samples[index].len());
            let short: Vec<usize> = asked().flat_map(short_of_one).take(self.stray_lines.len() + 1).collect();
            if short.len() != self.stray_lines.len() {
                return Err(format!("line {first} has no answer, and it does not say for which puzzle"));
            }
            for (index, line) in short.into_iter().zip(std::mem::take(&mut self.stray_lines)) {
                self.answer(index, line, &Value::Null);
            }
        }
        match asked().find(|&index| self.samples[index].is_empty()) {
            Some(index) => Err(format!("it has no answer to {}", self.ties.describe(&self.questions.all[index]))),
            None => Ok(()),
        }
    }
}

/// Whether a value is what a spreadsheet makes of a line of so many digits, such as `8.35143E+80`.
fn is_rounded(value: &Value, cells: usize) -> bool {
    let Some((mantissa, exponent)) = value.as_str().and_then(|text| text.split_once(['e', 'E'])) else { return false };
    exponent.parse() == Ok(cells - 1) && mantissa.len() <= cells && mantissa.replace(',', ".").parse::<f64>().is_ok()
}
