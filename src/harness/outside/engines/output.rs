//! An engine's raw output for one model, and the status and counters that are parsed from it.

use std::process::ExitStatus;
use std::time::Duration;

use crate::harness::outside::excerpt::excerpt;

/// All that an engine wrote for one model.
pub(super) struct EngineOutput {
    /// The words that started it.
    pub(super) command: Vec<String>,
    /// How long it ran, by our clock.
    pub(super) time: Duration,
    /// Its standard output, without blank lines, and with each line trimmed.
    pub(super) log: String,
    /// The file `{solution}`, which is empty if the engine did not write it.
    pub(super) solution: String,
    pub(super) exit: ExitStatus,
}

/// What an engine says of a model.
#[derive(Debug, PartialEq)]
pub(super) enum EngineStatus {
    /// It has a solution, whose values are in [`EngineOutput::values`].
    Solved,
    /// It has proved that there is none. No other status may ever be read as this.
    NoSolution,
    /// It reached a limit of its own or was interrupted. The text is the status that it printed.
    GaveUp(String),
    /// It failed, or its output cannot be understood. The text says why.
    Failed(String),
}

/// A status, with what the engine reports of its own work.
#[derive(Debug)]
pub(super) struct EngineAnswer {
    pub(super) verdict: EngineStatus,
    pub(super) counters: Vec<(&'static str, u64)>,
    /// The counters of the model's size, from an engine that translates the model first.
    pub(super) size: Vec<(&'static str, usize)>,
    pub(super) search_seconds: Option<f64>,
    pub(super) flattening_seconds: Option<f64>,
}

impl EngineAnswer {
    pub(super) fn new(verdict: EngineStatus) -> Self {
        Self { verdict, counters: Vec::new(), size: Vec::new(), search_seconds: None, flattening_seconds: None }
    }
}

impl EngineOutput {
    /// The text that holds a solution's values.
    pub(super) fn values(&self) -> &str {
        if self.solution.trim().is_empty() { &self.log } else { &self.solution }
    }

    /// The rest of the last line of the log that starts with `label`.
    pub(super) fn after(&self, label: &str) -> Option<&str> {
        self.log.lines().rev().find_map(|line| line.strip_prefix(label)).map(str::trim)
    }

    /// The number that follows `label` in the log, perhaps after a colon.
    pub(super) fn number(&self, label: &str) -> Option<f64> {
        let mut numbers = self.log.lines().rev().filter_map(|line| {
            let rest = line.strip_prefix(label)?.trim_start_matches([' ', '\t', ':']);
            rest.split_whitespace().next()?.parse::<f64>().ok()
        });
        numbers.find(|number| number.is_finite() && *number >= 0.0)
    }

    /// Reads the counters that appear in the log. `labels` pairs our name for each counter with the engine's label.
    pub(super) fn counters(&self, labels: &[(&'static str, &str)]) -> Vec<(&'static str, u64)> {
        labels.iter().filter_map(|&(name, label)| Some((name, self.number(label)? as u64))).collect()
    }

    /// A claim that there is no solution, which is accepted only if the engine then exited successfully.
    pub(super) fn refutation(&self) -> EngineStatus {
        if self.exit.success() {
            EngineStatus::NoSolution
        } else {
            EngineStatus::Failed(format!("it reported that there is no solution, but then ended ({})", self.exit))
        }
    }

    /// The failure of an engine that reported a status which is no answer, or none at all.
    pub(super) fn unexpected(&self, status: Option<&str>) -> EngineStatus {
        EngineStatus::Failed(match status {
            Some(status) => format!("it reported the status {}", excerpt(status)),
            None => format!("it ended ({}) with no status, {}", self.exit, self.last_words()),
        })
    }

    /// Quotes the last line of the log, as the end of a sentence in an error message.
    pub(super) fn last_words(&self) -> String {
        match self.log.lines().next_back() {
            Some(line) => format!("and last printed {}", excerpt(line)),
            None => "and printed nothing".into(),
        }
    }
}
