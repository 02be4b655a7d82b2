//! Chooses the column to score, once for a whole file. It would rather refuse than score the truth as a prediction.

use serde_json::Value;

use super::column_names::ColumnName;
use super::questions::Questions;
use super::rows::Row;
use super::values::text_of;
use crate::support::words::{list, plain};

/// The columns of a file, as its first rows show them.
pub(super) struct Columns<'a> {
    rows: &'a [Row],
    questions: &'a Questions,
    pub names: Vec<&'a str>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(rows: &'a [Row], questions: &'a Questions) -> Self {
        let objects = rows.iter().filter_map(|row| row.value.as_object());
        let mut names: Vec<&str> = objects.flat_map(|fields| fields.keys()).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        Self { rows, questions, names }
    }

    /// The column that the user named, which may be a path such as `result.text`, spelled as the file has it.
    pub(super) fn find(&self, wanted: &str) -> Result<String, String> {
        let alike = self.names.iter().copied().filter(|name| name.trim().eq_ignore_ascii_case(wanted));
        let found = [wanted].into_iter().chain(alike).find(|&name| self.values(name).next().is_some());
        found.map(String::from).ok_or_else(|| format!("it has no column `{}`; {}", plain(wanted), self.listed()))
    }

    /// The one column that holds the answers. `option` is how the user would name one.
    pub(super) fn choose(&self, option: &str) -> Result<String, String> {
        let mut candidates = self.named_as_predictions();
        if candidates.is_empty() {
            candidates = self.unexplained();
            // An object under an unknown name may be the data set's own record, with the truth in it.
            let holds_answers = |name: &&str| self.has_full_grid(name) && !self.values(name).any(Value::is_object);
            if !candidates.iter().any(holds_answers) {
                let cause = "no column is named as a prediction, and a stated solution is not scored unasked";
                return Err(format!("{cause}; {}; name one with {option}", self.listed()));
            }
        }
        match candidates[..] {
            [only] => Ok(only.to_owned()),
            _ => Err(format!("the answers could be in any of {}; name one with {option}", quoted(&candidates))),
        }
    }

    /// A column that is named as a prediction counts even if it has no grid, since a model may give up every time.
    fn named_as_predictions(&self) -> Vec<&'a str> {
        let is_prediction = |name: &&str| match ColumnName::of(name) {
            ColumnName::Prediction => !self.has_only_figures(name),
            ColumnName::PerhapsPrediction => self.has_full_grid(name),
            _ => false,
        };
        self.names.iter().copied().filter(is_prediction).collect()
    }

    /// The columns that neither their names nor their values show to be something other than the answers.
    fn unexplained(&self) -> Vec<&'a str> {
        let is_puzzle = |name: &str| match ColumnName::of(name) {
            ColumnName::Question => true,
            ColumnName::Grid => !self.has_full_grid(name),
            _ => false,
        };
        let has_puzzles = self.names.iter().any(|name| is_puzzle(name));
        let may_be_answers = |name: &&str| match ColumnName::of(name) {
            ColumnName::Unknown => !name.is_empty() && !self.has_only_figures(name),
            ColumnName::Answer => !has_puzzles,
            ColumnName::Grid => !is_puzzle(name),
            _ => false,
        };
        self.names.iter().copied().filter(may_be_answers).collect()
    }

    pub(super) fn values(&self, name: &str) -> impl Iterator<Item = &'a Value> {
        self.rows.iter().filter_map(move |row| row.get(name))
    }

    fn has_full_grid(&self, name: &str) -> bool {
        self.values(name).any(|value| self.questions.may_be_answered_by(value))
    }

    /// Whether it holds small numbers, or true and false, as a count of tokens or a verdict does.
    fn has_only_figures(&self, name: &str) -> bool {
        let is_figure = |text: &str| match text.parse::<f64>() {
            Ok(number) => number.abs() < 1e12,
            Err(_) => text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false"),
        };
        let mut texts = self.values(name).map(text_of).filter(|text| !text.is_empty()).peekable();
        texts.peek().is_some() && texts.all(|text| is_figure(&text))
    }

    pub(super) fn listed(&self) -> String {
        match self.names[..] {
            [] => "it has no named columns".into(),
            _ => format!("its columns are {}", quoted(&self.names)),
        }
    }
}

/// Names in a sentence, up to a number that a screen holds.
pub(super) fn quoted(names: &[&str]) -> String {
    const MOST_LISTED: usize = 40;
    let listed = names.iter().take(MOST_LISTED).map(|name| format!("`{}`", plain(name)));
    list(listed.chain((names.len() > MOST_LISTED).then(|| "others".into())))
}
