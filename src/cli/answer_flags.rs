//! The flags of `compare` that name files of stored answers, and say how to read them.

use clap::Args;

use super::exit::Failure;
use super::solver_flags::named_file;
use crate::format::{Input, ReadOptions};
use crate::harness::{AnswerFile, Entrants};

#[derive(Args)]
#[command(next_help_heading = "Stored answers")]
pub(super) struct AnswerArgs {
    /// Score a file of stored answers, such as a model's predictions; several rows for a puzzle are samples
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file)]
    answers: Vec<(String, Input)>,
    /// The column to score, in every file or in the one with this NAME [default: the one named as a prediction]
    #[arg(long, value_name = "[NAME=]COLUMN", requires = "answers")]
    answer_column: Vec<String>,
    /// Tie each row to the puzzle with the same value in this field [default: by its own puzzle, or else by order]
    #[arg(long = "match", value_name = "[NAME=]FIELD", requires = "answers")]
    field: Vec<String>,
}

impl AnswerArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    pub(super) fn enter(&self, entrants: &mut Entrants, options: &ReadOptions) -> Result<(), Failure> {
        for (name, input) in &self.answers {
            let column = self.value_for(name, &self.answer_column, "--answer-column")?;
            let field = self.value_for(name, &self.field, "--match")?;
            entrants.add_answers(name, AnswerFile::of(input.clone()).with_column(column).matched_by(field), options)?;
        }
        Ok(())
    }

    /// The value that a flag gives for the file with this name, or else for every file.
    fn value_for<'a>(&self, name: &str, values: &'a [String], flag: &str) -> Result<Option<&'a str>, Failure> {
        let is_a_name = |prefix: &str| self.answers.iter().any(|(name, _)| name == prefix);
        let given_for = |wanted: Option<&str>| {
            let mut found = values.iter().filter_map(|value| match value.split_once('=') {
                Some((prefix, value)) if is_a_name(prefix) => (wanted == Some(prefix)).then_some(value),
                _ => wanted.is_none().then_some(value.as_str()),
            });
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                (_, Some(second)) => {
                    Err(format!("{flag} is given twice for `{name}`; name each file, as in `{flag} {name}={second}`"))
                }
            }
        };
        Ok(given_for(Some(name))?.or(given_for(None)?))
    }
}
