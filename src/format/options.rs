//! What a user can tell the readers.

use std::fmt::Display;
use std::time::Duration;

use super::fault::Fault;
use crate::board::{Alphabet, Rule, Rules, Shape};

/// What a file does not say about its puzzles, or says ambiguously.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadOptions {
    /// The shape of a box. Without it, boxes are as close to square as they can be, and wider than tall.
    pub(crate) shape: Option<Shape>,
    /// Rules that every puzzle has, beyond its own.
    pub(crate) rules: Vec<Rule>,
    pub(crate) alphabet: Option<Alphabet>,
    /// The column or field that holds the puzzle.
    pub(crate) column: Option<String>,
    pub(crate) on_doubt: OnDoubt,
    /// How long the gate may search for the solutions of a doubted puzzle.
    pub(crate) time_to_settle: Duration,
    pub(crate) spelling: Spelling,
    /// Whether the text is a string of a record, in which no further strings are searched.
    pub(crate) is_in_string: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            shape: None,
            rules: Vec::new(),
            alphabet: None,
            column: None,
            on_doubt: OnDoubt::Settle,
            time_to_settle: Duration::from_secs(10),
            spelling: Spelling::default(),
            is_in_string: false,
        }
    }
}

/// What becomes of a doubted puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnDoubt {
    /// It is accepted if it has one solution.
    Settle,
    Refuse,
    Accept,
}

impl OnDoubt {
    pub(crate) fn of_flags(strict: bool, lenient: bool) -> Self {
        match (strict, lenient) {
            (true, _) => Self::Refuse,
            (false, true) => Self::Accept,
            (false, false) => Self::Settle,
        }
    }
}

/// How the user writes an option, so that a message can advise one. The default is `box=2x3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) before_name: &'static str,
    pub(crate) before_value: &'static str,
    pub(crate) after_value: &'static str,
}

impl Default for Spelling {
    fn default() -> Self {
        Self { before_name: "", before_value: "=", after_value: "" }
    }
}

impl ReadOptions {
    /// An option with a value, as the user would write it.
    pub(super) fn spelled(&self, name: &str, value: impl Display) -> String {
        let Spelling { before_name, before_value, after_value } = self.spelling;
        format!("`{before_name}{name}{before_value}{value}{after_value}`")
    }

    /// An option without a value, as the user would write it.
    pub(super) fn spelled_flag(&self, name: &str) -> String {
        format!("`{}{name}`", self.spelling.before_name)
    }

    /// The rules of a board with `size` rows. `shape` and `own` are what its file states. The options override that
    /// shape and add to those rules.
    pub(crate) fn rules_for(&self, size: usize, shape: Option<Shape>, own: Vec<Rule>) -> Result<Rules, Fault> {
        if let (true, None, Ok(usual)) =
            (own.is_empty() && self.rules.is_empty(), self.shape.or(shape), Shape::for_size(size))
        {
            return Ok(Rules::classic(usual));
        }
        let extra: Vec<Rule> = own.into_iter().chain(self.rules.iter().cloned()).collect();
        let has_jigsaw = extra.iter().any(|rule| matches!(rule, Rule::Jigsaw(_)));
        let shape = match (self.shape.or(shape), Shape::for_size(size)) {
            (Some(shape), _) | (None, Ok(shape)) => shape,
            (None, Err(error)) => match Shape::new(1, size) {
                Ok(rows) if has_jigsaw => rows,
                Ok(rows) => return Err(Fault::NoBoxes { cause: error, option: self.spelled("box", rows) }),
                Err(_) => return Err(error.into()),
            },
        };
        if shape.size() != size {
            let option = if self.shape.is_some() { self.spelled("box", shape) } else { format!("`box {shape}`") };
            return Err(Fault::WrongShape { size, shape, option });
        }
        Ok(Rules::new(shape, extra)?)
    }

    /// Whether digits and dots have their usual meaning.
    pub(super) fn has_usual_digits(&self) -> bool {
        matches!(self.alphabet, None | Some(Alphabet::FromOne))
    }
}
