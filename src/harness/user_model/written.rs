//! What a worker is told of a user's model of one board.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::encode::MalformedModel;
use crate::harness::outside::excerpt;
use crate::results::Record;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::harness) enum WrittenModel {
    File(ModelFile),
    /// The encoder refused the board, crashed or overran. Each engine gets this as its record.
    Missing(Box<Record>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::harness) struct ModelFile {
    pub path: PathBuf,
    /// How long the encoder took to write it.
    pub seconds: f64,
}

impl ModelFile {
    /// Hands the file's text to `reader`. The error is the reason for a failed measurement, and quotes the bad line.
    pub(in crate::harness) fn read<T>(
        &self,
        reader: impl FnOnce(&str) -> Result<T, MalformedModel>,
    ) -> Result<T, String> {
        let text = fs::read_to_string(&self.path).map_err(|error| format!("its model cannot be read: {error}"))?;
        reader(&text).map_err(|MalformedModel { line, cause }| {
            let last_line = || text.lines().rfind(|line| !line.trim().is_empty());
            match line.and_then(|number| Some((number, text.lines().nth(number - 1)?))) {
                Some((number, line)) => {
                    format!("its model is malformed: line {number} is {}, but {cause}", excerpt(line))
                }
                None => {
                    format!("its model is malformed: {cause}, and ends with {}", excerpt(last_line().unwrap_or("")))
                }
            }
        })
    }

    /// Adds the encoder's time to that which the worker spent on the model.
    pub(in crate::harness) fn add_time_to(&self, record: &mut Record) {
        *record.extras_mut().encoding_seconds.get_or_insert(0.0) += self.seconds as f32;
    }
}
